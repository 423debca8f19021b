"""What every reader shares: entries as a file has them, the user's mapping, and the record of what was left out."""

import re
from functools import lru_cache

import msgspec
from msgspec import Struct

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.api.termbases import Skipped
from cotext.runtime.stopping import checkpoint
from cotext_terminology.formats.termbases.headings import read_heading
from cotext_terminology.formats.termbases.languages import Language, language_of_name, language_of_tag
from cotext_terminology.formats.termbases.vocabulary import (
    NEUTRAL_STATUSES,
    SYSTEM_LABELS,
    FieldRole,
    clean,
    key,
    role_of,
    status_of,
)
from cotext_terminology.locale import excerpt, tr, translatable
from cotext_terminology.termbase import Status, System

MAX_TERMS = 500_000
MAX_FIELDS = 5_000_000
MAX_SKIPPED = 10_000
MAX_NOTICES = 1_000
THE_FILE = translatable("The termbase")
MAPPING = "mapping"
"""The parameter's name, which is the same in every language."""

_NOT_FOR_FIELDS = (
    None,
    FieldRole.CONCEPT,
    FieldRole.LANGUAGE,
    FieldRole.TERM,
    FieldRole.TERM_NOTES,
    FieldRole.CONCEPT_NOTES,
)


class Field(Struct, frozen=True, gc=False):
    name: str
    text: str
    role: FieldRole


class Designation(Struct, gc=False):
    """A term as the file has it."""

    text: str
    where: str
    fields: list[Field]


class Section(Struct, gc=False):
    """An entry's terms in one language, and the fields that they share."""

    language: Language
    designations: list[Designation]
    fields: list[Field]


class Entry(Struct, gc=False):
    """A concept as the file has it. `id` is empty where the file gives none.

    `is_row` is set where the format has no way to tell a further term from a further concept. See `synonyms`.
    """

    id: str
    where: str
    sections: list[Section]
    fields: list[Field]
    is_row: bool = False


def parse_mapping(text: str) -> dict[str, str]:
    try:
        return msgspec.json.decode(text, type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError) as error:
        detail = tr(
            "mapping: {error}. Send a JSON object from your words to ours, such as {example}.",
            error=error,
            example='{"Usage": "system"}',
        )
        raise InvalidInputError(detail, code="invalid_mapping") from None


