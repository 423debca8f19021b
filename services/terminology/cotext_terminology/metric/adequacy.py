"""An adequacy score: are the terms right, and does the text say what its reference or source says?"""

from collections.abc import Sequence
from statistics import fmean
from typing import Self

from cotext.api.envelope import ModelInfo
from cotext.api.terminology import Adequacy, Finding, MetricSegment, Parts, Severity, Verdict
from cotext.inference.loading import Loadable, ModelLoader
from cotext.inference.rows import Floats
from cotext.inference.vectors import cosine
from cotext.runtime.threads import off_loop
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.summary import score
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.metric.fidelity import fidelity
from cotext_terminology.metric.learned import LearnedMetric, LearnedScores
from cotext_terminology.service import TerminologySettings
from cotext_terminology.termbase import Concept

ALL_TERMS_WRONG = 0.5
"""What is left of the score of a faithful text."""


class Metric(Loadable[TerminologySettings]):
    def __init__(self, learned: LearnedMetric | None = None) -> None:
        self.learned = learned

    @classmethod
    async def load(cls, models: ModelLoader, settings: TerminologySettings) -> Self:
        folder = settings.terminology_metric
        return cls(await LearnedMetric.load(models, folder) if folder else None)

    def model(self, checker: Checker) -> ModelInfo:
        return checker.model + self.learned.model if self.learned else checker.model

    async def adequacy(self, checker: Checker, index: TermIndex, segments: Sequence[MetricSegment]) -> list[Adequacy]:
        return await self.judge(checker, index, segments, await cosines(checker, segments))

    async def judge(
        self,
        checker: Checker,
        index: TermIndex,
        segments: Sequence[MetricSegment],
        similarities: Sequence[float | None],
    ) -> list[Adequacy]:
        checks, references = await _checks(checker, index, segments)
        learned = await self.learned.scores(segments) if self.learned else [LearnedScores()] * len(segments)
        return await off_loop(map(_adequacy, checks, references, similarities, learned))


def reference_or_source(segment: MetricSegment) -> str:
    return (segment.reference or "").strip() or (segment.source or "").strip()


async def cosines(checker: Checker, segments: Sequence[MetricSegment]) -> list[float | None]:
    """Of each text and its reference or source, from 0 to 1, by the untuned encoder. None where it has neither."""
    pairs = [(segment.text.strip(), reference_or_source(segment)) for segment in segments]
    texts = list(dict.fromkeys(text for pair in pairs if all(pair) for text in pair))
    vectors = dict(zip(texts, await checker.encoder.embed(texts), strict=True))
    return await off_loop(_cosine(*pair, vectors) for pair in pairs)


def combined(parts: Parts) -> float | None:
    """Wrong terms take away a share of the meaning's score, so right terms alone earn nothing."""
    if parts.similarity is None:  # A draft has no meaning to keep, and the termbase knows what the model guesses.
        return parts.contrastive if parts.terms is None else parts.terms
    meanings = [part for part in (parts.similarity, parts.contrastive, parts.regression) if part is not None]
    terms = 1 if parts.terms is None else parts.terms
    return round(fmean(meanings) * (ALL_TERMS_WRONG + (1 - ALL_TERMS_WRONG) * terms), 5)


async def _checks(
    checker: Checker, index: TermIndex, segments: Sequence[MetricSegment]
) -> tuple[list[SegmentCheck], list[SegmentCheck]]:
    """The concepts that a reference has a South Tyrolean term for are surely meant. That settles homonyms too."""
    references = [
        SegmentCheck(each.reference, each.source) if each.reference and each.reference.strip() else SegmentCheck("")
        for each in segments
    ]
    await checker.check(index, references)
    checks = await off_loop(
        SegmentCheck(segment.text, segment.source, _meant(reference.findings, index))
        for segment, reference in zip(segments, references, strict=True)
    )
    await checker.check(index, checks)
    return checks, references


def _meant(findings: list[Finding], index: TermIndex) -> list[Concept]:
    local = (each for each in findings if each.severity is Severity.OK or each.verdict is Verdict.AMBIGUOUS)
    return [index.concepts[concept] for concept in dict.fromkeys(each.concept for each in local) if concept]


def _adequacy(check: SegmentCheck, reference: SegmentCheck, cosine: float | None, learned: LearnedScores) -> Adequacy:
    similarity = cosine and round(cosine * _fidelity(check, reference), 4)
    parts = Parts(_term_score(check), similarity, learned.contrastive, learned.regression)
    return Adequacy(combined(parts), parts)


def _term_score(check: SegmentCheck) -> float | None:
    if check.source is None:  # Here only the reference can have named a concept, and it is sure of it.
        for finding in check.findings:
            finding.scored |= finding.verdict is Verdict.MISSING
    return score(check.findings)


def _fidelity(check: SegmentCheck, reference: SegmentCheck) -> float:
    terms = [finding.text for finding in check.findings if finding.text]
    if reference.text:
        return fidelity(check.text, terms, reference.text, (each.text for each in reference.findings if each.text))
    rendered = {finding.source_span for finding in check.findings if finding.text}
    return fidelity(check.text, terms, check.source or "", (span.text for span in rendered if span))


def _cosine(text: str, other: str, vectors: dict[str, Floats]) -> float | None:
    if not other:
        return None
    if not text:
        return 0.0
    # Rounded past the last digits, which differ with the padding of a batch.
    return round(max(cosine(vectors[text], vectors[other]), 0.0), 4)
