"""The app factory."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any

from litestar import Litestar, Request, Response, get
from litestar.di import Provide
from litestar.types import ControllerRouterHandler
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from cotext.api.envelope import Input
from cotext.api.errors import UnavailableError
from cotext.serving.bodies import read_request
from cotext.serving.guard import Guard
from cotext.serving.health import failed_vitals
from cotext.serving.openapi import openapi_config
from cotext.serving.problems import problem_response
from cotext.settings import Settings

Resources = Mapping[str, AbstractAsyncContextManager[Any]]


@dataclass(frozen=True)
class App:
    """A service's routes, and the resources that its handlers ask for by name.

    The resources are opened, and so warmed up, before the process listens: whatever answers is ready.
    """

    routes: Sequence[ControllerRouterHandler]
    resources: Resources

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
            yield Guard(litestar, settings)


def _provide(value: object) -> Provide:
    return Provide(lambda: value, sync_to_thread=False)


def _answer_with_problem(_: Request[Any, Any, Any], exception: Exception) -> Response[bytes]:
    return problem_response(exception)


def _request_class(settings: Settings) -> type[Request[Any, Any, Any]]:
    class TypedRequest(Request[Any, Any, Any]):
        async def json(self) -> Input:
            # Straight into the handler's type: Litestar's own way coerces values, and fails on deep nesting.
            kind: type[Input] = self.route_handler.parsed_fn_signature.parameters["data"].annotation
            return read_request(await self.body(), kind, settings)

    return TypedRequest


@get("/health/live", include_in_schema=False)
async def live() -> dict[str, str]:
    if failed := failed_vitals():
        raise UnavailableError(f"The batcher of {', '.join(failed)} has stopped. Restart this process.")
    return {"status": "live"}


@get("/health/ready", include_in_schema=False)
async def ready() -> dict[str, str]:
    await live.fn()
    return {"status": "ready"}


@get("/metrics", include_in_schema=False)
async def metrics() -> Response[bytes]:
    return Response(generate_latest(), headers={"content-type": CONTENT_TYPE_LATEST})
