"""Fuzz each target for a while, in a process of its own."""

import os
import re
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.fuzzing.oracle import MAX_INPUT_BYTES, faults_of
from tests.fuzzing.targets import TARGETS


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=600, show_default=True, help="For each target.")
@click.option("--seed", default=1, show_default=True)
@click.option("--processes", default=2, show_default=True)
@click.option("--output", default=".fuzz", type=Path, show_default=True, help="Gets each target's log and faults.")
@click.option("--replay", type=click.File("rb"), help="Run only this input.")
def main(names, seconds, seed, processes, output, replay):
    names = names or list(TARGETS)
    if replay:
        content = replay.read()
        passed = [_replay(TARGETS[name], content) for name in names]
    else:
        with ThreadPoolExecutor(processes) as pool:
            passed = list(pool.map(lambda name: _fuzz(name, seconds, seed, output / name), names))
    sys.exit(not all(passed))


def _replay(target, content):
    with target.context:
        faults = list(faults_of(target, content))
    for fault in faults:
        traceback.print_exception(fault)
    return not faults


def _fuzz(name, seconds, seed, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for earlier in folder.glob("*.input*"):
        earlier.unlink()
    log = folder / "log.txt"
    options = {"max_total_time": seconds, "seed": seed, "max_len": MAX_INPUT_BYTES, "len_control": 0}
    options |= {
        "entropic_scale_per_exec_time": 1,
        "rss_limit_mb": 3072,
        "timeout": 120,
        "artifact_prefix": f"{folder}/",
    }
    command = [sys.executable, "-m", "tests.fuzzing.guided", name, folder, *(f"-{k}={v}" for k, v in options.items())]
    # libFuzzer ends its process without unwinding, so that cannot remove its temporary files.
    with log.open("wb") as stream, TemporaryDirectory() as temporary:
        environment = os.environ | {"PYTHONHASHSEED": "0", "TMPDIR": temporary}
        ended = subprocess.run(command, stdout=stream, stderr=stream, env=environment)
    done, faults = re.search(rb"Done (\d+) runs in (\d+)", log.read_bytes()), sorted(folder.glob("*.input"))
    outcome = f"{int(done[1]):,} inputs in {int(done[2])} s" if done else f"stopped early (see {log})"
    kinds = sorted({f"{folder / path.name.partition('.')[0]}.*.input" for path in faults})
    click.echo("\n  ".join([f"{name}: {outcome}, faults: {len(kinds)}", *kinds]))
    return not ended.returncode and not faults


if __name__ == "__main__":
    main()
