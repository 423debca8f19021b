"""One request and its response: the id, the deadline, the body's limits, and a client that leaves."""

import asyncio
import re
import time
from contextlib import suppress
from secrets import token_hex

from litestar.types import ASGIApp, HTTPScope, Message, Receive, ReceiveMessage, Send

from cotext.api.errors import CotextError, DeadlineError, InvalidInputError, TooLargeError, TooSlowError
from cotext.api.termbases import TERMBASES_PATH
from cotext.runtime.context import RequestContext
from cotext.runtime.health import LIVE_PATH, METRICS_PATH, READY_PATH
from cotext.serving.backlog import Backlog
from cotext.serving.problems import encoded_problem
from cotext.settings import Settings

Header = tuple[bytes, bytes]

_PROBES = frozenset({LIVE_PATH, READY_PATH, METRICS_PATH})
_REQUEST_ID = re.compile(r"[!-~]{1,200}")
_MILLISECONDS = re.compile(r"0{0,20}[1-9][0-9]{0,17}")
_CLIENT_LEFT = 499
_SLOWEST_BYTES_PER_SECOND = 1024


class Exchange:
    def __init__(self, scope: HTTPScope, receive: Receive, send: Send, settings: Settings, backlog: Backlog) -> None:
        self.scope, self._receive, self._send = scope, receive, send
        self._settings, self._backlog = settings, backlog
        self.method: str = scope["method"]
        self.headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        self.is_probe = scope["path"] in _PROBES and self.method == "GET"
        self._body: asyncio.Queue[ReceiveMessage] = asyncio.Queue(maxsize=2)
        self._interruption: CotextError | None = None
        self._answered = self._lingers = False
        self._body_is_due = "transfer-encoding" in self.headers or self.headers.get("content-length", "0") != "0"

        request_id = self.headers.get("x-request-id", "")
        request_id = request_id if _REQUEST_ID.fullmatch(request_id) else token_hex(16)
        self.context = RequestContext(request_id, settings.timeout_seconds)
        self.status = 0
        self.reply_headers: list[Header] = [(b"x-request-id", request_id.encode())]
        """Added to the response, whoever makes it."""
        self.lane = ""
        """The part of the backlog that this request counts against."""
        self.is_streamed = False
        """Whether the body is passed on piece by piece, and so takes no room here."""
        self.notes: dict[str, str | int] = {}
        """For the log. Nothing that a user wrote goes in here."""

    @property
    def is_termbase_upload(self) -> bool:
        return self.method == "PUT" and self.scope["path"].startswith(f"{TERMBASES_PATH}/")

    async def serve(self, app: ASGIApp) -> None:
        """Run the app, and cancel it when the deadline passes, the client leaves or the body breaks a limit."""
        self._check_size(int(self.headers.get("content-length", 0)))
        self._read_deadline()
        self._hold(0)
        deadline = asyncio.timeout(self.context.timeout)
        listener = asyncio.create_task(self._listen(deadline))
        try:
            async with deadline:
                await app(self.scope, self._body.get, self.send)
        except TimeoutError:
            detail = f"No answer within the deadline of {self.context.timeout:.4g} s. Send less, or try again later."
            raise self._interruption or DeadlineError(detail) from None
        finally:
            listener.cancel()
            self._backlog.release(self, self.lane)

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            headers = message["headers"] = [*message["headers"], *self.reply_headers]
            headers.append((b"x-content-type-options", b"nosniff"))
            if all(name != b"server-timing" for name, _ in headers):
                spent = self.context.queue_seconds * 1000, self.context.inference_seconds * 1000
                headers.append((b"server-timing", b"queue;dur=%.1f, inference;dur=%.1f" % spent))
        elif message["type"] == "http.response.body" and not message.get("more_body"):
            self._answered = True
            self._lingers = self._body_is_due and "close" in self.headers.get("connection", "").lower()
            message["more_body"] = self._lingers
        await self._send(message)

    async def close(self) -> None:
        """Let the rest of a refused body pass. Closing on it would reset the connection, and lose the answer."""
        if not self._lingers:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(self._settings.read_seconds):
                while self._body_is_due:
                    self._body_is_due = bool((await self._receive()).get("more_body"))
        await self._send({"type": "http.response.body", "body": b"", "more_body": False})

    async def answer(self, status: int, headers: list[Header], body: bytes = b"") -> None:
        await self.send({"type": "http.response.start", "status": status, "headers": headers})
        await self.send({"type": "http.response.body", "body": body, "more_body": False})

    async def refuse(self, exception: Exception) -> None:
        status, headers, body = encoded_problem(exception)
        if not self.status:
            await self.answer(status, [(name.encode(), value.encode()) for name, value in headers.items()], body)

    def _read_deadline(self) -> None:
        if (milliseconds := self.headers.get("x-timeout-ms")) is not None:
            if not _MILLISECONDS.fullmatch(milliseconds):
                raise InvalidInputError(f'X-Timeout-Ms: "{milliseconds[:40]}" is not a whole number above 0.')
            self.context.timeout = min(self.context.timeout, int(milliseconds) / 1000)

    async def _listen(self, deadline: asyncio.Timeout) -> None:
        try:
            if await self._read_body():
                await self._receive()  # After the body, only a disconnect can come.
            self.status = self.status or _CLIENT_LEFT
        except CotextError as error:
            self._interruption = error
        if not self._answered and not deadline.expired():
            deadline.reschedule(0)

    async def _read_body(self) -> bool:
        """Hand the body to the app, and tell whether the client stayed to its end."""
        received, patience = 0, self._settings.read_seconds
        while True:
            asked = time.monotonic()
            message = await self._next_piece(patience)
            if message["type"] != "http.request":
                return False
            self._body_is_due = message.get("more_body", False)
            received += len(message["body"])
            self._check_size(received)
            self._hold(0 if self.is_streamed else received)
            # Waiting spends patience and bytes earn it back, so a trickle ends like a stall.
            patience += len(message["body"]) / _SLOWEST_BYTES_PER_SECOND - (time.monotonic() - asked)
            patience = min(patience, self._settings.read_seconds)
            await self._body.put(message)
            if not self._body_is_due:
                return True

    async def _next_piece(self, patience: float) -> ReceiveMessage:
        try:
            async with asyncio.timeout(patience):
                return await self._receive()
        except TimeoutError:
            raise TooSlowError(
                f"A body must arrive at {_SLOWEST_BYTES_PER_SECOND:,} bytes a second or more, with no pause of "
                f"{self._settings.read_seconds:.4g} s. Send it again, or raise COTEXT_READ_SECONDS."
            ) from None

    def _check_size(self, size: int) -> None:
        name = "max_termbase_bytes" if self.is_termbase_upload else "max_body_bytes"
        if size > (limit := getattr(self._settings, name)):
            raise TooLargeError(
                f"A body may have {limit:,} bytes, and this one has at least {size:,}. "
                f"Send less at a time, or raise COTEXT_{name.upper()}.",
                code="body_too_large",
            )

    def _hold(self, size: int) -> None:
        # By the bytes that came: a length that is only declared must not keep others out.
        if size or not self.is_probe:
            self._backlog.hold(self, size, self.lane)
