"""`Client` and `AsyncClient`."""

from abc import ABC, abstractmethod
from typing import Any, Self, TypeVar

import httpx

from cotext.api.envelope import Endpoint, RequestT, ResponseT
from cotext.api.gateway import ServicesResponse, ServiceState
from cotext.client.connection import Connection, OnProgress, Plan
from cotext.client.methods import Group, Method, Runner
from cotext.client.review import Review
from cotext.client.runners import Awaiting, Blocking
from cotext.client.services import Boundary, Concreteness, Corpus, Terminology, WordSenses
from cotext.client.termbases import Termbases

T = TypeVar("T")


class _Gateway(Group[Runner], ABC):
    def __init__(
        self,
        url: str | None = None,
        *,
        key: str | None = None,
        timeout: float | None = None,
        max_wait: float = 30,
        on_progress: OnProgress | None = None,
        **http_options: Any,
    ) -> None:
        """`url` and `key` default to COTEXT_URL and COTEXT_API_KEY.

        `timeout` lowers the server's deadline for each request, and `max_wait` bounds how long a request waits for a
        server that is full or starting, both in seconds. `on_progress` is told how many items of a long list are done,
        and of how many. Other options, such as `verify` or `transport`, go to httpx.
        """
        connection = Connection(url, key, timeout, max_wait, on_progress)
        # HTTP_PROXY must not carry a confidential draft off the machine on its way to a server on that machine.
        runner: Runner = self._open(connection, {"trust_env": not connection.is_local} | http_options)
        Group.__init__(self, runner)
        self.boundary: Boundary[Runner] = Boundary(runner)
        self.review: Review[Runner] = Review(runner)
        self.concreteness: Concreteness[Runner] = Concreteness(runner)
        self.wsi: WordSenses[Runner] = WordSenses(runner)
        self.terminology: Terminology[Runner] = Terminology(runner)
        self.termbases: Termbases[Runner] = Termbases(runner)
        self.corpus: Corpus[Runner] = Corpus(runner)

    @abstractmethod
    def _open(self, connection: Connection, http_options: dict[str, Any]) -> Runner: ...

    @Method
    def services(self) -> Plan[list[ServiceState]]:
        """Say which services the gateway knows, and which are ready."""
        response = yield from self._connection.fetch("GET", "/v1/services", ServicesResponse)
        return response.services

    @Method
    def send(self, /, method: str, path: str, **options: Any) -> Plan[httpx.Response]:
        """Make any request, with the options of `httpx.Request`."""
        return self._connection.send(method, path, **options)

    def read(self, response: httpx.Response, kind: type[T]) -> T:
        return self._connection.read(response, kind)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._connection.address!r})"


class Client(_Gateway[Blocking]):
    """Calls a cotext gateway. A refusal is raised as its kind from `cotext.api.errors`. Threads may share one."""

    def _open(self, connection: Connection, http_options: dict[str, Any]) -> Blocking:
        return Blocking(connection, httpx.Client(**http_options))

    def call(self, endpoint: Endpoint[RequestT, ResponseT], request: RequestT) -> ResponseT:
        """Send one request as it is."""
        return self._runner.run(self._connection.call(endpoint, request))

    def close(self) -> None:
        self._runner.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(_Gateway[Awaiting]):
    """`Client` for asyncio: the same methods, awaited."""

    def _open(self, connection: Connection, http_options: dict[str, Any]) -> Awaiting:
        return Awaiting(connection, httpx.AsyncClient(**http_options))

    async def call(self, endpoint: Endpoint[RequestT, ResponseT], request: RequestT) -> ResponseT:
        """Send one request as it is."""
        return await self._runner.run(self._connection.call(endpoint, request))

    async def aclose(self) -> None:
        await self._runner.http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
