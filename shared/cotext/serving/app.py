"""The app factory."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any

from litestar import Litestar, Request, Response, get
from litestar._kwargs.extractors import create_query_default_dict
from litestar._parsers import parse_query_string
from litestar.datastructures import URL
from litestar.di import Provide
from litestar.types import ASGIApp, ControllerRouterHandler, Receive, Scope, Send
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from cotext.api.envelope import Input
from cotext.api.errors import UnavailableError
from cotext.runtime import health
from cotext.serving.access import ServiceDoor
from cotext.serving.bodies import read_request
from cotext.serving.guard import Door, Guard
from cotext.serving.openapi import openapi_config
from cotext.serving.problems import encoded_problem
from cotext.serving.tracing import traces_for
from cotext.settings import Settings

Resources = Mapping[str, AbstractAsyncContextManager[Any]]


@dataclass(frozen=True)
class App:
    """A service's routes, and the resources that its handlers ask for by name.

    The resources are opened, and so warmed up, before the process listens: whatever answers is ready.
    """

    routes: Sequence[ControllerRouterHandler]
    resources: Resources
    door: Callable[..., Door] | None = None
    """Takes the routes' app and, by name, the settings and the resources. Only the gateway has a door of its own."""

    @asynccontextmanager
    async def opened(self, settings: Settings) -> AsyncIterator[Guard]:
        async with AsyncExitStack() as stack:
            opened = {name: await stack.enter_async_context(resource) for name, resource in self.resources.items()}
            litestar = Litestar(
                [*self.routes, live, ready, metrics],
                dependencies={name: _provide(value) for name, value in {"settings": settings, **opened}.items()},
                request_class=_request_class(settings),
                request_max_body_size=None,  # The guard keeps the limits.
                exception_handlers={Exception: _answer_with_problem, 500: _answer_with_problem},
                openapi_config=openapi_config(),
                logging_config=None,
            )
            app = _forgetting_queries(litestar)
            door = self.door(app, settings=settings, **opened) if self.door else ServiceDoor(app, settings)
            yield Guard(door, settings, stack.enter_context(traces_for(settings)))


def _forgetting_queries(litestar: Litestar) -> ASGIApp:
    """Litestar keeps its last thousand query strings, and a query may hold a draft or a key."""

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await litestar(scope, receive, send)
        finally:
            if scope["query_string"]:
                for cached in (parse_query_string, create_query_default_dict, URL._new, URL.from_components):
                    cached.cache_clear()

    return app


def _provide(value: object) -> Provide:
    return Provide(lambda: value, sync_to_thread=False)


def _answer_with_problem(_: Request[Any, Any, Any], exception: Exception) -> Response[bytes]:
    status, headers, body = encoded_problem(exception)
    return Response(body, status_code=status, headers=headers)


def _request_class(settings: Settings) -> type[Request[Any, Any, Any]]:
    class TypedRequest(Request[Any, Any, Any]):
        async def json(self) -> Input:
            # Straight into the handler's type: Litestar's own way coerces values, and fails on deep nesting.
            kind: type[Input] = self.route_handler.parsed_fn_signature.parameters["data"].annotation
            return read_request(await self.body(), kind, settings)

    return TypedRequest


@get(health.LIVE_PATH, include_in_schema=False)
async def live() -> dict[str, str]:
    if failed := health.failed_vitals():
        raise UnavailableError(f"The batcher of {', '.join(failed)} has stopped. Restart this process.")
    return {"status": "live"}


@get(health.READY_PATH, include_in_schema=False)
async def ready() -> health.Readiness:
    await live.fn()
    if health.readiness.status == "draining":
        raise UnavailableError("This process is finishing its work, and will then stop.", code="draining")
    return health.readiness


@get(health.METRICS_PATH, include_in_schema=False)
async def metrics() -> Response[bytes]:
    return Response(generate_latest(), headers={"content-type": CONTENT_TYPE_LATEST})
