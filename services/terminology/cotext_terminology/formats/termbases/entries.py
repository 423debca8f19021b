"""What every reader shares: entries as a file has them, the user's mapping, and the record of what was left out."""

from functools import lru_cache

import msgspec
from msgspec import Struct

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.api.termbases import Skipped
from cotext_terminology.formats.termbases.languages import Language, language_of_name, language_of_tag
from cotext_terminology.formats.termbases.vocabulary import SYSTEMS, FieldRole, clean, key, role_of, status_of
from cotext_terminology.termbase import Status, System

MAX_TERMS = 500_000
MAX_FIELDS = 5_000_000
MAX_SKIPPED = 10_000
THE_FILE = "The termbase"
MAPPING = "mapping"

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
    """A concept as the file has it. `id` is empty where the file gives none."""

    id: str
    where: str
    sections: list[Section]
    fields: list[Field]


def parse_mapping(text: str) -> dict[str, str]:
    try:
        return msgspec.json.decode(text, type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InvalidInputError(
            f'mapping: {error}. Send a JSON object from your words to ours, such as {{"Usage": "system"}}.',
            code="invalid_mapping",
        ) from None


def quoted(text: str) -> str:
    """A user's value, short enough for a message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'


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
        self._mapping = {key(word): meaning for word, meaning in mapping.items()}
        self._unused = {key(word): word for word in mapping}
        self._skipped: dict[Skipped, None] = {}
        # A file repeats a few names for every term, and its notes share one string for each.
        self._named = lru_cache(maxsize=1024)(self._name_and_role)
        self._unlisted = self._terms = self._fields = 0

    def mapped(self, word: str) -> str | None:
        if not self._mapping:
            return None
        self._unused.pop(key(word), None)
        return self._mapping.get(key(word))

    def _name_and_role(self, name: str) -> tuple[str, FieldRole | None]:
        name = clean(name[:100]) or "note"
        return name, role_of(self.mapped(name) or name)

    def system(self, word: str) -> System | None:
        return SYSTEMS.get(key(self.mapped(word) or word))

    def status(self, word: str) -> Status | None:
        return status_of(self.mapped(word) or word)

    def language(self, word: str) -> Language | None:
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
        if role in _NOT_FOR_FIELDS:
            self.unmapped_fields.add(name)
            role = None
        return [Field(name, text, role or FieldRole.NOTE)]

    def within_limits(self, entry: Entry) -> Entry:
        """Keep the limits as entries arrive, before they fill the memory."""
        self._terms += sum(len(section.designations) or 1 for section in entry.sections) or 1
        if self._terms > MAX_TERMS or self._fields > MAX_FIELDS:
            raise TooLargeError(f"{THE_FILE} has more than {MAX_TERMS:,} terms or {MAX_FIELDS:,} fields. Split it.")
        return entry

    def skip(self, where: str, reason: str) -> None:
        if len(self._skipped) < MAX_SKIPPED:
            self._skipped[Skipped(where, reason)] = None
        else:
            self._unlisted += 1

    def skipped(self) -> list[Skipped]:
        unused = [Skipped(MAPPING, f"The file has no {quoted(word)}.") for word in self._unused.values()]
        rest = [Skipped("the rest of the file", f"{self._unlisted:,} more are not listed.")] if self._unlisted else []
        return [*self._skipped, *unused, *rest]


def _check_meaning(word: str, meaning: str) -> None:
    if role_of(meaning) or key(meaning) in SYSTEMS or status_of(meaning) or language_of_tag(meaning):
        return
    raise InvalidInputError(
        f"mapping: {quoted(word)} is mapped to {quoted(meaning)}, which means nothing here. Put the file's word first, "
        f"and map it to a field ({', '.join(FieldRole)}), a system ({', '.join(System)}), "
        f"a status ({', '.join(Status)}) or a language tag.",
        code="invalid_mapping",
    )
