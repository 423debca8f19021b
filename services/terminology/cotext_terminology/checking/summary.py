"""Scores, and what shows only over a whole document."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from cotext.api.terminology import Finding, Inconsistency, Rendering, Severity, Summary, Verdict


def score(findings: Iterable[Finding]) -> float | None:
    """The share of the scored findings that are ok."""
    severities = [finding.severity for finding in findings if finding.scored]
    return severities.count(Severity.OK) / len(severities) if severities else None


def summarise(segments: Sequence[Sequence[Finding]]) -> Summary:
    """Pool the findings of a document's segments."""
    pooled = [finding for findings in segments for finding in findings]
    verdicts = Counter(map(attrgetter("verdict"), pooled))
    severities = Counter(map(attrgetter("severity"), pooled))
    return Summary(
        score(pooled),
        {verdict: verdicts[verdict] for verdict in Verdict},
        {severity: severities[severity] for severity in Severity},
        list(_inconsistencies(segments)),
    )


def _inconsistencies(segments: Sequence[Sequence[Finding]]) -> Iterator[Inconsistency]:
    places: dict[str, dict[str, dict[int, None]]] = defaultdict(lambda: defaultdict(dict))
    ambiguous = Verdict.AMBIGUOUS
    for position, findings in enumerate(segments):
        for finding in findings:
            if finding.term and finding.concept and finding.verdict is not ambiguous:
                places[finding.concept][finding.term][position] = None
    for concept, terms in places.items():
        if len(terms) > 1:
            renderings = [Rendering(term, list(positions)) for term, positions in terms.items()]
            yield Inconsistency(concept, sorted(renderings, key=lambda rendering: -len(rendering.segments)))
