"""One request and its response: the id, the deadline, the place in the backlog, and a client that leaves."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from secrets import token_hex
from typing import NoReturn

from litestar.types import HTTPRequestEvent, HTTPScope, Message, Receive, Send

from cotext.api.errors import CotextError, DeadlineError, InvalidInputError, TooSlowError
from cotext.locale import tr
from cotext.runtime import health
from cotext.runtime.context import RequestContext
from cotext.serving.backlog import Backlog
from cotext.serving.problems import encoded_problem
from cotext.settings import Settings

Header = tuple[bytes, bytes]
Handler = Callable[["RequestState"], Awaitable[None]]

_PROBES = frozenset({health.LIVE_PATH, health.READY_PATH, health.METRICS_PATH})
_REQUEST_ID = re.compile(r"[!-~]{1,200}")
_MILLISECONDS = re.compile(r"0{0,20}[1-9][0-9]{0,17}")
_MIN_BYTES_PER_SECOND = 1024
_DRAIN_PAUSE_SECONDS = 1
_CHUNK_BYTES = 32 * 1024
# Most requests end sooner, and so never pay for a wait in the server's thread.
_UNWATCHED_SECONDS = 0.1


class RequestState:
    def __init__(self, scope: HTTPScope, receive: Receive, send: Send, settings: Settings, backlog: Backlog) -> None:
        self.scope, self._receive, self._send = scope, receive, send
        self._settings, self._backlog = settings, backlog
        self.method: str = scope["method"]
        self.headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        self.is_probe = scope["path"] in _PROBES and self.method == "GET"
        self.declared_size = int(self.headers.get("content-length", 0))
        self.received_size = 0

        request_id = self.headers.get("x-request-id", "")
        request_id = request_id if _REQUEST_ID.fullmatch(request_id) else token_hex(16)
        self.context = RequestContext(request_id, settings.timeout_seconds)
        self.status = 0
        self.is_disconnected = False
        self.response_headers = [(b"x-request-id", request_id.encode()), (b"x-content-type-options", b"nosniff")]
        """Added to the response, whoever makes it."""
        self.error_status: int | None = None
        """Is sent in place of any error's status. Logs and metrics keep the true one."""
        self.backlog_group = ""
        self.is_streamed = False
        """Whether the body is passed on chunk by chunk, and so takes no room in the backlog."""
        self.log_fields: dict[str, str | int] = {}
        """Nothing that a user wrote goes in here."""

        self._more_body = self.declared_size > 0 or "transfer-encoding" in self.headers
        self._read_budget = settings.read_seconds
        self._is_read = self._is_answered = False
        self._last_byte: bytes | None = None
        self._deadline: asyncio.Timeout | None = None
        self._error: CotextError | None = None
        self._disconnect_watcher: asyncio.Task[None] | None = None

    async def serve(self, handler: Handler) -> None:
        """Run the handler, and cancel it when the deadline passes, the client leaves or the body breaks a limit."""
        self._read_deadline()
        self._reserve(0)
        try:
            async with asyncio.timeout(self.context.timeout) as self._deadline:
                self._watch_after_body()
                await handler(self)
        except TimeoutError:
            detail = tr(
                "No answer within the deadline of {seconds:.4g} s. Send less, or try again later.",
                seconds=self.context.timeout,
            )
            raise self._error or DeadlineError(detail) from None
        finally:
            self._deadline = None
            if self._disconnect_watcher:
                self._disconnect_watcher.cancel()
            self._backlog.release(self, self.backlog_group)

    async def receive(self) -> HTTPRequestEvent:
        """Give the next chunk of the body. A handler gets no other event: it is cancelled instead."""
        if self._is_read:
            await asyncio.Future()
        try:
            chunk = await self._read_chunk() if self._more_body else b""
        except CotextError as error:
            await self.abort(error)
        self._is_read = not self._more_body
        self._watch_after_body()
        return {"type": "http.request", "body": chunk, "more_body": self._more_body}

    async def abort(self, error: CotextError) -> NoReturn:
        """Answer with `error`. Raised instead, it would be lost in the library that is reading the body."""
        self._cancel(error)
        raise await asyncio.Future()

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            if self.error_status and self.status >= HTTPStatus.BAD_REQUEST:
                message["status"] = self.error_status
            message["headers"] = self._with_own_headers([*message["headers"], *self.response_headers])
        elif message["type"] == "http.response.body":
            if len(message["body"]) > _CHUNK_BYTES:
                message["body"] = await self._send_all_but_last_chunk(message["body"])
            if not message.get("more_body"):
                self._is_answered = True
                # A client that waits for "100 Continue" sends no body.
                if self._more_body and (self.received_size or "expect" not in self.headers):
                    self._last_byte = message["body"][-1:]
                    message["body"], message["more_body"] = message["body"][:-1], True
        await self._send(message)

    async def respond(self, status: int, headers: list[Header], body: bytes = b"") -> None:
        await self.send({"type": "http.response.start", "status": status, "headers": headers})
        await self.send({"type": "http.response.body", "body": body, "more_body": False})

    async def refuse(self, exception: Exception) -> None:
        status, headers, body = encoded_problem(exception, self.scope["path"])
        if not self.status:
            await self.respond(status, [(name.encode(), value.encode()) for name, value in headers.items()], body)

    async def drain(self) -> None:
        """Read the rest of a refused body. Closing on it would reset the connection, and lose the response.

        The server stops reading once a response is complete, so the last byte waits until the client has done sending.
        """
        if self._last_byte is None:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(self._settings.read_seconds):
                while self._more_body:
                    async with asyncio.timeout(_DRAIN_PAUSE_SECONDS):
                        self._more_body = bool((await self._receive()).get("more_body"))
        await self._send({"type": "http.response.body", "body": self._last_byte, "more_body": False})

    def _read_deadline(self) -> None:
        if (milliseconds := self.headers.get("x-timeout-ms")) is not None:
            if not _MILLISECONDS.fullmatch(milliseconds):
                raise InvalidInputError(
                    tr('X-Timeout-Ms: "{value}" is not a whole number above 0.', value=milliseconds[:40])
                )
            self.context.timeout = min(self.context.timeout, int(milliseconds) / 1000)

    def _reserve(self, size: int) -> None:
        # By the bytes that came: a length that is only declared must not keep others out.
        if size or not self.is_probe:
            self._backlog.reserve(self, size, self.backlog_group)

    async def _read_chunk(self) -> bytes:
        asked = time.monotonic()
        try:
            async with asyncio.timeout(self._read_budget):
                message = await self._receive()
        except TimeoutError:
            raise TooSlowError(
                tr(
                    "A body must arrive at {rate:,} bytes a second or more, with no pause of {seconds:.4g} s. "
                    "Send it again, or raise COTEXT_READ_SECONDS.",
                    rate=_MIN_BYTES_PER_SECOND,
                    seconds=self._settings.read_seconds,
                )
            ) from None
        if message["type"] != "http.request":
            self._more_body = False
            raise self._disconnected()
        chunk = message["body"]
        self.received_size += len(chunk)
        # The server sends the end as an event of its own, and each event costs a switch between threads.
        self._more_body = message["more_body"] and not 0 < self.declared_size <= self.received_size
        self._reserve(0 if self.is_streamed else self.received_size)
        # A body must keep a minimum transfer rate, or a byte now and then would hold its place until the deadline.
        gain = len(chunk) / _MIN_BYTES_PER_SECOND - (time.monotonic() - asked)
        self._read_budget = min(self._read_budget + gain, self._settings.read_seconds)
        return chunk

    def _watch_after_body(self) -> None:
        if self._deadline and not self._more_body and not self._disconnect_watcher:
            self._disconnect_watcher = asyncio.create_task(self._cancel_on_disconnect())

    async def _cancel_on_disconnect(self) -> None:
        await asyncio.sleep(_UNWATCHED_SECONDS)
        while (await self._receive())["type"] == "http.request":
            pass  # The end of the body.
        if not self._is_answered:
            self._cancel(self._disconnected())

    def _disconnected(self) -> CotextError:
        self.is_disconnected = not self.status
        return InvalidInputError(tr("The request broke off, or its chunks are malformed. Send it again."))

    def _cancel(self, error: CotextError) -> None:
        self._error = error
        self._move_deadline(0)

    def _move_deadline(self, seconds: float) -> None:
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(asyncio.get_running_loop().time() + seconds)

    def _with_own_headers(self, headers: list[Header]) -> list[Header]:
        if all(name != b"server-timing" for name, _ in headers):
            spent = self.context.queue_seconds * 1000, self.context.inference_seconds * 1000
            headers.append((b"server-timing", b"queue;dur=%.1f, inference;dur=%.1f" % spent))
        if health.readiness.status == "draining":
            headers.append((b"connection", b"close"))  # The client's next connection goes to another replica.
        return headers

    async def _send_all_but_last_chunk(self, body: bytes) -> bytes:
        """Handed over whole, a body would stay in the server for as long as a client does not read it."""
        self._move_deadline(self._settings.timeout_seconds)
        *starts, last = range(0, len(body), _CHUNK_BYTES)
        for start in starts:
            chunk = body[start : start + _CHUNK_BYTES]
            await self._send({"type": "http.response.body", "body": chunk, "more_body": True})
        return body[last:]
