"""HTTP from the gateway to a replica. It is on every request's path, and aiohttp takes far less CPU than httpx."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Self

import aiohttp
from yarl import URL

from cotext_gateway.replica import Replica
from cotext_gateway.service import GatewaySettings

_CONNECT_SECONDS = 3
_IDLE_SECONDS = 20

NOT_DELIVERED = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)
"""No connection came about, so the replica saw nothing of the request."""


class Transport:
    def __init__(self, pooled: aiohttp.ClientSession, single_use: aiohttp.ClientSession, key: str | None) -> None:
        self._pooled, self._single_use = pooled, single_use
        self._credentials = {"authorization": f"Bearer {key}"} if key else {}

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: GatewaySettings) -> AsyncIterator[Self]:
        key = settings.service_keys[0].get_secret_value() if settings.service_keys else None
        idle_seconds = min(_IDLE_SECONDS, settings.head_seconds / 2)  # Sooner than a service would close it.
        # A kept connection may have died unnoticed, and nobody could then tell whether a write had arrived.
        async with (
            _session(aiohttp.TCPConnector(limit=0, keepalive_timeout=idle_seconds)) as pooled,
            _session(aiohttp.TCPConnector(limit=0, force_close=True), middlewares=(_send_once,)) as single_use,
        ):
            yield cls(pooled, single_use, key)

    async def send(
        self,
        replica: Replica,
        method: str,
        target: str,
        headers: dict[str, str] | None = None,
        body: bytes | AsyncIterator[bytes] = b"",
        *,
        is_repeatable: bool = True,
    ) -> aiohttp.ClientResponse:
        return await (self._pooled if is_repeatable else self._single_use).request(
            method,
            URL(replica.url + target, encoded=True),
            headers={"host": replica.host, **self._credentials, **(headers or {})},
            data=body or None,
            allow_redirects=False,
            server_hostname=replica.address.name if replica.address.scheme == "https" else None,
        )

    async def fetch(self, replica: Replica, path: str) -> bytes | None:
        """Give the body of a page, or None if it is refused."""
        async with await self.send(replica, "GET", path) as response:
            body = await response.read()
            return body if response.status == 200 else None


def _session(connector: aiohttp.TCPConnector, **options: Any) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=connector,
        timeout=aiohttp.ClientTimeout(total=None, sock_connect=_CONNECT_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
        skip_auto_headers=("accept", "accept-encoding", "content-type", "user-agent"),
        auto_decompress=False,
        **options,
    )


async def _send_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """On these two errors aiohttp would send a PUT or a DELETE again."""
    try:
        return await send(request)
    except NOT_DELIVERED:
        raise
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise aiohttp.ClientConnectionError from error
