"""The service's way to the reviews. Nothing is loaded or opened until the first review request.

So the service starts and serves its other endpoints without a database, and costs no memory for one that nobody uses.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Self, TypeVar

from cotext.api.errors import SetupError, UnavailableError
from cotext.runtime.logs import log
from cotext_boundary.review.settings import ReviewSettings

if TYPE_CHECKING:
    from cotext_boundary.review.store import ReviewDatabase

T = TypeVar("T")

_DATABASE_THREADS = 4


class ReviewStore:
    def __init__(self, settings: ReviewSettings) -> None:
        self._settings = settings
        self._database: ReviewDatabase | None = None
        self._opening: asyncio.Future[None] | None = None
        # Threads of its own: calls that hang on the database must not take those that the models' work runs in.
        self._threads = ThreadPoolExecutor(_DATABASE_THREADS, "database")

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: ReviewSettings) -> AsyncIterator[Self]:
        store = cls(settings)
        try:
            yield store
        finally:
            await asyncio.to_thread(store._threads.shutdown)
            if store._database:
                store._database.close()

    async def ask(self, call: Callable[["ReviewDatabase"], T]) -> T:
        loop = asyncio.get_running_loop()
        if self._database is None:
            # Requests that arrive together share one attempt, and don't wait out a dead host one after another.
            if self._opening is None or self._opening.done():
                self._opening = loop.run_in_executor(self._threads, self._connect)
            await asyncio.shield(self._opening)
        if self._database is None:
            raise UnavailableError(
                "The database for reviews cannot be opened. Try again shortly; the server's log has the cause.",
                code="database_unavailable",
            )
        return await loop.run_in_executor(self._threads, call, self._database)

    def _connect(self) -> None:
        from cotext_boundary.review.store import ReviewDatabase

        try:
            self._database = self._database or ReviewDatabase(self._settings)
        except (SetupError, UnavailableError) as error:
            log.warning("database unavailable", cause=error.detail)
