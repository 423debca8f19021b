"""What to send, when to send it again, and what an answer means, written once for both clients.

Nothing here does I/O. A `Plan` is a generator that yields each request to a runner, and is resumed with the outcome.
"""

import os
import random
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from math import ceil, inf
from typing import Any, TypeVar

import httpx
import msgspec

from cotext.api.envelope import Endpoint, RequestT, ResponseT
from cotext.api.errors import CotextError, DeadlineError, InvalidInputError, Problem, UnavailableError

DEFAULT_URL = "http://127.0.0.1:8080"

_CONNECT_SECONDS = 10
_GRACE_SECONDS = 2  # For the server's own word that the deadline has passed.
_SHORTEST_PAUSE = 0.1
_RECONNECTIONS = 2
_NOT_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)

T = TypeVar("T")


@dataclass(frozen=True)
class Attempt:
    request: httpx.Request
    pause: float
    """Seconds to wait before sending."""


Outcome = httpx.Response | httpx.RequestError
Plan = Generator[Attempt, Outcome, T]
OnProgress = Callable[[int, int], None]


class Connection:
    def __init__(
        self, url: str | None, key: str | None, timeout: float | None, max_wait: float, on_progress: OnProgress | None
    ) -> None:
        self._url = _parsed(url or os.environ.get("COTEXT_URL") or DEFAULT_URL)
        self.address = str(self._url.copy_with(userinfo=b"")).rstrip("/")
        self.on_progress: OnProgress = on_progress or (lambda _done, _total: None)
        self._max_wait = max_wait
        self._headers = _authorization(os.environ.get("COTEXT_API_KEY", "") if key is None else key)
        if timeout is not None:
            if not 0 < timeout < inf:
                raise InvalidInputError(f"The timeout is {timeout}, and must be a number of seconds above 0.")
            self._headers["x-timeout-ms"] = str(ceil(timeout * 1000))
        self._timeout = httpx.Timeout(timeout and timeout + _GRACE_SECONDS, connect=_CONNECT_SECONDS, pool=None)

    @property
    def is_local(self) -> bool:
        with suppress(ValueError):
            return ip_address(self._url.host).is_loopback
        return self._url.host == "localhost"

    def call(
        self, endpoint: Endpoint[RequestT, ResponseT], request: RequestT, *, repeatable: bool = False
    ) -> Plan[ResponseT]:
        body = {"content": encode(request), "headers": {"content-type": "application/json"}}
        response = yield from self.send("POST", endpoint.path, repeatable=repeatable, **body)
        return self.read(response, endpoint.response)

    def fetch(self, method: str, path: str, kind: type[T], content: bytes | None = None, **query: object) -> Plan[T]:
        """Send the parameters that are not None as the query, and read the answer as `kind`."""
        response = yield from self.send(method, path, content=content, params=given(query))
        return self.read(response, kind)

    def send(self, method: str, path: str, *, repeatable: bool = False, **options: Any) -> Plan[httpx.Response]:
        """Send a request until it succeeds, fails for good, or has waited `max_wait`.

        Only a 429 shows that a request had no effect. After a 503 or a broken connection it may have had one, so it
        is sent again only if it is a GET or `repeatable`.
        """
        request = self._request(method, path, **options)
        is_kept = isinstance(request.stream, httpx.ByteStream)
        repeatable = is_kept and (repeatable or request.method == "GET")
        pause = waited = 0.0
        reconnections = _RECONNECTIONS if repeatable else 0
        while True:
            outcome = yield Attempt(request, pause)
            if isinstance(outcome, httpx.RequestError):
                if not reconnections or isinstance(outcome, (*_NOT_SENT, httpx.TimeoutException)):
                    raise self._failure(outcome, repeatable) from outcome
                pause, reconnections = _SHORTEST_PAUSE, reconnections - 1
                continue
            if outcome.is_success:
                return outcome
            error, asked = self._refusal(outcome), _retry_after(outcome)
            may_return = (error.status == 429 and is_kept) or (error.status == 503 and repeatable)
            # The corpus service has waited for its chat endpoint already, and may have paid for some replies.
            if not may_return or error.code.startswith("chat_") or asked is None or waited + asked > self._max_wait:
                error.retry_after = None if asked is None else ceil(asked)
                raise error
            # Clients that were refused together must not return together.
            pause = min(asked * random.uniform(1, 1.25), self._max_wait - waited)
            waited += pause

    def read(self, response: httpx.Response, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(response.content, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise CotextError(self._stranger(response), code="unexpected_answer") from error

    def _request(self, method: str, path: str, headers: dict[str, str] | None = None, **options: Any) -> httpx.Request:
        url = str(self._url).rstrip("/") + path
        extensions = {"timeout": httpx.Timeout(options.pop("timeout", self._timeout)).as_dict()}
        try:
            return httpx.Request(method, url, headers=self._headers | (headers or {}), extensions=extensions, **options)
        except (httpx.InvalidURL, UnicodeEncodeError) as error:
            raise InvalidInputError(f"A name or an option cannot be put into a URL: {error}.") from None

    def _refusal(self, response: httpx.Response) -> CotextError:
        try:
            problem = self.read(response, Problem)
        except CotextError as error:  # A proxy in front of the gateway refuses in its own words.
            status = 503 if response.status_code == 502 else response.status_code
            problem = Problem(response.reason_phrase, status, error.code, error.detail)
        return CotextError.from_problem(problem)

    def _stranger(self, response: httpx.Response) -> str:
        return f"{self.address} answered with status {response.status_code}, but not as cotext does. Check the URL."

    def _failure(self, error: httpx.RequestError, repeatable: bool) -> CotextError:
        cause = str(error).rstrip(".") or type(error).__name__
        if isinstance(error, _NOT_SENT):
            remedy = "Start one with `cotext serve`, or name another with --url or COTEXT_URL."
            return UnavailableError(f"No server answers at {self.address} ({cause}). {remedy}", code="no_server")
        doubt = "" if repeatable else " The request may have been carried out, so it was not sent again."
        if isinstance(error, httpx.TimeoutException):
            return DeadlineError(f"{self.address} did not answer within the timeout.{doubt}")
        return UnavailableError(f"The connection to {self.address} broke ({cause}).{doubt}", code="connection_lost")


def encode(value: object) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=_plain)
    except UnicodeEncodeError as error:
        half = f"U+{ord(error.object[error.start]):04X}"
        raise InvalidInputError(
            f"A text holds {half} at {error.start}, which is half a character. Remove it."
        ) from None


def given(query: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in query.items() if value is not None}


def _plain(value: Any) -> object:
    """Take numpy's and pandas' numbers, strings and columns, without importing either."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A request cannot hold a {type(value).__name__}.")


def _parsed(url: str) -> httpx.URL:
    url = url.strip()
    with suppress(httpx.InvalidURL, ValueError):
        parsed = httpx.URL(url if "://" in url else f"http://{url}")
        if parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 2**16:
            return parsed.copy_with(query=None, fragment=None)
    raise InvalidInputError(f"{url.rpartition('@')[2]} is not a URL like {DEFAULT_URL}.")


def _authorization(key: str) -> dict[str, str]:
    key = key.strip()
    if not (key.isascii() and key.isprintable()):
        raise InvalidInputError("The key holds a line break or a character outside ASCII. Copy it again.")
    return {"authorization": f"Bearer {key}"} if key else {}


def _retry_after(response: httpx.Response) -> float | None:
    """The header gives seconds or a date."""
    value = response.headers.get("retry-after", "").strip()
    with suppress(ValueError, TypeError, OverflowError):
        seconds = (
            int(value[:12]) if value.isdigit() else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        )
        return max(seconds, _SHORTEST_PAUSE)
    return None
