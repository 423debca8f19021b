"""Files with one record a row or a line: tables, JSON and JSON Lines."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from cotext.api.errors import InvalidInputError
from cotext.files.tables import Table, column_key
from cotext.files.text import ZIP, decode

_FENCE = re.compile(r"^```\w*+(?=\r?$)", re.MULTILINE)  # As around JSON that was copied from a chat.
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')


@dataclass(frozen=True)
class Record:
    """`place` is what a message calls it. Several columns may have one name."""

    place: str
    fields: Sequence[tuple[str, Any]]

    def values(self, names: Sequence[str], separator: re.Pattern[str] | None = None) -> list[str]:
        """The texts under `names`, in their order. A list gives its items, and a text what `separator` cuts it into."""
        found = [(key, value) for name in names for key, value in self.fields if field_name(key) == name]
        if separator:
            found = [(key, separator.split(value) if isinstance(value, str) else value) for key, value in found]
        items = [(key, item) for key, value in found for item in (value if isinstance(value, list) else [value])]
        for key, item in items:
            if isinstance(item, dict | list):
                raise InvalidInputError(f"{self.place}: {key} must be text, or a list of texts.")
        return [str(item) for _, item in items if item is not None and str(item).strip()]

    def value(self, names: Sequence[str]) -> str:
        return next(iter(self.values(names)), "")


def field_name(key: str) -> str:
    """Numbered columns, such as "Alias 2", are one field."""
    return column_key(key).rstrip("0123456789 ")


def table_records(table: Table, name: str) -> Iterator[Record]:
    """Cells beyond the header's last have the empty name."""
    for row in table.data_rows():
        header = [*table.header, *[""] * len(row.cells)]
        yield Record(f"{name}, {table.place(row)}", list(zip(header, row.cells, strict=False)))


def json_records(content: bytes, name: str, list_name: str) -> list[Record] | None:
    """The records of JSON Lines, a list, or a request's body that has them under `list_name`. None if it is no JSON."""
    if content.startswith(ZIP):
        return None
    text = _FENCE.sub("", decode(content, name))
    if not _JSON_START.match(text) and not name.lower().endswith((".json", ".jsonl", ".ndjson")):
        return None
    lines = [(f"{name}, line {n}", line) for n, line in enumerate(re.split(r"\r\n|\r|\n", text), 1) if line.strip()]
    if len(lines) > 1 and re.fullmatch(r"\{.*\}", lines[0][1].strip()):
        return [_record(place, _parse(line, place)) for place, line in lines]
    whole = _parse(text, name)
    listed = whole.get(list_name, whole) if isinstance(whole, dict) else whole
    if not isinstance(listed, list):
        return [_record(name, listed)]
    return [_record(f"{name}, record {number}", item) for number, item in enumerate(listed, 1)]


def _parse(text: str, place: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidInputError(f"{place} is not JSON: {error}.", code="unreadable_file") from None


def _record(place: str, value: Any) -> Record:
    if not isinstance(value, Mapping):
        raise InvalidInputError(f"{place} must be a JSON object with named fields.", code="unreadable_file")
    return Record(place, list(value.items()))
