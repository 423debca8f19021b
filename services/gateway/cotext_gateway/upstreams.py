"""The services behind the gateway."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Self

from cotext.api.errors import NotFoundError, SetupError
from cotext.api.gateway import ServiceState
from cotext.locale import tr
from cotext_gateway.pool import Pool
from cotext_gateway.service import GatewaySettings
from cotext_gateway.transport import Transport

_DISCOVERY_SECONDS = 3


class Upstreams:
    def __init__(self, pools: Sequence[Pool]) -> None:
        self._pools = {pool.name: pool for pool in pools}

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: GatewaySettings) -> AsyncIterator[Self]:
        if not settings.upstreams:
            example = "COTEXT_UPSTREAMS__BOUNDARY=http://boundary:8080"
            raise SetupError(f"The gateway knows no service. Set a variable like {example}, or use `cotext serve`.")
        async with Transport.open(settings) as transport:
            upstreams = sorted(settings.upstreams.items())
            pools = [Pool(name, urls, transport, settings.silence_seconds) for name, urls in upstreams]
            followers = [asyncio.create_task(pool.follow()) for pool in pools]
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_DISCOVERY_SECONDS):
                        for pool in pools:
                            await pool.is_discovered.wait()
                yield cls(pools)
            finally:
                for follower in followers:
                    follower.cancel()
                await asyncio.wait(followers)

    def __contains__(self, service: str) -> bool:
        return service in self._pools

    def pool(self, service: str) -> Pool:
        if service not in self._pools:
            detail = tr(
                "This gateway has no service {service}. It serves: {served}.",
                service=service[:40],
                served=", ".join(self._pools),
            )
            raise NotFoundError(detail, code="no_service")
        return self._pools[service]

    def states(self) -> list[ServiceState]:
        return [pool.state() for pool in self._pools.values()]

    async def schemas(self) -> tuple[tuple[str, bytes], ...]:
        """Give the name and the OpenAPI document of each service that is ready."""
        schemas = await asyncio.gather(*(pool.schema() for pool in self._pools.values()))
        return tuple((name, schema) for name, schema in zip(self._pools, schemas, strict=True) if schema)
