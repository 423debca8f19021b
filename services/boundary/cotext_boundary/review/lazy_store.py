"""The review database, for the event loop. Nothing is imported or opened until the first review request.

So the service starts and serves its other endpoints without a database, and costs no memory for one that nobody uses.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Self, TypeVar

from cotext.api.errors import SetupError, UnavailableError
from cotext.runtime.logs import log
from cotext.storage.threads import DatabaseThreads
from cotext_boundary.service import BoundarySettings

if TYPE_CHECKING:
    from cotext_boundary.review.store import ReviewDatabase

T = TypeVar("T")


class ReviewStore:
    def __init__(self, settings: BoundarySettings) -> None:
        self._settings = settings
        self._database: ReviewDatabase | None = None
        self._opening: asyncio.Future[None] | None = None
        self._threads = DatabaseThreads()
        self.exporting = asyncio.Lock()
        """Exports take turns: each holds all of a collection's accepted passages."""

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: BoundarySettings) -> AsyncIterator[Self]:
        store = cls(settings)
        try:
            yield store
        finally:
            await store._threads.aclose()
            if store._database:
                store._database.close()

    async def run(self, call: Callable[["ReviewDatabase"], T]) -> T:
        if self._database is None:
            # Requests that arrive together share one attempt, and don't wait out a dead host one after another.
            if self._opening is None or self._opening.done():
                self._opening = asyncio.ensure_future(self._threads.run(self._connect))
            await asyncio.shield(self._opening)
        if self._database is None:
            raise UnavailableError(
                "The database for reviews cannot be opened. Try again shortly; the server's log has the cause.",
                code="database_unavailable",
            )
        return await self._threads.run(call, self._database)

    def _connect(self) -> None:
        from cotext_boundary.review.store import ReviewDatabase

        try:
            self._database = self._database or ReviewDatabase(self._settings)
        except (SetupError, UnavailableError) as error:
            log.warning("database unavailable", cause=error.detail)
