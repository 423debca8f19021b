"""Limits for the parts of a request that never reach the app: its head, and the rest of a refused body."""

import asyncio
from http import HTTPStatus
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from cotext.api.errors import CotextError, InvalidInputError, TooLargeError, TooSlowError
from cotext.serving.problems import encoded_problem
from cotext.settings import Settings

_LONGEST_URL = 65_535  # The parser's own limit.
_LARGEST_HEAD = 128 * 1024
_LAST_CALL_SECONDS = 2


class Connection(HttpToolsProtocol):
    """uvicorn alone would wait for a head for ever, and keep one of any size."""

    def __init__(self, *, settings: Settings, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._settings = settings
        self._timer: asyncio.TimerHandle | None = None
        self._bytes_outside_body = 0
        self._in_head = False
        self.url = b""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_at_most(self._settings.read_seconds)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._bytes_outside_body += len(data)
        try:
            self._parse(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            too_long = len(self.url) > _LONGEST_URL
            self._refuse(_head_too_large() if too_long else InvalidInputError("This is not an HTTP/1.1 request."))
            return
        if self._bytes_outside_body > _LARGEST_HEAD:
            self._refuse(_head_too_large())
        elif not self._is_serving():
            self._wait_at_most(self._settings.read_seconds)

    def _parse(self, data: bytes) -> None:
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            # Java's client and `curl --http2` offer HTTP/2 in this way, and the parser then skips their body.
            lines = [b"%s %s HTTP/1.1" % (self.parser.get_method(), self.url)]
            lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
            self.parser = httptools.HttpRequestParser(self)
            self.parser.feed_data(b"\r\n".join([*lines, b"", data[upgrade.args[0] :]]))

    def _should_upgrade(self) -> bool:
        return True  # Keeps uvicorn from serving a request that `_parse` will read again.

    def on_message_begin(self) -> None:
        self._in_head = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._in_head, self._bytes_outside_body = False, 0
        self._stop_waiting()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_outside_body = 0
        super().on_body(body)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.transport.get_write_buffer_size():
            self._wait_at_most(self._settings.timeout_seconds)  # For a client that never reads its answer.

    def shutdown(self) -> None:
        if self.cycle is not None:
            super().shutdown()
            return
        # Its first request is on the way, and the sender could not tell whether a write had been carried out.
        self.deadline = 0  # uvicorn closes it after that request.
        self._stop_waiting()
        self._wait_at_most(_LAST_CALL_SECONDS)

    def _is_serving(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _wait_at_most(self, seconds: float) -> None:
        self._timer = self._timer or self.loop.call_later(seconds, self._give_up)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _give_up(self) -> None:
        self._timer = None
        if self._in_head:
            seconds = self._settings.read_seconds
            self._refuse(TooSlowError(f"The head of a request must arrive within {seconds:.4g} s. Send it again."))
        self.transport.abort()

    def _refuse(self, error: CotextError) -> None:
        if self.transport.is_closing():
            return
        if not (self._is_serving() and self.cycle.response_started):
            status, headers, body = encoded_problem(error)
            lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", "connection: close"]
            lines += [f"{name}: {value}" for name, value in headers.items()]
            self.transport.write("\r\n".join([*lines, "", ""]).encode() + body)
        self.transport.close()


def _head_too_large() -> TooLargeError:
    return TooLargeError(
        f"A URL may have {_LONGEST_URL:,} bytes, and with its headers {_LARGEST_HEAD:,}. Send text in a POST's body.",
        code="head_too_large",
    )
