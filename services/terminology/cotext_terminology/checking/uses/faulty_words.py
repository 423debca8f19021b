"""What the termbase and the dictionary say of a word that would be a fault, before any sentence is read."""

from typing import NamedTuple

from cotext.language.german.compounds import compound_parts
from cotext.language.spelling import letters
from cotext_terminology.checking.examples import examples_of
from cotext_terminology.checking.uses.ambiguity import Ambiguity, ambiguity_of
from cotext_terminology.checking.uses.toponyms import toponym_of
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import GERMAN, Status
from cotext_terminology.verdicts import VALID, verdict_of

_FEDERAL = frozenset({"Bund", "Kanton"})


class FaultyWord(NamedTuple):
    ambiguity: Ambiguity
    is_only_wrong: bool
    """It is German, and right for no concept."""
    is_forbidden: bool
    is_of_foreign_state: bool
    """Italy has no Bund and no Kanton, so Bundestag mostly means Germany's own."""
    abbreviation: str
    """Its letters, if it is one."""
    has_domain: bool
    has_examples: bool


def faulty_word(entries: list[ConceptTerm]) -> FaultyWord | None:
    """None for a word that is right for all of its concepts."""
    faulty = [entry for entry in entries if verdict_of(entry.term) not in VALID]
    if not faulty:
        return None
    term = faulty[0].term
    is_only_wrong = len(faulty) == len(entries) and term.language == GERMAN
    return FaultyWord(
        ambiguity_of(term) if is_only_wrong else Ambiguity.HIGH,
        is_only_wrong,
        any(entry.term.status is Status.DEPRECATED for entry in faulty),
        is_only_wrong and _is_of_foreign_state(term.text),
        letters(term.text) if is_abbreviation(term) else "",
        any(entry.concept.domains for entry in faulty),
        any(examples_of(entry.concept) for entry in faulty),
    )


def _is_of_foreign_state(term: str) -> bool:
    places = filter(None, map(toponym_of, term.split()))
    return not _FEDERAL.isdisjoint(compound_parts(term)[:1]) or any(place.is_abroad for place in places)
