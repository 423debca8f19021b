"""One replica's view of the termbases. Checks never wait for the database to find out that nothing has changed."""

import asyncio
import re
from collections import OrderedDict, defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from typing import ParamSpec, Self, TypeVar

from cotext.api.errors import InvalidInputError, NotFoundError, UnavailableError
from cotext.api.termbases import TermbaseList, TermbaseVersion
from cotext.runtime.logs import log
from cotext.storage import Database
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.archive import Archive, no_such_termbase
from cotext_terminology.store.snapshot import Snapshot
from cotext_terminology.store.starter import STARTER, read_starter
from cotext_terminology.termbase import Concept, Termbase

P = ParamSpec("P")
T = TypeVar("T")

_DATABASE_THREADS = 4
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InvalidInputError(
            f"name: {name[:80]!r} cannot name a termbase. Use up to 64 of A-Z, a-z, 0-9, dot, hyphen and underscore, "
            "starting with a letter or a digit.",
            code="invalid_name",
        )


class TermbaseStore:
    def __init__(self, archive: Archive, settings: TerminologySettings) -> None:
        self._archive = archive
        self._settings = settings
        self._current: dict[str, int] = {}
        self._loaded: OrderedDict[str, Termbase] = OrderedDict()
        self._loading: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._reachable = True
        self._news: dict[str, int | None] = {}
        # Threads of its own: calls that hang on the database must not take those that checks run in.
        self._threads = ThreadPoolExecutor(_DATABASE_THREADS, "database")

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: TerminologySettings) -> AsyncIterator[Self]:
        with closing(Database(settings.database_url)) as database:
            store = cls(Archive(database), settings)
            with store._threads:
                await store._prepare()
                watcher = asyncio.create_task(store._watch())
                try:
                    yield store
                finally:
                    watcher.cancel()
                    await asyncio.wait([watcher])

    async def get(self, name: str) -> Termbase:
        """The version in use: the same object until that changes. While the database is down, the last one seen."""
        if _known(name) not in self._current:
            # Another replica may have stored it a moment ago.
            self._changed(name, (await self.describe(name)).version)
        async with self._loading[name]:
            loaded = self._loaded.get(name)
            if loaded is None or (self._reachable and loaded.version != self._current.get(name)):
                loaded = await self._load_current(name, fallback=loaded)
            self._keep(loaded)
            return loaded

    async def get_version(self, name: str, version: int | None) -> Termbase:
        """Any version, even of a deleted termbase. None is the one in use."""
        if version is None:
            return await self.get(name)
        snapshot = await self._ask(self._archive.snapshot, _known(name), version)
        return Termbase(name, version, await asyncio.to_thread(snapshot.concepts), snapshot.description)

    async def save(self, name: str, concepts: Sequence[Concept], description: str = "") -> TermbaseVersion:
        """Put a new version in use. Imports that race each get a number, and the last to commit is in use."""
        check_name(name)
        snapshot = await asyncio.to_thread(Snapshot.of, concepts, description)
        saved = await self._ask(self._archive.add, name, snapshot)
        self._keep(Termbase(name, saved.version, tuple(concepts), description))
        self._changed(name, saved.version)
        return saved

    async def restore(self, name: str, version: int) -> TermbaseVersion:
        restored = await self._ask(self._archive.restore, _known(name), version)
        self._changed(name, restored.version)
        return restored

    async def delete(self, name: str, *, purge: bool = False) -> None:
        await self._ask(self._archive.delete, _known(name), purge=purge)
        self._changed(name, None)

    async def termbases(self) -> TermbaseList:
        return await self._ask(self._archive.termbases)

    async def describe(self, name: str) -> TermbaseVersion:
        return await self._ask(self._archive.describe, _known(name))

    async def versions(self, name: str) -> list[TermbaseVersion]:
        return await self._ask(self._archive.versions, _known(name))

    async def _ask(self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, partial(call, *args, **kwargs))

    async def _prepare(self) -> None:
        await self._ask(self._archive.migrate)
        starter = await asyncio.to_thread(read_starter)
        snapshot = await asyncio.to_thread(Snapshot.of, starter.concepts, starter.description)
        await self._ask(self._archive.ship, STARTER, snapshot)
        for name in (STARTER, self._settings.languagetool_termbase):
            with suppress(NotFoundError):
                await self.get(name)

    async def _load_current(self, name: str, fallback: Termbase | None) -> Termbase:
        if name not in self._current:
            raise no_such_termbase(name)
        try:
            return await self.get_version(name, self._current[name])
        except UnavailableError:
            if fallback is None:
                raise
            return fallback

    def _keep(self, termbase: Termbase) -> None:
        self._loaded[termbase.name] = termbase
        self._loaded.move_to_end(termbase.name)
        if len(self._loaded) > self._settings.termbases_in_memory:
            self._loaded.popitem(last=False)

    def _changed(self, name: str, version: int | None) -> None:
        """Apply what this replica has just written or read, ahead of the next look."""
        self._answered()
        if version is None:
            self._current.pop(name, None)
            self._loaded.pop(name, None)
        else:
            self._current[name] = max(version, self._current.get(name, 0))
        self._news[name] = self._current.get(name)

    async def _look(self) -> None:
        """Learn which versions are in use. What this replica does while it waits for the answer is newer."""
        self._news.clear()
        current = await self._ask(self._archive.current_versions)
        self._current = {name: version for name, version in (current | self._news).items() if version}
        for name in self._loaded.keys() - self._current.keys():
            del self._loaded[name]

    async def _catch_up(self) -> None:
        """Load new versions before anyone asks, or an outage would bring back one that was replaced long ago."""
        for name in [name for name, loaded in self._loaded.items() if loaded.version != self._current.get(name)]:
            with suppress(NotFoundError):
                await self.get(name)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(self._settings.termbase_poll_seconds)
            try:
                await self._look()
                self._answered()
                await self._catch_up()
            except Exception as error:  # If this task ended, the replica would serve old versions for good.
                if self._reachable:
                    log.warning("database unavailable", cause=type(error).__name__)
                self._reachable = False

    def _answered(self) -> None:
        if not self._reachable:
            log.info("database available")
        self._reachable = True


def _known(name: str) -> str:
    """A name that could never have been stored goes no further: PostgreSQL fails on some characters."""
    if not _NAME.fullmatch(name):
        raise no_such_termbase(name)
    return name
