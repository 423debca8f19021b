"""The same inputs for each target, on every run. `make fuzz` tries many more."""

from random import Random

import pytest

from tests.fuzzing.oracle import MAX_INPUT_BYTES, faults_of, name_of
from tests.fuzzing.targets import TARGETS


def inputs_of(target):
    random = Random(0)
    yield from target.seeds
    for _ in range(target.inputs_in_ci):
        content = random.choice(target.seeds)
        for _ in range(random.randint(1, 5)):
            content = target.mutate(content, target.seeds, random)[:MAX_INPUT_BYTES]
        yield content


@pytest.mark.filterwarnings("ignore::litestar.exceptions.LitestarDeprecationWarning")
@pytest.mark.parametrize("name", TARGETS)
def test_a_changed_input_gives_a_result_or_a_clear_refusal(name, tmp_path):
    target = TARGETS[name]
    with target.context:
        for content in inputs_of(target):
            for fault in faults_of(target, content):
                (path := tmp_path / name_of(fault)).write_bytes(content)
                raise AssertionError(f"To see it again: python -m tests.fuzzing {name} --replay {path}") from fault
