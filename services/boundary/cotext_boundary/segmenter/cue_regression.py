"""Paragraphs by a logistic regression over cues, which weights of format 1 hold."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log1p

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from cotext.inference.encoder import Encoder
from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext.runtime.threads import off_loop
from cotext_boundary.regressions import Cues, Regression
from cotext_boundary.segmenter.search import Indexes, Scores, best_cuts, gap_scores

_BREAK_LOG_ODDS = 4
_CUT_BONUS = 0.5
_LENGTH_COSTS: Scores = np.array([0, 1, 0.25, *(0.15 * max(0, length - 5) for length in range(3, 41))])
_WORD = re.compile(r"[^\W\d_]+|\d+")
_STEM_LETTERS = 5
# Ranges of sentences to compare. 0 is the first sentence after the gap, and ends are exclusive.
_COMPARISONS = {
    "neighbours": ((-1, 0), (0, 1)),
    "two on each side": ((-2, 0), (0, 2)),
    "four on each side": ((-4, 0), (0, 4)),
    "next with the three before": ((0, 1), (-3, 0)),
    "next with the three after": ((0, 1), (1, 4)),
    "last with the three before": ((-1, 0), (-4, -1)),
    "last with the three after": ((-1, 0), (0, 3)),
    "across the gap before": ((-2, -1), (-1, 0)),
    "across the gap after": ((0, 1), (1, 2)),
}
_MARGIN = 4


@dataclass(frozen=True)
class CueRegression:
    weights: Regression
    encoder: Encoder

    async def cut_scores(self, sentences: Sequence[str], breaks: Sequence[bool] | None) -> Scores:
        cues = _gap_cues(sentences, unit(await self.encoder.embed(sentences)))
        log_odds: Scores = np.array([0, *await off_loop(map(self.weights.log_odds, cues))])
        if breaks is not None:
            log_odds += np.where(breaks, _BREAK_LOG_ODDS, -_BREAK_LOG_ODDS)

        def gain(starts: Indexes, end: int) -> Scores:
            return log_odds[starts] + _CUT_BONUS - _LENGTH_COSTS[end - starts]

        return gap_scores(await asyncio.to_thread(best_cuts, len(log_odds), len(_LENGTH_COSTS) - 1, gain), log_odds)


def _gap_cues(sentences: Sequence[str], vectors: Floats) -> Iterator[Cues]:
    """Give the cues of each gap, from the one before sentence 1."""
    padded = np.pad(vectors, ((_MARGIN, _MARGIN), (0, 0)))
    before, last, words = (_words(sentences, index) for index in (-1, 0, 1))
    for gap in range(1, len(sentences)):
        after = _words(sentences, gap + 1)
        ending = sentences[gap - 1].rstrip()[-1:].replace("”", '"')
        yield {
            **_similarities(padded[gap : gap + 2 * _MARGIN]),
            **{f"length at {place}": log1p(len(w)) for place, w in enumerate([before, last, words, after], -2)},
            **{f"opening at {place}: {w[0]}": 1 for place, w in enumerate([last, words, after], -1) if w},
            **{f"early: {word}": 0.5 for word in words[1:8] if word in STOP_WORDS},
            f"opening: {' '.join(words[:2])}": 0.7,
            f"ending: {'a word' if ending.isalnum() else ending}": 1,
            "lower case": sentences[gap].lstrip()[:1].islower(),
            "same first word": words[:1] == last[:1],
            "same first words": words[:2] == last[:2],
            "stems shared with the last": log1p(len(_stems(words) & _stems(last))),
            "stems shared with the next": log1p(len(_stems(words) & _stems(after))),
        }
        before, last, words = last, words, after


def _words(sentences: Sequence[str], index: int) -> list[str]:
    return _WORD.findall(sentences[index].lower()) if 0 <= index < len(sentences) else []


def _stems(words: list[str]) -> set[str]:
    return {word[:_STEM_LETTERS] for word in words if word not in STOP_WORDS}


def _membership(side: int) -> Floats:
    places = np.arange(-_MARGIN, _MARGIN)
    ranges = (pair[side] for pair in _COMPARISONS.values())
    return np.array([(start <= places) & (places < end) for start, end in ranges], np.float32)


_SIDES = np.stack([_membership(0), _membership(1)])


def _similarities(around: Floats) -> dict[str, float]:
    sums = _SIDES @ around
    one, other = sums / np.linalg.norm(sums, axis=2, keepdims=True).clip(min=1e-6)
    return dict(zip(_COMPARISONS, (3 * (one * other).sum(axis=1)).tolist(), strict=True))
