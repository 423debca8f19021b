"""What to send, when to send it again, and what an answer means."""

import os
import re
import ssl
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from math import ceil, inf
from types import NoneType
from typing import Any, TypeVar, cast
from urllib.parse import quote

import httpx
import msgspec

from cotext.api.envelope import Endpoint, RequestT, ResponseT
from cotext.api.errors import CotextError, DeadlineError, InvalidInputError, Problem, TooLargeError, UnavailableError
from cotext.locale import MessageLanguage, tr
from cotext.loopback import is_loopback
from cotext.retry import SHORTEST_PAUSE, TransientError, retry, retry_after

DEFAULT_URL = "http://127.0.0.1:8080"

_CONNECT_SECONDS = 10
_GRACE_SECONDS = 2  # For the server's own word that the deadline has passed.
_RECONNECTIONS = 2
_NOT_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)

T = TypeVar("T")
OnProgress = Callable[[int, int], None]


class Connection(ABC):
    _http_class: type[httpx.Client | httpx.AsyncClient]

    def __init__(
        self,
        url: str | None,
        key: str | None,
        timeout: float | None,
        max_wait: float,
        messages: MessageLanguage | None,
        on_progress: OnProgress | None,
        http_options: dict[str, Any],
    ) -> None:
        self._url = server_url(url)
        self.address = str(self._url.copy_with(userinfo=b"")).rstrip("/")
        self.on_progress: OnProgress = on_progress or (lambda _done, _total: None)
        self._max_wait = max_wait
        self._headers = _authorization(os.environ.get("COTEXT_API_KEY", "") if key is None else key)
        if messages:
            self._headers["accept-language"] = messages
        if timeout is not None:
            if not 0 < timeout < inf:
                raise InvalidInputError(
                    tr("The timeout is {timeout}, and must be a number of seconds above 0.", timeout=timeout)
                )
            self._headers["x-timeout-ms"] = str(ceil(timeout * 1000))
        # HTTP_PROXY must not carry a confidential draft off the machine on its way to a server on that machine.
        http_options.setdefault("trust_env", not is_loopback(self._url.host))
        if is_plain_loopback(self._url):
            # This context trusts nobody. The usual certificates are slow to read, and plain HTTP needs none.
            http_options.setdefault("verify", ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        timeouts = httpx.Timeout(timeout and timeout + _GRACE_SECONDS, connect=_CONNECT_SECONDS, pool=None)
        self._http = self._http_class(timeout=timeouts, **http_options)

    async def call(
        self, endpoint: Endpoint[RequestT, ResponseT], request: RequestT | None = None, /, **parameters: Any
    ) -> ResponseT:
        """`parameters` fill the path. Those that are left, and not None, are the query."""
        return (await self.call_with_headers(endpoint, request, {}, **parameters))[0]

    async def call_with_headers(
        self,
        endpoint: Endpoint[RequestT, ResponseT],
        request: RequestT | None,
        headers: Mapping[str, str | None],
        /,
        **parameters: Any,
    ) -> tuple[ResponseT, httpx.Headers]:
        """Like `call`, with the `headers` that are not None, and gives the response's too."""
        path = re.sub(r"\{(\w+)\}", lambda name: _path_part(parameters.pop(name[1], "")), endpoint.path)
        query = {name: value for name, value in parameters.items() if value is not None}
        body: dict[str, Any] = {
            "content": request,
            "headers": {name: each for name, each in headers.items() if each is not None},
        }
        if not isinstance(request, bytes | None):
            body = {"content": encode(request), "headers": body["headers"] | {"content-type": "application/json"}}
        response = await self.send(endpoint.method, path, endpoint.is_repeatable, params=query, **body)
        if endpoint.response in (bytes, NoneType):
            return cast(ResponseT, response.content if endpoint.response is bytes else None), response.headers
        return self.read(response, endpoint.response), response.headers

    async def send(self, method: str, path: str, is_repeatable: bool, **options: Any) -> httpx.Response:
        """Send a request until it succeeds, fails for good, or has waited `max_wait`."""
        headers = self._headers | dict(options.pop("headers", None) or {})
        try:
            request = self._http.build_request(method, str(self._url).rstrip("/") + path, headers=headers, **options)
        except (httpx.InvalidURL, UnicodeEncodeError) as error:
            raise InvalidInputError(tr("A name or an option cannot be put into a URL: {error}.", error=error)) from None
        # A body that comes from an iterator or an open file can be read only once.
        is_rereadable = isinstance(request.stream, httpx.ByteStream)
        attempt = partial(self._attempt, request, is_repeatable and is_rereadable)
        return await retry(attempt, self._sleep, max_wait=self._max_wait if is_rereadable else 0)

    def read(self, response: httpx.Response, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(response.content, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise CotextError(self._unexpected(response), code="unexpected_answer") from error

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _transmit(self, request: httpx.Request) -> httpx.Response: ...

    @abstractmethod
    async def _sleep(self, seconds: float) -> None: ...

    async def _attempt(self, request: httpx.Request, is_repeatable: bool) -> httpx.Response:
        """Only a 429 shows that a request had no effect. After a 503 or a broken connection it may have had one."""
        response = await retry(partial(self._deliver, request, is_repeatable), self._sleep, max_retries=_RECONNECTIONS)
        if response.is_success:
            return response
        error, wait = self._refusal(response), retry_after(response.headers)
        error.retry_after = None if wait is None else ceil(wait)
        may_repeat = error.status == 429 or (error.status == 503 and is_repeatable)
        # The corpus service has waited for its chat endpoint already, and may have paid for some replies.
        if may_repeat and wait is not None and not error.code.startswith("chat_"):
            raise TransientError(error, wait)
        raise error

    async def _deliver(self, request: httpx.Request, is_repeatable: bool) -> httpx.Response:
        try:
            return await self._transmit(request)
        except httpx.RequestError as cause:
            error = self._failure(cause, is_repeatable)
            if is_repeatable and error.code == "connection_lost":
                raise TransientError(error, SHORTEST_PAUSE) from cause
            raise error from cause

    def _refusal(self, response: httpx.Response) -> CotextError:
        if response.status_code in (414, 431):  # The HTTP server answers these itself, with no body.
            return TooLargeError(tr("The URL or a header is too long. Send a shorter query."), code="head_too_large")
        try:
            problem = self.read(response, Problem)
        except CotextError as error:  # A proxy in front of the gateway refuses in its own words.
            status = 503 if response.status_code == 502 else response.status_code
            problem = Problem(response.reason_phrase, status, error.code, error.detail)
        return CotextError.from_problem(problem)

    def _unexpected(self, response: httpx.Response) -> str:
        return tr(
            "{address} answered with status {status}, but not as cotext does. Check the URL.",
            address=self.address,
            status=response.status_code,
        )

    def _failure(self, error: httpx.RequestError, is_repeatable: bool) -> CotextError:
        cause = str(error).rstrip(".") or type(error).__name__
        if isinstance(error, _NOT_SENT):
            absent = tr("No server answers at {address} ({cause}).", address=self.address, cause=cause)
            remedy = tr("Start one with `cotext serve`, or name another with --url or COTEXT_URL.")
            return UnavailableError(f"{absent} {remedy}", code="no_server")
        doubt = "" if is_repeatable else " " + tr("The request may have been carried out, so it was not sent again.")
        if isinstance(error, httpx.TimeoutException):
            return DeadlineError(tr("{address} did not answer within the timeout.", address=self.address) + doubt)
        broke = tr("The connection to {address} broke ({cause}).", address=self.address, cause=cause)
        return UnavailableError(broke + doubt, code="connection_lost")


class AsyncConnection(Connection):
    _http: httpx.AsyncClient
    _http_class = httpx.AsyncClient

    async def close(self) -> None:
        await self._http.aclose()

    async def _transmit(self, request: httpx.Request) -> httpx.Response:
        return await self._http.send(request)

    async def _sleep(self, seconds: float) -> None:
        import asyncio  # The blocking client does not wait for this import.

        await asyncio.sleep(seconds)


class BlockingConnection(Connection):
    """Its coroutines block and never suspend, so they need no event loop."""

    _http: httpx.Client
    _http_class = httpx.Client

    async def close(self) -> None:
        self._http.close()

    async def _transmit(self, request: httpx.Request) -> httpx.Response:
        return self._http.send(request)

    async def _sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251


def encode(value: object) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=_plain)
    except UnicodeEncodeError as error:
        half = f"U+{ord(error.object[error.start]):04X}"
        raise InvalidInputError(
            tr("A text holds {half} at {at}, which is half a character. Remove it.", half=half, at=error.start)
        ) from None


def _plain(value: Any) -> object:
    """Take numpy's and pandas' numbers, strings and columns, without importing either."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A request cannot hold a {type(value).__name__}.")


def _path_part(name: str) -> str:
    """Refuse a name that would make a request's path another endpoint's."""
    if "/" in name or not name.strip(".") or not name.isprintable():
        raise InvalidInputError(
            tr("{name!r} cannot be a name. Use letters, digits, hyphens and underscores.", name=name[:60])
        )
    return quote(name, safe="")


def is_plain_loopback(url: httpx.URL) -> bool:
    return url.scheme == "http" and is_loopback(url.host)


def server_url(given: str | None) -> httpx.URL:
    url = (given or os.environ.get("COTEXT_URL") or DEFAULT_URL).strip()
    with suppress(httpx.InvalidURL, ValueError):
        parsed = httpx.URL(url if "://" in url else f"http://{url}")
        if parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 2**16:
            return parsed.copy_with(query=None, fragment=None)
    raise InvalidInputError(tr("{url} is not a URL like {example}.", url=url.rpartition("@")[2], example=DEFAULT_URL))


def _authorization(key: str) -> dict[str, str]:
    key = key.strip()
    if not (key.isascii() and key.isprintable()):
        raise InvalidInputError(tr("The key holds a line break or a character outside ASCII. Copy it again."))
    return {"authorization": f"Bearer {key}"} if key else {}
