"""Long work in a thread that stops when its request is cancelled. Nothing outside a thread can end it."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from subprocess import PIPE, CompletedProcess, Popen
from threading import Event
from traceback import clear_frames
from typing import TypeVar, TypeVarTuple

from cotext.runtime.context import this_request
from cotext.runtime.memory import release_freed_memory

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LARGE_CHARACTERS = 200_000
_POLL_SECONDS = 0.1
_LONG_SECONDS = 0.5

# The interpreter runs one thread at a time anyway. So only one large text is taken apart in memory at any moment.
_LARGE_REQUESTS = ThreadPoolExecutor(1, "large")
_ABANDONED: ContextVar[Event | None] = ContextVar("abandoned", default=None)


class AbandonedError(Exception):
    """Ends a thread's work when nobody waits for it any more."""


@contextmanager
def stoppable() -> Iterator[None]:
    """If it is cancelled, the threads that were started within it end at their next checkpoint."""
    token = _ABANDONED.set(abandoned := Event())
    try:
        yield
    except BaseException:
        abandoned.set()
        raise
    finally:
        _ABANDONED.reset(token)


def checkpoint() -> None:
    if (abandoned := _ABANDONED.get()) and abandoned.is_set():
        raise AbandonedError


def with_checkpoints(steps: Iterable[T]) -> Iterator[T]:
    for step in steps:
        checkpoint()
        yield step


def run_program(command: Sequence[str], content: bytes) -> CompletedProcess[bytes]:
    """Like `subprocess.run` with input and captured output. It kills the program when the work is abandoned."""
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as program, ThreadPoolExecutor(1) as pipes:
        output = pipes.submit(program.communicate, content)
        try:
            while not wait([output], _POLL_SECONDS).done:
                checkpoint()
        except BaseException:
            program.kill()
            raise
    return CompletedProcess(command, program.returncode, *output.result())


def is_large_request() -> bool:
    return this_request().characters > LARGE_CHARACTERS


async def run_in(threads: Executor | None, work: Callable[[], T]) -> T:
    """If it is cancelled, the work ends at its next checkpoint."""
    import asyncio  # Commands use this module's checkpoints, and have no event loop.

    with stoppable():
        return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, _releasing_memory, work)


def _releasing_memory(work: Callable[[], T]) -> T:
    """Work that took long may have taken much memory."""
    start = time.thread_time()
    try:
        return work()
    except Exception as error:
        clear_frames(error.__traceback__)
        raise
    finally:
        if time.thread_time() - start > _LONG_SECONDS:
            release_freed_memory()


async def in_thread(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Run work that grows with the request, and has checkpoints. Large requests take turns, and others pass them."""

    def timed() -> tuple[T, float]:
        start = time.thread_time()
        return work(*arguments), time.thread_time() - start

    request, threads = this_request(), _LARGE_REQUESTS if is_large_request() else None
    with request.workload.working(request):
        answer, seconds = await run_in(threads, timed)
    request.record_unplanned(seconds)
    return answer
