"""Findings, and the messages that explain them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cotext.api.terminology import Finding, Severity, SourceSpan, Verdict
from cotext_terminology.checking.verdicts import VALID, has_local_term, valid_terms
from cotext_terminology.editing.replacements import Replacements, replacements_for
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import ITALIAN, Concept, Status, System, Term

MOST_REPLACEMENTS = 10
MOST_CANDIDATES = 20
PLACES = {
    System.ST: "South Tyrol",
    System.AT: "Austria",
    System.DE: "Germany",
    System.CH: "Switzerland",
    System.EU: "EU law",
    System.INT: "international law",
    System.OTHER: "other legal systems",
}


class Assessment(NamedTuple):
    """The verdict on an occurrence of `entry`, where one of the concepts `meant` is wanted."""

    verdict: Verdict
    entry: ConceptTerm
    meant: Sequence[Concept]
    source_obsolete: bool = False
    is_another_term: bool = False
    """Whether `entry` translates a different Italian term, and not just another sense of the same."""
    preferred: Term | None = None
    """The term to offer, where the text shows which one its author uses."""


def occurrence(
    text: str, match: Match, assessment: Assessment, *, certain: bool, span: SourceSpan | None = None
) -> Finding:
    verdict, (concept, term), meant, *_ = assessment
    if concept is not meant[0] and not any(concept is sense for sense in meant):
        concept = meant[0]
    if verdict in VALID:
        severity, scored, replacements, edits, changes_gender = Severity.OK, True, [], [], False
        message = f'"{term.text}" is {_APPROVAL.get(term.status, "a South Tyrolean term")}.'
    else:
        offered = replacements_for(text, match, term, _wanted(assessment))
        scored = verdict is not Verdict.AMBIGUOUS and any(map(has_local_term, meant))
        severity = Severity.ERROR if certain and scored else Severity.WARNING
        replacements, message = offered.forms, f"{_cause(assessment, span)} {_remedy(assessment, offered)}"
        edits = [] if verdict is Verdict.AMBIGUOUS else offered.edits
        changes_gender = offered.changes_gender and verdict is not Verdict.AMBIGUOUS
    return Finding(
        match.start,
        match.end,
        text[match.start : match.end],
        term.text,
        concept.id,
        verdict,
        severity,
        scored,
        term.systems,
        replacements,
        edits,
        not edits and verdict not in (*VALID, Verdict.AMBIGUOUS),
        message,
        span,
        _candidates(meant),
        changes_gender,
    )


def missing(
    meant: Sequence[Concept],
    terms: Sequence[Term],
    span: SourceSpan | None,
    *,
    certain: bool,
    paraphrase: str | None = None,
) -> Finding:
    names = list(dict.fromkeys(term.text for term in terms))[:MOST_REPLACEMENTS]
    italian = span.text if span else _italian_name(meant[0])
    remark = f', only "{paraphrase}"' if paraphrase else ""
    advice = "Use" if certain else "If the legal term is meant, use"
    return Finding(
        None,
        None,
        None,
        None,
        meant[0].id,
        Verdict.MISSING,
        Severity.ERROR if certain else Severity.WARNING,
        certain,
        (),
        names,
        [],
        True,
        f'The text has no known term for "{" ".join(italian.split())}"{remark}. {advice} {_either(names)}.',
        span,
        _candidates(meant),
    )


_APPROVAL: dict[Status | None, str] = {
    Status.STANDARDISED: "the standardised South Tyrolean term",
    Status.RECOMMENDED: "the recommended South Tyrolean term",
    Status.OBSOLETE: "obsolete, as the Italian term is",
}


def _candidates(meant: Sequence[Concept]) -> list[str] | None:
    return [concept.id for concept in meant[:MOST_CANDIDATES]] if len(meant) > 1 else None


def _wanted(assessment: Assessment) -> list[Term]:
    """The terms to offer: of an ambiguous term, those for the other senses."""
    if assessment.preferred:
        return [assessment.preferred]
    others = assessment.verdict is Verdict.AMBIGUOUS
    concepts = [concept for concept in assessment.meant if not (others and concept is assessment.entry.concept)]
    terms = (
        valid_terms(concept, source_obsolete=assessment.source_obsolete) for concept in concepts[:MOST_REPLACEMENTS]
    )
    return [term for each in terms for term in each if term.text != assessment.entry.term.text][:MOST_REPLACEMENTS]


def _cause(assessment: Assessment, span: SourceSpan | None) -> str:
    concept, term = assessment.entry
    italian = f'"{" ".join(span.text.split())}"' if span else "the concept"
    match assessment.verdict:
        case Verdict.FOREIGN:
            places = _listed([PLACES[system] for system in term.systems], "and")
            return f'"{term.text}" is the term{f" for {italian}" if span else ""} in {places}.'
        case Verdict.OBSOLETE:
            return f'"{term.text}" is no longer in force.'
        case Verdict.DEPRECATED:
            return f'The termbase forbids "{term.text}".'
        case Verdict.UNTRANSLATED:
            return f'"{term.text}" is Italian.'
        case Verdict.SWAPPED:
            return f'"{term.text}" stands where the source has {italian}: two terms have changed places.'
        case Verdict.WRONG_SENSE if assessment.is_another_term:
            return f'"{term.text}" translates "{_italian_name(concept)}", but the source has {italian}.'
        case Verdict.WRONG_SENSE:
            return f'"{term.text}" translates another sense of {italian}{_domains(concept)}.'
        case _:
            return f'"{term.text}" fits one sense of {italian}{_domains(concept)}, and nothing settles which is meant.'


def _remedy(assessment: Assessment, offered: Replacements) -> str:
    if not offered.terms:
        return "The termbase has no South Tyrolean term for it."
    if assessment.verdict is Verdict.AMBIGUOUS:
        return f"Otherwise use {_either(offered.terms)}."
    advice = "Use" if assessment.verdict in (Verdict.WRONG_SENSE, Verdict.SWAPPED) else "South Tyrol uses"
    return f"{advice} {_either(offered.terms)}.{'' if offered.edits else ' Reword the sentence to fit it.'}"


def _italian_name(concept: Concept) -> str:
    return next((term.text for term in concept.terms_in(ITALIAN)), concept.id)


def _domains(concept: Concept) -> str:
    return f" ({concept.domains[0]})" if concept.domains else ""


def _either(names: Iterable[str]) -> str:
    return _listed([f'"{name}"' for name in names][:3], "or")


def _listed(items: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)
