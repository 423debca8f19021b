"""The verdict on a term in South Tyrol, by the termbase alone."""

from cotext.api.terminology import Verdict
from cotext_terminology.termbase import GERMAN, Concept, Status, System, Term

VALID = (Verdict.STANDARDISED, Verdict.ACCEPTED)
# Where one word is several terms, the verdict that comes first here is the one that it gets.
PRECEDENCE = {
    verdict: rank
    for rank, verdict in enumerate(
        (
            *VALID,
            Verdict.AMBIGUOUS,
            Verdict.DEPRECATED,
            Verdict.OBSOLETE,
            Verdict.FOREIGN,
            Verdict.WRONG_SENSE,
            Verdict.UNTRANSLATED,
        )
    )
}

# An obsolete term is valid only for an obsolete Italian one, and then it is the best.
_PREFERENCE = (
    Status.OBSOLETE,
    Status.STANDARDISED,
    Status.RECOMMENDED,
    Status.PREFERRED,
    None,
    Status.ADMITTED,
    Status.PROPOSED,
)


def verdict_of(term: Term, *, source_obsolete: bool = False) -> Verdict:
    """An obsolete Italian term is rightly translated by the German term of its time."""
    if term.language != GERMAN:
        return Verdict.UNTRANSLATED
    if term.status is Status.DEPRECATED:
        return Verdict.DEPRECATED
    if System.ST not in term.systems:
        return Verdict.FOREIGN
    if term.status is Status.OBSOLETE and not source_obsolete:
        return Verdict.OBSOLETE
    return Verdict.STANDARDISED if term.status in (Status.STANDARDISED, Status.RECOMMENDED) else Verdict.ACCEPTED


def valid_terms(concept: Concept, *, source_obsolete: bool = False) -> list[Term]:
    """The terms that are right for a concept, the best first."""
    terms = [term for term in concept.terms if verdict_of(term, source_obsolete=source_obsolete) in VALID]
    return sorted(terms, key=lambda term: _PREFERENCE.index(term.status))


def has_local_term(concept: Concept) -> bool:
    return any(System.ST in term.systems for term in concept.terms)
