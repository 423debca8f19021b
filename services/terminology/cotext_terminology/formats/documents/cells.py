"""The cells of a table as text, and edits to those of a CSV or TSV file."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from cotext.files.inputs import InputFile
from cotext.files.lines import LINE_END
from cotext.files.rows import Row
from cotext_terminology.formats.documents.document import CorrectedFile, Correction
from cotext_terminology.formats.documents.mapped import MappedText, Piece
from cotext_terminology.formats.documents.plain import corrected_text
from cotext_terminology.formats.documents.tags import add_tagged, escaped_like

_BETWEEN_CELLS = re.compile(r"[^\w\r\n]*+")
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]')
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


class Cell(NamedTuple):
    row: Row
    column: int


def read_cell(cell: str) -> MappedText[str]:
    add_tagged(mapped := MappedText[str](), cell, cell)
    return mapped


def corrected_table(file: InputFile, cells: Sequence[Cell], corrections: Sequence[Correction]) -> CorrectedFile:
    """An edit that would change how its cell is quoted, or could start a formula, is left out."""
    line_starts = [0, *(end.end() for end in LINE_END.finditer(file.text))]
    plans = []
    for position, of_cell in groupby(corrections, lambda correction: correction.unit):
        row, column = cells[position]
        if (
            not (cell := row.cell(column))
            or (found := _find(file.text, line_starts[row.number - 1], row, column)) is None
        ):
            continue
        mapped, origins = read_cell(cell), _origins(cell, *found)
        for correction in of_cell:
            changes = mapped.changes(correction.edits) or []
            texts = [escaped_like(cell, change.text) for change in changes]
            if changes and not any(_is_unsafe(text, file.text[found[0] - 1 : found[0]] == '"') for text in texts):
                plans.append(
                    [
                        Piece(text, file, origins[change.start], origins[change.end], 0)
                        for text, change in zip(texts, changes, strict=True)
                    ]
                )
    is_tsv = file.suffix in (".tsv", ".tab")
    return corrected_text(file, plans, "text/tab-separated-values" if is_tsv else "text/csv")


def _find(text: str, position: int, row: Row, column: int) -> tuple[int, bool] | None:
    """Where a cell's text starts, and whether its quotation marks are doubled. The row starts at `position`."""
    found = None
    for cell in filter(None, map(row.cell, range(column + 1))):
        between = _BETWEEN_CELLS.match(text, position)
        reach = between.end() if between else position
        for written in (cell.replace('"', '""'), cell):
            if (start := text.find(written, position, reach + len(written))) >= 0:
                break
        else:
            return None
        found, position = (start, written != cell), start + len(written)
    return found


def _origins(cell: str, start: int, has_doubled_quotes: bool) -> list[int]:
    return list(accumulate((1 + (has_doubled_quotes and each == '"') for each in cell), initial=start))


def _is_unsafe(text: str, is_quoted: bool) -> bool:
    return text.lstrip().startswith(_FORMULA_SIGNS) or bool(
        _NEEDS_QUOTES.search(text.replace(",", "") if is_quoted else text)
    )
