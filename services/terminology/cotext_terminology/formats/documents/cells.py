"""The cells of a table as text, and edits to those of a CSV or TSV file."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from cotext.files.inputs import InputFile
from cotext.files.lines import Lines
from cotext.files.rows import Row
from cotext_terminology.formats.documents.document import CorrectedFile, Correction
from cotext_terminology.formats.documents.mapped import MappedText, Piece
from cotext_terminology.formats.documents.plain import corrected_text
from cotext_terminology.formats.documents.tags import add_tagged, escaped_like

_BETWEEN_CELLS = re.compile(r"\W{0,1000}")
_UNSAFE = re.compile(r'^\s*[=+\-@＝＋－＠]|[";|\t\r\n]')


class Cell(NamedTuple):
    row: Row
    column: int


class _WrittenCell(NamedTuple):
    """`text` stands from `start` to `end` in the file."""

    text: str
    start: int
    end: int

    @property
    def has_doubled_quotes(self) -> bool:
        return self.end - self.start > len(self.text)


def read_cell(cell: str) -> MappedText[str]:
    add_tagged(mapped := MappedText[str](), cell, cell)
    return mapped


def corrected_table(file: InputFile, cells: Sequence[Cell], corrections: Sequence[Correction]) -> CorrectedFile:
    """An edit that would change how its cell is quoted, or could start a formula, is left out."""
    lines, plans = Lines(file.text), list[list[Piece[InputFile]]]()
    for row, of_row in groupby(corrections, lambda correction: cells[correction.unit].row):
        written = dict(_find_cells(file.text, lines.start_of(row.number), row))
        gaps = [file.text[first.end : second.start] for first, second in pairwise(written.values())]
        commas_separate = not gaps or "," in "".join(gaps)
        for column, of_cell in groupby(of_row, lambda correction: cells[correction.unit].column):
            if column in written:
                plans += _plans(file, written[column], list(of_cell), commas_separate=commas_separate)
    return corrected_text(file, plans, "text/tab-separated-values" if file.suffix in (".tsv", ".tab") else "text/csv")


def _find_cells(text: str, position: int, row: Row) -> Iterator[tuple[int, _WrittenCell]]:
    """The filled cells of the row that starts at `position`, by column, as far as they are written as they read."""
    for column in filter(row.cell, range(len(row.cells))):
        cell, between = row.cell(column), _BETWEEN_CELLS.match(text, position)
        for written in (cell.replace('"', '""'), cell):
            if between and (start := text.find(written, position, between.end() + len(written))) >= 0:
                break
        else:
            return
        position = start + len(written)
        yield column, _WrittenCell(cell, start, position)


def _plans(
    file: InputFile, cell: _WrittenCell, corrections: list[Correction], *, commas_separate: bool
) -> Iterator[list[Piece[InputFile]]]:
    mapped = read_cell(cell.text)
    takes_commas = not commas_separate or file.text.endswith('"', 0, cell.start)
    widths = (2 if cell.has_doubled_quotes and character == '"' else 1 for character in cell.text)
    origins = list(accumulate(widths, initial=cell.start))
    for correction in corrections:
        plan = [
            Piece(escaped_like(cell.text, change.text), file, origins[change.start], origins[change.end])
            for change in mapped.changes(correction.edits) or ()
        ]
        if plan and not any(_UNSAFE.search(each.text) or ("," in each.text and not takes_commas) for each in plan):
            yield plan
