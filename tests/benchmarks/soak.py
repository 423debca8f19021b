"""Each process's own memory under mixed load. The first quarter of the time is the warm-up.

python -m tests.benchmarks.soak [MINUTES] [CORES]

CORES caps the CPU time that the load may cause, for a machine that has other work.
"""

import sys
import time

import psutil

from cotext.services import GATEWAY, service_names
from tests.benchmarks.traffic import Traffic
from tests.servers import metric, started


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes.values())


def megabytes(processes):
    """Without the pages of files, which the kernel takes back at will, so that their loss could hide a leak."""
    memory = {name: process.memory_info() for name, process in processes.items()}
    return {name: (each.rss - each.shared) / 2**20 for name, each in memory.items()}


def drive(traffic, processes, seconds, cores):
    start, cpu = time.monotonic(), cpu_seconds(processes)
    while time.monotonic() < start + seconds:
        for job in traffic.jobs:
            job()
        ahead = (cpu_seconds(processes) - cpu) / cores - (time.monotonic() - start)
        time.sleep(max(0, min(ahead, start + seconds - time.monotonic())))


def main(minutes=20.0, cores=float("inf")):
    with started("serve") as server:
        processes = {name: server.child(name) for name in [GATEWAY, *service_names()]}
        traffic, quarters = Traffic(server.http), []
        for _ in range(4):
            drive(traffic, processes, minutes * 15, cores)
            quarters.append(megabytes(processes))
        assert all(map(psutil.Process.is_running, processes.values())), "a process was restarted"
        requests = metric(server.url, "cotext_requests_total")
    print(f"{requests:,.0f} requests. MB after each quarter of {minutes:g} minutes, and growth after the first:")
    for name in [*processes, "all"]:
        sizes = [sum(quarter.values()) if name == "all" else quarter[name] for quarter in quarters]
        print(f"{name:<14}{''.join(f'{size:8.0f}' for size in sizes)}{sizes[-1] / sizes[0] - 1:+8.1%}")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
