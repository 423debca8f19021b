"""Transactions that behave alike on SQLite and PostgreSQL. Every call blocks, so make it from a thread."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

from prometheus_client import Counter
from sqlalchemy import (
    URL,
    Connection,
    Delete,
    Engine,
    ExceptionContext,
    Integer,
    Table,
    column,
    create_engine,
    event,
    exc,
    make_url,
    select,
    true,
)
from sqlalchemy.dialects import postgresql, sqlite

from cotext.api.errors import SetupError, UnavailableError
from cotext.runtime.logs import log
from cotext.storage import failures
from cotext.storage.sqlite_space import Reserve, fill_free_pages, free_filled_pages

_SQLITE_WAIT_SECONDS = 60
# Without these, a connection to a host that has vanished hangs for a quarter of an hour.
_POSTGRES_TIMEOUTS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}
# A replica whose node has vanished would keep its locks for two hours, and every other writer would wait.
_ABANDONED_AFTER = "60s"
# Each row may change a page of its table and of each index, and the reserve must hold copies of them all.
_ROWS_A_TRANSACTION = 50
_URL_FORMS = "Write sqlite:///PATH or postgresql://USER:PASSWORD@HOST/DATABASE."

_CALLS = Counter("cotext_database_calls", "Reads and transactions, by whether the database answered", ["outcome"])


class Database:
    def __init__(self, url: str) -> None:
        self._engine = _create_engine(url)
        self.is_sqlite = self._engine.dialect.name == "sqlite"
        self._reserve = Reserve(Path(self._engine.url.database or "")) if self.is_sqlite else None
        self._logged_cause = ""

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection on which each statement sees only what has been committed."""
        with self._reporting_outages(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self, *, from_reserve: bool = False) -> Iterator[Connection]:
        """A transaction, tables included. It commits at the end of the block, or leaves no trace."""
        with self._reporting_outages(), self._engine.begin() as connection:
            if self._reserve:
                # What users erase must not linger in the file's free pages. ON copies each to the journal first.
                connection.exec_driver_sql(f"PRAGMA secure_delete = {'FAST' if from_reserve else 'ON'}")
                # Writers queue here. One that took the lock only at its first write would fail and not wait.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                (self._reserve.release if from_reserve else self._reserve.protect)(connection)
            else:
                connection.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = '{_ABANDONED_AFTER}'")
            yield connection

    def erase(self, prepare: Callable[[Connection], Sequence[Delete]], *, vacuum: bool = True) -> None:
        """Run the deletions that `prepare` gives, even on a full disk. Their room then serves later writes.

        That takes many transactions on a full SQLite disk, so the last deletion must be of what names the others' rows.
        """
        try:
            with self.writing() as connection:
                for deletion in (deletions := prepare(connection)):
                    connection.execute(deletion)
        except UnavailableError as error:
            if not (self.is_sqlite and failures.may_lack_room(error.__cause__)):
                raise
            self._erase_from_reserve(prepare)
        else:
            for deletion in deletions if vacuum else ():
                self.vacuum(cast(Table, deletion.table))

    def _erase_from_reserve(self, prepare: Callable[[Connection], Sequence[Delete]]) -> None:
        with self.writing(from_reserve=True) as connection, connection.begin_nested() as trial:
            deletions = prepare(connection)
            trial.rollback()
        for some in map(_of_some_rows, deletions[:-1]):
            deleted = _ROWS_A_TRANSACTION
            while deleted == _ROWS_A_TRANSACTION:
                with self.writing(from_reserve=True) as connection:
                    deleted = connection.execute(some).rowcount
        with self.writing(from_reserve=True) as connection:
            for deletion in prepare(connection):  # All again, since others may have written meanwhile.
                connection.execute(deletion)
        for step in (fill_free_pages, free_filled_pages):
            with self.writing(from_reserve=True) as connection:
                step(connection)

    def vacuum(self, table: Table) -> None:
        """Have PostgreSQL free the room of deleted rows now. If that fails, its autovacuum does so later.

        Call it after a large write too: it needs maps of the table's pages, which it cannot make on a full disk.
        """
        if self.is_sqlite:
            return
        with suppress(UnavailableError), self.reading() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql(f'VACUUM (SKIP_LOCKED) "{table.name}"')

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _reporting_outages(self) -> Iterator[None]:
        cause = ""
        try:
            yield
        except (exc.DBAPIError, exc.TimeoutError) as error:
            if not failures.is_outage(error):
                raise
            cause, refusal = failures.cause_for_log(error), failures.unavailable(error)
            if cause != self._logged_cause:  # A poll would repeat it every second.
                log.error("database failed", code=refusal.code, cause=cause)
            raise refusal from error
        finally:
            self._logged_cause = cause
            _CALLS.labels("unavailable" if cause else "answered").inc()


def insert_if_missing(connection: Connection, table: Table, **values: object) -> None:
    """Of writers that race to insert one key, none fails."""
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    connection.execute(dialect.insert(table).values(values).on_conflict_do_nothing())


def _of_some_rows(deletion: Delete) -> Delete:
    """Not every build of SQLite has DELETE with LIMIT."""
    table, condition = cast(Table, deletion.table), true() if deletion.whereclause is None else deletion.whereclause
    rowid = column("rowid", Integer)
    rows = select(rowid).select_from(table).where(condition).limit(_ROWS_A_TRANSACTION)
    return table.delete().where(rowid.in_(rows.correlate(None)))


def _leave_standby(context: ExceptionContext) -> None:
    """After a failover, the pool's connections may lead to what is now a standby. New ones find the primary."""
    if getattr(context.original_exception, "sqlstate", None) == failures.READ_ONLY:
        context.is_disconnect = True


def _create_engine(text: str) -> Engine:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise SetupError(f"COTEXT_DATABASE_URL is not a database's URL. {_URL_FORMS}") from None
    match url.get_backend_name():
        case "sqlite":
            arguments = {"timeout": _SQLITE_WAIT_SECONDS, "isolation_level": None}
            return create_engine(_sqlite_url(url), connect_args=arguments, hide_parameters=True)
        case "postgresql" | "postgres":
            url = url.set(drivername="postgresql+psycopg", query={**_POSTGRES_TIMEOUTS, **url.query})
            # At a stricter level, which a server may default to, one who waited for a lock sees a stale database.
            engine = create_engine(url, isolation_level="READ COMMITTED", pool_pre_ping=True, hide_parameters=True)
            event.listen(engine, "handle_error", _leave_standby)
            return engine
        case other:
            raise SetupError(f"COTEXT_DATABASE_URL names {other}, which is not supported. {_URL_FORMS}")


def _sqlite_url(url: URL) -> URL:
    if not url.database or url.database == ":memory:":
        raise SetupError(f"COTEXT_DATABASE_URL names no file, so nothing would be kept. {_URL_FORMS}")
    path = Path(url.database).expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"Cannot make {path.parent}: {error.strerror}. Set COTEXT_DATABASE_URL.") from None
    return url.set(drivername="sqlite", database=str(path))
