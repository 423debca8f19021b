"""Running Python code off the event loop."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar, TypeVarTuple

from cotext.runtime.context import this_request
from cotext.runtime.stopping import run_in, stoppable

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

_TIME_SLICE_SECONDS = 0.02
_SHORT_CHARACTERS, _ON_LOOP_SECONDS = 1000, 0.002
# A pool of their own bounds how many files are unpacked in memory.
_FILE_THREADS = ThreadPoolExecutor(2, "files")
# Python runs one at a time. The others are for steps that are long, or that release the interpreter lock.
_SLICE_THREADS = ThreadPoolExecutor(3, "slices")
_slices: PriorityQueue[tuple[float, int, Callable[[], Any], Future[Any]]] = PriorityQueue()
_arrivals = count()


async def off_loop(work: Iterable[Answer]) -> list[Answer]:
    """Run a lazy iterable in a thread, in short time slices: other requests get theirs, and a cancelled one stops."""
    answers: list[Answer] = []

    def run_slice(steps: Iterator[Answer]) -> tuple[bool, float]:
        end, cpu = time.monotonic() + _TIME_SLICE_SECONDS, time.thread_time()
        for answer in steps:
            answers.append(answer)
            if time.monotonic() > end:
                return True, time.thread_time() - cpu
        return False, time.thread_time() - cpu

    request, steps, has_more = this_request(), iter(work), True
    with stoppable(), request.workload.working(request):
        while has_more:
            has_more, seconds = await _when_due(request.due, partial(copy_context().run, run_slice, steps))
            request.record_unplanned(seconds)
    return answers


async def off_loop_unless_short(work: Iterable[Answer], characters: int = 0) -> list[Answer]:
    """For steps that load nothing, and are quick on a short text. The way to a thread and back would take longer."""
    answers: list[Answer] = []
    steps, end = iter(work), time.monotonic() + _ON_LOOP_SECONDS
    if 0 < this_request().characters <= _SHORT_CHARACTERS and characters <= _SHORT_CHARACTERS:
        for answer in steps:
            answers.append(answer)
            if time.monotonic() > end:
                break
        else:
            return answers
    return answers + await off_loop(steps)


async def _when_due(due: float, work: Callable[[], Answer]) -> Answer:
    """Each turn in the pool goes to the slice that is due first."""
    answer: Future[Answer] = Future()
    _slices.put((due, next(_arrivals), work, answer))
    _SLICE_THREADS.submit(_run_next_slice)
    return await asyncio.wrap_future(answer)


def _run_next_slice() -> None:
    *_, work, answer = _slices.get()
    if answer.set_running_or_notify_cancel():
        try:
            answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)


async def in_file_thread(work: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
    """Read or write a user's file, when its turn comes."""
    return await run_in(_FILE_THREADS, partial(work, *arguments))
