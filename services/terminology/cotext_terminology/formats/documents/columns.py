"""Tables and JSON with a column of Italian and columns of German."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.rows import Row
from cotext.files.tables import Table, read_tables
from cotext.files.workbooks import hidden_sheets
from cotext_terminology.formats.documents.cells import Cell, corrected_table, read_cell
from cotext_terminology.formats.documents.document import CorrectedFile, Correction, Document, TextUnit
from cotext_terminology.formats.documents.headings import named_columns
from cotext_terminology.formats.documents.skipped import ATTRIBUTES, OTHER_VARIANTS, SkippedPlaces
from cotext_terminology.formats.documents.tags import ATTRIBUTE_TEXT
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN, System

_SAMPLE_ROWS = 200
_WORD = re.compile(r"(?<!\S)[^\W\d_]{3,}+(?![\w-]*\d)")


class _Columns(NamedTuple):
    german: list[int]
    italian: int | None = None
    foreign_german: Sequence[int] = ()
    german_is_source: bool = False


class TableDocument(Document):
    """The header names the columns. Without one, their words tell which is which."""

    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        self._format = format_of(file)
        self._cells: list[Cell] = []
        self._skipped = SkippedPlaces()
        tables = [(table, _columns(table)) for table in read_tables(file, _header_score)]
        # JSON under other keys need not be a table at all, and all but one of its texts would go unchecked.
        if not any(columns.german and (table.header or self._format != "json") for table, columns in tables):
            raise file.error(
                tr(
                    "has no column that is clearly German. "
                    'Add a header row with "it" and "de", or "source" and "target".'
                )
            )
        self._is_editable = not tables[0][1].german_is_source
        for table, columns in tables:
            if columns.german:
                self._read(table, columns)
                self._list_unread(table, columns)
            else:
                self._skipped.add(_sheet(table.sheet), tr("Sheets with no column of German were not checked."))
        for name in hidden_sheets(file) if self._format == "workbook" else ():
            self._skipped.add(_sheet(name), tr("Hidden sheets were not checked."))
        self.skipped += self._skipped.summary()

    def corrected(self, corrections: Sequence[Correction]) -> CorrectedFile:
        if self._format in ("workbook", "json"):
            return super().corrected(corrections)
        return corrected_table(self.file, self._cells, corrections if self._is_editable else ())

    def _read(self, table: Table, columns: _Columns) -> None:
        for row in table.data_rows():
            if table.overflows(row):
                predicate = tr(
                    "has more cells on {place} than in its header. Quote text that has separators.",
                    place=table.place(row),
                )
                self.faults.append(self.file.error(predicate))
            else:
                self._read_row(table, row, columns)

    def _read_row(self, table: Table, row: Row, columns: _Columns) -> None:
        """A row is untranslated only if all its German cells are empty."""
        source = read_cell(row.cell(columns.italian)).text or None
        for column in [each for each in columns.german if row.cell(each)] or columns.german[:1]:
            place = table.place(row)
            if len(columns.german) > 1:
                place = f"{place}, {_column(table, column)}"
            if ATTRIBUTE_TEXT.search(row.cell(column)):
                self._skipped.add(place, tr(ATTRIBUTES))
            self._cells.append(Cell(row, column))
            self.units.append(TextUnit(read_cell(row.cell(column)).text, source, place))

    def _list_unread(self, table: Table, columns: _Columns) -> None:
        for row in table.above_header:
            if any(map(_WORD.search, row.cells)):
                self._skipped.add(table.place(row), tr("Rows above the header were not checked."))
        read = {*columns.german, columns.italian}
        unread = {
            column
            for row in table.data_rows()
            for column, cell in enumerate(() if table.overflows(row) else row.cells)
            if column not in read and _WORD.search(cell)
        }
        for column in sorted(unread):
            place = (
                _column(table, column) if table.sheet is None else f"{_sheet(table.sheet)}, {_column(table, column)}"
            )
            if column in columns.foreign_german:
                self._skipped.add(place, tr(OTHER_VARIANTS))
            else:
                self._skipped.add(place, tr('Further columns were not checked. To check one, head it "de".'))


def _sheet(name: str | None) -> str:
    return tr('sheet "{name}"', name=name)


def _column(table: Table, column: int) -> str:
    """By its letter, as in a spreadsheet. JSON has only names."""
    from xlsxwriter.utility import xl_col_to_name  # A command that reads no table does not wait for this import.

    return tr("column {name}", name=table.header[column][:40] if table.unit == "item" else xl_col_to_name(column))


def _header_score(cells: Sequence[str]) -> int:
    codes = {language.code for language in named_columns(cells).values()}
    return len(codes) if GERMAN in codes else 0


def _columns(table: Table) -> _Columns:
    """Of several German columns, South Tyrol's is checked, or else all of them."""
    sample = table.rows[:_SAMPLE_ROWS]

    def detected(column: int) -> str | None:
        return language_of("\n".join(row.cell(column) for row in sample))

    if not table.header:
        languages = list(map(detected, range(max(len(row.cells) for row in sample))))
        if languages.count(GERMAN) != 1 or languages.count(ITALIAN) > 1:
            return _Columns([])
        return _Columns([languages.index(GERMAN)], languages.index(ITALIAN) if ITALIAN in languages else None)
    named = named_columns(table.header)
    german, italian = ([at for at, language in named.items() if language.code == code] for code in (GERMAN, ITALIAN))
    if not italian and len(german) == 2 and detected(german[0]) == ITALIAN:  # As under "Text 1" and "Text 2".
        return _Columns(german[1:], german[0])
    # "Source" is the German in a translation into Italian.
    if italian and (detected(italian[0]), detected(german[0])) == (GERMAN, ITALIAN):
        return _Columns(italian[:1], german[0], german_is_source=True)
    checked = [at for at in german if named[at].system is System.ST] or german
    return _Columns(checked, next(iter(italian), None), [at for at in german if at not in checked])
