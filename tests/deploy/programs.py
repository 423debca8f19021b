"""The real tools that these tests drive."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def find(name):
    if path := shutil.which(name, path=f"{ROOT / '.tools' / 'bin'}{os.pathsep}{os.environ['PATH']}"):
        return path
    remedy = "apt-get install prometheus" if name.startswith("prom") else "deploy/install-test-tools"
    return pytest.skip(f"{name} is not installed ({remedy})")


class RefusalError(Exception):
    pass


def run(name, *arguments, **options):
    done = subprocess.run([find(name), *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)
    if done.returncode:
        raise RefusalError(done.stderr + done.stdout)
    return done.stdout


@contextmanager
def running(name, flags, folder):
    """A server, with its log in `folder`."""
    command = [find(name), *(f"--{flag}={value}" for flag, value in flags.items())]
    with (folder / f"{name}.log").open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            yield process
        finally:
            process.kill()


def make_secrets(folder):
    subprocess.run([ROOT / "deploy" / "make-secrets", folder / ".env"], check=True, capture_output=True)
    return dict(line.split("=", 1) for line in (folder / ".env").read_text().splitlines())
