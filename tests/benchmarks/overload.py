"""Five times the capacity of next-sentence prediction: statuses, goodput, health, and the time to recover.

python -m tests.benchmarks.overload [SECONDS] [DEADLINE_MS]
"""

import asyncio
import itertools
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass, field

import aiohttp
import uvloop

from cotext.api.boundary import NEXT_SENTENCE
from tests.servers import started

FACTOR = 5
CLIENTS = 16
# A latency counts as normal up to this many times the idle median.
NORMAL = 2


@dataclass
class Outcome:
    idle_latency: float = 0
    capacity: float = 0
    offered: float = 0
    goodput: float = 0
    statuses: Counter = field(default_factory=Counter)
    health_statuses: Counter = field(default_factory=Counter)
    slowest_health: float = 0
    recovery: float = 0


class Trial:
    def __init__(self, session, server, deadline_ms):
        self._session, self._url = session, server.url + NEXT_SENTENCE.path
        self._probes = [
            f"{url}/health/{kind}" for url in (server.url, server.url_of("boundary")) for kind in ("live", "ready")
        ]
        self._deadline = {"x-timeout-ms": str(deadline_ms)} if deadline_ms else {}
        self._numbers = itertools.count()
        self.outcome = Outcome()

    async def run(self, seconds):
        self.outcome.idle_latency = statistics.median([(await self._ask())[1] for _ in range(15)])
        await self._measure_capacity(seconds / 4)
        watcher = asyncio.create_task(self._watch_health())
        await self._flood(seconds)
        watcher.cancel()
        return self.outcome

    async def _ask(self, headers=None):
        """No two requests are alike, so no cache can help."""
        pair = {
            "first": f"The Senate passed bill {next(self._numbers)} late on Tuesday, after a debate of eleven hours.",
            "second": "However, it still faces a veto, and its sponsors admit they lack the votes to override one.",
        }
        start = time.monotonic()
        async with self._session.post(self._url, json={"pairs": [pair]}, headers=headers) as response:
            await response.read()
        return response.status, time.monotonic() - start

    async def _measure_capacity(self, seconds):
        async def client():
            answered = 0
            while time.monotonic() < start + seconds:
                answered += (await self._ask())[0] == 200
            return answered

        start = time.monotonic()
        answered = sum(await asyncio.gather(*(client() for _ in range(CLIENTS))))
        self.outcome.capacity = answered / (time.monotonic() - start)

    async def _flood(self, seconds):
        """Send on a fixed schedule, whatever comes back. Only answers within the flood count as goodput."""

        async def request():
            status, _ = await self._ask(self._deadline)
            self.outcome.statuses[status] += 1
            self.outcome.goodput += (status == 200 and time.monotonic() <= start + seconds) / seconds

        start, rate = time.monotonic(), FACTOR * self.outcome.capacity
        async with asyncio.TaskGroup() as requests:
            for number in range(round(rate * seconds)):
                await asyncio.sleep(start + number / rate - time.monotonic())
                requests.create_task(request())
            self.outcome.offered = rate * seconds / (time.monotonic() - start)
            await self._measure_recovery(seconds)

    async def _measure_recovery(self, seconds):
        """The time from the end of the flood to the first of five requests in a row with normal latency."""
        end, normal = time.monotonic(), 0
        while normal < 5 and time.monotonic() < end + seconds:
            status, latency = await self._ask()
            normal = normal + 1 if status == 200 and latency <= NORMAL * self.outcome.idle_latency else 0
            if not normal:
                self.outcome.recovery = time.monotonic() - end

    async def _watch_health(self):
        for url in itertools.cycle(self._probes):
            start = time.monotonic()
            try:
                async with self._session.get(url) as response:
                    self.outcome.health_statuses[response.status] += 1
            except aiohttp.ClientError:
                self.outcome.health_statuses["no answer"] += 1
            self.outcome.slowest_health = max(self.outcome.slowest_health, time.monotonic() - start)
            await asyncio.sleep(0.25)


async def overload(server, seconds, deadline_ms=0):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        return await Trial(session, server, deadline_ms).run(seconds)


def main(seconds=60, deadline_ms=0):
    with started("serve", "boundary") as server:
        outcome = uvloop.run(overload(server, seconds, deadline_ms))
    print(f"Capacity {outcome.capacity:.1f} requests a second, idle latency {outcome.idle_latency * 1000:.0f} ms")
    print(f"Offered {outcome.offered:.1f} a second for {seconds} s: statuses {dict(outcome.statuses)}")
    print(f"Goodput {outcome.goodput:.1f} a second, {outcome.goodput / outcome.capacity:.0%} of capacity")
    print(f"Health: {dict(outcome.health_statuses)}, slowest {outcome.slowest_health * 1000:.0f} ms")
    recovery = f"{outcome.recovery:.1f} s" if outcome.recovery < seconds else f"not within {seconds} s"
    print(f"Normal latency after the flood: {recovery}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
