"""The replicas of one service: finding them, watching them, and choosing one."""

import asyncio
import errno
import socket
import time
from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from random import random

import aiohttp
import msgspec
from pydantic import HttpUrl

from cotext.api.gateway import Replicas, ServiceState
from cotext.runtime.health import READY_PATH, Readiness
from cotext.serving.openapi import SCHEMA_PATH
from cotext_gateway import metrics
from cotext_gateway.replica import Address, Replica, ReplicaState
from cotext_gateway.transport import Transport

_RESOLVE_SECONDS = 1
_PROBE_SECONDS = 1
_UNREADY_PROBE_SECONDS = 0.25
_SCHEMA_SECONDS = 5


class Pool:
    def __init__(self, name: str, urls: Sequence[HttpUrl], transport: Transport, silence_seconds: float) -> None:
        self.name, self.transport = name, transport
        self._urls, self._silence_seconds = urls, silence_seconds
        self._replicas: dict[Address, Replica] = {}
        self._watchers: set[asyncio.Task[None]] = set()
        self._resolved: dict[HttpUrl, set[Address]] = {}
        self._unprobed: set[Replica] = set()
        self._schema_lock = asyncio.Lock()
        self.is_discovered = asyncio.Event()
        """Set once each URL has been resolved, and each of its replicas probed."""
        metrics.REPLICAS.labels(name, "ready").set_function(lambda: len(self._ready()))
        metrics.REPLICAS.labels(name, "unready").set_function(lambda: len(self._listed()) - len(self._ready()))
        metrics.IN_FLIGHT.labels(name).set_function(lambda: sum(r.in_flight for r in self._replicas.values()))
        metrics.RETRIES.labels(name)

    def choose(self, size: int, excluded: Collection[Replica] = ()) -> Replica | None:
        """Of the replicas in the best state, give the one with the least work in this request's way."""
        now = time.monotonic()
        usable = [r for r in self._listed() if r not in excluded and r.state(now) != ReplicaState.LOST]
        if len(usable) == 1:
            return usable[0]
        return min(usable, key=lambda r: (r.state(now), r.work_ahead_of(size), random()), default=None)

    def full_for(self, kind: Hashable) -> list[Replica]:
        now = time.monotonic()
        return [replica for replica in self._replicas.values() if replica.is_full_for(kind, now)]

    def state(self) -> ServiceState:
        ready = self._ready()
        models = dict.fromkeys(model for replica in ready for model in replica.models)
        return ServiceState(self.name, bool(ready), Replicas(len(ready), len(self._listed())), list(models))

    async def schema(self) -> bytes | None:
        """Give a ready replica's OpenAPI document. It is fetched once, since anyone may ask for it."""
        with suppress(aiohttp.ClientError, TimeoutError):
            async with asyncio.timeout(_SCHEMA_SECONDS), self._schema_lock:
                now = time.monotonic()
                if replica := min(self._ready(), key=lambda r: r.state(now), default=None):
                    replica.schema = replica.schema or await self.transport.fetch(replica, SCHEMA_PATH)
                    return replica.schema
        return None

    async def follow(self) -> None:
        """Keep the replicas and their states current, until cancelled."""
        try:
            await asyncio.gather(*(self._follow_url(url) for url in self._urls))
        finally:
            for watcher in self._watchers:
                watcher.cancel()

    def _listed(self) -> list[Replica]:
        return [replica for replica in self._replicas.values() if replica.is_listed]

    def _ready(self) -> list[Replica]:
        return [replica for replica in self._listed() if replica.is_ready]

    async def _follow_url(self, url: HttpUrl) -> None:
        while True:
            try:
                self._resolved[url] = await resolve(url)
            except (OSError, UnicodeError):
                # A name server that fails looks like a service with no pods, so those that still answer stay.
                ready = {replica.address for replica in self._ready()}
                self._resolved[url] = self._resolved.get(url, set()) & ready
            self._list(set().union(*self._resolved.values()))
            await asyncio.sleep(_RESOLVE_SECONDS)

    def _list(self, addresses: set[Address]) -> None:
        for address in addresses - self._replicas.keys():
            replica = self._replicas[address] = Replica(self.name, address)
            self._unprobed.add(replica)
            watcher = asyncio.create_task(self._watch(replica))
            self._watchers.add(watcher)
            watcher.add_done_callback(self._watchers.discard)
        for address, replica in self._replicas.items():
            replica.is_listed = address in addresses
        self._check_discovered()

    def _check_discovered(self) -> None:
        if not self._unprobed and self._resolved.keys() == set(self._urls):
            self.is_discovered.set()

    async def _watch(self, replica: Replica) -> None:
        heard_at = time.monotonic()
        while replica.is_listed or replica.in_flight:
            if (state := await self._probe(replica)) is not None:
                heard_at = time.monotonic()
            else:
                state = (
                    ReplicaState.LOST if time.monotonic() - heard_at >= self._silence_seconds else ReplicaState.UNREADY
                )
            replica.set_state(state)
            self._unprobed.discard(replica)
            self._check_discovered()
            await asyncio.sleep(_PROBE_SECONDS if replica.is_ready else _UNREADY_PROBE_SECONDS)
        self._unprobed.discard(replica)
        del self._replicas[replica.address]

    async def _probe(self, replica: Replica) -> ReplicaState | None:
        """Give None if there is no sign of the replica's machine."""
        replica.probed_since = time.monotonic()
        try:
            async with asyncio.timeout(self._silence_seconds):
                body = await self.transport.fetch(replica, READY_PATH)
            if body is None:
                return ReplicaState.UNREADY
            readiness = msgspec.json.decode(body, type=Readiness)
        except (TimeoutError, aiohttp.ClientError) as error:
            # A closed port is an answer: the process has ended, or it is finishing its last requests.
            return ReplicaState.UNREADY if getattr(error, "errno", None) == errno.ECONNREFUSED else None
        except msgspec.DecodeError:
            return ReplicaState.LOST
        finally:
            replica.probed_since = None
        replica.models = readiness.models
        # The address of a pod that has gone may pass to another service's.
        return ReplicaState.READY if readiness.service in {self.name, ""} else ReplicaState.LOST


async def resolve(url: HttpUrl) -> set[Address]:
    name, port = (url.host or "").strip("[]"), url.port or 0
    entries = await asyncio.get_running_loop().getaddrinfo(name, port, type=socket.SOCK_STREAM)
    # A pod with an address of each family is one replica.
    entries = [entry for entry in entries if entry[0] == socket.AF_INET] or entries
    return {Address(url.scheme, name, str(entry[4][0]), port) for entry in entries}
