"""The app factory."""

from collections.abc import AsyncIterator, Callable, Hashable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from litestar import Litestar, Request, Response, get, post
from litestar.di import Provide
from litestar.status_codes import HTTP_200_OK
from litestar.types import ControllerRouterHandler
from msgspec.structs import astuple
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from cotext.api.envelope import Endpoint, Input
from cotext.api.errors import InvalidInputError, UnavailableError
from cotext.locale import tr
from cotext.runtime import health
from cotext.runtime.context import this_request
from cotext.runtime.workload import Workload
from cotext.serving.access import ServiceAccessPolicy
from cotext.serving.bodies import read_request
from cotext.serving.middleware import AccessPolicy, RequestMiddleware
from cotext.serving.openapi import RequiredFieldsPlugin, openapi_config
from cotext.serving.problems import body_too_large, encoded_problem
from cotext.serving.request import RequestState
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
    access_policy: Callable[..., AccessPolicy] | None = None
    """Takes the routes' handler and, by name, the settings and the resources. Only the gateway has its own."""

    @asynccontextmanager
    async def opened(self, settings: Settings) -> AsyncIterator[RequestMiddleware]:
        async with AsyncExitStack() as stack:
            opened = {name: await stack.enter_async_context(resource) for name, resource in self.resources.items()}
            litestar = Litestar(
                [*self.routes, live, ready, metrics],
                dependencies={name: _provide(value) for name, value in {"settings": settings, **opened}.items()},
                request_class=_request_class(settings),
                request_max_body_size=settings.max_body_bytes,
                exception_handlers={
                    Exception: answer_with_problem,
                    500: answer_with_problem,
                    413: _refuse_large_body,
                },
                openapi_config=openapi_config(),
                plugins=[RequiredFieldsPlugin()],
                logging_config=None,
            )
            workload = Workload(settings.queue_seconds)

            async def routes(request: RequestState) -> None:
                _check_host_syntax(request.headers.get("host", ""))
                request.context.workload = workload
                try:
                    await litestar(request.scope, request.receive, request.send)
                finally:
                    workload.release(request.context, is_answered=request.status == HTTP_200_OK)

            if self.access_policy:
                policy = self.access_policy(routes, settings=settings, **opened)
            else:
                policy = ServiceAccessPolicy(routes, settings)
            yield RequestMiddleware(policy, settings, stack.enter_context(traces_for(settings)))


def serves(endpoint: Endpoint[Any, Any], summary: str) -> post:
    """Decorate the handler of a POST that stores nothing."""
    return post(endpoint.path, status_code=HTTP_200_OK, summary=summary, opt={"only_computes": True})


def _check_host_syntax(host: str) -> None:
    """Litestar parses the header only to report a faulty parameter, and would then fail on it."""
    try:
        _ = urlsplit(f"//{host}").port
    except ValueError:
        detail = tr('Host: "{host}" is malformed. Send a name or an address, and a port up to 65535.', host=host[:80])
        raise InvalidInputError(detail) from None


def _provide(value: object) -> Provide:
    return Provide(lambda: value, sync_to_thread=False)


def answer_with_problem(request: Request[Any, Any, Any], exception: Exception) -> Response[bytes]:
    status, headers, body = encoded_problem(exception, request.scope["path"])
    return Response(body, status_code=status, headers=headers)


def _refuse_large_body(request: Request[Any, Any, Any], _: Exception) -> Response[bytes]:
    """A route with a limit of its own names its setting in `opt`."""
    handler = request.route_handler
    setting = handler.opt.get("body_limit_setting", "max_body_bytes")
    return answer_with_problem(request, body_too_large(handler.resolve_request_max_body_size() or 0, setting))


def _request_class(settings: Settings) -> type[Request[Any, Any, Any]]:
    class TypedRequest(Request[Any, Any, Any]):
        async def json(self) -> Input:
            # Straight into the handler's type: Litestar's own way coerces values, and fails on deep nesting.
            kind: type[Input] = self.route_handler.parsed_fn_signature.parameters["data"].annotation
            data, context = read_request(await self.body(), kind, settings), this_request()
            if self.route_handler.opt.get("only_computes"):
                context.workload.expect(context, _kind_of_work(data))
            return data

    return TypedRequest


def _kind_of_work(data: Input) -> Hashable:
    """A switch such as `explain` may multiply the work."""
    return type(data), *(value for value in astuple(data) if isinstance(value, bool))


@get(health.LIVE_PATH, include_in_schema=False)
async def live() -> dict[str, str]:
    if failed := health.failed_checks():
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
