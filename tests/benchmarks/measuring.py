"""What the benchmarks share: a load of concurrent clients, a timer, and a process's peak memory."""

import asyncio
import math
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import aiohttp


@dataclass
class Load:
    seconds: float
    latencies: list
    answers: list
    cpu_seconds: float = 0

    @property
    def per_second(self):
        return len(self.latencies) / self.seconds

    def percentile(self, rank):
        return statistics.quantiles(self.latencies, n=100, method="inclusive")[rank - 1]


def run_load(url, bodies, clients, most_seconds=math.inf):
    """Post each body once, while there is time. Each client sends its next as soon as it has its answer."""
    end = time.perf_counter() + most_seconds

    async def client(session, jobs, latencies, answers):
        for index, body in jobs:
            start = time.perf_counter()
            async with session.post(url, json=body, raise_for_status=True) as response:
                answers[index] = await response.json(content_type=None)
            latencies.append(time.perf_counter() - start)
            if time.perf_counter() > end:
                break

    async def run():
        jobs, latencies, answers = enumerate(bodies), [], [None] * len(bodies)
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=3600)) as session:
            start = time.perf_counter()
            await asyncio.gather(*(client(session, jobs, latencies, answers) for _ in range(clients)))
            return Load(time.perf_counter() - start, latencies, answers)

    return asyncio.run(run())


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def peak_megabytes(process):
    """The most memory that a process has held so far (Linux)."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
