import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import inspect

from cotext.api.errors import SetupError, UnavailableError
from cotext.storage import Database, migrate
from tests.postgres import database_url as database_url
from tests.postgres import postgres as postgres

REPLICA = """
import pathlib, sys
from cotext.storage import Database, migrate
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
