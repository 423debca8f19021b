import subprocess
import sys
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import inspect

from cotext.api.errors import SetupError, UnavailableError
from cotext.storage import database as database_module
from cotext.storage.database import Database
from cotext.storage.migrations import migrate
from tests.postgres import database_url as database_url
from tests.postgres import postgres as postgres
from tests.servers import wait_for

REPLICA = """
import pathlib, sys
from cotext.storage.database import Database
from cotext.storage.migrations import migrate
print(flush=True)
input()
migrate(Database(sys.argv[1]), "shop", pathlib.Path(sys.argv[2]))
"""


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        yield opened


def scripts(folder, *steps):
    """A folder of migrations, each made of SQL statements."""
    folder.mkdir()
    for number, statements in enumerate(steps, 1):
        body = "".join(f"    op.execute({statement!r})\n" for statement in statements)
        head = f"revision = '{number}'\ndown_revision = {str(number - 1) if number > 1 else None!r}\n"
        (folder / f"step{number}.py").write_text(f"from alembic import op\n{head}def upgrade():\n{body}")
    return folder


def tables(database):
    with database.reading() as connection:
        return set(inspect(connection).get_table_names())


def test_replicas_that_start_together_migrate_once(database, database_url, tmp_path):
    versions = scripts(tmp_path / "v", ["CREATE TABLE a (n INTEGER)", "INSERT INTO a VALUES (1)"])
    command = [sys.executable, "-c", REPLICA, database_url, versions]
    replicas = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) for _ in range(3)]
    for replica in replicas:
        replica.stdout.readline()
    for replica in replicas:
        replica.stdin.write(b"\n")
    for replica in replicas:
        replica.communicate()
    assert [replica.returncode for replica in replicas] == [0, 0, 0]
    with database.reading() as connection:
        assert connection.exec_driver_sql("SELECT n FROM a").all() == [(1,)]


def waiting_for_locks(connection):
    return connection.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]


def start_replica(url, versions):
    replica = subprocess.Popen([sys.executable, "-c", REPLICA, url, versions], stdin=subprocess.PIPE)
    with replica.stdin:
        replica.stdin.write(b"\n")
    return replica


@pytest.mark.parametrize("first_is_killed", [False, True])
def test_a_replica_waits_for_anothers_migration_and_takes_over_if_that_dies(postgres, tmp_path, first_is_killed):
    url = postgres.new_database()
    steps = ["CREATE TABLE a (n INTEGER)"], ["INSERT INTO a VALUES (1)", "SELECT pg_advisory_xact_lock(1)"]
    migrate(Database(url), "shop", scripts(tmp_path / "old", steps[0]))
    versions = scripts(tmp_path / "new", *steps)
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET default_transaction_isolation = serializable")
        connection.execute("SELECT pg_advisory_lock(1)")
        first = start_replica(url, versions)
        wait_for(lambda: waiting_for_locks(connection) == 1)
        second = start_replica(url, versions)
        wait_for(lambda: waiting_for_locks(connection) == 2)
        if first_is_killed:
            first.kill()
            first.wait()
        connection.execute("SELECT pg_advisory_unlock(1)")
        assert (first.wait(), second.wait()) == (-9 if first_is_killed else 0, 0)
        assert connection.execute("SELECT n FROM a").fetchall() == [(1,)]


def test_a_writer_that_falls_silent_loses_its_locks(postgres, monkeypatch):
    def fall_silent_with_a_lock():
        with database.writing() as silent, psycopg.connect(url, options="-c lock_timeout=60s") as other:
            silent.exec_driver_sql("SELECT pg_advisory_xact_lock(1)")
            other.execute("SELECT pg_advisory_xact_lock(1)")

    monkeypatch.setattr(database_module, "_ABANDONED_AFTER", "200ms")
    url = postgres.new_database()
    with closing(Database(url)) as database, pytest.raises(UnavailableError):
        fall_silent_with_a_lock()


def test_a_write_to_a_standby_is_unavailable_and_the_next_connects_anew(postgres):
    def write():
        with database.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE a (n INTEGER)")

    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as operator, closing(Database(url)) as database:
        operator.execute(f"ALTER DATABASE {operator.info.dbname} SET default_transaction_read_only = on")
        assert tables(database) == set()
        operator.execute(f"ALTER DATABASE {operator.info.dbname} RESET ALL")
        with pytest.raises(UnavailableError):
            write()
        write()
        assert tables(database) == {"a"}


def test_a_failed_migration_leaves_no_trace(database, tmp_path):
    versions = scripts(tmp_path / "v", ["CREATE TABLE a (n INTEGER NOT NULL)"], ["INSERT INTO a VALUES (NULL)"])
    with pytest.raises(SetupError, match="cannot be set up"):
        migrate(database, "shop", versions)
    assert tables(database) == set()


def test_services_migrate_one_database_independently(database, tmp_path):
    migrate(database, "shop", scripts(tmp_path / "100% shop", ["CREATE TABLE a (n INTEGER)"]))
    migrate(database, "farm", scripts(tmp_path / "farm", ["CREATE TABLE b (n INTEGER)"]))
    assert tables(database) == {"a", "b", "shop_schema", "farm_schema"}


def test_an_older_release_refuses_a_newer_schema(database, tmp_path):
    first = ["CREATE TABLE a (n INTEGER)"]
    migrate(database, "shop", scripts(tmp_path / "new", first, ["CREATE TABLE b (n INTEGER)"]))
    with pytest.raises(SetupError, match="later release"):
        migrate(database, "shop", scripts(tmp_path / "old", first))


def test_an_outage_is_unavailable_and_ends_by_itself(postgres, tmp_path):
    with closing(Database(postgres.new_database())) as database:
        assert tables(database) == set()
        with postgres.down():
            with pytest.raises(UnavailableError, match="does not answer"):
                tables(database)
            with pytest.raises(UnavailableError, match="COTEXT_DATABASE_URL"):
                migrate(database, "shop", scripts(tmp_path / "v"))
        assert tables(database) == set()


@pytest.mark.parametrize(
    "url", ["cotext.db", "mysql://user:secret@db/cotext", "sqlite://", "postgresql://u:secret@h:x/d"]
)
def test_an_unusable_url_names_the_setting_and_no_password(url):
    with pytest.raises(SetupError, match="COTEXT_DATABASE_URL") as refusal:
        Database(url)
    assert "secret" not in refusal.value.detail