class ImportState:
    """One pass over one file.

    `mapping` translates the file's words (names of fields and columns, languages, systems, statuses) into ours.
    """

    def __init__(self, mapping: dict[str, str], default_system: System) -> None:
        for word, meaning in mapping.items():
            _check_meaning(word, meaning)
        self.default_system = default_system
        self.description = ""
        self.unmapped_fields: set[str] = set()
        self.lists_variants = False
        """Whether a table has a column for synonyms, so that they need no rows of their own."""
        self.details: list[Entry] = []
        """The rows of a workbook's sheet of details. See `term_details`."""
        self._mapping = {key(word): meaning for word, meaning in mapping.items()}
        self._unused = {key(word): word for word in mapping}
        self._skipped = _Remarks(MAX_SKIPPED)
        self._notices = _Remarks(MAX_NOTICES)
        self._dropped: dict[str, None] = {}
        # A file repeats a few names for every term, and its notes share one string for each.
        self._named = lru_cache(maxsize=1024)(self._name_and_role)
        self.language = lru_cache(maxsize=256)(self._language)
        self._terms = self._fields = 0

    def mapped(self, word: str) -> str | None:
        if not self._mapping:
            return None
        self._unused.pop(key(word), None)
        return self._mapping.get(key(word))

    def _name_and_role(self, name: str) -> tuple[str, FieldRole | None]:
        name = clean(name)[:100].rstrip() or "note"
        meaning = self.mapped(name)
        role = role_of(meaning or name)
        if meaning and role is None and language_of_tag(meaning):
            self.skip(MAPPING, tr("{field} is no column of terms, and is kept as a note.", field=excerpt(name)))
        return name, role

    def system(self, word: str) -> System | None:
        return SYSTEM_LABELS.get(key(self.mapped(word) or word))

    def status(self, word: str) -> Status | None:
        return status_of(self.mapped(word) or word)

    def _language(self, word: str) -> Language | None:
        """The language of a tag or a name. A system's code in capitals, such as `AT`, is that system's German."""
        word = self.mapped(word) or word
        return language_of_name(word) if word in System.__members__ else language_of_tag(word)

    def field(self, name: str, text: str, role: FieldRole | None = None) -> list[Field]:
        """The field, or nothing if it is empty. Unless `role` is given, its name decides what it holds."""
        if not (text := clean(text)):
            return []
        self._fields += 1
        name, named_role = self._named(name)
        role = role or named_role
        if role is FieldRole.FLAGS:
            flags = [flag for flag in re.split("[,; ]", text) if self.status(flag) is Status.DEPRECATED]
            return [Field(name, text, FieldRole.NOTE), *(Field(name, flag, FieldRole.STATUS) for flag in flags)]
        if role in _NOT_FOR_FIELDS:
            self.unmapped_fields.add(name)
            role = None
        return [Field(name, text, role or FieldRole.NOTE)]

    def within_limits(self, entry: Entry) -> Entry:
        """Keep the limits as entries arrive, before they fill the memory."""
        checkpoint()
        self._terms += sum(len(section.designations) or 1 for section in entry.sections) or 1
        if self._terms > MAX_TERMS or self._fields > MAX_FIELDS:
            raise TooLargeError(
                tr(
                    "The termbase has more than {terms:,} terms or {fields:,} fields. Split it.",
                    terms=MAX_TERMS,
                    fields=MAX_FIELDS,
                )
            )
        return entry

    def skip(self, where: str, reason: str) -> None:
        self._skipped.add(where, reason)

    def drop(self, element: str) -> None:
        """Record that no XML element of this name is kept."""
        self._dropped[element] = None

    def notice(self, where: str, reading: str) -> None:
        """Record how something was read that could have been meant otherwise."""
        self._notices.add(where, reading)

    def skipped(self) -> list[Skipped]:
        dropped = [Skipped(element, _why_dropped(element)) for element in list(self._dropped)[:MAX_SKIPPED]]
        unused = [Skipped(MAPPING, tr("The file has no {word}.", word=excerpt(word))) for word in self._unused.values()]
        return [*self._skipped.listed(), *dropped, *unused]

    def notices(self) -> list[Skipped]:
        return self._notices.listed()


class _Remarks:
    """The first `limit` remarks, each once, and a count of the rest."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._listed: dict[Skipped, None] = {}
        self._unlisted = 0

    def add(self, where: str, text: str) -> None:
        if len(self._listed) < self._limit:
            self._listed[Skipped(where, text)] = None
        else:
            self._unlisted += 1

    def listed(self) -> list[Skipped]:
        rest = Skipped(tr("the rest of the file"), tr("{count:,} more are not listed.", count=self._unlisted))
        return [*self._listed, rest] if self._unlisted else [*self._listed]


def _why_dropped(element: str) -> str:
    if element == "transacGrp":
        return tr("The editing history is not imported.")
    return tr("Elements of this name are not imported.")


def _check_meaning(word: str, meaning: str) -> None:
    is_value = key(meaning) in SYSTEM_LABELS or key(meaning) in NEUTRAL_STATUSES or status_of(meaning)
    if is_value or read_heading(meaning).role or language_of_tag(meaning):
        return
    detail = tr(
        "mapping: {word} is mapped to {meaning}, which means nothing here. Put the file's word first, and map it to a "
        "field ({fields}), a system ({systems}), a status ({statuses}) or a language tag.",
        word=excerpt(word),
        meaning=excerpt(meaning),
        fields=", ".join(role for role in FieldRole if not status_of(role)),
        systems=", ".join(System),
        statuses=", ".join(Status),
    )
    raise InvalidInputError(detail, code="invalid_mapping")
