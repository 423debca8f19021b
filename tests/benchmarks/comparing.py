"""cotext and its peers on the same cores, taking turns."""

import json
import os
import signal
import statistics
import subprocess
import time
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

import httpx
import psutil

from cotext.cli.output import print_table
from cotext.inference.cores import usable_cores
from tests.benchmarks.measuring import run_load
from tests.servers import free_port, started, wait_for

CORES = usable_cores()
ROUNDS = 3
FRAMEWORKS = "LitServe", "mosec"
PEER_PYTHON = ".venv-peers/bin/python"
# A peer in bf16 crawls on a CPU without it, so a turn may end before its last body.
MOST_SECONDS = 15


@dataclass
class Contender:
    name: str
    url: str
    pid: int
    is_peer: bool = False
    own_bodies: list | None = None
    turns: list = field(default_factory=list)

    def sending(self, bodies, note):
        """The same server, given the same work in another form."""
        return Contender(f"{self.name}, {note}", self.url, self.pid, self.is_peer, bodies)

    def processes(self):
        parent = psutil.Process(self.pid)
        return [parent, *parent.children(recursive=True)]

    def cpu_seconds(self):
        return sum(sum(process.cpu_times()[:2]) for process in self.processes())

    def megabytes(self):
        """Pages that its processes share count once."""
        return sum(process.memory_full_info().pss for process in self.processes()) / 2**20

    def turn(self, bodies, clients):
        self._signal(signal.SIGCONT)
        before = self.cpu_seconds()
        load = run_load(self.url, (self.own_bodies or bodies)[: len(bodies)], clients, MOST_SECONDS)
        load.cpu_seconds = self.cpu_seconds() - before
        self.pause()
        return load

    def pause(self):
        """An idle LitServe polls its queues, which would take a third of a core from the others' turns."""
        self._signal(signal.SIGSTOP)

    def _signal(self, number):
        if self.is_peer:
            os.killpg(self.pid, number)

    def median(self, measure):
        return statistics.median(map(measure, self.turns))

    @property
    def per_second(self):
        return self.median(lambda load: load.per_second)


@dataclass(frozen=True)
class Peer:
    """A job of `peers/jobs.py` behind a framework. Its workers share the cores."""

    framework: str
    job: str
    options: dict
    batch: int = 1
    workers: int = 1
    precision: str = "fp32"

    def __str__(self):
        runtime = self.options.get("runtime", "transformers")
        return f"{runtime} behind {self.framework}, {self.precision}, {self.workers} × batch {self.batch}"

    @contextmanager
    def started(self, body):
        port = free_port()
        setting = json.dumps(asdict(self) | {"port": port, "threads": CORES // self.workers})
        script = Path(__file__).with_name("peers") / f"on_{self.framework.lower()}.py"
        command, variables = [PEER_PYTHON, script], os.environ | {"PEER": setting}
        process = subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL, start_new_session=True)
        try:
            url = f"http://127.0.0.1:{port}/predict"
            with httpx.Client(timeout=300) as http:
                wait_for(lambda: http.post(url, json=body).is_success, seconds=300)
            contender = Contender(str(self), url, process.pid, is_peer=True)
            wait_for(lambda: _is_idle(contender), seconds=300)  # One worker can answer while another still loads.
            contender.pause()
            yield contender
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _is_idle(contender):
    before = contender.cpu_seconds()
    time.sleep(0.5)
    return contender.cpu_seconds() - before < 0.35


@contextmanager
def cotext(service, path, precision="auto"):
    with started("serve", service, precision=precision, cache_bytes=0) as server:
        name = "cotext" if precision == "auto" else f"cotext, {precision}"
        yield Contender(name, server.url + path, server.process.pid)


def best_of(peers, bodies, clients):
    rates = []
    for peer in peers:
        with peer.started(bodies[0]) as contender:
            contender.turn(bodies[: min(clients, 2 * peer.batch * peer.workers)], clients)
            rates.append(contender.turn(bodies, clients).per_second)
        print(f"Trying {peer}: {rates[-1]:.1f} requests a second", flush=True)
    return peers[rates.index(max(rates))]


def take_turns(contenders, bodies, clients):
    for contender in contenders:
        contender.turns = []
        contender.turn(bodies[:CORES], clients)
    for _ in range(ROUNDS):
        for contender in contenders:
            contender.turns.append(contender.turn(bodies, clients))


def report(title, contenders, unit, per_request=1, **more_columns):
    """Print medians over the rounds, and how many times as fast as each the first contender is."""

    def row(contender):
        rates = [load.per_second * per_request for load in contender.turns]
        return [
            contender.name,
            f"{statistics.median(rates):,.1f} ({min(rates):,.1f} to {max(rates):,.1f})",
            f"{contenders[0].per_second / contender.per_second:.2f}",
            f"{1000 * contender.median(lambda load: load.percentile(50)):,.0f}",
            f"{1000 * contender.median(lambda load: load.percentile(99)):,.0f}",
            f"{contender.median(lambda load: load.cpu_seconds / len(load.latencies)):.4f}",
            f"{contender.megabytes():,.0f}",
            *(column(contender) for column in more_columns.values()),
        ]

    columns = ["Server", f"{unit} a second", "Ratio", "p50, ms", "p99, ms", "CPU s a request", "MB", *more_columns]
    print_table(f"{title}, on {CORES} cores", columns, map(row, contenders))
