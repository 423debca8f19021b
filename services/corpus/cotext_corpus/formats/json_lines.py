import re
from typing import TypeVar

import msgspec

from cotext.api.errors import InvalidInputError
from cotext.files.text import decode

T = TypeVar("T")


def read_json_lines(content: bytes, name: str, kind: type[T]) -> list[tuple[str, T]]:
    """Read JSON Lines or one JSON array. Give each record with its place in the file."""
    text, place = decode(content, name), "its array"
    records = []
    try:
        if text.lstrip().startswith("["):
            return [(f"item {i}", item) for i, item in enumerate(msgspec.json.decode(text, type=list[kind]), 1)]  # type: ignore[valid-type]
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            if line.strip() and not line.startswith("```"):
                place = f"line {number}"
                records.append((place, msgspec.json.decode(line, type=kind)))
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidInputError(f"{name}, {place}: {error}. Write one JSON object a line.") from None
    if not records:
        raise InvalidInputError(f"{name} is empty.", code="empty_file")
    return records
