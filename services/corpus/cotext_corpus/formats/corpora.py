"""A corpus, as JSON Lines or as a table."""

import re
from typing import NamedTuple

from msgspec import Struct

from cotext.api.corpus import Item
from cotext.api.errors import InvalidInputError
from cotext.files.tables import is_workbook, read_table
from cotext.files.text import decode
from cotext_corpus.formats.json_lines import read_json_lines

COLUMNS = ("sentence", "keywords", "context")
_JSON = re.compile(r"\s*+(?:\[\s*+[{\]]|(?:.*\n)?\{)")
_BETWEEN_KEYWORDS = re.compile(r"[;|\n]|(?<!\d),|,(?!\d)")


class _Record(Struct):
    sentence: str
    keywords: list[str] | str
    context: str | None


class Entry(NamedTuple):
    place: str
    item: Item


def read_corpus(content: bytes, name: str) -> list[Entry]:
    """Other fields and columns are passed over."""
    if not is_workbook(content) and _JSON.match(decode(content, name)):
        records = read_json_lines(content, name, _Record)
    else:
        table, records = read_table(content, name, COLUMNS), []
        columns = [table.column(column) for column in COLUMNS]
        for row in table.data_rows():
            if table.overflows(row):
                raise InvalidInputError(
                    f"{name}, {table.place(row)}: more cells than columns. Put quotes around texts."
                )
            records.append((table.place(row), _Record(*map(row.cell, columns))))
    return [
        Entry(place, Item(record.sentence, _keywords(record.keywords), record.context or ""))
        for place, record in records
    ]


def _keywords(cell: list[str] | str) -> list[str]:
    """Take "a, b, c", "a b c", "a|b|c", or a list as Python prints it."""
    if isinstance(cell, str):
        cell = _BETWEEN_KEYWORDS.split(cell) if _BETWEEN_KEYWORDS.search(cell) else cell.split()
    return [keyword for part in cell if (keyword := part.strip().strip("[]'\" "))]
