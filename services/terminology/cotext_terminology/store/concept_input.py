"""A concept that is sent by hand takes the way of an imported one, and so is cleaned and limited alike."""

from collections.abc import Sequence

from cotext.api.errors import InvalidInputError
from cotext.api.termbases import ConceptInput, NoteEntry, TermInput
from cotext_terminology.formats.termbases.concepts import MAX_TERM_CHARACTERS, build_concepts
from cotext_terminology.formats.termbases.entries import Designation, Entry, Field, ImportState, Section
from cotext_terminology.formats.termbases.languages import Language
from cotext_terminology.formats.termbases.vocabulary import FieldRole, clean, status_of
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import GERMAN, Concept, System, Term


def read_concept(sent: ConceptInput) -> Concept:
    """Without an id, it is called after its first term. What an import would skip is an error here."""
    state = ImportState({}, System.ST)
    sections = [_section(term, f"terms[{index}]", state) for index, term in enumerate(sent.terms)]
    fields = _notes(sent.notes, state) + _fields(FieldRole.DOMAIN, sent.domains, state)
    for index, definition in enumerate(sent.definitions):
        defined = _fields(FieldRole.DEFINITION, [definition.text], state)
        if definition.language:
            sections.append(Section(_language(definition.language, f"definitions[{index}]", state), [], defined))
        else:
            fields += defined
    concepts = build_concepts([Entry(clean(sent.id or ""), "terms", sections, fields)], state)
    if faults := state.skipped():
        raise InvalidInputError(f"{faults[0].where}: {faults[0].reason}", code="invalid_concept")
    return concepts[0]


def read_german_term(text: str) -> Term:
    try:
        return read_concept(ConceptInput([TermInput(text, GERMAN)])).terms[0]
    except InvalidInputError as error:
        raise InvalidInputError(error.detail.replace("terms[0]", "term", 1), code=error.code) from None


def check_new_id(concept_id: str) -> None:
    if concept_id != clean(concept_id) or not 0 < len(concept_id) <= MAX_TERM_CHARACTERS:
        detail = tr(
            "id: {id} cannot be an id. Use 1 to {limit} visible characters, with single spaces between words.",
            id=excerpt(concept_id),
            limit=MAX_TERM_CHARACTERS,
        )
        raise InvalidInputError(detail, code="invalid_concept")


def _section(term: TermInput, where: str, state: ImportState) -> Section:
    language = _language(term.language, where, state)
    # An editor who changes the status leaves the file's word for the old one behind.
    original = term.original_status if status_of(term.original_status or "") in (None, term.status) else None
    values: dict[FieldRole, Sequence[str | None]] = {
        FieldRole.SYSTEM: term.systems if language.code == GERMAN else [],
        FieldRole.STATUS: [term.status],
        FieldRole.ORIGINAL_STATUS: [original],
        FieldRole.CONTEXT: term.contexts,
        FieldRole.TERM_TYPE: ["abbreviation"] if term.abbreviation else [],
        FieldRole.PART_OF_SPEECH: [term.part_of_speech],
        FieldRole.GENDER: [term.gender],
    }
    fields = [field for role, texts in values.items() for field in _fields(role, texts, state)]
    return Section(language, [Designation(term.text, where, fields + _notes(term.notes, state))], [])


def _language(tag: str, where: str, state: ImportState) -> Language:
    if language := state.language(tag):
        return language._replace(maybe_germany=False)
    detail = tr("{where}: {tag} is no language. Send a tag such as it or de.", where=where, tag=excerpt(tag))
    raise InvalidInputError(detail, code="invalid_concept")


def _fields(role: FieldRole, texts: Sequence[str | None], state: ImportState) -> list[Field]:
    return [field for text in texts for field in state.field(role.value, text or "", role)]


def _notes(notes: list[NoteEntry], state: ImportState) -> list[Field]:
    return [field for note in notes for field in state.field(note.field, note.text, FieldRole.NOTE)]
