"""The outermost layer of every app: ids, limits, deadlines, disconnects, metrics and the access log."""

import asyncio
import re
from http import HTTPMethod
from uuid import uuid4

from litestar import Litestar, Request
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.types import Message, Receive, ReceiveMessage, Scope, Send

from cotext.api.errors import CotextError, DeadlineError, InvalidInputError, QueueFullError, TooLargeError
from cotext.serving import metrics
from cotext.serving.context import RequestContext, current
from cotext.serving.logs import log
from cotext.serving.problems import problem_response
from cotext.settings import Settings

_PROBES = frozenset({"/health/live", "/health/ready", "/metrics"})
_REQUEST_ID = re.compile(r"[!-~]{1,200}")
_CLIENT_LEFT = 499
_LIGHTEST_REQUEST = 64 * 1024


class Guard:
    def __init__(self, app: Litestar, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._backlog = _Backlog(settings.max_backlog_bytes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = _Exchange(scope, receive, send, self._settings, self._backlog)
        current.set(exchange.context)
        try:
            exchange.check_headers()
            await exchange.serve(self._app)
        except CotextError as error:
            if not exchange.status:
                scope["litestar_app"] = self._app
                await problem_response(error).to_asgi_response(None, Request(scope))(scope, receive, exchange.send)
        finally:
            self._backlog.release(exchange)
            exchange.record()


class _Backlog:
    """Bounds the requests in flight by their size. No single one can fill it."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._weights: dict[object, int] = {}
        self._total = 0

    def hold(self, request: object, size: int) -> None:
        """Take a request in, or note that more of its body has arrived."""
        held = self._weights.get(request, 0)
        growth = max(0, min(max(size, _LIGHTEST_REQUEST), self._limit // 2) - held)
        if self._total + growth > self._limit:
            raise QueueFullError("The server holds as many requests as it may. Try again shortly.")
        self._weights[request] = held + growth
        self._total += growth
        metrics.IN_FLIGHT.set(len(self._weights))

    def release(self, request: object) -> None:
        self._total -= self._weights.pop(request, 0)
        metrics.IN_FLIGHT.set(len(self._weights))


class _Exchange:
    """One request and its response."""

    def __init__(self, scope: Scope, receive: Receive, send: Send, settings: Settings, backlog: _Backlog) -> None:
        self._scope, self._receive, self._send, self._backlog = scope, receive, send, backlog
        self._headers = Headers(scope["headers"])
        self._method = str(scope.get("method"))
        self._limit_name = "max_termbase_bytes" if self._method == "PUT" else "max_body_bytes"
        self._limit: int = getattr(settings, self._limit_name)
        self._body: asyncio.Queue[ReceiveMessage] = asyncio.Queue(maxsize=2)
        self._interruption: CotextError | None = None
        self._answered = False

        request_id = self._headers.get("x-request-id", "")
        request_id = request_id if _REQUEST_ID.fullmatch(request_id) else uuid4().hex
        self.context = RequestContext(request_id, settings.timeout_seconds)
        self._is_probe = scope["path"] in _PROBES
        self.status = 0

    def check_headers(self) -> None:
        self._make_room(int(self._headers.get("content-length", 0)))
        if (milliseconds := self._headers.get("x-timeout-ms")) is not None:
            if not re.fullmatch(r"0*[1-9][0-9]{0,17}", milliseconds):
                raise InvalidInputError(f'X-Timeout-Ms: "{milliseconds[:40]}" is not a whole number above 0.')
            self.context.timeout = min(self.context.timeout, float(milliseconds) / 1000)

    async def serve(self, app: Litestar) -> None:
        """Run the app, and cancel it when the deadline passes, the client leaves or the body outgrows its limit."""
        deadline = asyncio.timeout(self.context.timeout)
        listener = asyncio.create_task(self._listen(deadline))
        try:
            async with deadline:
                await app(self._scope, self._body.get, self.send)
        except TimeoutError:
            detail = f"No answer within the deadline of {self.context.timeout:.4g} s. Send less, or try again later."
            raise self._interruption or DeadlineError(detail) from None
        finally:
            listener.cancel()

    async def _listen(self, deadline: asyncio.Timeout) -> None:
        received = 0
        while (message := await self._receive())["type"] == "http.request":
            received += len(message["body"])
            try:
                self._make_room(received)
            except CotextError as error:
                self._interruption = error
                break
            await self._body.put(message)
        else:
            self.status = self.status or _CLIENT_LEFT
        if not self._answered and not deadline.expired():
            deadline.reschedule(0)

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            headers = MutableScopeHeaders.from_message(message)
            headers["x-request-id"] = self.context.request_id
            queue, inference = self.context.queue_seconds * 1000, self.context.inference_seconds * 1000
            headers.setdefault("server-timing", f"queue;dur={queue:.1f}, inference;dur={inference:.1f}")
        else:
            self._answered = not message.get("more_body")
        await self._send(message)

    def record(self) -> None:
        if self._is_probe:
            return
        # The template, never the path: a path may hold a user's words.
        route = self._scope.get("path_template", "unmatched")
        method = self._method if self._method in HTTPMethod.__members__ else "other"
        seconds = self.context.elapsed
        metrics.REQUESTS.labels(method, route, self.status).inc()
        metrics.LATENCY.labels(route).observe(seconds)
        entry = {"method": method, "route": route, "status": self.status, "ms": round(seconds * 1000, 1)}
        log.info("request", request_id=self.context.request_id, **entry)

    def _make_room(self, size: int) -> None:
        if size > self._limit:
            raise TooLargeError(
                f"A body may have {self._limit:,} bytes, and this one has at least {size:,}. "
                f"Send less at a time, or raise COTEXT_{self._limit_name.upper()}.",
                code="body_too_large",
            )
        if not self._is_probe:
            self._backlog.hold(self, size)
