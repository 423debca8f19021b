"""Stimulus tables with their scores added, as CSV and xlsx hold them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import PurePath
from typing import Any, NamedTuple, Self

import msgspec

from cotext.files.formulas import write_csv
from cotext.files.rows import column_key
from cotext.files.spreadsheets import Sheet, write_xlsx

Cell = str | float | None

# A leading zero or a sixteenth digit marks a code, which a spreadsheet would change.
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:[.,]\d{1,20})?")
_MAY_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")
_LONGEST_SHEET_NAME = 26
_DECIMALS = 3


class RatedTable(NamedTuple):
    file: str
    sheet: str | None
    header: Sequence[str]
    """The user's own columns."""
    added: Sequence[str]
    rows: Sequence[tuple[Sequence[Any], Mapping[str, Any]]]
    """The user's own cells, and the added values by name."""


class _Number(float):
    """A spreadsheet gets the number, and CSV the digits that the user wrote."""

    written: str

    def __new__(cls, written: str) -> Self:
        number = super().__new__(cls, written.replace(",", "."))
        number.written = written
        return number

    def __str__(self) -> str:
        return self.written

    __repr__ = __str__


def distinct_names(header: Sequence[str]) -> list[str]:
    """Names for JSON keys: a column that repeats a name is "N (2)"."""
    return [f"{name} ({number})" if number > 1 else name for name, number in _numbered(header)]


def joined(tables: Sequence[RatedTable]) -> tuple[list[str], list[list[Cell]]]:
    """One header and all rows. An added column whose name the user's table has gets a prefix."""
    own = list(dict.fromkeys(column for table in tables for column in _numbered(table.header)))
    added = list(dict.fromkeys(name for table in tables for name in table.added))
    header = [name for name, _ in own]
    for name in added:
        taken = set(map(column_key, header))
        header.append(next(each for times in count() if column_key(each := "cotext_" * times + name) not in taken))
    rows = []
    for table in tables:
        columns = {
            column: _typed([cells[at] for cells, _ in table.rows]) for at, column in enumerate(_numbered(table.header))
        }
        for number, (_, values) in enumerate(table.rows):
            cells = [columns[column][number] if column in columns else None for column in own]
            rows.append(cells + [_rounded(as_cell(values.get(name))) for name in added])
    return header, rows


def as_csv(tables: Sequence[RatedTable], separator: str = ",") -> bytes:
    header, rows = joined(tables)
    return write_csv([header, *rows], separator)


def as_xlsx(tables: Sequence[RatedTable]) -> bytes:
    """A sheet for each table."""
    named = zip(tables, _sheet_names(tables), strict=True)
    return write_xlsx(Sheet.fitted(name, *joined([table])) for table, name in named)


def as_cell(value: Any) -> Cell:
    """What only JSON can hold is written as JSON."""
    if value is None or type(value) in (str, int, float):
        return value  # type: ignore[no-any-return]
    return msgspec.json.encode(value).decode()


def _rounded(cell: Cell) -> Cell:
    return round(cell, _DECIMALS) if isinstance(cell, float) else cell


def _typed(values: Sequence[Any]) -> list[Cell]:
    """A column's numbers stay numbers, unless that would make one of two labels, such as items 1.1 and 1.10."""
    written = {value for value in values if isinstance(value, str) and _NUMBER.fullmatch(value)}
    numbers = {value: _Number(value) for value in written}
    commas = [value for value in written if "," in value]
    is_ambiguous = bool(commas) and all(map(_MAY_BE_THOUSANDS.fullmatch, commas))
    if is_ambiguous or len(set(numbers.values())) < len(numbers):
        numbers = {}
    return [numbers.get(value, value) if isinstance(value, str) else as_cell(value) for value in values]


def _numbered(names: Iterable[str]) -> list[tuple[str, int]]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append((name, seen[name]))
    return numbered


def _sheet_names(tables: Sequence[RatedTable]) -> list[str]:
    """Excel takes 31 characters, no path's marks, and no name twice in any case."""
    wanted = (_NOT_IN_SHEET_NAMES.sub(" ", table.sheet or PurePath(table.file).stem) for table in tables)
    names = [name[:_LONGEST_SHEET_NAME].strip() or "Words" for name in wanted]
    numbers = (number for _, number in _numbered(name.lower() for name in names))
    return [f"{name} ~{number}" if number > 1 else name for name, number in zip(names, numbers, strict=True)]
