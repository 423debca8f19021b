"""One replica's view of the termbases. Checks never wait for the database to find out that nothing has changed."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, closing, nullcontext, suppress
from contextvars import Context
from functools import partial
from typing import Any, Self
from weakref import WeakValueDictionary

from cotext.api.errors import NotFoundError, UnavailableError
from cotext.api.termbases import Origin, TermbaseList, TermbaseVersion, VersionChanges
from cotext.runtime.capacity import Capacity, shielded
from cotext.runtime.logs import log
from cotext.storage.database import Database
from cotext.storage.names import check_name, is_name
from cotext.storage.threads import DatabaseThreads
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store import edits, reverting
from cotext_terminology.store.database import Edit, Saved, TermbaseDatabase
from cotext_terminology.store.history import no_such_termbase
from cotext_terminology.store.importing import Import
from cotext_terminology.store.memory import BYTES_PER_TERM, LoadedTermbases
from cotext_terminology.store.starter import STARTER, read_starter
from cotext_terminology.termbase import Concept, Termbase

# Of the memory for all termbases. One that exceeds that memory is still served, as the only large one.
_LARGEST_SHARE = 2

Indexer = Callable[[Termbase], asyncio.Future[Any]]
"""Begins to build what checks need of a version, and keeps that for as long as the version lives."""


class TermbaseStore:
    def __init__(
        self, database: TermbaseDatabase, settings: TerminologySettings, indexers: Sequence[Indexer] = ()
    ) -> None:
        self._database = database
        self._indexers = indexers
        self._indexing: set[asyncio.Task[None]] = set()
        self._settings = settings
        self._current: dict[str, int] = {}
        self._loaded = LoadedTermbases(settings.termbases_in_memory, settings.termbase_memory_bytes)
        self._sizes: dict[str, tuple[int, int]] = {}
        """The version of each termbase that was last in memory, and its size."""
        self._in_use = Capacity(settings.termbase_memory_bytes)
        self._copies = Capacity(settings.termbase_memory_bytes)
        """For changes and exports, each of which may hold a version of its own."""
        self._loading: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._writing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.importing = asyncio.Lock()
        """Imports take turns: each needs several times its file's size, and one of the threads that documents need."""
        self._indexing_turn = asyncio.Lock()
        self._reachable = True
        self._changed_since_poll: dict[str, int | None] = {}
        self._threads = DatabaseThreads()

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: TerminologySettings, indexers: Sequence[Indexer] = ()) -> AsyncIterator[Self]:
        with closing(Database(settings.database_url)) as database:
            store = cls(TermbaseDatabase(database, _LARGEST_SHARE * settings.termbase_memory_bytes), settings, indexers)
            async with aclosing(store._threads):
                await store._prepare()
                poller = asyncio.create_task(store._poll_forever())
                try:
                    yield store
                finally:
                    for task in (tasks := [poller, *store._indexing]):
                        task.cancel()
                    await asyncio.wait(tasks)

    @asynccontextmanager
    async def using(self, name: str) -> AsyncIterator[Termbase]:
        """Like `get`, and it stays in memory meanwhile. It waits until it fits beside those that others are using."""
        size = await self._expected_size(name)
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._in_use.hold(size, name))
            if name not in self._loaded and self._reachable:
                self._loaded.make_room(size, self._in_use.held)
                await shielded(asyncio.create_task(self._get(name)), stack)
            yield await self._get(name)

    @asynccontextmanager
    async def exporting(self, name: str, version: int | None) -> AsyncIterator[Termbase]:
        async with self._copies.hold(await self._expected_size(name, version)):
            yield await self.get_version(name, version)

    async def get(self, name: str) -> Termbase:
        """The version in use: the same object until that changes. While the database is down, the last one seen."""
        async with self.using(name) as termbase:
            return termbase

    async def require(self, name: str) -> None:
        """Refuse an unknown name, and load nothing."""
        if _valid_name(name) not in self._current:
            # Another replica may have stored it a moment ago.
            self._record_version(name, (await self.describe(name)).version)

    async def _get(self, name: str) -> Termbase:
        await self.require(name)
        async with self._loading[name]:
            loaded = self._loaded.get(name)
            if loaded is None or (self._reachable and loaded.version != self._current.get(name)):
                loaded = await self._load_current(name, fallback=loaded)
            return self._cache(loaded)

    async def latest(self, name: str) -> Termbase:
        """Like `get`, with what another replica has stored since the last poll: editors must see their own changes."""
        if self._reachable:
            with suppress(UnavailableError):
                self._record_version(name, (await self.describe(name)).version)
        return await self.get(name)

    async def get_version(self, name: str, version: int | None) -> Termbase:
        """Any version, even of a deleted termbase. None is the one in use."""
        if version is None:
            return await self.latest(name)
        return await self._threads.run(self._database.termbase, _valid_name(name), version, self._loaded.get(name))

    async def change(self, name: str, edit: Edit, origin: Origin = "edited", **links: int) -> Saved:
        """Edits that race take turns, on any replica, and each starts from the one before."""
        # An edit shares its concepts with the version in memory.
        copying = nullcontext() if origin == "edited" and name in self._loaded else self._copying(name)
        # Those who wait must not fill the threads that the poll needs.
        async with self._writing.setdefault(_valid_name(name), asyncio.Lock()), copying:
            saved = await self._threads.run(self._database.change, name, edit, origin, self._loaded.get(name), **links)
            self._record_version(name, saved.termbase.version)
            self._sizes[name] = saved.termbase.version, saved.termbase.size
            # An import that nobody has asked for yet must not displace a termbase that checks are using.
            if name in self._loaded or self._loaded.has_room_for(saved.termbase):
                self._cache(saved.termbase)
                # An edit is quickly indexed, and is often followed by another.
                if origin != "edited":
                    self._index_ahead(name)
        return saved

    async def preview(self, name: str, edit: Edit) -> VersionChanges:
        async with self._copying(name):
            return await self._threads.run(self._database.preview, _valid_name(name), edit, self._loaded.get(name))

    async def save(self, name: str, concepts: Sequence[Concept], description: str = "") -> TermbaseVersion:
        """Replace all concepts. Imports that race each get a number, and the last to commit is in use."""
        check_name(name)
        return (await self.change(name, Import(concepts, description), "imported")).version

    async def change_ignored(self, name: str, *, add: Sequence[str] = (), remove: Sequence[str] = ()) -> Saved:
        return await self.change(name, lambda history: edits.change_ignored(history.in_use(), add, remove))

    async def restore(self, name: str, version: int) -> TermbaseVersion:
        """Under a new number, so that numbers only rise and the history shows what was in use when."""
        restore = partial(reverting.restore, version=version)
        return (await self.change(name, restore, "restored", restored_from=version)).version

    async def undo(self, name: str, version: int) -> TermbaseVersion:
        return (await self.change(name, partial(reverting.undo, version=version), "undone", undoes=version)).version

    async def delete(self, name: str, *, purge: bool = False) -> None:
        await self._threads.run(self._database.delete, _valid_name(name), purge=purge)
        self._record_version(name, None)

    async def termbases(self) -> TermbaseList:
        return await self._threads.run(self._database.termbases)

    async def describe(self, name: str) -> TermbaseVersion:
        return await self._threads.run(self._database.describe, _valid_name(name))

    async def versions(self, name: str, limit: int | None = None) -> list[TermbaseVersion]:
        return await self._threads.run(self._database.versions, _valid_name(name), limit)

    async def _prepare(self) -> None:
        await self._threads.run(self._database.migrate)
        starter = await asyncio.to_thread(read_starter)
        await self._threads.run(self._database.add_shipped, starter.termbase(STARTER))
        for name in (STARTER, self._settings.languagetool_termbase):
            with suppress(NotFoundError):
                await self.get(name)

    async def _expected_size(self, name: str, version: int | None = None) -> int:
        if name in self._loaded and version in (None, self._loaded[name].version):
            return self._loaded[name].size
        described = await self._threads.run(self._database.describe, _valid_name(name), version)
        known, size = self._sizes.get(name, (0, 0))
        return size if known == described.version else BYTES_PER_TERM * described.terms

    @asynccontextmanager
    async def _copying(self, name: str) -> AsyncIterator[None]:
        size = 0
        with suppress(NotFoundError):
            size = await self._expected_size(name)
        async with self._copies.hold(size):
            yield

    async def _load_current(self, name: str, fallback: Termbase | None) -> Termbase:
        if name not in self._current:
            raise no_such_termbase(name)
        try:
            return await self.get_version(name, self._current[name])
        except UnavailableError:
            if fallback is None:
                raise
            return fallback

    def _cache(self, termbase: Termbase) -> Termbase:
        """Gives the one that is kept. A load and an edit may end in either order, and neither displaces the current."""
        loaded = self._loaded.get(termbase.name)
        is_current = loaded and loaded.version == self._current.get(termbase.name)
        termbase = loaded if loaded and is_current else termbase
        self._loaded.keep(termbase, self._in_use.held)
        self._sizes[termbase.name] = termbase.version, termbase.size
        return termbase

    def _index_ahead(self, name: str) -> None:
        """Spare the next check the wait. A size counts the index, so there is room for it if the loaded ones fit.

        One is built at a time, for the version that is loaded by then: a waiting one must not keep its own in memory.
        """

        async def index() -> None:
            async with self._indexing_turn:
                if self._loaded.get(name) and self._loaded.fits():
                    async with self._in_use.hold(self._loaded[name].size, name):
                        if termbase := self._loaded.get(name):
                            await asyncio.wait([indexer(termbase) for indexer in self._indexers])

        if self._indexers:
            # A context of its own, since it outlives the request.
            self._indexing.add(task := asyncio.create_task(index(), context=Context()))
            task.add_done_callback(self._indexing.discard)

    def _record_version(self, name: str, version: int | None) -> None:
        """Apply what this replica has just written or read, ahead of the next poll."""
        self._mark_reachable()
        if version is None:
            self._current.pop(name, None)
            self._loaded.pop(name, None)
        else:
            self._current[name] = max(version, self._current.get(name, 0))
        self._changed_since_poll[name] = self._current.get(name)

    async def _poll(self) -> None:
        """Learn which versions are in use. What this replica does while it waits for the answer is newer."""
        self._changed_since_poll.clear()
        current = await self._threads.run(self._database.current_versions)
        self._current = {name: version for name, version in (current | self._changed_since_poll).items() if version}
        for name in self._loaded.keys() - self._current.keys():
            del self._loaded[name]

    async def _reload_outdated(self) -> None:
        """Load new versions before anyone asks, or an outage would bring back one that was replaced long ago."""
        for name in [name for name, loaded in self._loaded.items() if loaded.version != self._current.get(name)]:
            with suppress(NotFoundError):
                await self._get(name)
                self._index_ahead(name)

    async def _poll_forever(self) -> None:
        while True:
            await asyncio.sleep(self._settings.termbase_poll_seconds)
            try:
                await self._poll()
                self._mark_reachable()
                await self._reload_outdated()
            except Exception as error:  # If this task ended, the replica would serve old versions for good.
                if self._reachable:
                    log.warning("database unavailable", cause=type(error).__name__)
                self._reachable = False

    def _mark_reachable(self) -> None:
        if not self._reachable:
            log.info("database available")
        self._reachable = True


def _valid_name(name: str) -> str:
    if not is_name(name):
        raise no_such_termbase(name)
    return name
