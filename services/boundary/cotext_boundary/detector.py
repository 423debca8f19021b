"""The service's three jobs, on top of the models and the fitted weights."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Self

import numpy as np

from cotext.api.boundary import (
    Decision,
    Granularity,
    Judgement,
    Passage,
    PassagesRequest,
    Segment,
    SegmentsRequest,
    SegmentsResponse,
)
from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.inference.loading import Loadable, ModelLoader
from cotext.runtime.threads import off_loop
from cotext_boundary.analysis import Analyser
from cotext_boundary.pairs import judge, locate_evidence
from cotext_boundary.passages.finder import find_passages
from cotext_boundary.passages.issues import POLITICAL_ISSUES
from cotext_boundary.regressions import Weights
from cotext_boundary.segments.cues import gap_cues
from cotext_boundary.segments.document import Document, find_sentences
from cotext_boundary.segments.limits import Limits, cuts_within
from cotext_boundary.segments.paragraphs import paragraph_scores
from cotext_boundary.segments.topics import topic_scores
from cotext_boundary.service import BoundarySettings
from cotext_boundary.transcript import Excerpt, Transcript


@dataclass(frozen=True)
class Detector(Loadable[BoundarySettings]):
    analyser: Analyser
    weights: Weights
    most_sentences: int

    @classmethod
    async def load(cls, models: ModelLoader, settings: BoundarySettings) -> Self:
        weights = Weights.load(settings.boundary_weights)
        analyser = await Analyser.load(models, settings)
        weights.check_models(*analyser.identities)
        return cls(analyser, weights, settings.boundary_max_sentences)

    async def judge(self, pairs: Sequence[tuple[Excerpt, Excerpt]], decision: Decision = "learned") -> list[Judgement]:
        analysed = await self.analyser.analyse([(first.speech, second.speech) for first, second in pairs])
        return await off_loop(
            locate_evidence(judge(pair, decision, self.weights.pairs), first, second, pair.skipped)
            for pair, (first, second) in zip(analysed, pairs, strict=True)
        )

    async def passages(self, request: PassagesRequest) -> list[Passage]:
        sentences = await asyncio.to_thread(lambda: find_sentences(Transcript(request.text), self.most_sentences))
        topics = POLITICAL_ISSUES if request.topics is None else request.topics
        return await find_passages(
            sentences, topics, request.max_sentences, partial(self.judge, decision=request.decision)
        )

    async def segments(self, request: SegmentsRequest) -> SegmentsResponse:
        limits = Limits(request.min_sentences, request.max_sentences, request.max_chars)
        document = await asyncio.to_thread(self._document, request)
        # The links take longest, so they come first: too much work is then refused at once.
        links = await self.judge(list(pairwise(document.sentences))) if request.explain else None
        boundaries = await self.boundaries(document, request.granularity, limits)
        ranges = list(pairwise([0, *boundaries, len(document.tiles)])) if document.tiles else []
        model = self.analyser.info if request.explain else self.analyser.encoder.info
        if request.text is None:
            return SegmentsResponse(boundaries, [Segment(start, end - 1) for start, end in ranges], model, None, links)
        tiles = document.tiles
        segments = [Segment(start, end - 1, tiles[start].start, tiles[end - 1].end) for start, end in ranges]
        return SegmentsResponse(boundaries, segments, model, [Span(s.start, s.end) for s in document.sentences], links)

    async def boundaries(self, document: Document, granularity: Granularity, limits: Limits) -> list[int]:
        if len(document.sentences) < 2:
            return []
        texts = [sentence.speech for sentence in document.sentences]
        vectors = np.array(await self.analyser.unit_vectors(texts))
        gap_log_odds = await off_loop(map(self.weights.gaps.log_odds, gap_cues(texts, vectors)))
        log_odds = np.array([0, *gap_log_odds]) + document.layout

        def cut() -> list[int]:
            scores = topic_scores(vectors, log_odds) if granularity == "topic" else paragraph_scores(log_odds)
            return cuts_within(limits, scores, document.tiles)

        return await asyncio.to_thread(cut)

    def _document(self, request: SegmentsRequest) -> Document:
        if request.text is not None and request.sentences is None:
            return Document.of_text(request.text, self.most_sentences, request.max_chars)
        if request.sentences is not None and request.text is None:
            return Document.of_sentences(request.sentences, request.max_chars)
        raise InvalidInputError("body: send either `text` or `sentences`, and not both.")
