"""Every version of every termbase, in the database. Each method blocks, and each change is one transaction."""

from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, Delete, Row, delete, exists, select, update

from cotext.api.errors import TooLargeError
from cotext.api.termbases import Origin, TermbaseList, TermbaseVersion, VersionChanges
from cotext.storage.database import Database, insert_if_missing
from cotext.storage.migrations import migrate
from cotext_terminology.difference import difference
from cotext_terminology.locale import tr
from cotext_terminology.store.history import History, describe, no_such_termbase, summarise
from cotext_terminology.store.snapshot import Snapshot
from cotext_terminology.store.tables import termbases, versions
from cotext_terminology.termbase import Termbase

MIGRATIONS = Path(__file__).with_name("migrations")

_IS_CURRENT = versions.c.version == termbases.c.current_version

Edit = Callable[[History], Termbase]
"""Gives the next version, or the one in use to change nothing. While it runs, no one else can change the termbase."""


class Saved(NamedTuple):
    """The version in use after an edit, and whether the edit made it."""

    termbase: Termbase
    version: TermbaseVersion
    changed: bool


class TermbaseDatabase:
    def __init__(self, database: Database, max_size: float = inf) -> None:
        self._database = database
        self._max_size = max_size

    def migrate(self) -> None:
        migrate(self._database, "terminology", MIGRATIONS)

    def current_versions(self) -> dict[str, int]:
        query = select(termbases.c.name, termbases.c.current_version).where(termbases.c.current_version.is_not(None))
        with self._database.reading() as connection:
            return {row.name: row.current_version for row in connection.execute(query)}

    def termbases(self) -> TermbaseList:
        deleted = select(termbases.c.name).join(versions).where(termbases.c.current_version.is_(None)).distinct()
        with self._database.reading() as connection:
            return TermbaseList(describe(connection, _IS_CURRENT), sorted(connection.scalars(deleted)))

    def describe(self, name: str, version: int | None = None) -> TermbaseVersion:
        with self._database.reading() as connection:
            if version is not None:
                return History(connection, name).describe(version)
            if found := describe(connection, _IS_CURRENT & (versions.c.name == name)):
                return found[0]
        raise no_such_termbase(name)

    def versions(self, name: str, limit: int | None = None) -> list[TermbaseVersion]:
        with self._database.reading() as connection:
            if found := describe(connection, versions.c.name == name, limit):
                return found
        raise no_such_termbase(name)

    def termbase(self, name: str, version: int, known: Termbase | None = None) -> Termbase:
        with self._database.reading() as connection:
            return History(connection, name, known).termbase(version)

    def change(self, name: str, edit: Edit, origin: Origin, known: Termbase | None = None, **links: int) -> Saved:
        """`links` name the version that is restored or undone."""
        with self._database.writing() as connection:
            _lock(connection, name)
            history = History(connection, name, known)
            current, termbase = history.current, edit(history)
            if changed := termbase is not current:
                termbase = history.append(termbase, origin, **links)
                self._check_size(termbase, current)
            saved = Saved(termbase, history.describe(termbase.version), changed)
        if origin != "edited":
            self._database.vacuum(versions)
        return saved

    def preview(self, name: str, edit: Edit, known: Termbase | None = None) -> VersionChanges:
        """What an edit would change."""
        with self._database.reading() as connection:
            history = History(connection, name, known)
            before, after = history.current, edit(history)
        return summarise(before, after, difference(before.concepts if before else (), after.concepts))

    def delete(self, name: str, *, purge: bool) -> None:
        """Take a termbase out of use. `purge` also erases its versions, except those that came with cotext."""

        def take_out(connection: Connection) -> list[Delete]:
            row = _lock(connection, name)
            erasable = (versions.c.name == name) & (versions.c.origin != "shipped")
            if row.current_version is None and not (purge and connection.scalar(select(exists().where(erasable)))):
                raise no_such_termbase(name)
            connection.execute(update(termbases).where(termbases.c.name == name).values(current_version=None))
            return [delete(versions).where(erasable)] if purge else []

        self._database.erase(take_out)

    def add_shipped(self, edition: Termbase) -> None:
        """Put a new edition of a built-in termbase in use. Where a user changed or deleted that, only store it."""
        snapshot = Snapshot.whole(edition)
        digest = snapshot.encode().digest
        with self._database.writing() as connection:
            row = _lock(connection, edition.name)
            query = select(versions.c.version, versions.c.digest).filter_by(name=edition.name, origin="shipped")
            shipped = {each.version: each.digest for each in connection.execute(query)}
            # An older replica that restarts during an upgrade finds its own edition here, and leaves the newer one.
            if digest in shipped.values():
                return
            history = History(connection, edition.name)
            if row.last_version and row.current_version not in shipped:
                history.insert(edition, snapshot, "shipped")
            else:
                history.append(edition, "shipped")

    def _check_size(self, termbase: Termbase, before: Termbase | None) -> None:
        """One that was stored under a higher limit can still be made smaller."""
        if termbase.size > max(self._max_size, before.size if before else 0):
            detail = tr(
                "The termbase would take about {size:,} bytes of memory, and the limit is {limit:,}. Split it, or "
                "raise COTEXT_TERMBASE_MEMORY_BYTES.",
                size=termbase.size,
                limit=self._max_size,
            )
            raise TooLargeError(detail)


def _lock(connection: Connection, name: str) -> Row[Any]:
    """The termbase's row, made if need be. Other writers of this name wait until the transaction ends."""
    insert_if_missing(connection, termbases, name=name, last_version=0)
    return connection.execute(select(termbases).filter_by(name=name).with_for_update()).one()
