"""Tables, for readers that work out what each column means. Where the fields are known, use `cotext.files.records`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cotext.files.delimited import MAX_LINES, read_delimited
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.json_objects import read_json_objects
from cotext.files.rows import HEADER_WITHIN, HeaderScore, Row, column_key, place_of
from cotext.files.sheet_reader import MAX_CELLS
from cotext.files.workbooks import read_workbook
from cotext.locale import tr
from cotext.runtime.stopping import with_checkpoints

OVERFLOW = "the row has more cells than the header. Put quotation marks around a cell that holds the separator."

# A table copied from a chat or a README comes between fences.
_NOTHING = re.compile(r"\s*+(?:```\w*+\s*+)?")


@dataclass(frozen=True)
class Table:
    """The rows that hold anything. `header` is empty where none was found, and `sheet` is None for a text file."""

    header: list[str]
    rows: list[Row]
    sheet: str | None = None
    unit: str = "line"
    above_header: Sequence[Row] = ()
    header_row: Row | None = None

    def column(self, *names: str) -> int | None:
        """The position of the first of `names` that the header has, in any case."""
        keys = [column_key(cell) for cell in self.header]
        return next((keys.index(key) for key in map(column_key, names) if key in keys), None)

    def data_rows(self) -> Iterator[Row]:
        """Leave out the header where it comes again, as in files that were joined."""
        keys = list(_keys(self.header))
        rows = with_checkpoints(self.rows)
        return (row for row in rows if [next(_keys(row.cells), None)] != keys[:1] or [*_keys(row.cells)] != keys)

    def overflows(self, row: Row) -> bool:
        """Whether a text file's row goes on past the header, as when a cell holds the separator and no quotes."""
        return self.sheet is None and bool(self.header) and any(map(str.strip, row.cells[len(self.header) :]))

    def place(self, row: Row) -> str:
        if self.sheet is None:
            return place_of(self.unit, row.number)
        return tr('sheet "{sheet}", row {number}', sheet=self.sheet, number=row.number)


def read_tables(file: InputFile, score: HeaderScore = lambda _: 0) -> list[Table]:
    """A table for each sheet that holds anything. A text file has one, and so has JSON, with its keys as the header.

    The first of the top rows with the highest `score` above 0 is the header, and the rows above it are set aside.
    Without such a row, all rows are data.
    """
    match format_of(file):
        case "word":
            raise file.error(tr("is a Word document. Save its table as xlsx or CSV."))
        case "workbook":
            tables = [_below_header(rows, score, sheet) for sheet, rows in read_workbook(file).items()]
        case "json":
            tables = [_of_json(file, score)]
        case _:
            tables = [_below_header(read_delimited(file, score), score)]
    if filled := [table for table in tables if table.header or table.rows]:
        return filled
    raise file.error(tr("is empty."), "empty_file")


def _keys(cells: Sequence[str]) -> Iterator[str]:
    return filter(None, (column_key(cell[:200]) for cell in cells))


def _below_header(rows: list[Row], score: HeaderScore, sheet: str | None = None) -> Table:
    rows = [row for row in with_checkpoints(rows) if not _NOTHING.fullmatch("".join(row.cells))]
    scores = [score(row.cells) for row in rows[:HEADER_WITHIN]]
    if not any(scores):
        return Table([], rows, sheet)
    position = scores.index(max(scores))
    header = [cell.strip() for cell in rows[position].cells]
    return Table(header, rows[position + 1 :], sheet, above_header=rows[:position], header_row=rows[position])


def _of_json(file: InputFile, score: HeaderScore) -> Table:
    too_large = file.too_large(tr("makes a table of more than {cells:,} cells. Split it.", cells=MAX_CELLS))
    # Decoded, a file of tiny values takes thirty times its size.
    if file.text.count("{") > MAX_LINES or max(map(file.text.count, ",[\r\n")) > MAX_CELLS:
        raise too_large
    unit, objects = read_json_objects(file)
    # Keys that differ only in case are one column, unless a record has both, as with "de" and "DE" for Germany.
    has_both = any(len(set(map(column_key, fields))) < len(fields) for _, fields in objects)
    key_of: Callable[[str], str] = str if has_both else column_key
    names = {key_of(name): name for _, fields in objects for name in fields}
    if len(names) * len(objects) > MAX_CELLS:
        raise too_large
    rows = []
    for number, fields in with_checkpoints(objects):
        cells = {}
        for name, value in fields.items():
            items = value if isinstance(value, list) else [value]
            if any(isinstance(item, dict | list) for item in items):
                detail = tr("{name!r} is nested. Give it a text, or a list of texts.", name=name[:80])
                raise file.error_at(place_of(unit, number), detail)
            # A list's items are joined as several terms are in one cell.
            cells[key_of(name)] = "|".join(str(item) for item in items if item is not None)
        rows.append(Row(number, [cells.get(key, "") for key in names]))
    header = list(names.values())
    return Table(header if score(header) else [], rows, unit=unit)
