"""What segments and passages ask the model."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cotext.api.boundary import Granularity
from cotext.api.envelope import ModelInfo
from cotext.runtime.threads import off_loop
from cotext_boundary.analysis import Analyser
from cotext_boundary.regressions import Regression
from cotext_boundary.segmenter.cues import gap_cues
from cotext_boundary.segmenter.paragraphs import paragraph_scores
from cotext_boundary.segmenter.search import Scores
from cotext_boundary.segmenter.topics import topic_scores

LANGUAGES = ("en", "de", "it")

_BREAK_LOG_ODDS = 4


@dataclass(frozen=True)
class GapScorer:
    analyser: Analyser
    gaps: Regression

    @property
    def info(self) -> ModelInfo:
        return self.analyser.encoder.info

    async def cut_scores(
        self, sentences: Sequence[str], breaks: Sequence[bool] | None, granularity: Granularity
    ) -> Scores:
        """Score the gap before each of two or more sentences. Segments start where the score is above 0.

        Scores lie between 0.5 and 1.5, or -1.5 and -0.5, and rank the gaps on either side. `breaks` tells before which
        sentences the text has a paragraph break or a change of speaker, if its layout says anything.
        """
        vectors = np.array(await self.analyser.unit_vectors(sentences))
        log_odds = np.array([0, *await off_loop(map(self.gaps.log_odds, gap_cues(sentences, vectors)))])
        if breaks is not None:
            log_odds += np.where(breaks, _BREAK_LOG_ODDS, -_BREAK_LOG_ODDS)
        if granularity == "topic":
            return await asyncio.to_thread(topic_scores, vectors, log_odds)
        return await asyncio.to_thread(paragraph_scores, log_odds)
