"""What all requests and responses have in common."""

from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import Any, ClassVar, Generic, Literal, NoReturn, TypeVar

from msgspec import Meta, Struct, ValidationError, field

from cotext.api.errors import Problem

LEFT_OUT = Meta(examples=[None])
"""For an optional field. Without an example, /docs makes one up, such as "string" or 0, and its sample fails."""


def required(name: str) -> Any:
    """For a field that must be sent, and stands after an optional one among a client method's arguments."""
    return field(default_factory=Missing(name))


@dataclass(frozen=True)
class Missing:
    """What a `required` field has in the place of a default."""

    name: str

    def __call__(self) -> NoReturn:
        raise ValidationError(f"Object missing required field `{self.name}`")


class Input(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A request, or a part of one."""


class ListRequest(Input, kw_only=True):
    """A request whose items are answered one by one. `ITEMS` names the field that holds them."""

    ITEMS: ClassVar[str]
    on_error: Literal["request", "item"] = "request"


class Result(Struct, tag_field="status", tag="ok"):
    """The answer to one item of a list."""


class Failure(Struct, tag_field="status", tag="error"):
    """Stands in the place of an invalid item's result, with `on_error: "item"`."""

    error: Problem


class Span(Struct, frozen=True):
    """Unicode code points in the text exactly as it was sent. The end is exclusive."""

    start: int
    end: int


class ModelInfo(Struct, frozen=True):
    """What produced a response: one name and one revision for each model, in the same order."""

    names: tuple[str, ...]
    revisions: tuple[str, ...]
    precision: str = "fp32"

    def __add__(self, other: "ModelInfo") -> "ModelInfo":
        lowest = other.precision if self.precision == "fp32" else self.precision
        return ModelInfo(self.names + other.names, self.revisions + other.revisions, lowest)


class Role(IntEnum):
    """Who may call, on a gateway that has keys. Each role may do all that a lower one may."""

    ANYONE = 0
    USER = 1
    ADMIN = 2


RequestT = TypeVar("RequestT")
ResponseT = TypeVar("ResponseT")


@dataclass(frozen=True)
class Endpoint(Generic[RequestT, ResponseT]):
    """A path, with its parameters in braces, and the types of the bodies: `bytes` for a file, `NoneType` for none."""

    path: str
    request: type[RequestT]
    response: type[ResponseT]
    _: KW_ONLY
    method: Literal["GET", "POST", "PUT", "DELETE"] = "POST"
    role: Role = Role.USER
    is_repeatable: bool = False
    """A second one stores nothing more and costs no money, so a request that may have arrived can be sent again."""
    is_streamed: bool = False
    """The request's body is a large file, which the gateway passes on piece by piece."""
    body_limit: str = "max_body_bytes"
    """The setting that limits the size of the request's body."""
