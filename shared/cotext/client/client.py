from typing import Any, Self

import httpx
import msgspec

from cotext.api.envelope import Endpoint, RequestT, ResponseT
from cotext.api.errors import CotextError, InvalidInputError, Problem, UnavailableError
from cotext.api.gateway import ServicesResponse, ServiceState

DEFAULT_URL = "http://127.0.0.1:8080"


class Client:
    """Calls a cotext gateway. A refusal is raised as its kind from `cotext.api.errors`."""

    def __init__(self, url: str = DEFAULT_URL, *, transport: httpx.BaseTransport | None = None) -> None:
        self._url = url
        try:
            # The server keeps the deadline, so only connecting has a time limit here.
            self._http = httpx.Client(base_url=url, timeout=httpx.Timeout(None, connect=10), transport=transport)
        except httpx.InvalidURL as error:
            raise InvalidInputError(f"{url} is not a URL like {DEFAULT_URL}: {error}.") from error

    def call(self, endpoint: Endpoint[RequestT, ResponseT], request: RequestT) -> ResponseT:
        headers = {"content-type": "application/json"}
        response = self.send("POST", endpoint.path, content=msgspec.json.encode(request), headers=headers)
        return self.read(response, endpoint.response)

    def services(self) -> list[ServiceState]:
        return self.read(self.send("GET", "/v1/services"), ServicesResponse).services

    def send(self, method: str, path: str, **options: Any) -> httpx.Response:
        """Make any request, with httpx's options."""
        try:
            response = self._http.request(method, path, **options)
        except httpx.TransportError as error:
            remedy = "Start one with `cotext serve`, or name another with --url or COTEXT_URL."
            raise UnavailableError(f"No server answers at {self._url} ({error}). {remedy}") from error
        if not response.is_success:
            raise CotextError.from_problem(self.read(response, Problem))
        return response

    def read(self, response: httpx.Response, kind: type[ResponseT]) -> ResponseT:
        try:
            return msgspec.json.decode(response.content, type=kind)
        except msgspec.DecodeError as error:
            detail = f"{self._url} answered with status {response.status_code}, but not as cotext does. Check the URL."
            raise CotextError(detail, code="unexpected_answer") from error

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
