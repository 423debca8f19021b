"""The cells of an xlsx workbook, as text. Use it through `cotext.files.tables`."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string
from openpyxl.utils.escape import unescape

from cotext.api.errors import CotextError, InvalidInputError, TooLargeError

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_CELLS = 10_000_000

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')

# These say that styles and data validation would be lost on saving, and nothing is saved.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")

NumberedCells = tuple[int, list[str]]


def read_workbook(content: bytes, name: str) -> dict[str, list[NumberedCells]]:
    """The rows that hold anything, for each visible sheet. A formula gives the value that was saved with it."""
    try:
        check_archive(content, name)
        with closing(load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)) as workbook:
            allowance = _Allowance(name)
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: list(_rows(sheet, allowance)) for sheet in sheets}
    except CotextError:
        raise
    except Exception:  # openpyxl has no error type of its own: a damaged file can raise nearly anything.
        raise InvalidInputError(
            f"{name} is not a readable xlsx workbook. Save it again as xlsx or CSV.", code="unreadable_file"
        ) from None


def check_archive(content: bytes, name: str) -> None:
    """Refuse a zip file that unpacks past the limit. `zipfile` reads no more than the sizes that are summed here."""
    with ZipFile(BytesIO(content)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        raise TooLargeError(f"{name} unpacks to {size:,} bytes; the limit is {MAX_UNPACKED_BYTES:,}. Split it.")


class _Allowance:
    """Shared strings, merged cells and far-off addresses let a small file stand for any amount of text."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.cells = MAX_CELLS
        self.characters = MAX_UNPACKED_BYTES

    def spend(self, cells: list[str]) -> None:
        self.cells -= len(cells) or 1
        self.characters -= sum(map(len, cells))
        if self.cells < 0 or self.characters < 0:
            raise TooLargeError(
                f"{self.name} has more than {MAX_CELLS:,} cells or {MAX_UNPACKED_BYTES:,} characters. "
                "Delete unused rows and columns, or split it."
            )


def _rows(sheet: Any, allowance: _Allowance) -> Iterator[NumberedCells]:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    merges = _merges(sheet)
    spanning: dict[int, tuple[int, str]] = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = ["" if value is None else _as_text(value) for value in values]
        if any(cells):
            spanning = {column: span for column, span in spanning.items() if span[0] >= number}
            for column, (_, text) in spanning.items():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
            starting = merges.get(number, ())
            spanning |= {column: (last, cells[column]) for column, last in starting if column < len(cells)}
            yield number, cells
        allowance.spend(cells)


def _merges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """For the first row of each merged range, its column and last row. openpyxl's streaming mode drops these."""
    merges = defaultdict(list)
    with sheet._get_source() as source:
        for column, first, last in _MERGED.findall(source.read()):
            merges[int(first)].append((column_index_from_string(column.decode()) - 1, int(last)))
    return merges


def _as_text(value: object) -> str:
    match value:
        case str():
            return unescape(value)
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return str(value)
