"""Every version of every termbase, in the database. Each method blocks, and each change is one transaction."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update

from cotext.api.errors import NotFoundError
from cotext.api.termbases import Counts, Origin, TermbaseList, TermbaseVersion
from cotext.storage.database import Database, insert_if_missing
from cotext.storage.migrations import migrate
from cotext_terminology.store.snapshot import Snapshot
from cotext_terminology.store.tables import termbases, versions

MIGRATIONS = Path(__file__).with_name("migrations")

_LARGEST_VERSION = 2**31 - 1
_IS_CURRENT = versions.c.version == termbases.c.current_version


def no_such_termbase(name: str) -> NotFoundError:
    return NotFoundError(
        f"There is no termbase {name[:64]!r}. `cotext termbase list` shows those in use and those deleted.",
        code="termbase_not_found",
    )


class TermbaseDatabase:
    def __init__(self, database: Database) -> None:
        self._database = database

    def migrate(self) -> None:
        migrate(self._database, "terminology", MIGRATIONS)

    def current_versions(self) -> dict[str, int]:
        query = select(termbases.c.name, termbases.c.current_version).where(termbases.c.current_version.is_not(None))
        with self._database.reading() as connection:
            return {row.name: row.current_version for row in connection.execute(query)}

    def termbases(self) -> TermbaseList:
        deleted = select(termbases.c.name).join(versions).where(termbases.c.current_version.is_(None)).distinct()
        with self._database.reading() as connection:
            return TermbaseList(_describe(connection, _IS_CURRENT), sorted(connection.scalars(deleted)))

    def describe(self, name: str) -> TermbaseVersion:
        with self._database.reading() as connection:
            return _describe_current(connection, name)

    def versions(self, name: str) -> list[TermbaseVersion]:
        with self._database.reading() as connection:
            if found := _describe(connection, versions.c.name == name):
                return found
        raise no_such_termbase(name)

    def snapshot(self, name: str, version: int) -> Snapshot:
        with self._database.reading() as connection:
            return _snapshot(connection, name, version)

    def add(self, name: str, snapshot: Snapshot) -> TermbaseVersion:
        with self._database.writing() as connection:
            return _append(connection, _lock(connection, name), snapshot, "imported")

    def restore(self, name: str, version: int) -> TermbaseVersion:
        """Copy a version to a new number, so that numbers only rise and the history shows what was in use when."""
        with self._database.writing() as connection:
            row = _lock(connection, name)
            return _append(connection, row, _snapshot(connection, name, version), "restored", restored_from=version)

    def delete(self, name: str, *, purge: bool) -> None:
        """Take a termbase out of use. `purge` also erases its versions, except those that came with cotext."""
        with self._database.writing() as connection:
            row = _lock(connection, name)
            erase = delete(versions).where(versions.c.name == name, versions.c.origin != "shipped")
            erased = connection.execute(erase).rowcount if purge else 0
            if row.current_version is None and not erased:
                raise no_such_termbase(name)
            connection.execute(update(termbases).where(termbases.c.name == name).values(current_version=None))

    def add_shipped(self, name: str, snapshot: Snapshot) -> None:
        """Put a new edition of a built-in termbase in use. Where a user replaced or deleted that, only store it."""
        with self._database.writing() as connection:
            row = _lock(connection, name)
            query = select(versions.c.version, versions.c.digest).filter_by(name=name, origin="shipped")
            shipped = {each.version: each.digest for each in connection.execute(query)}
            # An older replica that restarts during an upgrade finds its own edition here, and leaves the newer one.
            if snapshot.digest in shipped.values():
                return
            _append(connection, row, snapshot, "shipped")
            if row.last_version and row.current_version not in shipped:
                connection.execute(update(termbases).filter_by(name=name).values(current_version=row.current_version))


def _lock(connection: Connection, name: str) -> Row[Any]:
    """The termbase's row, made if need be. Other writers of this name wait until the transaction ends."""
    insert_if_missing(connection, termbases, name=name, last_version=0)
    return connection.execute(select(termbases).filter_by(name=name).with_for_update()).one()


def _append(
    connection: Connection, row: Row[Any], snapshot: Snapshot, origin: Origin, restored_from: int | None = None
) -> TermbaseVersion:
    version = row.last_version + 1
    values = vars(snapshot) | {"counts": msgspec.to_builtins(snapshot.counts), "created": datetime.now(UTC)}
    connection.execute(
        insert(versions).values(name=row.name, version=version, origin=origin, restored_from=restored_from, **values)
    )
    connection.execute(update(termbases).filter_by(name=row.name).values(current_version=version, last_version=version))
    return _describe_current(connection, row.name)


def _snapshot(connection: Connection, name: str, version: int) -> Snapshot:
    query = select(versions).filter_by(name=name, version=version)
    row = connection.execute(query).one_or_none() if 0 < version <= _LARGEST_VERSION else None
    if row is None:
        raise NotFoundError(
            f"There is no version {version} of a termbase {name!r}. `cotext termbase versions {name}` lists them.",
            code="version_not_found",
        )
    return Snapshot(row.description, msgspec.convert(row.counts, Counts), row.digest, row.format_version, row.content)


def _describe_current(connection: Connection, name: str) -> TermbaseVersion:
    if found := _describe(connection, _IS_CURRENT & (versions.c.name == name)):
        return found[0]
    raise no_such_termbase(name)


def _describe(connection: Connection, which: ColumnElement[bool]) -> list[TermbaseVersion]:
    columns = (column for column in versions.c if column is not versions.c.content)
    query = select(*columns, termbases.c.current_version).join_from(versions, termbases).where(which)
    return [
        TermbaseVersion(
            name=row.name,
            version=row.version,
            description=row.description,
            # SQLite keeps no time zone.
            created=row.created.astimezone(UTC) if row.created.tzinfo else row.created.replace(tzinfo=UTC),
            origin=row.origin,
            restored_from=row.restored_from,
            current=row.version == row.current_version,
            **row.counts,
        )
        for row in sorted(connection.execute(query), key=lambda row: (row.name, -row.version))
    ]
