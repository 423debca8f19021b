"""What the benchmarks share: a load of concurrent clients and a process's peak memory."""

import asyncio
import os
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import aiohttp

DATA = Path(os.environ.get("COTEXT_DATA", ""))


@dataclass
class Load:
    seconds: float
    latencies: list
    answers: list

    @property
    def per_second(self):
        return len(self.answers) / self.seconds

    def percentile(self, rank):
        return statistics.quantiles(self.latencies, n=100, method="inclusive")[rank - 1]


def run_load(url, bodies, clients):
    """Post each body once. Each client sends its next as soon as it has its answer."""

    async def client(session, jobs, latencies, answers):
        for index, body in jobs:
            start = time.perf_counter()
            async with session.post(url, json=body, raise_for_status=True) as response:
                answers[index] = await response.json()
            latencies.append(time.perf_counter() - start)

    async def run():
        jobs, latencies, answers = enumerate(bodies), [], [None] * len(bodies)
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=3600)) as session:
            start = time.perf_counter()
            await asyncio.gather(*(client(session, jobs, latencies, answers) for _ in range(clients)))
            return Load(time.perf_counter() - start, latencies, answers)

    return asyncio.run(run())


def peak_megabytes(process):
    """The most memory that a process has held so far (Linux)."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
