"""One target under atheris, which keeps the inputs that reach new code. A fault is saved, and the run goes on."""

import sys
import traceback
from collections import Counter
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import atheris

_SERVICES = ("boundary", "concreteness", "corpus", "terminology", "wsi")
# One assertion may fail for several causes.
_INPUTS_A_FAULT = 100


def main(name, folder, *options):
    with atheris.instrument_imports(include=["cotext", *(f"cotext_{service}" for service in _SERVICES)]):
        target = import_module("tests.fuzzing.targets").TARGETS[name]
        oracle = import_module("tests.fuzzing.oracle")

    counts = Counter()

    def run(content):
        for fault in oracle.faults_of(target, content):
            counts[kind := oracle.name_of(fault)] += 1
            if counts[kind] <= _INPUTS_A_FAULT:
                (path := Path(folder, f"{kind}.{counts[kind]}.input")).write_bytes(content)
                report = "".join(traceback.format_exception(fault))
                path.with_suffix(".input.txt").write_text(report, errors="backslashreplace")

    def mutate(content, max_size, seed):
        return target.mutate(content, target.seeds, Random(seed))[:max_size]

    corpus = Path(mkdtemp())
    with target.context:
        for number, content in enumerate(target.seeds):
            (corpus / str(number)).write_bytes(content)
            run(content)  # Dictionaries load now, and not in the time for fuzzing.
        atheris.Setup([name, str(corpus), *options], run, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
