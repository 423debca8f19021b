"""How each translation renders each term of the source."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from cotext.api.terminology import Finding, Severity, SourceSpan, Verdict

NO_TERM = "(no term)"
REWORDED = "(reworded)"
UNTRANSLATED = "(untranslated)"


class Renderings(Struct):
    """What one translation makes of a concept: how often it is right, and what it has, the most frequent first."""

    right: int
    occurrences: int
    terms: dict[str, int]


class TermComparison(Struct):
    concept: str
    term: str
    translations: dict[str, Renderings]

    @property
    def spread(self) -> int:
        """How many more faults the worst translation has than the best."""
        faults = [each.occurrences - each.right for each in self.translations.values()]
        return max(faults) - min(faults)


class _Outcome(NamedTuple):
    concept: str
    rendering: str
    is_right: bool


def compare_terms(findings: Mapping[str, Sequence[Finding]]) -> list[TermComparison]:
    """All translations are judged on the same occurrences: those on which the check reports for any of them."""
    on_terms = [(each.concept, each) for found in findings.values() for each in found if each.concept]
    occurrences = {each.source_span: concept for concept, each in on_terms if each.source_span}
    names = {concept: each.term or concept for concept, each in on_terms}
    names |= {concept: " ".join(span.text.split()) for span, concept in reversed(occurrences.items())}
    outcomes: dict[str, dict[str, list[_Outcome]]] = defaultdict(lambda: {name: [] for name in findings})
    for name, found in findings.items():
        for outcome in _outcomes(found, occurrences):
            outcomes[outcome.concept][name].append(outcome)
    return [
        TermComparison(concept, names[concept], {name: _renderings(each) for name, each in by_translation.items()})
        for concept, by_translation in outcomes.items()
    ]


def _outcomes(findings: Sequence[Finding], occurrences: Mapping[SourceSpan, str]) -> Iterator[_Outcome]:
    """One for each occurrence, and one for each faulty term that renders none."""
    spans = sorted(occurrences, key=lambda span: span.start)
    outcomes = {span: _Outcome(occurrences[span], REWORDED, is_right=True) for span in spans}
    for finding in sorted(findings, key=_is_fault):
        span, rendering = finding.source_span, finding.term or NO_TERM
        if finding.concept and span:
            outcomes[span] = _Outcome(occurrences[span], rendering, not _is_fault(finding))
        elif finding.concept and _is_fault(finding):
            yield _Outcome(finding.concept, rendering, is_right=False)
        elif finding.verdict is Verdict.UNTRANSLATED and span:
            first, last = (bisect_left(spans, edge, key=lambda each: each.start) for edge in (span.start, span.end))
            outcomes |= {each: _Outcome(occurrences[each], UNTRANSLATED, is_right=False) for each in spans[first:last]}
    yield from outcomes.values()


def _is_fault(finding: Finding) -> bool:
    return finding.severity is not Severity.OK and finding.verdict is not Verdict.AMBIGUOUS


def _renderings(outcomes: Sequence[_Outcome]) -> Renderings:
    terms = Counter(outcome.rendering for outcome in outcomes)
    return Renderings(sum(outcome.is_right for outcome in outcomes), len(outcomes), dict(terms.most_common()))
