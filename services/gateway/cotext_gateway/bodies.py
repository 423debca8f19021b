"""The body of a request that goes on to a service. It never passes Litestar, which limits all others."""

from collections.abc import AsyncIterator

from cotext.serving.problems import body_too_large
from cotext.serving.request import RequestState
from cotext.settings import Settings
from cotext_gateway.routes import Route


class ForwardedBody:
    def __init__(self, request: RequestState, route: Route, settings: Settings) -> None:
        self._request = request
        self._setting = route.body_limit
        self._limit: int = getattr(settings, self._setting)
        self._whole: bytes | None = None
        if request.declared_size > self._limit:
            raise body_too_large(self._limit, self._setting)

    async def read(self) -> bytes:
        if self._whole is None:
            self._whole = b"".join([chunk async for chunk in self.stream()])
        return self._whole

    def replace(self, body: bytes) -> None:
        """Pass this on, in place of what has been read."""
        self._whole = body

    async def stream(self) -> AsyncIterator[bytes]:
        more_body = True
        while more_body:
            message = await self._request.receive()
            if self._request.received_size > self._limit:
                await self._request.abort(body_too_large(self._limit, self._setting))
            more_body = message["more_body"]
            yield message["body"]
