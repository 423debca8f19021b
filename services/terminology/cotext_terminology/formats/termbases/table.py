"""CSV, TSV, xlsx and JSON: finding the header, telling the two layouts apart, and the layout with one row a term."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.inputs import InputFile
from cotext.files.rows import Row
from cotext.files.tables import Table, read_tables
from cotext_terminology.formats.termbases.cells import cell_fields
from cotext_terminology.formats.termbases.concepts import id_in
from cotext_terminology.formats.termbases.entries import THE_FILE, Designation, Entry, ImportState, Section, quoted
from cotext_terminology.formats.termbases.glossary import Column, holds_terms, read_column, read_glossary
from cotext_terminology.formats.termbases.vocabulary import FieldRole, clean

MAX_COLUMNS = 256
MAX_ROW_CHARACTERS = 1_000_000

_REQUIRED = (FieldRole.CONCEPT, FieldRole.LANGUAGE, FieldRole.TERM)
_LETTERS = [first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase]
_LAYOUTS = (
    "Name the columns concept, language and term (one row a term), or name a language or legal system in each "
    "(it, ST, AT; one row a concept), or map your own names to these."
)


def read_table(file: InputFile, state: ImportState) -> list[Entry]:
    """Rows with the same id make one entry, on whichever sheets they are."""
    tables = read_tables(file, lambda cells: _header_score(cells, state))
    layouts = [(table, _columns(table, state)) for table in tables]
    if not any(_is_readable(columns) for _, columns in layouts):
        raise InvalidInputError(f"{THE_FILE} {_header_fault(*layouts[0])}. {_LAYOUTS}", code="missing_column")
    entries: dict[str | int, Entry] = {}
    for table, columns in layouts:
        if not _is_readable(columns):
            state.skip(f"sheet {quoted(table.sheet or '')}", f"The sheet {_header_fault(table, columns)}.")
            continue
        read = read_glossary if _missing(columns) else _read_terms
        for entry in map(state.within_limits, read(table, columns, _data_rows(table, state), state)):
            first = entries.setdefault(entry.id or len(entries), entry)
            if first is not entry:
                first.sections += entry.sections
                first.fields += entry.fields
    return list(entries.values())


def _header_score(cells: Sequence[str], state: ImportState) -> int:
    named = [(position, cell) for position, cell in enumerate(cells[:MAX_COLUMNS]) if 0 < len(cell) < 100]
    columns = [read_column(position, cell, state) for position, cell in named]
    required = len(_REQUIRED) - len(_missing(columns))
    known = len({(column.role, column.language, column.variants) for column in columns if column.role})
    # A row of terms can hold `de`, `ST` and `standardised`, so the names of the required columns count for more.
    if required >= 2:
        return MAX_COLUMNS * required + known
    # `Alto Adige, Südtirol` is a glossary's row, not its header: it names one thing twice.
    term_columns = sum(map(holds_terms, columns))
    return known if term_columns == 1 or (term_columns and known > 1) else 0


def _columns(table: Table, state: ImportState) -> list[Column]:
    """A column without a name is kept as a note, under the letter that a spreadsheet shows."""
    if not table.header:
        return []
    rows = [table.header, *(row.cells for row in table.rows if table.sheet is not None)]
    width = max(next((at + 1 for at in reversed(range(len(cells))) if cells[at]), 0) for cells in rows)
    if width > MAX_COLUMNS:
        raise TooLargeError(f"{THE_FILE} has {width:,} columns; the limit is {MAX_COLUMNS}. Delete the unused ones.")
    names = [clean(name)[:100] for name in table.header[:MAX_COLUMNS]]
    names += [""] * (width - len(names))
    return [read_column(position, name or f"column {_LETTERS[position]}", state) for position, name in enumerate(names)]


def _missing(columns: Sequence[Column]) -> list[FieldRole]:
    roles = {column.role for column in columns if column.language is None}
    return [role for role in _REQUIRED if role not in roles]


def _is_readable(columns: Sequence[Column]) -> bool:
    """Terms under a heading without a language would be lost as notes."""
    missing = _missing(columns)
    return not missing or (FieldRole.TERM in missing and any(map(holds_terms, columns)))


def _header_fault(table: Table, columns: Sequence[Column]) -> str:
    if table.header:
        return f"has no column {' or '.join(_missing(columns))}"
    return f"has no known header (it starts with {quoted(clean(', '.join(table.rows[0].cells)))})"


def _data_rows(table: Table, state: ImportState) -> Iterator[Row]:
    width = len(table.header)
    for row in table.data_rows():
        if table.overflows(row):
            reason = f"The row has {len(row.cells)} cells and the header {width}. Quote cells that hold the separator."
            state.skip(table.place(row), reason)
        elif sum(map(len, row.cells)) > MAX_ROW_CHARACTERS:
            state.skip(table.place(row), f"The row has more than {MAX_ROW_CHARACTERS:,} characters.")
        else:
            yield row


def _read_terms(table: Table, columns: Sequence[Column], rows: Iterator[Row], state: ImportState) -> Iterator[Entry]:
    required = [next(c.position for c in columns if c.role is role and not c.language) for role in _REQUIRED]
    details = [column for column in columns if column.position not in required]
    for row in rows:
        where = table.place(row)
        concept_id, tag, term = map(row.cell, required)
        if not (concept_id := id_in(concept_id)):
            state.skip(where, "The row names no concept. Repeat the concept's id in each of its rows.")
        elif not tag:
            state.skip(where, "The row names no language. Give a tag such as de or it in each row.")
        elif not (language := state.language(tag)):
            state.skip(where, f"The language {quoted(tag)} is unknown. Use a tag such as de or it, or map it to one.")
        else:
            designation = Designation(term, where, [])
            entry = Entry(concept_id, where, [Section(language, [designation], [])], [])
            for column in details:
                if cell := row.cell(column.position):
                    fields = entry.fields if column.role is FieldRole.CONCEPT_NOTES else designation.fields
                    fields += cell_fields(column.name, None if column.role in _REQUIRED else column.role, cell, state)
            yield entry
