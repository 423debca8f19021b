"""From a file's entries to concepts, in one order whatever the format, so that an export reads back the same."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.formats.termbases.entries import Designation, Entry, Field, ImportState, Section
from cotext_terminology.formats.termbases.languages import Language, language_order, names_other_systems
from cotext_terminology.formats.termbases.synonyms import Draft, join_synonyms
from cotext_terminology.formats.termbases.terms import Usage, build_term, merge_terms, notes, usage_of
from cotext_terminology.formats.termbases.vocabulary import FIELD_LANGUAGES, FieldRole, clean, key
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Definition, System, Term

MAX_TERM_CHARACTERS = 500
PLACEHOLDER = re.compile(r"[-–—/?.`\s]*|(?i:n/a)")

_SPREADSHEET_ERROR = re.compile(r"#(?:N/[AD]|NV|[A-Z/0]+[!?])")
_OF_THE_CONCEPT = (FieldRole.DOMAIN, FieldRole.DEFINITION, FieldRole.CONCEPT_DEFINITION)


def id_in(cell: str) -> str:
    """A table's mark for a missing value is no id: all the rows that have it would become one concept."""
    text = clean(cell)
    if text.startswith('"') and text.endswith('"') and _marks_missing(text.strip('"')):
        return text[1:-1].strip()
    return "" if _marks_missing(text) else text


def written_id(concept_id: str) -> str:
    """An id as a cell must have it to be read as it is."""
    return f'"{concept_id}"' if concept_id and _marks_missing(concept_id.strip('"')) else concept_id


def _marks_missing(text: str) -> bool:
    return bool(PLACEHOLDER.fullmatch(text) or _SPREADSHEET_ERROR.fullmatch(text)) or text in ("NaN", "NULL")


def build_concepts(entries: list[Entry], state: ImportState) -> tuple[Concept, ...]:
    several_systems = names_other_systems(section.language for entry in entries for section in entry.sections)
    drafts = []
    for entry in with_checkpoints(entries):
        if terms := _terms(entry, several_systems, state):
            drafts.append(Draft(entry, _concept(entry, terms)))
        else:
            state.skip(entry.where, tr("The concept has no term."))
    ids = _Ids({entry.id for entry in entries})
    return tuple(
        replace(concept, id=ids.claim(entry, concept.terms[0].text, state))
        for entry, concept in join_synonyms(drafts, state)
    )


class _Ids:
    """A concept without an id is called after its first term, which survives sorting and editing the file."""

    def __init__(self, reserved: set[str]) -> None:
        self._reserved = reserved
        self._given: set[str] = set()
        self._repeats: Counter[str] = Counter()

    def claim(self, entry: Entry, first_term: str, state: ImportState) -> str:
        chosen = wanted = entry.id or first_term
        while chosen in self._given or (chosen != entry.id and chosen in self._reserved):
            self._repeats[wanted] += 1
            chosen = f"{wanted}-{self._repeats[wanted] + 1}"
        if entry.id and chosen != entry.id:
            reason = tr(
                "The id {id} is taken, so this concept is {other}.", id=excerpt(entry.id), other=excerpt(chosen)
            )
            state.skip(entry.where, reason)
        self._given.add(chosen)
        return chosen


def _terms(entry: Entry, several_systems: bool, state: ImportState) -> list[Term]:
    terms = []
    of_concept: dict[str | None, Usage] = {}
    for section in sorted(entry.sections, key=lambda section: language_order(section.language.code)):
        code = section.language.code
        scope = code if code in (GERMAN, ITALIAN) else None
        if scope not in of_concept:
            fields = [field for field in entry.fields if FIELD_LANGUAGES.get(key(field.name), scope) == scope]
            of_concept[scope] = usage_of(fields, Usage(), code, entry.where, state)
        inherited = of_concept[scope]
        inherited = inherited._replace(systems=_tagged_systems(section.language, inherited, several_systems, state))
        inherited = usage_of(section.fields, inherited, code, entry.where, state)
        terms += [build_term(designation, code, inherited, state) for designation in _usable(section, state)]
    # A context of the whole entry most likely shows its German term.
    if terms and (contexts := [field.text for field in entry.fields if field.role is FieldRole.CONTEXT]):
        target = next((position for position, term in enumerate(terms) if term.language == GERMAN), 0)
        terms[target] = replace(terms[target], contexts=tuple(dict.fromkeys([*terms[target].contexts, *contexts])))
    return merge_terms(terms)


def _tagged_systems(
    language: Language, of_concept: Usage, several_systems: bool, state: ImportState
) -> tuple[System, ...]:
    if language.code != GERMAN:
        return ()
    if language.system:
        return (language.system,)
    if language.maybe_germany and several_systems:
        return (System.DE,)
    return of_concept.systems or (state.default_system,)


def _usable(section: Section, state: ImportState) -> Iterator[Designation]:
    """The section's terms. The first takes over the contexts and notes of the section."""
    shared = [field for field in section.fields if field.role in (FieldRole.CONTEXT, FieldRole.NOTE)]
    region = section.language.region
    locale = [Field("locale", f"{section.language.code}-{region}", FieldRole.NOTE)] if region else []
    for designation in section.designations:
        text = clean(designation.text)
        if fault := _fault(text):
            state.skip(designation.where, fault)
        else:
            yield Designation(text, designation.where, designation.fields + shared + locale)
            shared = []


def _fault(term: str) -> str | None:
    if PLACEHOLDER.fullmatch(term):
        return tr("The term is empty.")
    if _SPREADSHEET_ERROR.fullmatch(term):
        return tr("{term} is a spreadsheet's error, not a term.", term=excerpt(term))
    if len(term) > MAX_TERM_CHARACTERS:
        return tr(
            "The term has {count:,} characters; the limit is {limit}.", count=len(term), limit=MAX_TERM_CHARACTERS
        )
    return None


def _concept(entry: Entry, terms: list[Term]) -> Concept:
    languages = {term.language for term in terms}
    fields = list(_concept_fields(entry))
    definitions = dict.fromkeys(
        Definition(field.text, code if field.role is FieldRole.DEFINITION and code in languages else None)
        for code, field in fields
        if field.role is not FieldRole.DOMAIN
    )
    domains = (part.strip() for _, field in fields if field.role is FieldRole.DOMAIN for part in field.text.split("|"))
    return Concept(
        entry.id,
        tuple(terms),
        domains=tuple(dict.fromkeys(filter(None, domains))),
        definitions=tuple(sorted(definitions, key=lambda definition: language_order(definition.language))),
        notes=notes(field for field in entry.fields if field.role not in (*_OF_THE_CONCEPT, FieldRole.CONTEXT)),
    )


def _concept_fields(entry: Entry) -> Iterator[tuple[str | None, Field]]:
    """Domains and definitions describe the concept, at whichever level the file keeps them."""
    yield from ((None, field) for field in entry.fields if field.role in _OF_THE_CONCEPT)
    for section in entry.sections:
        for fields in (section.fields, *(designation.fields for designation in section.designations)):
            yield from ((section.language.code, field) for field in fields if field.role in _OF_THE_CONCEPT)
