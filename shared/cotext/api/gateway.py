"""What the gateway answers by itself."""

from types import NoneType
from typing import Annotated, Literal

from msgspec import Meta, Struct

from cotext.api.envelope import Endpoint, Input, ModelInfo

TableFormat = Literal["csv", "xlsx"]
Cell = str | Annotated[int, Meta(ge=-(2**53), le=2**53)] | float | None
_WIDEST_SHEET = 2**14


class Replicas(Struct, frozen=True):
    """How many processes of a service take requests, of those that the gateway knows."""

    ready: int
    total: int


class ServiceState(Struct):
    name: str
    ready: bool
    replicas: Replicas
    models: list[ModelInfo]
    """One entry for each model that a ready replica has loaded."""


class ServicesResponse(Struct):
    services: list[ServiceState]


class TextResponse(Struct):
    """If a text file is not in Unicode, its encoding is a guess. If letters are wrong, send it with `encoding`."""

    text: str
    guessed_encoding: str | None


class Table(Input):
    columns: Annotated[list[Annotated[str, Meta(max_length=1000)]], Meta(min_length=1, max_length=_WIDEST_SHEET)]
    rows: list[list[Cell]]


SERVICES = Endpoint("/v1/services", NoneType, ServicesResponse, method="GET", is_repeatable=True)
TEXT = Endpoint("/v1/text", bytes, TextResponse, is_repeatable=True)
TABLE = Endpoint("/v1/table", bytes, bytes, is_repeatable=True)
"""Its body is a `Table` as JSON."""
