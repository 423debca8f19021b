"""The service's models and fitted weights, and the judgements that they give."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from cotext.api.boundary import (
    Decision,
    Judgement,
    Passage,
    PassagesRequest,
    Topic,
)
from cotext.api.envelope import ModelInfo
from cotext.inference.loading import Loadable, ModelLoader
from cotext.runtime.threads import off_loop
from cotext_boundary.analysis import Analyser
from cotext_boundary.pairs import judge, locate_evidence
from cotext_boundary.passages.finder import find_passages
from cotext_boundary.passages.issues import POLITICAL_ISSUES
from cotext_boundary.regressions import Weights
from cotext_boundary.segmenter.scorer import GapScorer
from cotext_boundary.segments.document import find_sentences
from cotext_boundary.service import BoundarySettings
from cotext_boundary.transcript import Excerpt, Transcript


@dataclass(frozen=True)
class Detector(Loadable[BoundarySettings]):
    analyser: Analyser
    weights: Weights
    scorer: GapScorer
    most_sentences: int

    @classmethod
    async def load(cls, models: ModelLoader, settings: BoundarySettings) -> Self:
        weights = Weights.load(settings.boundary_weights)
        analyser = await Analyser.load(models, settings)
        weights.check_models(*analyser.identities)
        return cls(analyser, weights, GapScorer(analyser, weights.gaps), settings.boundary_max_sentences)

    @property
    def info(self) -> ModelInfo:
        return self.analyser.info

    async def judge(self, pairs: Sequence[tuple[Excerpt, Excerpt]], decision: Decision = "learned") -> list[Judgement]:
        analysed = await self.analyser.analyse([(first.speech, second.speech) for first, second in pairs])
        return await off_loop(
            locate_evidence(judge(pair, decision, self.weights.pairs), first, second, pair.skipped)
            for pair, (first, second) in zip(analysed, pairs, strict=True)
        )

    async def passages(self, request: PassagesRequest) -> list[Passage]:
        sentences = await asyncio.to_thread(lambda: find_sentences(Transcript(request.text), self.most_sentences))
        topics = POLITICAL_ISSUES if request.topics is None else request.topics
        return await self.passages_in(sentences, topics, request.max_sentences, request.decision)

    async def passages_in(
        self, sentences: list[Excerpt], topics: Sequence[Topic], longest: int, decision: Decision = "learned"
    ) -> list[Passage]:
        return await find_passages(sentences, topics, longest, partial(self.judge, decision=decision), self.analyser)
