"""A small file system that a test can fill."""

import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest


@pytest.fixture
def disk():
    with tempfile.TemporaryDirectory() as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=24m,mode=700", "tmpfs", folder]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("Mounting a tmpfs needs root on Linux")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk):
    with suppress(OSError), (disk / "other").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(2**20))
