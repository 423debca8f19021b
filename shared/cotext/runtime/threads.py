"""Running Python code off the event loop."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Answer = TypeVar("Answer")

_TIME_SLICE_SECONDS = 0.02


async def off_loop(work: Iterable[Answer]) -> list[Answer]:
    """Run a lazy iterable in a thread, in short time slices: other requests get theirs, and a cancelled one stops."""
    answers: list[Answer] = []

    def run_slice(steps: Iterator[Answer]) -> bool:
        end = time.monotonic() + _TIME_SLICE_SECONDS
        for answer in steps:
            answers.append(answer)
            if time.monotonic() > end:
                return True
        return False

    steps = iter(work)
    while await asyncio.to_thread(run_slice, steps):
        pass
    return answers
