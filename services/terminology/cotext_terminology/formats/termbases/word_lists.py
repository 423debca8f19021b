"""Glossaries without a header: OmegaT's and plain lists, whose words tell their languages, and DeepL's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import filterfalse, islice

from cotext.files.rows import Row
from cotext.files.tables import Table
from cotext.language.tags import language_code
from cotext_terminology.formats.termbases.columns import (
    MAX_COLUMNS,
    Column,
    notice_language,
    read_column,
)
from cotext_terminology.formats.termbases.entries import Entry, ImportState
from cotext_terminology.formats.termbases.glossary import Glossary
from cotext_terminology.formats.termbases.headings import read_heading
from cotext_terminology.formats.termbases.languages import Language, language_of_tag
from cotext_terminology.formats.termbases.term_language import SAMPLE_ROWS, language_of_terms
from cotext_terminology.formats.termbases.vocabulary import FieldRole
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN

_TAG = re.compile(r"[A-Za-z]{2}(?:-[A-Za-z]{2,4})?")
_DEEPL_WIDTHS = (4, 5)


def is_word_list(rows: Sequence[Row], state: ImportState) -> bool:
    return bool(_list_columns(rows, state))


def read_word_list(table: Table, rows: Iterable[Row], state: ImportState) -> Iterator[Entry]:
    columns = _list_columns(table.rows, state)
    for column in columns:
        if column.holds_terms:
            notice_language(column, state)
    glossary = Glossary(columns, state)
    for row in filterfalse(_is_comment, rows):
        if is_pair(row):
            yield glossary.entry(row, table.place(row))
        else:
            # Without a header, nothing tells a title from a term that has no translation yet.
            state.skip(table.place(row), tr("The row has no pair of terms."))


def _is_comment(row: Row) -> bool:
    return row.cell(0).startswith("#")


def is_pair(row: Row) -> bool:
    return sum(bool(cell.strip()) for cell in row.cells) > 1 and not _is_comment(row)


def _list_columns(rows: Sequence[Row], state: ImportState) -> list[Column]:
    """No columns, unless the first two columns of words are Italian and German, or the mapping says which are."""
    width = min(max((len(row.cells) for row in rows), default=0), MAX_COLUMNS)
    columns = [read_column(position, "", state) for position in range(width)]
    if not any(column.holds_terms for column in columns):
        pairs = list(islice(filter(is_pair, rows), SAMPLE_ROWS))
        worded = [column for column in columns if _has_words(pairs, column.position)][:2]
        codes = [language_of_terms(pairs, column.position) for column in worded]
        if set(codes) != {GERMAN, ITALIAN}:
            return []
        for column, code in zip(worded, filter(None, codes), strict=True):
            columns[column.position] = replace(column, role=FieldRole.TERM, language=Language(code))
        if worded[1].position + 1 < width and not (comments := columns[worded[1].position + 1]).role:
            columns[comments.position] = replace(comments, role=FieldRole.NOTE)
    return columns


def _has_words(rows: Sequence[Row], position: int) -> bool:
    """A running number has none."""
    return sum(any(map(str.isalpha, row.cell(position))) for row in rows) > len(rows) / 2


def is_deepl(table: Table) -> bool:
    """Its rows are a source, a target and their two languages, so the first may have passed for a header."""
    rows = table.rows[:SAMPLE_ROWS]
    if not rows:
        return bool(_languages(only := Row(1, table.header))) and language_of_terms([only], 0) is not None
    return sum(bool(_languages(row)) for row in rows) > len(rows) / 2 and _are_no_details(table.header)


def _are_no_details(header: Sequence[str]) -> bool:
    """A table of one row a term may have `de` and `AT` in those columns."""
    return not any(read_heading(name[:100]).role is FieldRole.SYSTEM for name in header[2:4])


def read_deepl(table: Table, rows: Iterable[Row], state: ImportState) -> Iterator[Entry]:
    @lru_cache(maxsize=64)
    def glossary(languages: tuple[Language, ...]) -> Glossary:
        names = "AB"
        return Glossary([Column(at, names[at], FieldRole.TERM, each) for at, each in enumerate(languages)], state)

    for row in rows:
        if languages := _languages(row):
            yield glossary(languages).entry(row, table.place(row))
        elif row is not table.rows[0] or not read_heading(row.cell(0)[:100]).kind:
            state.skip(table.place(row), tr("The row does not name its two languages, as the other rows do."))


def _languages(row: Row) -> tuple[Language, ...]:
    tags = (row.cell(2), row.cell(3))
    fits = len(row.cells) >= _DEEPL_WIDTHS[0] and not any(row.cells[_DEEPL_WIDTHS[1] :])
    return _tagged(tags) if fits and all(map(_TAG.fullmatch, tags)) else ()


@lru_cache(maxsize=64)
def _tagged(tags: tuple[str, str]) -> tuple[Language, ...]:
    languages = tuple(filter(None, map(language_of_tag, tags)))
    return languages if all(map(language_code, tags)) and len({each.code for each in languages}) == 2 else ()
