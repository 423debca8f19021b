"""The outermost layer of every app. It answers each request once, and keeps its metrics, its trace and its log line."""

import asyncio
from collections.abc import Callable
from http import HTTPMethod

from litestar.types import HTTPScope, Receive, Send

from cotext.api.endpoints import is_localised
from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.api.languagetool import is_languagetool
from cotext.locale import MessageLanguage, message_language, negotiate, tr
from cotext.runtime import metrics
from cotext.runtime.context import current
from cotext.runtime.logs import log
from cotext.runtime.memory import release_freed_memory
from cotext.serving.backlog import Backlogs
from cotext.serving.request import Handler, RequestState
from cotext.serving.tracing import Traces
from cotext.settings import Settings

AccessPolicy = Callable[[RequestState], Handler]
"""Refuses a request by its head, or gives the handler that serves it."""

MAX_HEAD_BYTES = 128 * 1024
_METHODS = frozenset(HTTPMethod.__members__) - {"CONNECT"}
_CLIENT_CLOSED_REQUEST = 499
_LARGE_BODY_BYTES = 2**20


class RequestMiddleware:
    """It wraps the whole app, since Litestar's own middleware sees only requests that match one of its routes."""

    def __init__(self, access_policy: AccessPolicy, settings: Settings, traces: Traces) -> None:
        self._access_policy = access_policy
        self._settings = settings
        self._traces = traces
        self._backlogs = Backlogs(settings.max_backlog_bytes)

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        backlog = self._backlogs.of(scope["method"], scope["path"])
        request = RequestState(scope, receive, send, self._settings, backlog)
        current.set(request.context)
        message_language.set(_message_language(request, self._settings))
        span = None if request.is_probe else self._traces.begin(request.headers, request.context)
        try:
            _check_head(request)
            await request.serve(self._access_policy(request))
        except Exception as exception:
            await request.refuse(exception)
        finally:
            if not request.is_probe:
                self._traces.end(span, *_record(request), request.context)
        await request.drain()
        if request.received_size > _LARGE_BODY_BYTES:
            await asyncio.to_thread(release_freed_memory)


def _message_language(request: RequestState, settings: Settings) -> MessageLanguage:
    path = request.scope["path"]
    default = settings.languagetool_messages if is_languagetool(path) else "en"
    return negotiate(request.headers.get("accept-language", "") if is_localised(path) else "", default)


def _check_head(request: RequestState) -> None:
    if request.method not in _METHODS:
        raise InvalidInputError(
            tr("{method} is not a method here. /docs lists the endpoints.", method=request.method[:40])
        )
    size = len(request.scope["path"]) + len(request.scope["query_string"])
    if size + sum(len(name) + len(value) for name, value in request.scope["headers"]) > MAX_HEAD_BYTES:
        raise TooLargeError(
            tr("A URL and its headers may have {limit:,} bytes. Send text in a POST's body.", limit=MAX_HEAD_BYTES),
            code="head_too_large",
        )


def _record(request: RequestState) -> tuple[str, str, int]:
    # The template, never the path: a path may hold a user's words.
    route = request.scope.get("path_template", "unmatched")
    method = request.method if request.method in _METHODS else "other"
    status = _CLIENT_CLOSED_REQUEST if request.is_disconnected else request.status
    context, seconds = request.context, request.context.elapsed
    metrics.REQUESTS.labels(method, route, status).inc()
    metrics.LATENCY.labels(route).observe(seconds)
    if traceparent := context.trace_headers.get("traceparent"):
        request.log_fields["trace_id"] = traceparent.split("-")[1]
    entry = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
    log.info("request", request_id=context.request_id, **entry, **request.log_fields)
    return method, route, status
