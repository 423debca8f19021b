"""Real cotext processes, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

COTEXT = [sys.executable, "-m", "cotext"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=120):
    """Poll until `condition` gives something true. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if value := condition():
                return value
        time.sleep(0.05)
    raise TimeoutError(f"still false after {seconds} s")


def environment(**settings):
    """This process's environment, with keywords as COTEXT_ variables."""
    return os.environ | {f"COTEXT_{name.upper()}": str(value) for name, value in settings.items()}


def cotext(*arguments, stdin=None, **settings):
    command = [*COTEXT, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, env=environment(**settings))


def metric(url, name, **labels):
    """Sum the samples of a process's metric that have these labels."""
    families = text_string_to_metric_families(httpx.get(f"{url}/metrics", timeout=60).text)
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


class Server:
    def __init__(self, process, port, log_path):
        self.process = process
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.http = httpx.Client(base_url=self.url, timeout=600)
        self._log_path = log_path

    def log(self):
        return self._log_path.read_text()

    def is_ready(self):
        assert self.process.poll() is None, self.log()
        return self.http.get("/health/ready").raise_for_status()

    def child(self, name):
        """The process that `cotext serve` started for a service."""
        children = psutil.Process(self.process.pid).children()
        return next(child for child in children if name in child.cmdline())

    def url_of(self, name):
        arguments = self.child(name).cmdline()
        return f"http://127.0.0.1:{arguments[arguments.index('--port') + 1]}"


@contextmanager
def started(*arguments, command=COTEXT, port=None, **settings):
    """Run a command such as `started("serve", "boundary", max_items=5)` on a free port, with a database of its own."""
    with tempfile.TemporaryDirectory() as folder:
        port, log_path = port or free_port(), Path(folder) / "log"
        variables = environment(**{"database_url": f"sqlite:///{folder}/cotext.db", **settings})
        with log_path.open("w") as log:
            line = [*command, *arguments, "--port", str(port)]
            process = subprocess.Popen(line, env=variables, stdout=log, stderr=log, cwd=folder)
        server = Server(process, port, log_path)
        try:
            wait_for(server.is_ready, seconds=300)
            yield server
        finally:
            server.http.close()
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()
            process.wait()
