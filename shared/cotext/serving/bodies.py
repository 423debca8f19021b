"""From a JSON body to its request type, within the limits."""

import re
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Raw, Struct, inspect

from cotext.api.envelope import Failure, Input, ListRequest
from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.locale import tr
from cotext.runtime.context import this_request
from cotext.serving.json_lengths import count_items, long_lists
from cotext.settings import Settings

T = TypeVar("T")
InputT = TypeVar("InputT", bound=Input)

_LONGEST_MESSAGE = 300
# A corpus row has up to 50 keywords beside its other fields.
_VALUES_AN_ITEM = 55


def read_request(body: bytes, kind: type[InputT], settings: Settings) -> InputT:
    for name, length in long_lists(body):
        _check_length(length, name, settings)
    if (count := count_items(body)) > (limit := _VALUES_AN_ITEM * settings.max_items):
        detail = tr(
            "A body may hold {limit:,} values, and this one has {count:,}. Send fewer, or raise COTEXT_MAX_ITEMS.",
            limit=limit,
            count=count,
        )
        raise TooLargeError(detail, code="too_many_items")
    try:
        request = decode_json(body, kind)
    except InvalidInputError:
        if not issubclass(kind, ListRequest) or not _tolerates_bad_items(body):
            raise
        request = _decode_item_by_item(body, kind, settings)
    check_limits(request, settings)
    return request


def check_limits(request: Input, settings: Settings) -> None:
    """Refuse a request with too long a list or too much text, and note its size for later refusals."""
    context = this_request()
    context.characters = _characters(request, "", settings)
    context.items = len(getattr(request, request.ITEMS)) if isinstance(request, ListRequest) else 0
    if context.characters > settings.max_characters:
        raise TooLargeError(
            tr(
                "A request may have {limit:,} characters, and this one has {count:,}. "
                "Send less at a time, or raise COTEXT_MAX_CHARACTERS.",
                limit=settings.max_characters,
                count=context.characters,
            ),
            code="too_many_characters",
        )


def _characters(value: object, name: str, settings: Settings) -> int:
    match value:
        case str():
            return len(value)
        case Input():
            return sum(_characters(getattr(value, field), field, settings) for field in _free_fields(type(value)))
        case list() | tuple() | dict():
            _check_length(len(value), name, settings)
            keys, parts = (value, value.values()) if isinstance(value, dict) else ((), value)
            # This runs on the event loop, and a body may have millions of numbers.
            others = (part for part in parts if type(part) not in (int, float))
            return sum(map(len, map(str, keys))) + sum(_characters(part, name, settings) for part in others)
    return 0


@cache
def _free_fields(kind: type[Input]) -> list[str]:
    """Leave out the fields with fixed choices: they are options, not text."""
    return [field.name for field in msgspec.structs.fields(kind) if get_origin(field.type) is not Literal]


def _check_length(length: int, name: str, settings: Settings) -> None:
    if length > settings.max_items:
        raise TooLargeError(
            tr(
                "{name}: a list may have {limit:,} items, and this one has {count:,}. "
                "Send fewer at a time, or raise COTEXT_MAX_ITEMS.",
                name=name,
                limit=settings.max_items,
                count=length,
            ),
            code="too_many_items",
        )


class _ErrorPolicy(Struct):
    on_error: str = ""


def _tolerates_bad_items(body: bytes) -> bool:
    try:
        return decode_json(body, _ErrorPolicy).on_error == "item"
    except InvalidInputError:
        return False


def _decode_item_by_item(body: bytes, kind: Any, settings: Settings) -> Any:
    """Decode a list request with a `Failure` in the place of each item that breaks the schema."""
    name = kind.ITEMS
    fields = decode_json(body, dict[str, Raw])
    if name not in fields:
        return decode_json(body, kind)
    raw_items = decode_json(fields[name], list[Raw], name)
    _check_length(len(raw_items), name, settings)
    request = decode_json(msgspec.json.encode({**fields, name: []}), kind)
    listed = next(field.type for field in msgspec.structs.fields(kind) if field.name == name)
    [item_kind] = get_args(get_args(listed)[0] if get_origin(listed) is Annotated else listed)
    items = getattr(request, name)
    for index, raw in enumerate(raw_items):
        try:
            items.append(decode_json(raw, item_kind, f"{name}[{index}]"))
        except InvalidInputError as error:
            items.append(Failure(error.problem()))
    return request


def decode_json(body: bytes | Raw, kind: type[T], place: str = "") -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except msgspec.ValidationError as error:
        message, path = re.fullmatch(r"(.*?)(?: - at (?:`key` in )?`\$([^`]*)`)?", str(error), re.S).groups("")  # type: ignore[union-attr]
        field = (place + path).lstrip(".") or "body"
        raise InvalidInputError(f"{field}: {_schema_fault(message)} {_choices(kind, path)}".rstrip()) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InvalidInputError(
            tr("The body must be JSON in UTF-8. {cause}.", cause=error), code="invalid_json"
        ) from None


def _schema_fault(message: str) -> str:
    """msgspec words its faults in English. The usual ones are said again, so that they can be translated."""
    message = message[:_LONGEST_MESSAGE].rstrip(".")
    match message.split("`"):
        case ["Expected ", expected, ", got ", found, ""]:
            return tr("Expected `{expected}`, got `{found}`.", expected=expected, found=found)
        case ["Object missing required field ", field, ""]:
            return tr("Object missing required field `{field}`.", field=field)
        case ["Object contains unknown field ", field, ""]:
            return tr("Object contains unknown field `{field}`.", field=field)
        case [text] if text.startswith("Invalid enum value "):
            return tr("Invalid enum value {value}.", value=text.removeprefix("Invalid enum value "))
    return f"{message}."


def _choices(kind: type, path: str) -> str:
    """Say what the schema allows at `path`."""
    node: Any = inspect.type_info(kind)
    for step in re.findall(r"\[[^\]]*\]|\w+", path):
        inner = {field.encode_name: field.type for field in getattr(node, "fields", ())}
        node = getattr(node, "item_type", None) or inner.get(step)
        while isinstance(node, inspect.Metadata | inspect.UnionType):
            node = node.type if isinstance(node, inspect.Metadata) else node.types[0]
    match node:
        case inspect.LiteralType(values=values):
            return tr("Send one of: {choices}.", choices=", ".join(map(str, values)))
        case inspect.StructType(fields=fields):
            return tr("The fields are: {fields}.", fields=", ".join(field.encode_name for field in fields))
    return ""
