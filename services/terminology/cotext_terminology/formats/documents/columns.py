"""Tables and JSON with a column of Italian and a column of German."""

from collections.abc import Iterator, Sequence

from cotext.api.errors import InvalidInputError
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.rows import column_key
from cotext.files.tables import Table, read_tables
from cotext_terminology.formats.documents.document import Document, TextUnit
from cotext_terminology.formats.termbases.languages import language_of_name
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.termbase import GERMAN, ITALIAN

_ROLES = dict.fromkeys(
    ("source", "src", "source text", "original", "originale", "quelle", "quelltext", "ausgangstext", "sorgente"),
    ITALIAN,
) | dict.fromkeys(
    ("target", "tgt", "trg", "target text", "text", "translation", "übersetzung", "ziel", "zieltext", "traduzione"),
    GERMAN,
)
_SAMPLE_ROWS = 200


class TableDocument(Document):
    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        for row in read_columns(file):
            if isinstance(row, TextUnit):
                self.units.append(row)
            else:
                self.faults.append(row)


def read_columns(file: InputFile) -> Iterator[TextUnit | InvalidInputError]:
    """The header names the columns. Without one, their words tell which is which. Other sheets are passed over."""
    tables = [(table, _columns(table)) for table in read_tables(file, _header_score)]
    # JSON under other keys need not be a table at all, and all but one of its texts would go unchecked.
    if not any(columns and (table.header or format_of(file) != "json") for table, columns in tables):
        raise file.error(
            'has no column that is clearly German. Add a header row with "it" and "de", or "source" and "target".'
        )
    for table, columns in tables:
        for row in table.data_rows() if columns else ():
            place = table.place(row)
            if table.overflows(row):
                yield file.error(f"has more cells on {place} than in its header. Quote text that has separators.")
            else:
                yield TextUnit(row.cell(columns[GERMAN]), row.cell(columns.get(ITALIAN)) or None, place)


def names_both_languages(cells: Sequence[str]) -> bool:
    """Prose may list the languages too, but then among longer phrases."""
    return all(len(cell.split()) <= 3 for cell in cells) and {GERMAN, ITALIAN} <= _named_columns(cells).keys()


def _named_columns(cells: Sequence[str]) -> dict[str, int]:
    """A language's name outranks a role's."""
    columns: dict[str, int] = {}
    for position, cell in enumerate(cells):
        names = [cell, *cell.replace(")", "").split("(")[1:]] if len(cell) < 40 else []
        for language in filter(None, map(language_of_name, names)):
            columns.setdefault(language.code, position)
    for position, cell in enumerate(cells):
        if (role := _ROLES.get(column_key(cell[:40]))) and position not in columns.values():
            columns.setdefault(role, position)
    return columns


def _header_score(cells: Sequence[str]) -> int:
    columns = _named_columns(cells)
    return len(columns) if GERMAN in columns else 0


def _columns(table: Table) -> dict[str, int]:
    sample = table.rows[:_SAMPLE_ROWS]
    width = max([len(table.header), *(len(row.cells) for row in sample)])
    languages = [language_of("\n".join(row.cell(column) for row in sample)) for column in range(width)]
    if table.header:
        named = _named_columns(table.header)
        # "Source" is the German in a translation into Italian.
        is_reversed = ITALIAN in named and (languages[named[ITALIAN]], languages[named[GERMAN]]) == (GERMAN, ITALIAN)
        return {GERMAN: named[ITALIAN], ITALIAN: named[GERMAN]} if is_reversed else named
    if languages.count(GERMAN) != 1 or languages.count(ITALIAN) > 1:
        return {}
    return {code: languages.index(code) for code in (GERMAN, ITALIAN) if code in languages}
