"""The table layout with one row a concept, and one column a language or legal system."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from cotext.api.errors import InvalidInputError
from cotext.files.rows import Row
from cotext.files.tables import Table
from cotext_terminology.formats.termbases.cells import cell_fields
from cotext_terminology.formats.termbases.concepts import PLACEHOLDER, id_in
from cotext_terminology.formats.termbases.entries import Designation, Entry, Field, ImportState, Section, quoted
from cotext_terminology.formats.termbases.languages import Language, language_of_name
from cotext_terminology.formats.termbases.vocabulary import FieldRole, by_word, key, role_of
from cotext_terminology.termbase import GERMAN, System

_TERM_WORDS = by_word({"term": "terms, Terminus, Termini, Benennung, Begriff, termine"})
_VARIANT_WORDS = by_word({"variant": "variants, synonym, synonyms, Variante, Varianten, Synonyme, varianti, sinonimi"})
_GERMAN_OR_ITALIAN = re.compile(r"(?:de|it)(?:-\w\w)?", re.IGNORECASE)
# Such a column, where it names no language, is about the South Tyrolean term.
_OF_THE_TERM = (
    FieldRole.SYSTEM,
    FieldRole.STATUS,
    FieldRole.STANDARDISED,
    FieldRole.GENDER,
    FieldRole.PART_OF_SPEECH,
    FieldRole.TERM_TYPE,
)


@dataclass(frozen=True)
class Column:
    """`role` is None for a column that means nothing to us. `details` are the columns about this column's terms."""

    position: int
    name: str
    role: FieldRole | None
    language: Language | None = None
    variants: bool = False
    details: list["Column"] = field(default_factory=list)


def read_column(position: int, name: str, state: ImportState) -> Column:
    """Understand `Deutsch`, `AT`, `st_variants`, `Term (de-AT)`, `Kontext IT` or `domain`."""
    if meaning := state.mapped(name):
        role = role_of(meaning)
        return Column(position, name, role or FieldRole.TERM, None if role else state.language(meaning))
    if role := role_of(name):
        return Column(position, name, role)
    if language := language_of_name(name):
        return Column(position, name, FieldRole.TERM, language)
    words = re.findall(r"[^\W_]+(?:-[^\W_]+)?", name[:100])
    for word, rest in [(words[0], words[1:]), (words[-1], words[:-1])] if len(words) > 1 else []:
        variants = key(word) in _VARIANT_WORDS or word.isdigit()
        role = FieldRole.TERM if variants or key(word) in _TERM_WORDS else role_of(word)
        if role and (language := language_of_name(" ".join(rest))):
            return Column(position, name, role, language, variants)
    return Column(position, name, None)


def holds_terms(column: Column) -> bool:
    return column.role is FieldRole.TERM and column.language is not None


def read_glossary(table: Table, columns: Sequence[Column], rows: Iterator[Row], state: ImportState) -> Iterator[Entry]:
    term_columns = sorted(filter(holds_terms, _with_germany(columns)), key=_rank)
    _check_header(table, term_columns)
    id_column = next((column.position for column in columns if column.role is FieldRole.CONCEPT), None)
    of_concept = _attach_details([column for column in columns if column.position != id_column], term_columns)
    for row in rows:
        where = table.place(row)
        sections = [_section(column, row, where, state) for column in term_columns if row.cell(column.position)]
        fields = _fields(of_concept, row, state)
        yield Entry(id_in(row.cell(id_column)), where, sections, fields)


def _with_germany(columns: Sequence[Column]) -> Iterator[Column]:
    """A lower-case `de` is the language, except among codes of systems in lower case: `st`, `at`, `de`, `ch`."""
    codes = {key(column.name.split("_")[0]) for column in columns}
    is_system = "st" in codes and not any(column.language and column.language.maybe_germany for column in columns)
    # Beside another column of German, `DE` is Germany even if that column is empty.
    languages = [
        column.language for column in columns if column.language and holds_terms(column) and not column.variants
    ]
    beside_other = any(language.code == GERMAN and not language.maybe_germany for language in languages)
    for column in columns:
        germany = is_system and key(column.name) == "de"
        germany |= bool(beside_other and column.language and column.language.maybe_germany)
        yield replace(column, language=Language(GERMAN, System.DE)) if germany else column


def _rank(column: Column) -> tuple[int, bool]:
    """The order of a concept's terms is the order of preference, whatever the order of the columns."""
    assert column.language
    system = column.language.system or (System.DE if column.language.maybe_germany else System.ST)
    return list(System).index(system), column.variants


def _check_header(table: Table, term_columns: list[Column]) -> None:
    """In a table of one row a term that has lost its header, a row such as `7, de, Gemeinde, ST` looks like one."""
    for column in term_columns:
        cells = [cell for row in table.rows[:20] if (cell := row.cell(column.position))]
        if cells and all(_GERMAN_OR_ITALIAN.fullmatch(cell) for cell in cells):
            raise InvalidInputError(
                f"The column {quoted(column.name)} holds language tags, not terms. "
                "Add a header row that names concept, language and term.",
                code="missing_column",
            )


def _attach_details(columns: list[Column], term_columns: list[Column]) -> list[Column]:
    """Give each column of details to the terms that it is about, and return those about the whole concept."""
    by_position = {column.position: column for column in term_columns}
    by_language = {column.language: column for column in reversed(term_columns)}
    german = next((column for column in term_columns if column.language and column.language.code == GERMAN), None)
    repeats = Counter(key(column.name) for column in columns)
    of_concept = []
    previous = None
    for column in columns:
        if holds_terms(column):
            previous = by_position[column.position]
            continue
        if column.language:
            owner = by_language.get(column.language) or (german if column.language.code == GERMAN else None)
        elif repeats[key(column.name)] > 1:
            owner = previous
        else:
            owner = german if column.role in _OF_THE_TERM else None
        if owner:
            owner.details.append(column)
        else:
            of_concept.append(column)
    return of_concept


def _section(column: Column, row: Row, where: str, state: ImportState) -> Section:
    assert column.language
    where = f"{where}, column {quoted(column.name)}"
    terms = [term for term in re.split(r"[|;\r\n]", row.cell(column.position)) if not PLACEHOLDER.fullmatch(term)]
    fields = _fields(column.details, row, state)
    grammar = [
        field for field in fields if field.role in (FieldRole.GENDER, FieldRole.PART_OF_SPEECH, FieldRole.TERM_TYPE)
    ]
    designations = [Designation(term, where, [] if position else grammar) for position, term in enumerate(terms)]
    return Section(column.language, designations, fields)


def _fields(columns: list[Column], row: Row, state: ImportState) -> list[Field]:
    cells = ((column, row.cell(column.position)) for column in columns)
    return [field for column, cell in cells if cell for field in cell_fields(column.name, column.role, cell, state)]
