"""Five times each model service's capacity, in requests of several sizes and deadlines.

python -m tests.benchmarks.goodput [ENDPOINT…] [--sizes 1,10,100] [--deadlines 2,30] [--seconds 30] [--shared]

The service has half of the cores, as a pod has its own, and the gateway and the clients the others. With `--shared`,
all use all. Linux only.
"""

import asyncio
import json
import os
import random
import time
from collections import Counter
from contextlib import contextmanager
from itertools import cycle, islice

import aiohttp
import click
import uvloop

from cotext.cli.output import print_table
from tests.benchmarks import sizing
from tests.benchmarks.measuring import run_load
from tests.servers import started

FACTOR = 5
CAPACITY_SECONDS = 3
CORES = sorted(os.sched_getaffinity(0))
# The kind of request in `sizing`, and its list.
ENDPOINTS = {
    "boundary/next-sentence": (0, "pairs"),
    "boundary/pairs": (1, "pairs"),
    "concreteness/targets": (0, "items"),
    "corpus/check": (1, "items"),
    "terminology/check": (1, "segments"),
    "wsi/induce": (1, "instances"),
}


def bodies_of(endpoint, size):
    index, field = ENDPOINTS[endpoint]
    bodies = getattr(sizing, endpoint.split("/")[0])()[0][index].bodies
    if field == "instances":  # They must all be of one word.
        uses = cycle(bodies[0][field])
        return [bodies[0] | {field: [next(uses) | {"id": at} for at in range(size)]} for _ in range(50)]
    items = cycle(item for body in bodies for item in body[field])
    return [bodies[0] | {field: list(islice(items, size))} for _ in range(200)]


@contextmanager
def serving(service, shared):
    half = len(CORES) // 2
    os.sched_setaffinity(0, CORES if shared else CORES[:half])  # A new process inherits it.
    with started("run", service) as replica:
        os.sched_setaffinity(0, CORES if shared else CORES[half:])
        with started("run", "gateway", upstreams=json.dumps({service: [replica.url]})) as gateway:
            yield gateway


def seconds_at_capacity(url, bodies, size):
    return 1 / run_load(url, bodies * 50, max(2, 16 // size), CAPACITY_SECONDS).per_second


async def flood(url, bodies, costs, deadlines, seconds):
    """Each size brings an equal share of the work, at random times. Goodput counts until the last answer."""
    statuses, draw, answered = Counter(), random.Random(0), Counter()

    async def ask(size, body, deadline):
        async with session.post(url, json=body, headers={"x-timeout-ms": str(round(1000 * deadline))}) as response:
            await response.read()
        statuses[response.status] += 1
        answered[size] += response.status == 200

    async def send(size):
        at = 0
        for body in cycle(bodies[size]):
            await asyncio.sleep(start + at - time.monotonic())
            requests.create_task(ask(size, body, draw.uniform(*deadlines)))
            if (at := at + draw.expovariate(FACTOR / len(costs) / costs[size])) > seconds:
                return

    start = time.monotonic()
    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
        asyncio.TaskGroup() as requests,
    ):
        await asyncio.gather(*map(send, costs))
    return statuses, answered, time.monotonic() - start


def numbers(text):
    return list(map(int, text.split(",")))


@click.command()
@click.argument("endpoints", nargs=-1, type=click.Choice(list(ENDPOINTS)))
@click.option("--sizes", type=numbers, default="1,10,100")
@click.option("--deadlines", type=numbers, default="2,30")
@click.option("--seconds", default=30)
@click.option("--shared", is_flag=True)
def main(endpoints, sizes, deadlines, seconds, shared):
    rows = []
    for endpoint in endpoints or ENDPOINTS:
        with serving(endpoint.split("/")[0], shared) as server:
            url, bodies = f"{server.url}/v1/{endpoint}", {size: bodies_of(endpoint, size) for size in sizes}
            # Some models load on first use, and terminology remembers the words that it has seen.
            run_load(url, bodies_of(endpoint, 10)[:20], 2)
            costs = {size: seconds_at_capacity(url, bodies[size], size) for size in sizes}
            statuses, answered, elapsed = uvloop.run(flood(url, bodies, costs, deadlines, seconds))
            # A machine's speed drifts, so its capacity is measured on both sides of the flood.
            costs = {size: (costs[size] + seconds_at_capacity(url, bodies[size], size)) / 2 for size in sizes}
        goodput = sum(costs[size] * answered[size] for size in sizes) / elapsed
        late = statuses[504] / max(1, statuses[200] + statuses[504])
        by_size = ", ".join(f"{answered[size]} at {1000 * costs[size]:.0f} ms" for size in sizes)
        rows.append([endpoint, f"{goodput:.0%}", f"{late:.1%}", str(dict(sorted(statuses.items()))), by_size])
    columns = ["Endpoint", "Goodput", "Admitted, and late", "Statuses", f"Answered, of {sizes} items"]
    print_table(f"{FACTOR} times the capacity for {seconds} s, with deadlines of {deadlines} s", columns, rows)


if __name__ == "__main__":
    main()
