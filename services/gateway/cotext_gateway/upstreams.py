"""Calls from the gateway to the services."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import httpx
from httpx_aiohttp import AiohttpTransport

from cotext.api.errors import NotFoundError, SetupError, UnavailableError
from cotext.api.gateway import ServiceState
from cotext.serving.openapi import SCHEMA_PATH
from cotext_gateway.service import GatewaySettings

_CONNECT_SECONDS = 3
_PROBE_SECONDS = 3


class Upstreams:
    def __init__(self, urls: Mapping[str, httpx.URL], transport: httpx.AsyncBaseTransport) -> None:
        self._urls = urls
        self._transport = transport

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: GatewaySettings) -> AsyncIterator["Upstreams"]:
        if not settings.upstreams:
            example = "COTEXT_UPSTREAMS__BOUNDARY=http://boundary:8080"
            raise SetupError(f"The gateway knows no service. Set a variable like {example}, or use `cotext serve`.")
        limits = httpx.Limits(max_connections=None, keepalive_expiry=30)
        async with AiohttpTransport(limits=limits, trust_env=False) as transport:
            yield cls({name: httpx.URL(str(url)) for name, url in sorted(settings.upstreams.items())}, transport)

    async def send(
        self,
        service: str,
        method: str,
        target: bytes,
        headers: Mapping[str, str] | None = None,
        body: bytes | AsyncIterator[bytes] = b"",
    ) -> httpx.Response:
        """Make one request, and read its whole response."""
        if service not in self._urls:
            served = ", ".join(self._urls)
            raise NotFoundError(f"This gateway has no service {service[:40]}. It serves: {served}.", code="no_service")
        url = self._urls[service].copy_with(raw_path=target)
        timeouts = {"timeout": {"connect": _CONNECT_SECONDS}}
        try:
            response = await self._transport.handle_async_request(
                httpx.Request(method, url, headers=headers, content=body, extensions=timeouts)
            )
            try:
                await response.aread()
            finally:
                await response.aclose()  # Closes the connection if this call is cancelled, which the service sees.
        except httpx.TransportError as error:
            raise UnavailableError(f"The {service} service is starting or unreachable. Try again shortly.") from error
        return response

    async def states(self) -> list[ServiceState]:
        answers = await self._ask_all("/health/ready")
        return [ServiceState(name, name in answers) for name in self._urls]

    async def schemas(self) -> dict[str, Any]:
        """Give the OpenAPI document of each service that answers."""
        return await self._ask_all(SCHEMA_PATH)

    async def _ask_all(self, path: str) -> dict[str, Any]:
        calls = (asyncio.wait_for(self.send(name, "GET", path.encode()), _PROBE_SECONDS) for name in self._urls)
        answers = zip(self._urls, await asyncio.gather(*calls, return_exceptions=True), strict=True)
        return {name: r.json() for name, r in answers if isinstance(r, httpx.Response) and r.is_success}
