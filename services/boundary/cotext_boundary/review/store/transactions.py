"""Transactions on one collection."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Delete, Row, Table, and_, func, select

from cotext.api.errors import NotFoundError
from cotext.storage.database import Database
from cotext.storage.names import is_name
from cotext_boundary.review.fields import ID
from cotext_boundary.review.store.tables import collections


@dataclass(frozen=True)
class CollectionScope:
    """A connection whose statements are confined to the rows of one collection."""

    connection: Connection
    collection: Row[Any]

    def within(self, table: Table, **columns: object) -> ColumnElement[bool]:
        """The collection's rows in a table that have these values."""
        wanted = {"collection": self.collection.name, **columns}
        return and_(*(table.c[name] == value for name, value in wanted.items()))

    def count(self, table: Table, *conditions: ColumnElement[bool]) -> int:
        query = select(func.count()).select_from(table).where(self.within(table), *conditions)
        return self.connection.execute(query).scalar_one()

    def insert(self, table: Table, rows: list[dict[str, Any]]) -> None:
        if rows:
            self.connection.execute(table.insert().values(collection=self.collection.name), rows)

    def change_collection(self, **values: object) -> None:
        self.connection.execute(collections.update().where(collections.c.name == self.collection.name).values(values))

    def find(self, table: Table, kind: str, identifier: str) -> Row[Any]:
        query = select(table).where(self.within(table, id=identifier))
        if ID.fullmatch(identifier) and (row := self.connection.execute(query).first()):
            return row
        raise NotFoundError(f"The collection has no {kind} {identifier[:40]!r}.", code=f"no_such_{kind}")


@contextmanager
def reading(database: Database, name: str) -> Iterator[CollectionScope]:
    with database.reading() as connection:
        yield scope_of(connection, name, lock=False)


@contextmanager
def writing(database: Database, name: str) -> Iterator[CollectionScope]:
    """One writer of a collection at a time, on all replicas. A write takes milliseconds, and a reviewer seconds."""
    with database.writing() as connection:
        yield scope_of(connection, name, lock=True)


def erase(
    database: Database, name: str, prepare: Callable[[CollectionScope], Sequence[Delete]], *, vacuum: bool
) -> None:
    database.erase(lambda connection: prepare(scope_of(connection, name, lock=True)), vacuum=vacuum)


def scope_of(connection: Connection, name: str, *, lock: bool) -> CollectionScope:
    query = select(collections).where(collections.c.name == name)
    if is_name(name) and (row := connection.execute(query.with_for_update() if lock else query).first()):
        return CollectionScope(connection, row)
    raise NotFoundError(
        f"There is no collection {name[:80]!r}. Adding documents or topics makes one.", code="no_such_collection"
    )


def now(connection: Connection) -> float:
    """The database's time: a replica whose clock runs ahead must not end the leases that others gave."""
    if connection.dialect.name == "sqlite":
        return time.time()
    return float(connection.execute(select(func.extract("epoch", func.clock_timestamp()))).scalar_one())
