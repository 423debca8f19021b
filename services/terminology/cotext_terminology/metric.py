"""An adequacy score: are the terms right, and does the text say what its reference or source says?"""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from cotext.api.terminology import Adequacy, Finding, MetricSegment, Parts, Severity, Verdict
from cotext.inference.session import Floats
from cotext.serving.items import off_loop
from cotext_terminology.checker import Checker, Review
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.termbase import Concept
from cotext_terminology.verdicts.summary import score


async def adequacy(checker: Checker, index: TermIndex, segments: Sequence[MetricSegment]) -> list[Adequacy]:
    shares = await _term_scores(checker, index, segments)
    pairs = [(segment.text.strip(), _yardstick(segment)) for segment in segments]
    texts = list({text for pair in pairs if all(pair) for text in pair})
    vectors = dict(zip(texts, await checker.encoder.embed(texts), strict=True))
    return await off_loop(
        _adequacy(Parts(share, _similarity(*pair, vectors))) for share, pair in zip(shares, pairs, strict=True)
    )


async def _term_scores(checker: Checker, index: TermIndex, segments: Sequence[MetricSegment]) -> list[float | None]:
    """The concepts that a reference has a South Tyrolean term for are surely meant. That settles homonyms too."""
    references = [Review(each.reference, each.source) if each.reference else Review("") for each in segments]
    await checker.check(index, references)
    reviews = await off_loop(
        Review(segment.text, segment.source, _meant(reference.findings, index))
        for segment, reference in zip(segments, references, strict=True)
    )
    await checker.check(index, reviews)
    return await off_loop(map(_term_score, reviews))


def _meant(findings: list[Finding], index: TermIndex) -> list[Concept]:
    local = (each for each in findings if each.severity is Severity.OK or each.verdict is Verdict.AMBIGUOUS)
    return [index.concepts[concept] for concept in dict.fromkeys(finding.concept for finding in local)]


def _term_score(review: Review) -> float | None:
    if review.source is None:  # Here only the reference can have named a concept, and it is sure of it.
        for finding in review.findings:
            finding.scored |= finding.verdict is Verdict.MISSING
    return score(review.findings)


def _yardstick(segment: MetricSegment) -> str:
    return (segment.reference or "").strip() or (segment.source or "").strip()


def _similarity(text: str, yardstick: str, vectors: dict[str, Floats]) -> float | None:
    if not yardstick:
        return None
    if not text:
        return 0.0
    first, second = vectors[text], vectors[yardstick]
    cosine = float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second)))
    # Rounded past the last digits, which differ with the padding of a batch.
    return round(min(max(cosine, 0.0), 1.0), 4)


def _adequacy(parts: Parts) -> Adequacy:
    known = [part for part in (parts.terms, parts.similarity, parts.contrastive, parts.regression) if part is not None]
    return Adequacy(fmean(known) if known else None, parts)
