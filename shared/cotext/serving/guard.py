"""The outermost layer of every app. It answers each request once, and keeps its metrics, its trace and its log line."""

from collections.abc import Callable
from http import HTTPMethod

from litestar.types import ASGIApp, HTTPScope, Receive, Send

from cotext.runtime import metrics
from cotext.runtime.context import current
from cotext.runtime.logs import log
from cotext.serving.backlog import Backlog
from cotext.serving.exchange import Exchange
from cotext.serving.tracing import Traces
from cotext.settings import Settings

Door = Callable[[Exchange], ASGIApp]
"""Refuses a request by its head, or names the app that serves it."""

_METHODS = frozenset(HTTPMethod.__members__)


class Guard:
    def __init__(self, door: Door, settings: Settings, traces: Traces) -> None:
        self._door = door
        self._settings = settings
        self._traces = traces
        self._backlog = Backlog(settings.max_backlog_bytes)

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        exchange = Exchange(scope, receive, send, self._settings, self._backlog)
        current.set(exchange.context)
        span = None if exchange.is_probe else self._traces.begin(exchange.headers, exchange.context)
        try:
            await exchange.serve(self._door(exchange))
        except Exception as exception:
            await exchange.refuse(exception)
        finally:
            if not exchange.is_probe:
                method, route = _record(exchange)
                self._traces.end(span, method, route, exchange.status, exchange.context)
        await exchange.close()


def _record(exchange: Exchange) -> tuple[str, str]:
    # The template, never the path: a path may hold a user's words.
    route = exchange.scope.get("path_template", "unmatched")
    method = exchange.method if exchange.method in _METHODS else "other"
    context, seconds = exchange.context, exchange.context.elapsed
    metrics.REQUESTS.labels(method, route, exchange.status).inc()
    metrics.LATENCY.labels(route).observe(seconds)
    if traceparent := context.trace_headers.get("traceparent"):
        exchange.notes["trace_id"] = traceparent.split("-")[1]
    entry = {"method": method, "route": route, "status": exchange.status, "ms": round(seconds * 1000, 1)}
    log.info("request", request_id=context.request_id, **entry, **exchange.notes)
    return method, route
