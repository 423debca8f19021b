"""The findings on terms."""

from collections.abc import Sequence

from msgspec.structs import replace

from cotext.api.terminology import Finding, Severity, SourceSpan, Verdict
from cotext_terminology.checking import messages
from cotext_terminology.checking.assessments import Assessment
from cotext_terminology.editing.replacements import Replacements, replacements_for
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import Concept, Term
from cotext_terminology.verdicts import VALID, has_local_term, valid_terms

MOST_REPLACEMENTS = 10
MOST_CANDIDATES = 20


class TermFindings:
    """The findings on a term's occurrences that share one `assessment`. What they have in common is worked out once."""

    def __init__(self, assessment: Assessment, span: SourceSpan | None = None) -> None:
        self.assessment = assessment
        self.is_valid = assessment.verdict in VALID
        self._common = _unplaced(assessment, span)
        self._wanted = [] if self.is_valid else _wanted(assessment)
        self._messages: dict[tuple[bool, bool], str] = {}

    def at(self, text: str, match: Match, *, certain: bool = True) -> Finding:
        finding = replace(self._common, start=match.start, end=match.end, text=text[match.start : match.end])
        if not self.is_valid:
            self._add_fault(finding, replacements_for(text, match, self.assessment.entry.term, self._wanted), certain)
        return finding

    def _add_fault(self, finding: Finding, offered: Replacements, certain: bool) -> None:
        if finding.verdict is not Verdict.AMBIGUOUS:
            finding.edits, finding.needs_rewording = offered.edits, not offered.edits
            finding.changes_gender = offered.changes_gender
        finding.severity = Severity.ERROR if certain and finding.scored else Severity.WARNING
        finding.replacements = offered.forms
        if (key := (certain, bool(offered.edits))) not in self._messages:
            self._messages[key] = messages.fault(self.assessment, offered, finding.source_span, certain=certain)
        finding.message = self._messages[key]


def _unplaced(assessment: Assessment, span: SourceSpan | None) -> Finding:
    """An ambiguous term may be right, so it is neither scored nor edited. A concept with no id is not listed."""
    verdict, (concept, term), meant, *_ = assessment
    if concept is not meant[0] and not any(concept is sense for sense in meant):
        concept = meant[0]
    is_settled = verdict in VALID or (verdict is not Verdict.AMBIGUOUS and any(map(has_local_term, meant)))
    return Finding(
        start=None,
        end=None,
        text=None,
        term=term.text,
        concept=concept.id or None,
        verdict=verdict,
        severity=Severity.OK,
        scored=bool(concept.id) and is_settled,
        systems=term.systems,
        replacements=[],
        edits=[],
        needs_rewording=False,
        message=messages.approval(term),
        source_span=span,
        candidates=_candidates(meant),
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
        start=None,
        end=None,
        text=None,
        term=None,
        concept=meant[0].id,
        verdict=Verdict.MISSING,
        severity=Severity.ERROR if certain else Severity.WARNING,
        scored=certain,
        systems=(),
        replacements=names,
        edits=[],
        needs_rewording=True,
        message=messages.omission(meant[0], span, names, paraphrase, certain),
        source_span=span,
        candidates=_candidates(meant),
    )


def unsupported(text: str, match: Match, entry: ConceptTerm) -> Finding:
    """What the source means is not in the termbase, so there is nothing to offer."""
    finding = TermFindings(Assessment(Verdict.ACCEPTED, entry, [entry.concept])).at(text, match)
    doubt = replace(finding, verdict=Verdict.WRONG_SENSE, severity=Severity.WARNING, message=messages.no_source(entry))
    return replace(doubt, scored=False, needs_rewording=True)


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
