"""An adequacy score: are the terms right, and does the text say what its reference or source says?"""

from bisect import bisect_left
from collections.abc import Sequence
from statistics import fmean
from typing import Self

from cotext.api.envelope import ModelInfo
from cotext.api.terminology import Adequacy, Finding, MetricSegment, Parts, Severity, Verdict
from cotext.inference.encoder import remembering_vectors
from cotext.inference.loading import Loadable, ModelLoader
from cotext.runtime.threads import off_loop
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.source.termhood import Termhood
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.metric.comparisons import comparisons
from cotext_terminology.metric.learned import LearnedMetric, LearnedScores
from cotext_terminology.metric.similarity import pair_cosines, similarities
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
        with remembering_vectors():
            checks, references = await _checks(checker, index, segments)
            alike = await similarities(checker.encoder, await comparisons(checker.encoder, index, checks, references))
        learned = await self.learned.scores(segments) if self.learned else [LearnedScores()] * len(segments)
        return await off_loop(map(_adequacy, checks, alike, learned))


def reference_or_source(segment: MetricSegment) -> str:
    return (segment.reference or "").strip() or (segment.source or "").strip()


async def cosines(checker: Checker, segments: Sequence[MetricSegment]) -> list[float | None]:
    """Of each whole text and its reference or source, by the untuned encoder. None where it has neither."""
    pairs = [(segment.text.strip(), reference_or_source(segment)) for segment in segments]
    found = await pair_cosines(checker.encoder, pairs)
    return [cosine if other else None for cosine, (_, other) in zip(found, pairs, strict=True)]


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


def _adequacy(check: SegmentCheck, alike: float | None, learned: LearnedScores) -> Adequacy:
    parts = Parts(_term_score(check), alike, learned.contrastive, learned.regression)
    return Adequacy(combined(parts), parts)


def _term_score(check: SegmentCheck) -> float | None:
    """A missing term also counts where the check only warns, if the source or the reference surely has it."""
    sure = {None, *(mention.span for mention in check.mentions if mention.termhood is Termhood.CERTAIN)}
    outcomes = [
        finding.severity is Severity.OK
        for finding in check.findings
        if finding.concept and (finding.scored or (finding.verdict is Verdict.MISSING and finding.source_span in sure))
    ]
    outcomes += [False] * _untranslated_terms(check)
    return fmean(outcomes) if outcomes else None


def _untranslated_terms(check: SegmentCheck) -> int:
    """The check reports an untranslated passage once, and none of the terms in it."""
    starts = [mention.span.start for mention in check.mentions if mention.span and mention.termhood >= Termhood.LIKELY]
    errors = (each for each in check.findings if each.concept is None and each.severity is Severity.ERROR)
    passages = (each.source_span for each in errors if each.verdict is Verdict.UNTRANSLATED and each.source_span)
    return sum(bisect_left(starts, span.end) - bisect_left(starts, span.start) for span in passages)
