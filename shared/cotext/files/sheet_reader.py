"""The program that `cotext.files.workbooks` runs: a workbook on standard input, its rows as JSON on standard output.

calamine holds a sheet as a dense grid, with a copy of a shared string in each of its cells. So a small file can make it
ask for gigabytes, and it aborts where it gets none. Only a process of its own bounds that.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time
from io import BytesIO

import msgspec
from python_calamine import CalamineError, CalamineSheet, CellError, SheetTypeEnum, SheetVisibleEnum, load_workbook

MAX_CELLS = 10_000_000
MAX_CHARACTERS = 256 * 2**20
TOO_LARGE = 3
"""The exit status for a workbook past a limit."""

_MAX_MEMORY, _LEAST_MEMORY, _BYTES_A_CELL = 2**30, 2**27, 100
_MAX_SECONDS = 60


def main(most_cells: int, most_characters: int) -> None:
    _limit_resources(min(_MAX_MEMORY, _LEAST_MEMORY + _BYTES_A_CELL * most_cells))
    workbook = load_workbook(BytesIO(sys.stdin.buffer.read()))
    cells = characters = 0
    for each in workbook.sheets_metadata:
        if each.typ != SheetTypeEnum.WorkSheet or each.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(each.name, load_merged_cells=True)
        last_row, last_column = sheet.end or (0, 0)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > most_cells:
            sys.exit(TOO_LARGE)
        for number, texts in _rows(sheet):
            if (characters := characters + sum(map(len, texts))) > most_characters:
                sys.exit(TOO_LARGE)
            sys.stdout.buffer.write(msgspec.json.encode((each.name, number, texts)) + b"\n")


def _limit_resources(memory: int) -> None:
    if sys.platform != "win32":
        from resource import RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, setrlimit

        for resource, limit in ((RLIMIT_CORE, 0), (RLIMIT_CPU, _MAX_SECONDS), (RLIMIT_AS, memory)):
            with suppress(ValueError):  # A lower limit is in force, or the system has none of this kind.
                setrlimit(resource, (limit, limit))


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything. A cell that is merged over several of them counts for each."""
    merges = defaultdict(list)
    for (first_row, column), (last_row, _) in sheet.merged_cell_ranges:
        merges[first_row].append((column, last_row))
    spanning: dict[int, tuple[int, str]] = {}
    grid: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for position, values in enumerate(grid):
        texts = [value if isinstance(value, str) else _as_text(value) for value in values]
        if not any(texts):
            continue
        spanning = {column: span for column, span in spanning.items() if span[0] >= position}
        for column, (_, text) in spanning.items():
            texts[column] = text
        spanning |= {column: (last, texts[column]) for column, last in merges[position] if column < len(texts)}
        while texts and not texts[-1]:
            texts.pop()
        yield position + 1, texts


def _as_text(value: object) -> str:
    match value:
        case CellError():
            return value.value
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return str(value)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except MemoryError:
        sys.exit(TOO_LARGE)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else 1)
