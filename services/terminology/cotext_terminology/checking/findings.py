"""The findings on terms."""

from collections.abc import Sequence

from cotext.api.terminology import Finding, Severity, SourceSpan, Verdict
from cotext_terminology.checking import messages
from cotext_terminology.checking.verdicts import VALID, Assessment, has_local_term, valid_terms
from cotext_terminology.editing.replacements import replacements_for
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import Concept, Term

MOST_REPLACEMENTS = 10
MOST_CANDIDATES = 20


def occurrence(
    text: str, match: Match, assessment: Assessment, *, certain: bool, span: SourceSpan | None = None
) -> Finding:
    verdict, (concept, term), meant, *_ = assessment
    if concept is not meant[0] and not any(concept is sense for sense in meant):
        concept = meant[0]
    if verdict in VALID:
        severity, scored, replacements, edits, changes_gender = Severity.OK, True, [], [], False
        message = messages.approval(term)
    else:
        offered = replacements_for(text, match, term, _wanted(assessment))
        scored = verdict is not Verdict.AMBIGUOUS and any(map(has_local_term, meant))
        severity = Severity.ERROR if certain and scored else Severity.WARNING
        replacements, message = offered.forms, messages.fault(assessment, offered, span, certain=certain)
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
        messages.omission(meant[0], span, names, paraphrase, certain),
        span,
        _candidates(meant),
    )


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
