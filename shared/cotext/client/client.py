"""`AsyncClient`, and `Client`, which has the same methods and blocks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self, TypeVar

import httpx

from cotext.api.envelope import Endpoint, RequestT, ResponseT
from cotext.api.gateway import SERVICES, TABLE, TEXT, Cell, ServiceState, TableFormat, TextResponse
from cotext.client import review, services, termbases, terminology, wsi
from cotext.client.connection import AsyncConnection, BlockingConnection, Connection, OnProgress, encode
from cotext.client.group import blocking
from cotext.client.uploads import File, upload
from cotext.locale import MessageLanguage

T = TypeVar("T")


class _BaseClient(ABC):
    _connection_class: type[AsyncConnection | BlockingConnection]

    def __init__(
        self,
        url: str | None = None,
        *,
        key: str | None = None,
        timeout: float | None = None,
        max_wait: float = 30,
        messages: MessageLanguage | None = None,
        on_progress: OnProgress | None = None,
        **http_options: Any,
    ) -> None:
        """`url` and `key` default to COTEXT_URL and COTEXT_API_KEY.

        `timeout` lowers the server's deadline for each request, and `max_wait` bounds how long a request waits for a
        server that is full or starting, both in seconds. `messages` is the language of the terminology service's
        messages. `on_progress` is told how many items of a long list are done, and of how many. Other options,
        such as `verify` or `transport`, go to httpx.
        """
        self._connection = self._connection_class(url, key, timeout, max_wait, messages, on_progress, http_options)
        self._add_groups(self._connection)

    @abstractmethod
    def _add_groups(self, connection: Connection) -> None: ...

    def read(self, response: httpx.Response, kind: type[T]) -> T:
        """Decode the JSON of a response that `send` gave."""
        return self._connection.read(response, kind)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._connection.address!r})"


class AsyncClient(_BaseClient):
    """`Client` for asyncio: the same methods, awaited. Tasks may share one."""

    _connection_class = AsyncConnection

    def _add_groups(self, connection: Connection) -> None:
        self.boundary = services.AsyncBoundaryClient(connection)
        self.concreteness = services.AsyncConcretenessClient(connection)
        self.corpus = services.AsyncCorpusClient(connection)
        self.review = review.AsyncReviewClient(connection)
        self.termbases = termbases.AsyncTermbaseClient(connection)
        self.terminology = terminology.AsyncTerminologyClient(connection)
        self.wsi = wsi.AsyncWordSenseClient(connection)

    async def services(self) -> list[ServiceState]:
        """Say which services the gateway knows, and which are ready."""
        return (await self._connection.call(SERVICES)).services

    async def text(self, /, file: File, *, encoding: str | None = None) -> TextResponse:
        """Give the text of a text file or a Word document."""
        return self.read(await upload(self._connection, TEXT, {"encoding": encoding}, file=file), TextResponse)

    async def table(
        self, /, columns: Sequence[str], rows: Sequence[Sequence[Cell]], file_format: TableFormat = "csv"
    ) -> bytes:
        """Give the content of a file with this table, in which no text becomes a formula."""
        return await self._connection.call(TABLE, encode({"columns": columns, "rows": rows}), format=file_format)

    async def call(
        self, /, endpoint: Endpoint[RequestT, ResponseT], request: RequestT | None = None, **parameters: object
    ) -> ResponseT:
        """Send one request as it is. `parameters` fill the endpoint's path, and the rest of them are the query."""
        return await self._connection.call(endpoint, request, **parameters)

    async def send(self, /, method: str, path: str, **options: Any) -> httpx.Response:
        """Make any request, with the options of httpx's `build_request`. All but a GET is taken for a write."""
        return await self._connection.send(method, path, method.upper() == "GET", **options)

    async def aclose(self) -> None:
        await self._connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()


class Client(_BaseClient):
    """Calls a cotext gateway. A refusal is raised as its kind from `cotext.api.errors`. Threads may share one."""

    _connection_class = BlockingConnection

    def _add_groups(self, connection: Connection) -> None:
        self.boundary = services.BoundaryClient(connection)
        self.concreteness = services.ConcretenessClient(connection)
        self.corpus = services.CorpusClient(connection)
        self.review = review.ReviewClient(connection)
        self.termbases = termbases.TermbaseClient(connection)
        self.terminology = terminology.TerminologyClient(connection)
        self.wsi = wsi.WordSenseClient(connection)

    services = blocking(AsyncClient.services)
    text = blocking(AsyncClient.text)
    table = blocking(AsyncClient.table)
    call = blocking(AsyncClient.call)
    send = blocking(AsyncClient.send)
    close = blocking(AsyncClient.aclose)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
