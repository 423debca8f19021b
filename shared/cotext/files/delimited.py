"""CSV and TSV. Use it through `cotext.files.tables`."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice
from operator import indexOf
from typing import Literal

from cotext.api.errors import InvalidInputError
from cotext.files.formulas import unescaped
from cotext.files.inputs import InputFile
from cotext.files.rows import HEADER_WITHIN, HeaderScore, Row
from cotext.files.sheet_reader import MAX_CELLS
from cotext.locale import tr
from cotext.runtime.stopping import with_checkpoints

SEPARATORS = ("\t", ";", ",")
MAX_LINES = 2_000_000

_SAMPLE = 2**17
_WIDEST_SHEET = 2**14
_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)

# Callers bound the size of a file. The default, 128 KiB a cell, would refuse a long document.
csv.field_size_limit(2**31 - 1)


def has_header(text: str, is_header: Callable[[Sequence[str]], bool]) -> bool:
    """Whether one of the first lines is a header, with rows of its width below it."""
    for separator in SEPARATORS:
        rows = _top_rows(text[:_SAMPLE], separator)
        for position, cells in enumerate(rows):
            # A sentence may list the same words, but no even rows follow it.
            even = [len(row) == len(cells) for row in rows[position + 1 :]]
            if is_header(cells) and (sum(even) >= len(even) / 2 if even else position == 0):
                return True
    return False


def read_delimited(file: InputFile, score: HeaderScore) -> list[Row]:
    text = file.text
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(text[:_SAMPLE], candidate, score))
    if max(text.count("\n"), text.count("\r")) > MAX_LINES or text.count(separator) > MAX_CELLS:
        raise file.too_large(
            tr("has more than {lines:,} lines or {cells:,} cells. Split it.", lines=MAX_LINES, cells=MAX_CELLS)
        )
    if separator != "\t":
        return list(_parse(text, file, separator))
    # Spreadsheets quote the cells of a TSV file; most other programs write a quotation mark as it is.
    with suppress(InvalidInputError):
        rows = list(_parse(text, file, separator))
        if not any("\t" in cell and "\n" in cell for row in rows for cell in row.cells) or _all_quoted(text):
            return _unquoted(rows) if any(len(row.cells) > 1 for row in rows) else rows
    return list(_parse(text, file, separator, quoted=False))


def _unquoted(rows: list[Row]) -> list[Row]:
    """Take apart the rows of a TSV file that stand in quotation marks as a whole."""
    return [
        Row(row.number, row.cells[0].split("\t")) if "\t" in row.cells[0] and not any(row.cells[1:]) else row
        for row in rows
    ]


def _all_quoted(text: str) -> bool:
    return text.startswith('"') and text.rstrip().endswith('"')


def _top_rows(sample: str, separator: str) -> list[list[str]]:
    reader = csv.reader(StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    return list(map(_without_padding, islice(filter(any, reader), HEADER_WITHIN)))


def _without_padding(cells: list[str]) -> list[str]:
    """A row that is wider than any spreadsheet ends at its last filled cell. Readers pay for each cell that it has."""
    if len(cells) <= _WIDEST_SHEET:
        return cells
    return cells[: len(cells) - indexOf(map(bool, reversed(cells)), True)]


def _fit(sample: str, separator: str, score: HeaderScore) -> tuple[int, int, int]:
    """How well a separator explains the top of a file: by the header that it reveals, then by even rows."""
    rows = _top_rows(sample, separator)
    header = max(rows, key=score, default=[])
    if best := score(header):
        return best, len(header), 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return 0, widths.total(), max(widths.values(), default=0)


def _parse(text: str, file: InputFile, separator: str, *, quoted: bool = True) -> Iterator[Row]:
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    lines = (line[0] for line in _LINE.finditer(text))  # StringIO would copy the text, at four bytes a character.
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=separator != "\t", strict=True)
    number = 1
    try:
        for cells in with_checkpoints(reader):
            if any(cells):
                yield Row(number, list(map(unescaped, _without_padding(cells))))
            number = reader.line_num + 1
    except csv.Error:
        detail = tr(
            "a cell opens with a quotation mark and does not end with one. "
            'Put the whole cell in quotation marks and double those inside it ("").'
        )
        raise file.error_at(number, detail) from None
