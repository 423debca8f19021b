"""Changes to one concept or to the ignored list. Each gives the next version, or the same object if nothing changes."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain, count

from msgspec.structs import replace

from cotext.api.errors import ConflictError, InvalidInputError, NotFoundError, TooLargeError
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.difference import by_id
from cotext_terminology.formats.termbases.concepts import MAX_TERM_CHARACTERS
from cotext_terminology.formats.termbases.languages import language_order
from cotext_terminology.formats.termbases.terms import merge_terms
from cotext_terminology.formats.termbases.vocabulary import clean
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.matching.filed_concepts import FiledConcepts
from cotext_terminology.matching.paths import MOST_WORDS
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.store.concept_input import check_new_id
from cotext_terminology.store.preconditions import concept_exists
from cotext_terminology.store.snapshot import alphabetical
from cotext_terminology.termbase import GERMAN, Concept, Status, System, Term, Termbase
from cotext_terminology.verdicts import VALID, verdict_of

MAX_IGNORED = 10_000


def find_concept(termbase: Termbase, concept_id: str) -> Concept:
    if concept := by_id(termbase.concepts).get(concept_id):
        return concept
    detail = tr(
        "The termbase {name} has no concept {id}. A search for one of its terms shows its id.",
        name=termbase.name,
        id=excerpt(concept_id),
    )
    raise NotFoundError(detail, code="concept_not_found")


def put_concept(termbase: Termbase, concept: Concept) -> Termbase:
    """A concept keeps its place, since the earlier of two senses is the default. A new one comes last."""
    concepts = by_id(termbase.concepts)
    if concept.id not in concepts:
        check_new_id(concept.id)
    elif concept == concepts[concept.id]:
        return termbase
    return replace(termbase, concepts=tuple((concepts | {concept.id: concept}).values()))


def add_concept(termbase: Termbase, concept: Concept, *, has_own_id: bool) -> Termbase:
    """A homonym gets an id of its own. A request that is sent twice is refused."""
    concepts = by_id(termbase.concepts)
    if has_own_id:
        if concept.id in concepts:
            raise ConflictError(concept_exists(concept.id), code="concept_exists")
        return put_concept(termbase, concept)
    twins = (each for each in termbase.concepts if (each.terms, each.domains) == (concept.terms, concept.domains))
    if twin := next(twins, None):
        raise ConflictError(tr("The concept {id} has these terms already.", id=excerpt(twin.id)), code="concept_exists")
    return replace(termbase, concepts=(*termbase.concepts, replace(concept, id=free_id(concept.id, concepts))))


def free_id(wanted: str, taken: Container[str]) -> str:
    return next(each for each in chain([wanted], (f"{wanted}-{number}" for number in count(2))) if each not in taken)


def remove_concept(termbase: Termbase, concept_id: str) -> Termbase:
    removed = find_concept(termbase, concept_id)
    return replace(termbase, concepts=tuple(concept for concept in termbase.concepts if concept is not removed))


def accept_term(termbase: Termbase, concept_id: str, term: Term) -> Termbase:
    """It is only admitted, so the concept's other South Tyrolean terms are still suggested first."""
    concept = find_concept(termbase, concept_id)
    listed = [each for each in concept.terms_in(GERMAN) if each.text == term.text]
    listed = listed or [entry.term for entry in FiledConcepts([concept]).terms_with_form(term.text, GERMAN)]
    if any(verdict_of(each) in VALID for each in listed):
        return termbase
    accepted = replace(
        listed[0] if listed else term,
        systems=(System.ST,),
        status=Status.ADMITTED,
        original_status=Status.ADMITTED.value,
    )
    terms = [_abroad(each) if each in listed else each for each in concept.terms]
    kept = [each for each in terms if each.systems or each.language != GERMAN]
    return put_concept(termbase, replace(concept, terms=in_language_order(merge_terms([*kept, accepted]))))


def _abroad(term: Term) -> Term:
    return replace(term, systems=tuple(system for system in term.systems if system is not System.ST))


def in_language_order(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(sorted(terms, key=lambda term: language_order(term.language)))


def change_ignored(termbase: Termbase, add: Iterable[str] = (), remove: Iterable[str] = ()) -> Termbase:
    """Phrases that differ only in case and spacing are one."""
    listed = {phrase.casefold(): phrase for phrase in termbase.ignored}
    for phrase in with_checkpoints(remove):
        listed.pop(clean(phrase).casefold(), None)
    for phrase in map(_phrase, with_checkpoints(add)):
        listed.setdefault(phrase.casefold(), phrase)
    if len(listed) > MAX_IGNORED:
        raise TooLargeError(tr("An ignored list may have {limit:,} entries. Remove some first.", limit=MAX_IGNORED))
    ignored = alphabetical(listed.values())
    return termbase if ignored == termbase.ignored else replace(termbase, ignored=ignored)


def put_ignored(termbase: Termbase, ignored: Sequence[str]) -> Termbase:
    return change_ignored(termbase, add=ignored, remove=termbase.ignored)


def _phrase(sent: str) -> str:
    phrase = clean(sent)
    if len(phrase) <= MAX_TERM_CHARACTERS and 0 < len(Tokens(phrase).words) <= MOST_WORDS:
        return phrase
    detail = tr(
        "{phrase} cannot be ignored. Send 1 to {words} words, with at most {characters} characters.",
        phrase=excerpt(phrase),
        words=MOST_WORDS,
        characters=MAX_TERM_CHARACTERS,
    )
    raise InvalidInputError(detail, code="invalid_phrase")
