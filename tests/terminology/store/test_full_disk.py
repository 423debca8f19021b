"""Termbases on a small file system of their own."""

import os
import shutil
from contextlib import closing, contextmanager

import psycopg
import pytest
import structlog
from structlog.testing import capture_logs

from cotext.api.errors import UnavailableError
from cotext.storage import database as database_module
from cotext.storage.database import Database
from cotext.storage.sqlite_space import RESERVE_BYTES
from cotext_terminology.store.database import TermbaseDatabase
from cotext_terminology.store.importing import Import
from cotext_terminology.termbase import Concept, Note, System, Term, Termbase
from tests.disks import disk as disk
from tests.disks import fill
from tests.postgres import postgres as postgres

SECRET = "Geheimwort"


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, disk):
    if request.param == "sqlite":
        yield f"sqlite:///{disk}/cotext.db"
        return
    url = request.getfixturevalue("postgres").new_database()
    shutil.chown(disk, "postgres")
    with psycopg.connect(url, autocommit=True) as operator:
        name = operator.info.dbname
        operator.execute(f"CREATE TABLESPACE {name} LOCATION '{disk}'")
        operator.execute(f"ALTER DATABASE {name} SET default_tablespace = {name}")
        yield url
        operator.execute("DROP SCHEMA public CASCADE")
        operator.execute(f"DROP TABLESPACE {name}")


@contextmanager
def started(url):
    with closing(Database(url)) as database:
        termbases = TermbaseDatabase(database)
        termbases.migrate()
        termbases.add_shipped(Termbase("starter", 1, (Concept("1", (Term("Amt", "de", (System.ST,)),)),)))
        yield termbases


def save(termbases, name, size):
    """Random notes, so that the stored form has about `size` bytes."""
    concept = Concept("1", (Term(SECRET, "de", (System.ST,)),), notes=(Note("a", os.urandom(size).hex()),))
    return termbases.change(name, Import([concept], f"{SECRET} {name}"), "imported")


def test_a_full_disk_is_named_to_the_caller_and_in_the_log_and_reads_go_on(url, disk, monkeypatch):
    with started(url) as termbases, capture_logs() as logs:
        monkeypatch.setattr(database_module, "log", structlog.get_logger())  # The shared one may be cached.
        fill(disk)
        with pytest.raises(UnavailableError, match="disk is full") as refusal:
            save(termbases, "t", 100_000)
    assert refusal.value.code == "database_full"
    assert [entry["cause"] for entry in logs] in (["OperationalError SQLITE_FULL"], ["DiskFull 53100"])
    assert SECRET not in str(logs)
    with started(url) as restarted:
        assert restarted.current_versions() == {"starter": 1}


def test_a_purge_on_a_full_disk_makes_room_for_the_next_import(url, disk):
    with started(url) as termbases:
        save(termbases, "old", RESERVE_BYTES + 2**20)
        fill(disk)
        termbases.delete("old", purge=True)
        save(termbases, "new", RESERVE_BYTES)
        assert termbases.current_versions() == {"starter": 1, "new": 1}


def test_purges_on_a_full_disk_leave_nothing_in_sqlites_file_and_the_reserve_comes_back(disk):
    with started(f"sqlite:///{disk}/cotext.db") as termbases:
        for name in ("first", "second"):
            save(termbases, name, RESERVE_BYTES)
        before = (disk / "cotext.db").read_bytes()
        fill(disk)
        with pytest.raises(UnavailableError):
            save(termbases, "third", 1000)
        termbases.delete("first", purge=True)
        with pytest.raises(UnavailableError):
            save(termbases, "third", RESERVE_BYTES + 2**20)
        termbases.delete("second", purge=True)
        after = (disk / "cotext.db").read_bytes()
        assert SECRET.encode() not in after
        assert len(after.replace(b"\0", b"")) < len(before) / 100
        (disk / "other").unlink()
        termbases.delete("starter", purge=False)
        assert (disk / "cotext.db-reserve").stat().st_size == RESERVE_BYTES
