"""The columns of a table, and the language of terms whose heading names none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from cotext.files.rows import Row
from cotext_terminology.formats.termbases.alternatives import shortens
from cotext_terminology.formats.termbases.concepts import PLACEHOLDER
from cotext_terminology.formats.termbases.entries import ImportState
from cotext_terminology.formats.termbases.headings import Heading, TermKind, read_heading
from cotext_terminology.formats.termbases.languages import Language, language_of_tag
from cotext_terminology.formats.termbases.term_language import SAMPLE_ROWS, language_of_terms
from cotext_terminology.formats.termbases.vocabulary import DISCOURAGED, MARKED_STATUSES, FieldRole, key, mark_of
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import GERMAN, ITALIAN, Status, System

MAX_COLUMNS = 256

_LETTERS = [first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase]
_UNNAMED = "column "
_FURTHER_TERMS = (TermKind.VARIANT, TermKind.ABBREVIATION)


@dataclass(frozen=True)
class Column:
    """`role` is None for a column that means nothing to us. `status` is that of all the terms in the column."""

    position: int
    name: str
    role: FieldRole | None
    language: Language | None = None
    kind: TermKind | None = None
    status: Status | None = None

    @property
    def label(self) -> str:
        """What follows the word "column" in a message."""
        return self.name.removeprefix(_UNNAMED)

    @property
    def holds_terms(self) -> bool:
        return self.role is FieldRole.TERM and self.language is not None

    @property
    def is_main(self) -> bool:
        return self.holds_terms and self.kind not in _FURTHER_TERMS and self.status in (None, Status.PREFERRED)

    @property
    def may_be_main(self) -> bool:
        """As `Source` and `Übersetzung` may, if their words are in a language that no other column has."""
        is_term = self.role is FieldRole.TERM and not self.language and self.status in (None, Status.PREFERRED)
        return is_term or (self.role is None and self.kind in (TermKind.TERM, TermKind.SOURCE))

    @property
    def code(self) -> str | None:
        return self.language.code if self.language else None

    @property
    def rank(self) -> tuple[bool, int, bool]:
        """The order of a concept's terms is the order of preference, whatever the order of the columns."""
        assert self.language
        system = self.language.system or (System.DE if self.language.maybe_germany else System.ST)
        return self.status in DISCOURAGED, list(System).index(system), not self.is_main


def read_column(position: int, name: str, state: ImportState) -> Column:
    """A column without a name goes by the letter that a spreadsheet shows."""
    name = name or _UNNAMED + _LETTERS[position]
    meaning = state.mapped(name)
    heading = read_heading(meaning or name)
    if meaning and not heading.role:
        heading = Heading(FieldRole.TERM, language_of_tag(meaning))
    return Column(position, name, *heading)


def with_languages(columns: Sequence[Column], rows: Sequence[Row], state: ImportState) -> list[Column]:
    """Settle which columns of a table with one row a concept hold terms, and in which language."""
    settled = list(_with_germany([_with_status(column, rows) for column in columns]))
    for column in sorted((each for each in settled if each.may_be_main), key=lambda each: each.kind is TermKind.SOURCE):
        missing = {GERMAN, ITALIAN} - {each.code for each in settled if each.is_main}
        if missing and (code := column.code or language_of_terms(rows, column.position)) in missing and code:
            settled[column.position] = replace(column, role=FieldRole.TERM, language=column.language or Language(code))
            notice_language(settled[column.position], state)
    main = [column for column in settled if column.is_main]
    names = Counter(key(column.name) for column in settled)
    for column in settled:
        is_further = column.kind in _FURTHER_TERMS or column.status
        if is_further and not column.language and (owner := _owner(column, main, rows, names[key(column.name)] > 1)):
            settled[column.position] = replace(column, role=FieldRole.TERM, language=owner.language)
            notice_language(settled[column.position], state)
    return settled


def notice_language(column: Column, state: ImportState) -> None:
    reading = tr("It is read as Italian terms.") if column.code == ITALIAN else tr("It is read as German terms.")
    state.notice(tr("column {name}", name=excerpt(column.label)), reading)


def _with_status(column: Column, rows: Sequence[Row]) -> Column:
    """`Forbidden` heads either marks for the row's term, or forbidden terms."""
    if column.role is None or column.role is FieldRole.STANDARDISED or column.role not in MARKED_STATUSES:
        return column
    status = MARKED_STATUSES[column.role]
    cells = (row.cell(column.position) for row in rows)
    marks = Counter(mark_of(cell, status) for cell in cells if not PLACEHOLDER.fullmatch(cell))
    return replace(column, role=FieldRole.TERM, status=status) if marks[None] > marks[True] else column


def _with_germany(columns: Sequence[Column]) -> Iterator[Column]:
    """Beside another column of German, `DE` is Germany even if that column is empty.

    `de` and `DEU` are the language, except among codes of systems: `st`, `at`, `de`, or `Südtirol`, `AUT`, `DEU`.
    """
    main = [column.language for column in columns if column.language and column.is_main]
    others = [language for language in main if language.code == GERMAN and not language.maybe_germany]
    has_germany = any(language.maybe_germany for language in main)
    codes = {"de"} if any(key(column.name.split("_")[0]) == "st" for column in columns) else set()
    codes |= {"deu"} if Language(GERMAN, System.ST) in main else set()
    for column in columns:
        if column.language and column.language.maybe_germany and others:
            yield replace(column, language=column.language._replace(system=System.DE) if has_germany else others[0])
        elif column.code == GERMAN and key(column.name) in codes and not has_germany:
            yield replace(column, language=Language(GERMAN, System.DE))
        else:
            yield column


def _owner(column: Column, main: list[Column], rows: Sequence[Row], is_repeated: bool) -> Column | None:
    """The column to which one of synonyms, abbreviations or forbidden terms belongs."""
    main = [each for each in main if each.code in (GERMAN, ITALIAN)]
    before = [each for each in main if each.position < column.position]
    is_beside = before and (is_repeated or len(before) < len(main))
    candidates = before[-1:] if is_beside else []
    candidates += sorted(main, key=lambda each: (each.code != GERMAN, each.rank))
    if column.kind is TermKind.ABBREVIATION:
        return max(candidates, key=lambda each: _shortened(rows, column, each), default=None)
    code = None if column.status else language_of_terms(rows, column.position)
    return next((each for each in candidates if code in (None, each.code)), None)


def _shortened(rows: Sequence[Row], short: Column, long: Column) -> int:
    return sum(shortens(row.cell(short.position), row.cell(long.position)) for row in rows[:SAMPLE_ROWS])
