"""The rows of a table, and the values in their cells."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cotext.api.errors import InvalidInputError
from cotext.locale import tr, translatable

HEADER_WITHIN = 30

_MISSING = {"", "-", "–", "−", "na", "n/a", "#n/a", "nan", "null", "none"}
_PLACES = {"line": translatable("line {number}"), "item": translatable("item {number}")}

HeaderScore = Callable[[Sequence[str]], int]
"""How well a row's cells would serve as the header; 0 for not at all."""


class Row(NamedTuple):
    """`number` counts from 1: the sheet's row, the line on which the row starts, or the item of a JSON array."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """The text in a column without the space around it; empty where the row or the table has no such column."""
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


def place_of(unit: str, number: int) -> str:
    """`unit` is what a text file's records are counted in: `line` or `item`."""
    return tr(_PLACES[unit], number=number)


def column_key(name: str) -> str:
    """A column's name without regard to case, spacing or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def whole_number(cell: str, column: str) -> int:
    """A count or an offset, which a spreadsheet may have given decimal places. `1.000` may be 1 or a thousand."""
    if number := re.fullmatch(r"\+?(\d{1,9})(?:[.,](?!000$)0+)?", unicodedata.normalize("NFKC", cell)):
        return int(number[1])
    raise InvalidInputError(f"{column} is {cell[:20]!r}, and must be a whole number from 0, with no separator.")


def decimal_number(cell: str) -> float | None:
    """With a decimal point or comma. None for anything else, such as `nan` or digits in groups."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("\N{MINUS SIGN}", "-").replace(",", ".")
    return float(text) if re.fullmatch(r"[+-]?(?:\d{1,30}(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,2})?", text) else None


def is_missing(cell: str) -> bool:
    """Whether a cell is empty, or has one of the usual marks for a missing number."""
    return unicodedata.normalize("NFKC", cell).strip().lower() in _MISSING
