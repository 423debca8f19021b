"""The table layout with one row a concept, and one column a language or legal system."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from cotext.api.errors import InvalidInputError
from cotext.files.rows import Row
from cotext.files.tables import Table
from cotext_terminology.formats.termbases.cells import cell_fields
from cotext_terminology.formats.termbases.columns import Column
from cotext_terminology.formats.termbases.concepts import id_in
from cotext_terminology.formats.termbases.entries import Entry, Field, ImportState, Section
from cotext_terminology.formats.termbases.headings import TermKind
from cotext_terminology.formats.termbases.term_cells import ABBREVIATION, GERMAN_OR_ITALIAN_TAG, TermCell
from cotext_terminology.formats.termbases.vocabulary import DISCOURAGED, MARKED_STATUSES, FieldRole, key, mark_of
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import GERMAN, ITALIAN

_HEADING = re.compile("[A-Z]|# .*")
_GRAMMAR = (FieldRole.GENDER, FieldRole.PART_OF_SPEECH, FieldRole.TERM_TYPE)
# Such a column, where it names no language, is about the South Tyrolean term.
_OF_THE_TERM = (FieldRole.SYSTEM, FieldRole.STATUS, FieldRole.FLAGS, *MARKED_STATUSES, *_GRAMMAR)
# These still count where the column that they are about is empty.
_OF_THE_LANGUAGE = (FieldRole.CONTEXT, FieldRole.DEFINITION, FieldRole.DOMAIN, FieldRole.NOTE)


class Glossary:
    """Reads the rows below one header."""

    def __init__(self, columns: Sequence[Column], state: ImportState) -> None:
        self._state = state
        self._term_columns = sorted((column for column in columns if column.holds_terms), key=lambda each: each.rank)
        self._id = next((column.position for column in columns if column.role is FieldRole.CONCEPT), None)
        self._details = _details([column for column in columns if column.position != self._id], self._term_columns)
        self._has_italian = any(column.code == ITALIAN for column in self._term_columns)
        state.lists_variants |= any(column.kind is TermKind.VARIANT for column in self._term_columns)
        self._notes = [each for each in columns if each.role is FieldRole.NOTE and not state.mapped(each.name)]

    def read(self, table: Table, rows: Iterable[Row]) -> Iterator[Entry]:
        self._check_header(table)
        for row in rows:
            if _HEADING.fullmatch(text := "".join(row.cells).strip()) and text == row.cell(0):
                self._state.skip(table.place(row), tr("{text} is a heading, not a term.", text=excerpt(text)))
            else:
                yield self._with_notice(self.entry(row, table.place(row)))

    def _with_notice(self, entry: Entry) -> Entry:
        """A blank may mean "as above", but a term that joined the wrong concept would be offered as a correction."""
        codes = {section.language.code for section in entry.sections}
        if self._has_italian and not entry.id and GERMAN in codes and ITALIAN not in codes:
            reading = tr("It has no Italian term, and is a concept of its own. For a synonym, repeat the Italian term.")
            self._state.notice(entry.where, reading)
        return entry

    def entry(self, row: Row, where: str) -> Entry:
        entry = Entry(id_in(row.cell(self._id)), where, [], self._fields(None, row), is_row=True)
        left: list[tuple[Column, list[Field]]] = []
        for column in self._term_columns:
            fields = self._fields(column.position, row)
            if section := self._section(column, row, where, fields):
                entry.sections.append(section)
            elif fields:
                left.append((column, fields))
        for column, fields in left:
            heir = next((section for section in entry.sections if section.language.code == column.code), entry)
            heir.fields += [field for field in fields if field.role in _OF_THE_LANGUAGE]
        if german := next((section for section in entry.sections if section.language.code == GERMAN), None):
            german.fields += self._warnings(row, where)
        return entry

    def _check_header(self, table: Table) -> None:
        """In a table of one row a term that has lost its header, a row such as `7, de, Gemeinde, ST` looks like one."""
        for column in self._term_columns:
            cells = [cell for row in table.rows[:20] if (cell := row.cell(column.position))]
            if cells and all(GERMAN_OR_ITALIAN_TAG.fullmatch(cell) for cell in cells):
                detail = tr(
                    "The column {name} holds language tags, not terms. Add a header row that names concept, language "
                    "and term.",
                    name=excerpt(column.name),
                )
                raise InvalidInputError(detail, code="missing_column")

    def _section(self, column: Column, row: Row, where: str, fields: list[Field]) -> Section | None:
        assert column.language
        if not (cell := row.cell(column.position)):
            return None
        where = tr("{place}, column {name}", place=where, name=excerpt(column.label))
        if column.status and (mark := mark_of(cell, column.status)) is not None:
            if mark:
                self._state.skip(where, tr("{text} is a mark, and this column holds terms.", text=excerpt(cell)))
            return None
        others = "|".join(row.cell(each.position)[:200] for each in self._term_columns[:8]) if "(" in cell else ""
        designations = list(TermCell(column.language.code, where, others, self._state).read(cell))
        if not designations:
            return None
        designations[0].fields += [field for field in fields if field.role in _GRAMMAR]
        for designation in designations if column.kind is TermKind.ABBREVIATION else ():
            designation.fields.append(ABBREVIATION)
        rating = [Field(column.name, column.status.value, FieldRole.STATUS)] if column.status else []
        return Section(column.language, designations, fields + rating)

    def _fields(self, owner: int | None, row: Row) -> list[Field]:
        if owner not in self._details:
            return []
        cells = ((column, row.cell(column.position)) for column in self._details[owner])
        return [field for each, cell in cells if cell for field in cell_fields(each.name, each.role, cell, self._state)]

    def _warnings(self, row: Row, where: str) -> Iterator[Field]:
        """A list that has no column for statuses has `veraltet` or `do not use` as a comment."""
        for column in self._notes:
            if (cell := row.cell(column.position)) and self._state.status(cell) in DISCOURAGED:
                self._state.notice(
                    where, tr("The comment {text} is read as the German term's status.", text=excerpt(cell))
                )
                yield Field(column.name, cell, FieldRole.STATUS)


def _details(columns: list[Column], term_columns: list[Column]) -> dict[int | None, list[Column]]:
    """The other columns, by the position of the terms that they are about. None stands for the whole concept."""
    by_language = {column.language: column for column in reversed(term_columns)}
    by_code = {column.code: column for column in reversed(term_columns)}
    repeats = Counter(key(column.name) for column in columns)
    details = defaultdict(list)
    previous = None
    for column in columns:
        if column.holds_terms:
            previous = column if column.is_main or repeats[key(column.name)] == 1 else previous
            continue
        if column.language:
            owner = by_language.get(column.language) or by_code.get(column.code)
        elif repeats[key(column.name)] > 1:
            owner = previous
        else:
            owner = by_code.get(GERMAN) if column.role in _OF_THE_TERM else None
        details[owner.position if owner else None].append(column)
    return details
