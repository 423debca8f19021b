"""From a designation and its fields to a term."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cotext_terminology.formats.termbases.entries import Designation, Field, ImportState
from cotext_terminology.formats.termbases.vocabulary import (
    DISCOURAGED,
    GENDERS,
    MARKED_STATUSES,
    NEUTRAL_STATUSES,
    STATUS_PRECEDENCE,
    FieldRole,
    key,
    mark_of,
    names_abbreviation,
)
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import GERMAN, Note, Status, System, Term

MAX_STATUS_CHARACTERS = 200

_STATUS_ROLES = frozenset({FieldRole.STATUS, *MARKED_STATUSES})
_USAGE_ROLES = _STATUS_ROLES | {FieldRole.SYSTEM, FieldRole.ORIGINAL_STATUS}
_BISTRO_OLD_FIELDS = (key("Status bistro DEU"), key("Status bistro ITA"))
_SEPARATOR = re.compile("[|,;/+]")
_SYSTEMS = tuple(System)


class Usage(NamedTuple):
    """Where a term is used and how it is rated. A term inherits these from its language and its concept.

    `overrides` is set by bistro's `OLD`, which outranks whatever a term says of itself.
    """

    systems: tuple[System, ...] = ()
    status: Status | None = None
    original: str | None = None
    overrides: bool = False


def usage_of(fields: Sequence[Field], inherited: Usage, language: str, where: str, state: ImportState) -> Usage:
    if not (fields := [field for field in fields if field.role in _USAGE_ROLES]):
        return inherited
    systems = (_systems(fields, where, state) if language == GERMAN else ()) or inherited.systems
    rated = [field for field in fields if field.role in _STATUS_ROLES]
    words = [word for field in rated for word in _status_words(field, where, state)]
    status = _status(words, where, state)
    original = "|".join(dict.fromkeys(words))
    if inherited.status and (status is None or (inherited.overrides and status not in DISCOURAGED)):
        status, original = inherited.status, "|".join(filter(None, [original, inherited.original]))
    original = next((field.text for field in fields if field.role is FieldRole.ORIGINAL_STATUS), original)
    overrides = inherited.overrides or any(key(field.name) in _BISTRO_OLD_FIELDS for field in rated)
    original = original[:MAX_STATUS_CHARACTERS].strip()
    return Usage(systems, status, original or inherited.original, overrides and status in DISCOURAGED)


def build_term(designation: Designation, language: str, inherited: Usage, state: ImportState) -> Term:
    fields = designation.fields
    systems, status, original, _ = usage_of(fields, inherited, language, designation.where, state)
    if not fields:
        return Term(designation.text, language, systems, status, original)
    gender = _gender(fields, language)
    part_of_speech = next((field.text for field in fields if field.role is FieldRole.PART_OF_SPEECH), None)
    return Term(
        designation.text,
        language,
        systems,
        status,
        original,
        contexts=tuple(dict.fromkeys(field.text for field in fields if field.role is FieldRole.CONTEXT)),
        abbreviation=any(
            f.role in (FieldRole.TERM_TYPE, FieldRole.GENDER) and names_abbreviation(f.text) for f in fields
        ),
        part_of_speech=part_of_speech,
        gender=gender,
        notes=notes(field for field in fields if _is_left_over(field, language, gender, part_of_speech, state)),
    )


def notes(fields: Iterable[Field]) -> tuple[Note, ...]:
    # A table's cell holds notes as "field: text", so a field's name cannot have a colon.
    return by_field(Note(field.name.replace(":", "."), field.text) for field in fields)


def by_field(listed: Iterable[Note]) -> tuple[Note, ...]:
    return tuple(sorted(dict.fromkeys(listed), key=lambda note: note.field))


def merge_terms(terms: Iterable[Term]) -> list[Term]:
    """Make one term of a text that is listed for several systems, unless its status differs between them."""
    by_text: dict[tuple[str, str], dict[str | None, list[Term]]] = defaultdict(lambda: defaultdict(list))
    for term in terms:
        by_text[term.language, term.text][term.status].append(term)
    merged: list[Term] = []
    for by_status in by_text.values():
        rated = {status: _union(group) for status, group in by_status.items()}
        if unrated := rated.get(None):
            target = next((term for term in rated.values() if term.status and _absorbs(term, unrated)), None)
            if target:
                rated[target.status] = _union([target, rated.pop(None)])
        merged += rated.values()
    return merged


def _absorbs(rated: Term, unrated: Term) -> bool:
    if set(unrated.systems) <= set(rated.systems):
        return True
    return System.ST in rated.systems and rated.status not in DISCOURAGED


def _union(terms: list[Term]) -> Term:
    if len(terms) == 1:
        return terms[0]
    originals = "|".join(dict.fromkeys(term.original_status for term in terms if term.original_status))
    return replace(
        terms[0],
        systems=_in_order({system for term in terms for system in term.systems}),
        original_status=originals[:MAX_STATUS_CHARACTERS].strip() or None,
        contexts=tuple(dict.fromkeys(context for term in terms for context in term.contexts)),
        abbreviation=any(term.abbreviation for term in terms),
        part_of_speech=next((term.part_of_speech for term in terms if term.part_of_speech), None),
        gender=next((term.gender for term in terms if term.gender), None),
        notes=by_field(note for term in terms for note in term.notes),
    )


def _in_order(systems: set[System]) -> tuple[System, ...]:
    return tuple(sorted(systems, key=_SYSTEMS.index))


def _listed(text: str) -> list[str]:
    parts = [text] if text.isalpha() else _SEPARATOR.split(text)
    return [word for part in parts if key(word := part.strip())]


def _systems(fields: Sequence[Field], where: str, state: ImportState) -> tuple[System, ...]:
    systems = set()
    for word in (word for field in fields if field.role is FieldRole.SYSTEM for word in _listed(field.text)):
        named = [system] if (system := state.system(word)) else [state.system(part) for part in word.split()]
        if None in named:
            # The default system would pass a foreign term as South Tyrolean.
            reason = tr(
                "The legal system {word} is unknown and counts as OTHER. Map it to a system.", word=excerpt(word)
            )
            state.skip(where, reason)
            named = [System.OTHER]
        systems |= set(filter(None, named))
    return _in_order(systems)


def _status_words(field: Field, where: str, state: ImportState) -> list[str]:
    if field.role is FieldRole.STATUS:
        return [word for part in field.text.split("|") if key(word := part.strip())]
    status = MARKED_STATUSES[field.role]
    mark = mark_of(state.mapped(field.text) or field.text, status)
    if mark is None and key(field.text):
        reason = tr(
            "{field} is {text}, which is neither yes nor no.", field=excerpt(field.name), text=excerpt(field.text)
        )
        state.skip(where, reason)
    return [status.value] if mark else []


def _status(words: list[str], where: str, state: ImportState) -> Status | None:
    statuses = set()
    for word in words:
        meant = [status] if (status := state.status(word)) else [state.status(part) for part in _listed(word)]
        if not any(meant) and key(state.mapped(word) or word) not in NEUTRAL_STATUSES:
            reason = tr("The status {word} is unknown: it is kept, and has no effect. Map it.", word=excerpt(word))
            state.skip(where, reason)
        statuses |= set(meant)
    return next((status for status in STATUS_PRECEDENCE if status in statuses), None)


def _gender(fields: Sequence[Field], language: str) -> str | None:
    words = {key(word) for field in fields if field.role is FieldRole.GENDER for word in _listed(field.text)}
    if language != GERMAN:
        words.discard("n")  # There it stands for "noun".
    genders = {GENDERS[word] for word in words if word in GENDERS}
    return genders.pop() if len(genders) == 1 else None


def _is_left_over(
    field: Field, language: str, gender: str | None, part_of_speech: str | None, state: ImportState
) -> bool:
    """Whether a field says more than the term's own attributes have taken from it."""
    match field.role:
        case FieldRole.NOTE:
            return True
        case FieldRole.SYSTEM:
            return language != GERMAN or not all(map(state.system, _listed(field.text)))
        case FieldRole.GENDER:
            return gender is None or key(field.text) not in GENDERS
        case FieldRole.TERM_TYPE:
            return field.text != "abbreviation"
        case FieldRole.PART_OF_SPEECH:
            return field.text != part_of_speech
        case FieldRole.STATUS:
            return len(field.text) > MAX_STATUS_CHARACTERS
        case _:
            return False
