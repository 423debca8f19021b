"""A throw-away PostgreSQL cluster. It listens on a socket in its own temporary folder, or on the address given."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest


def find_binaries():
    """Debian keeps the server's programs off the PATH."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return initdb and Path(initdb).resolve().parent


class Cluster:
    def __init__(self, binaries, folder, address):
        self._binaries, self._folder, self._address = binaries, folder, address
        self._numbers = count(1)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--username=cotext", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        with (folder / "data/pg_hba.conf").open("a") as rules:
            rules.write("host all all samenet trust\n")

    def start(self):
        options = f"-c listen_addresses='{self._address}' -c unix_socket_directories='{self._folder}' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "--options", options)

    def stop(self, mode="fast"):
        """The mode `immediate` is a crash: the next start recovers from the log."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    @contextmanager
    def down(self, mode="fast"):
        self.stop(mode)
        try:
            yield
        finally:
            self.start()

    def new_database(self):
        name = f"test{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database):
        return f"postgresql://cotext@/{database}?host={self._address or self._folder}&port=5432"

    def _run(self, program, *arguments):
        command = [self._binaries / program, "--pgdata", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, env={}, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running_cluster(address=""):
    with tempfile.TemporaryDirectory(prefix="cotext-pg-") as folder:
        cluster = Cluster(find_binaries(), Path(folder), address)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


@pytest.fixture(scope="module")
def postgres():
    if not find_binaries():
        pytest.skip("PostgreSQL is not installed (on Debian: apt-get install postgresql)")
    with running_cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind. A test module imports this fixture and `postgres`."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/cotext.db"
    return request.getfixturevalue("postgres").new_database()
