"""What the gateway adds to a request, with keys, the rate limiter and the access log switched on.

python -m tests.benchmarks.gateway_hop [REQUESTS]
"""

import asyncio
import statistics
import sys
import time

import aiohttp
import psutil
import uvloop

from tests.gateway.stand_in import stand_in
from tests.servers import started

PATH = "/v1/boundary/pairs"
BODY = b'{"pairs": [{"first": "The Senate passed the bill.", "second": "However, it still faces a veto."}]}'
HEADERS = {"authorization": "Bearer key", "content-type": "application/json"}
CLIENTS = 64


async def timed(session, server):
    start = time.perf_counter()
    async with session.post(server.url + PATH, data=BODY) as response:
        await response.read()
    return time.perf_counter() - start


async def measure(gateway, service, requests):
    async def client(server, count):
        for _ in range(count):
            await timed(session, server)

    async with aiohttp.ClientSession(headers=HEADERS, raise_for_status=True) as session:
        await asyncio.gather(*(client(gateway, 5) for _ in range(CLIENTS)))
        # In turns, so that both see the same machine.
        turns = [(await timed(session, service), await timed(session, gateway)) for _ in range(requests // 10)]
        direct, through = (statistics.median(seconds) * 1000 for seconds in zip(*turns, strict=True))
        print(f"One client, median: {direct:.2f} ms direct, {through:.2f} ms through the gateway")
        print(f"The hop: {through - direct:.2f} ms")

        process, each = psutil.Process(gateway.process.pid), requests // CLIENTS
        cpu, start = sum(process.cpu_times()[:2]), time.perf_counter()
        await asyncio.gather(*(client(gateway, each) for _ in range(CLIENTS)))
        cpu, wall = sum(process.cpu_times()[:2]) - cpu, time.perf_counter() - start
        print(f"{CLIENTS} clients: {each * CLIENTS / wall:,.0f} requests a second")
        print(f"{each * CLIENTS / cpu:,.0f} requests for each CPU-second of the gateway")
        print(f"The gateway holds {process.memory_info().rss / 2**20:.0f} MB")


def main(requests=30_000):
    keys = {"api_keys": "key", "service_keys": "key", "rate_limit": 1e6}
    with (
        stand_in("boundary", service_keys="key", log_level="warning") as service,
        started("run", "gateway", upstreams__boundary=service.url, **keys) as gateway,
    ):
        uvloop.run(measure(gateway, service, requests))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
