"""Running Python code off the event loop."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar, TypeVarTuple

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

_TIME_SLICE_SECONDS = 0.02
# A thread outlives a client that leaves, so only a pool of their own bounds how many files are unpacked in memory.
_FILE_THREADS = ThreadPoolExecutor(2, "files")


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


async def in_file_thread(work: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
    """Read or write a user's file, when its turn comes."""
    context = copy_context()
    return await asyncio.get_running_loop().run_in_executor(_FILE_THREADS, lambda: context.run(work, *arguments))
