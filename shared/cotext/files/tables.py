"""CSV, TSV and xlsx tables as users save them.

The content decides the format, whatever the file is called. `name` is only what error messages call it.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from typing import Literal, NamedTuple

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.formulas import unescaped
from cotext.files.text import WESTERN, ZIP, decode, refuse_unread
from cotext.files.workbooks import MAX_CELLS, read_workbook

SEPARATORS = ("\t", ";", ",")
HEADER_WITHIN = 30
MAX_LINES = 2_000_000

_SAMPLE = 2**17
# A table copied from a chat or a README comes between fences.
_NOTHING = re.compile(r"\s*+(?:```\w*+\s*+)?")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)

# Callers bound the size of a file. The default, 128 KiB a cell, would refuse a long document.
csv.field_size_limit(2**31 - 1)

HeaderScore = Callable[[Sequence[str]], int]


class Row(NamedTuple):
    """`number` counts from 1: the sheet's row, or the line of a text file on which the row starts."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """The text in a column without the space around it; empty where the row or the table has no such column."""
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """The rows that hold anything. `header` is empty where none was found, and `sheet` is None for a text file."""

    header: list[str]
    rows: list[Row]
    sheet: str | None = None

    def column(self, *names: str) -> int | None:
        """The position of the first of `names` that the header has, in any case."""
        keys = [column_key(cell) for cell in self.header]
        return next((keys.index(key) for key in map(column_key, names) if key in keys), None)

    def data_rows(self) -> Iterator[Row]:
        """Leave out the header where it comes again, as in files that were joined."""
        keys = _keys(self.header)
        longest = sum(map(len, self.header)) + 100
        return (row for row in self.rows if sum(map(len, row.cells)) > longest or _keys(row.cells) != keys)

    def overflows(self, row: Row) -> bool:
        """Whether a text file's row goes on past the header, as when a cell holds the separator and no quotes."""
        return self.sheet is None and bool(self.header) and any(map(str.strip, row.cells[len(self.header) :]))

    def place(self, row: Row) -> str:
        return f"line {row.number}" if self.sheet is None else f'sheet "{self.sheet}", row {row.number}'


def column_key(name: str) -> str:
    """A column's name without regard to case, spacing or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def whole_number(cell: str, column: str) -> int:
    """A count or an offset, which a spreadsheet may have given decimal places. `1.000` may be 1 or a thousand."""
    if number := re.fullmatch(r"\+?(\d{1,9})(?:[.,](?!000$)0+)?", unicodedata.normalize("NFKC", cell)):
        return int(number[1])
    raise InvalidInputError(f"{column} is {cell[:20]!r}, and must be a whole number from 0, with no separator.")


def read_table(content: bytes, name: str, columns: Sequence[str], encodings: tuple[str, ...] = WESTERN) -> Table:
    """The first table whose header has all of `columns`. Title rows above the header are dropped."""
    wanted = set(map(column_key, columns))
    tables = read_tables(content, name, lambda cells: len(wanted.intersection(map(column_key, cells))), encodings)
    nearest = max(tables, key=lambda table: sum(table.column(column) is not None for column in columns))
    if missing := [column for column in columns if nearest.column(column) is None]:
        raise InvalidInputError(
            f"{name} has no column {', '.join(map(repr, missing))}. Its header must name {', '.join(columns)}.",
            code="missing_column",
        )
    return nearest


def read_tables(
    content: bytes, name: str, header: HeaderScore | None = None, encodings: tuple[str, ...] = WESTERN
) -> list[Table]:
    """A table for each sheet that holds anything; a text file has one.

    `header` scores a row's cells. The first of the top rows with the highest score above 0 is the header, and the
    rows above it are dropped. Without such a row, all rows are data.
    """
    refuse_unread(content, name, "xlsx or CSV")
    score = header or (lambda _: 0)
    if content.startswith(ZIP):
        sheets = read_workbook(content, name).items()
        tables = [_below_header([Row(*row) for row in rows], score, sheet) for sheet, rows in sheets]
    else:
        tables = [_below_header(_separated_rows(decode(content, name, encodings), name, score), score)]
    if filled := [table for table in tables if table.header or table.rows]:
        return filled
    raise InvalidInputError(f"{name} is empty.", code="empty_file")


def is_workbook(content: bytes) -> bool:
    return content.startswith(ZIP) and b"xl/workbook" in content


def has_header(text: str, is_header: Callable[[Sequence[str]], bool]) -> bool:
    """Tell a table from running text where a file's name doesn't, as for standard input or Excel's `.txt`."""
    for separator in SEPARATORS:
        rows = _top_rows(text[:_SAMPLE], separator)
        for position, cells in enumerate(rows):
            # A sentence may list the same words, but no even rows follow it.
            even = [len(row) == len(cells) for row in rows[position + 1 :]]
            if is_header(cells) and (sum(even) >= len(even) / 2 if even else position == 0):
                return True
    return False


def _keys(cells: Sequence[str]) -> list[str]:
    return list(filter(None, map(column_key, cells)))


def _below_header(rows: list[Row], score: HeaderScore, sheet: str | None = None) -> Table:
    rows = [row for row in rows if not _NOTHING.fullmatch("".join(row.cells))]
    scores = [score(row.cells) for row in rows[:HEADER_WITHIN]]
    if not any(scores):
        return Table([], rows, sheet)
    position = scores.index(max(scores))
    return Table([cell.strip() for cell in rows[position].cells], rows[position + 1 :], sheet)


def _separated_rows(text: str, name: str, score: HeaderScore) -> list[Row]:
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(text[:_SAMPLE], candidate, score))
    if max(text.count("\n"), text.count("\r")) > MAX_LINES or text.count(separator) > MAX_CELLS:
        raise TooLargeError(f"{name} has more than {MAX_LINES:,} lines or {MAX_CELLS:,} cells. Split it.")
    if separator != "\t":
        return list(_parse(text, name, separator))
    # Spreadsheets quote the cells of a TSV file; most other programs write a quotation mark as it is.
    with suppress(InvalidInputError):
        rows = list(_parse(text, name, separator))
        if not any("\t" in cell and "\n" in cell for row in rows for cell in row.cells) or _all_quoted(text):
            return rows
    return list(_parse(text, name, separator, quoted=False))


def _all_quoted(text: str) -> bool:
    return text.startswith('"') and text.rstrip().endswith('"')


def _top_rows(sample: str, separator: str) -> list[list[str]]:
    reader = csv.reader(StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    return list(islice(filter(any, reader), HEADER_WITHIN))


def _fit(sample: str, separator: str, score: HeaderScore) -> tuple[int, int, int]:
    """How well a separator explains the top of a file: by the header that it reveals, then by even rows."""
    rows = _top_rows(sample, separator)
    header = max(rows, key=score, default=[])
    if best := score(header):
        return best, len(header), 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return 0, widths.total(), max(widths.values(), default=0)


def _parse(text: str, name: str, separator: str, *, quoted: bool = True) -> Iterator[Row]:
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    lines = StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=separator != "\t", strict=True)
    number = 1
    try:
        for cells in reader:
            if any(cells):
                yield Row(number, list(map(unescaped, cells)))
            number = reader.line_num + 1
    except csv.Error:
        raise InvalidInputError(
            f"{name}, line {number}: a cell opens with a quotation mark and does not end with one. "
            'Put the whole cell in quotation marks and double those inside it ("").',
            code="unreadable_file",
        ) from None
