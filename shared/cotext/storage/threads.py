"""Running database calls off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from cotext.runtime.stopping import run_in

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThreads:
    """A pool of their own: calls that hang on the database must not take the threads that inference runs in."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(4, "database")

    async def run(self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A call that is cancelled ends at its next checkpoint, which rolls its transaction back."""
        return await run_in(self._pool, partial(call, *args, **kwargs))

    async def aclose(self) -> None:
        """Wait for the calls that have begun."""
        await asyncio.to_thread(self._pool.shutdown)
