"""Following a name whose addresses change, as a headless service's do."""

import asyncio
import socket
import time
from contextlib import AsyncExitStack

import pytest
from aiohttp import web

from cotext.api.gateway import Replicas
from cotext_gateway import pool as pool_module
from cotext_gateway.replica import Address, Replica, ReplicaState
from cotext_gateway.service import GatewaySettings
from cotext_gateway.upstreams import Upstreams
from tests.servers import free_port

PODS = {"127.0.0.2": "boundary", "127.0.0.3": "boundary", "127.0.0.4": "wsi"}


@pytest.fixture
async def cluster(monkeypatch):
    """Give the pool of `boundary.test`, and the list of that name's addresses."""
    port, records, loop = free_port(), ["127.0.0.2"], asyncio.get_running_loop()

    async def name_server(name, port, **_):
        assert name == "boundary.test"
        if not records:
            raise socket.gaierror(socket.EAI_AGAIN, "no answer")
        return [(socket.AF_INET6 if ":" in ip else socket.AF_INET, 0, 0, "", (ip, port)) for ip in records]

    async def ready(request):
        return web.json_response({"service": PODS[request.transport.get_extra_info("sockname")[0]]})

    async with AsyncExitStack() as stack:
        runner = web.ServerRunner(web.Server(ready))
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        for ip in PODS:
            await web.TCPSite(runner, ip, port).start()
        monkeypatch.setattr(loop, "getaddrinfo", name_server)
        monkeypatch.setattr(pool_module, "_RESOLVE_SECONDS", 0.01)
        settings = GatewaySettings(upstreams={"boundary": f"http://boundary.test:{port}"})
        yield (await stack.enter_async_context(Upstreams.open(settings))).pool("boundary"), records


async def until_chosen(pool, expected):
    async with asyncio.timeout(60):
        while {pool.choose(0).address.ip for _ in range(50)} != expected:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_new_address_gets_traffic_and_one_that_leaves_gets_none(cluster):
    pool, records = cluster
    assert pool.state().replicas == Replicas(1, 1)
    records += ["127.0.0.3", "::1"]
    await until_chosen(pool, {"127.0.0.2", "127.0.0.3"})
    assert pool.state().replicas == Replicas(2, 2)
    records.remove("127.0.0.2")
    await until_chosen(pool, {"127.0.0.3"})
    assert pool.state().replicas == Replicas(1, 1)


async def test_replicas_outlast_a_failing_name_server(cluster):
    pool, records = cluster
    records.clear()
    await asyncio.sleep(0.1)
    assert pool.state().replicas == Replicas(1, 1)


async def test_an_address_that_now_belongs_to_another_service_gets_nothing(cluster):
    pool, records = cluster
    records[:] = ["127.0.0.4"]
    async with asyncio.timeout(60):
        while pool.choose(0):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert pool.state().replicas == Replicas(0, 1)


def replica():
    made = Replica("boundary", Address("http", "boundary", "127.0.0.1", 1))
    made.set_state(ReplicaState.READY)
    return made


def test_a_failing_replica_is_let_back_after_ten_seconds():
    failing = replica()
    for _ in range(3):
        failing.record_failure()
    assert [failing.state(time.monotonic() + later) for later in (0, 11)] == [ReplicaState.DEGRADED, ReplicaState.READY]


def test_a_long_document_weighs_fully_against_another_and_little_against_a_sentence():
    busy = replica()
    with busy.track(2**20, call=None):
        assert (busy.work_ahead_of(2**20), busy.work_ahead_of(100)) == (2**20, 4 * 512)
    assert busy.work_ahead_of(2**20) == 0
