"""CSV, TSV, xlsx and JSON: finding the header, and telling the layouts apart."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.rows import HEADER_WITHIN, Row
from cotext.files.tables import Table, read_tables
from cotext_terminology.formats.termbases.columns import MAX_COLUMNS, Column, read_column, with_languages
from cotext_terminology.formats.termbases.entries import Entry, ImportState
from cotext_terminology.formats.termbases.glossary import Glossary
from cotext_terminology.formats.termbases.term_details import names_details
from cotext_terminology.formats.termbases.term_rows import REQUIRED, read_term_rows
from cotext_terminology.formats.termbases.vocabulary import FieldRole, clean
from cotext_terminology.formats.termbases.word_lists import is_deepl, is_pair, is_word_list, read_deepl, read_word_list
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import GERMAN, ITALIAN

MAX_ROW_CHARACTERS = 1_000_000
_MOST_TITLE_PAIRS = 1


def read_table(file: InputFile, state: ImportState) -> list[Entry]:
    """Rows with the same id make one entry, on whichever sheets they are."""
    file = _with_tabs_for_bars(file, state)
    tables = read_tables(file, partial(_header_score, state=state))
    all_rows = cache(lambda: {table.sheet: table for table in read_tables(file)})
    # Beside a sheet that has a header, one that has none is more likely a legend than a list.
    has_header = any(table.header for table in tables)
    readers = [_reader(table, all_rows, state) if table.header or not has_header else None for table in tables]
    if not any(readers):
        raise InvalidInputError(f"{_header_fault(tables[0], state)} {_layouts()}", code="missing_column")
    entries: dict[str | int, Entry] = {}
    for table, reader in zip(tables, readers, strict=True):
        if reader is None:
            state.skip(tr("sheet {name}", name=excerpt(table.sheet or "")), _header_fault(table, state))
        elif any(map(names_details, table.header)):
            state.details += map(state.within_limits, reader)
        else:
            for entry in map(state.within_limits, reader):
                first = entries.setdefault(entry.id or len(entries), entry)
                if first is not entry:
                    first.sections += entry.sections
                    first.fields += entry.fields
    # The ids of an exported workbook are those of concepts, and no running numbers.
    for entry in entries.values() if state.details else ():
        entry.is_row &= not entry.id
    return list(entries.values())


def _reader(
    table: Table, all_rows: Callable[[], dict[str | None, Table]], state: ImportState
) -> Iterator[Entry] | None:
    """`all_rows` gives the tables with no row taken for a header, nor dropped above one."""
    columns = _columns(table, state)
    if not _missing(columns):
        return read_term_rows(table, columns, _data_rows(table, state), state)
    if is_deepl(table):
        whole = all_rows()[table.sheet]
        return read_deepl(whole, _data_rows(whole, state), state)
    if not {GERMAN, ITALIAN} <= {column.code for column in columns if column.holds_terms}:
        # A list's row such as "Provincia di Bolzano, Südtirol" passes for a header.
        whole = all_rows()[table.sheet] if table.header else table
        above = whole.rows[: max(len(whole.rows) - len(table.rows) - 1, 0)] if table.header else whole.rows
        if is_word_list(above, state) or (
            sum(map(is_pair, above)) > _MOST_TITLE_PAIRS and is_word_list(whole.rows, state)
        ):
            return read_word_list(whole, _data_rows(whole, state), state)
    if FieldRole.LANGUAGE not in _missing(columns) and FieldRole.TERM not in _missing(columns):
        return None
    columns = with_languages(columns, table.rows, state)
    # Terms under a heading without a language would be lost as notes.
    if FieldRole.TERM not in _missing(columns) or not any(column.holds_terms for column in columns):
        return None
    return Glossary(columns, state).read(table, _data_rows(table, state))


def _with_tabs_for_bars(file: InputFile, state: ImportState) -> InputFile:
    """IATE parts its columns with `|`, as Markdown does. Elsewhere that parts the values of one cell."""
    if format_of(file) in ("workbook", "word", "json"):
        return file
    lines = (line for line in file.text[: 2**14].splitlines()[:HEADER_WITHIN] if not re.search("[\t;,]", line))
    if any("|" in line and _header_score(line.split("|"), state) > 1 for line in lines):
        return InputFile(file.name, file.text.replace("\t", " ").replace("|", "\t").encode(), "utf-8")
    return file


def _header_score(cells: Sequence[str], state: ImportState) -> int:
    named = [(position, cell) for position, cell in enumerate(cells[:MAX_COLUMNS]) if 0 < len(cell) < 100]
    columns = [read_column(position, cell.strip(), state) for position, cell in named]
    required = len(REQUIRED) - len(_missing(columns))
    known = len({(column.role, column.language, column.kind) for column in columns if column.role})
    # A row of terms can hold `de`, `ST` and `standardised`, so the names of the required columns count for more.
    if required >= 2:
        return MAX_COLUMNS * required + known
    # `Alto Adige, Südtirol` is a glossary's row, not its header: it names one thing twice.
    term_columns = sum(column.holds_terms for column in columns)
    if term_columns:
        return known if term_columns == 1 or known > 1 else 0
    return int(sum(column.may_be_main for column in columns) > 1)


def _columns(table: Table, state: ImportState) -> list[Column]:
    if not table.header:
        return []
    rows = [table.header, *(row.cells for row in table.rows if table.sheet is not None)]
    width = max(next((at + 1 for at in reversed(range(len(cells))) if cells[at]), 0) for cells in rows)
    if width > MAX_COLUMNS:
        detail = tr(
            "The termbase has {count:,} columns; the limit is {limit}. Delete the unused ones.",
            count=width,
            limit=MAX_COLUMNS,
        )
        raise TooLargeError(detail)
    names = [clean(name)[:100] for name in table.header[:MAX_COLUMNS]]
    names += [""] * (width - len(names))
    columns = [read_column(position, name, state) for position, name in enumerate(names)]
    return [replace(each, role=FieldRole.TERM) if names_details(each.name) else each for each in columns]


def _missing(columns: Sequence[Column]) -> list[FieldRole]:
    roles = {column.role for column in columns if column.language is None}
    return [role for role in REQUIRED if role not in roles]


def _header_fault(table: Table, state: ImportState) -> str:
    if table.header:
        return tr("The table has no column {names}.", names=", ".join(_missing(_columns(table, state))))
    return tr(
        "The table has no known header (it starts with {row}), and is no list of Italian and German terms.",
        row=excerpt(clean(", ".join(table.rows[0].cells))),
    )


def _layouts() -> str:
    return tr(
        "Name the columns concept, language and term (one row a term), or name a language or legal system in each "
        "(it, ST, AT; one row a concept), or map your own names to these."
    )


def _data_rows(table: Table, state: ImportState) -> Iterator[Row]:
    for row in table.data_rows():
        if table.overflows(row):
            reason = tr(
                "The row has {count} cells and the header {width}. Quote cells that hold the separator.",
                count=len(row.cells),
                width=len(table.header),
            )
            state.skip(table.place(row), reason)
        elif sum(map(len, row.cells)) > MAX_ROW_CHARACTERS:
            state.skip(table.place(row), tr("The row has more than {limit:,} characters.", limit=MAX_ROW_CHARACTERS))
        else:
            yield row
