"""Moving the offsets of an answer, from a part of a text to the whole."""

from typing import Any, TypeVar, cast

from msgspec import Struct, structs

T = TypeVar("T")

_OFFSETS = ("start", "end", "context_start")


def shifted(value: T, distance: int) -> T:
    if not distance:
        return value
    if isinstance(value, list | tuple):
        return cast(T, type(value)(shifted(item, distance) for item in value))
    if not isinstance(value, Struct):
        return value
    fields: dict[str, Any] = {
        name: field + distance if name in _OFFSETS else shifted(field, distance)
        for name, field in structs.asdict(value).items()
        if field is not None
    }
    return cast(T, structs.replace(value, **fields))
