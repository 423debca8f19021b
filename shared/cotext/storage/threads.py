"""Running database calls off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThreads:
    """A pool of their own: calls that hang on the database must not take the threads that inference runs in."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(4, "database")

    def run(self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(
            self._pool, copy_context().run, partial(call, *args, **kwargs)
        )

    async def aclose(self) -> None:
        """Wait for the calls that have begun."""
        await asyncio.to_thread(self._pool.shutdown)
