"""The rows of a table, and the values in their cells."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cotext.api.errors import InvalidInputError

HEADER_WITHIN = 30

HeaderScore = Callable[[Sequence[str]], int]
"""How well a row's cells would serve as the header; 0 for not at all."""


class Row(NamedTuple):
    """`number` counts from 1: the sheet's row, the line on which the row starts, or the item of a JSON array."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """The text in a column without the space around it; empty where the row or the table has no such column."""
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


def column_key(name: str) -> str:
    """A column's name without regard to case, spacing or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def whole_number(cell: str, column: str) -> int:
    """A count or an offset, which a spreadsheet may have given decimal places. `1.000` may be 1 or a thousand."""
    if number := re.fullmatch(r"\+?(\d{1,9})(?:[.,](?!000$)0+)?", unicodedata.normalize("NFKC", cell)):
        return int(number[1])
    raise InvalidInputError(f"{column} is {cell[:20]!r}, and must be a whole number from 0, with no separator.")
