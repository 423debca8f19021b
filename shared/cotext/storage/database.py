"""Transactions that behave alike on SQLite and PostgreSQL. Every call blocks, so make it from a thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from prometheus_client import Counter
from sqlalchemy import URL, Connection, Engine, ExceptionContext, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from cotext.api.errors import SetupError, UnavailableError
from cotext.locale import tr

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
_READ_ONLY = "25006"
_URL_FORMS = "Write sqlite:///PATH or postgresql://USER:PASSWORD@HOST/DATABASE."

_CALLS = Counter("cotext_database_calls", "Reads and transactions, by whether the database answered", ["outcome"])


class Database:
    def __init__(self, url: str) -> None:
        self._engine = _create_engine(url)
        self.is_sqlite = self._engine.dialect.name == "sqlite"

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection on which each statement sees only what has been committed."""
        with _reporting_outages(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction, tables included. It commits at the end of the block, or leaves no trace."""
        with _reporting_outages(), self._engine.begin() as connection:
            if self.is_sqlite:
                # What users erase must not linger in the file's free pages.
                connection.exec_driver_sql("PRAGMA secure_delete = ON")
                # Writers queue here. One that took the lock only at its first write would fail and not wait.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = '{_ABANDONED_AFTER}'")
            yield connection

    def close(self) -> None:
        self._engine.dispose()


def insert_if_missing(connection: Connection, table: Table, **values: object) -> None:
    """Of writers that race to insert one key, none fails."""
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    connection.execute(dialect.insert(table).values(values).on_conflict_do_nothing())


@contextmanager
def _reporting_outages() -> Iterator[None]:
    answered = True
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError) as error:
        if not _is_outage(error):
            raise
        answered = False
        # The driver's message names hosts and users, so it stays with the cause, for the operator.
        detail = tr("The database does not answer. Try again shortly.")
        raise UnavailableError(detail, code="database_unavailable") from error
    finally:
        _CALLS.labels("answered" if answered else "unavailable").inc()


def _is_outage(error: exc.DBAPIError | exc.TimeoutError) -> bool:
    if isinstance(error, exc.TimeoutError | exc.OperationalError | exc.InterfaceError):
        return True
    return error.connection_invalidated


def _leave_standby(context: ExceptionContext) -> None:
    """After a failover, the pool's connections may lead to what is now a standby. New ones find the primary."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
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
