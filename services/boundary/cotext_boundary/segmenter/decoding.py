"""From each gap's probability of a boundary to the boundaries.

The cuts agree best with the model on which sentences belong together. So a boundary that is sure, but could be at
either of two gaps, gets one cut, and a doubtful one gets none.
"""

from typing import NamedTuple

import numpy as np

from cotext_boundary.segmenter.search import Indexes, Scores, best_cuts


class _Decoding(NamedTuple):
    """These were chosen on the held-out part of the training files."""

    together: float
    """From this probability, two sentences share a segment. Boundaries shun each other, so it is above a half."""
    unlikely_cut_cost: float
    lone_sentence_cost: float


_TOPICS, _PARAGRAPHS = _Decoding(0.55, 0.1, 0.5), _Decoding(0.6, 0.03, 0)
_LONGEST = 600
_SURE = 0.999


def topic_cuts(probabilities: Scores) -> list[int]:
    return _cuts(probabilities, _TOPICS)


def paragraph_cuts(probabilities: Scores) -> list[int]:
    return _cuts(probabilities, _PARAGRAPHS)


def _cuts(probabilities: Scores, decoding: _Decoding) -> list[int]:
    count, chances = len(probabilities), probabilities.clip(1e-6, _SURE)
    # Two sentences half a segment apart are what Pk asks about. Each such pair in one segment gains, or loses.
    distance = max(2, round(count / (chances[1:].sum() + 1) / 2))
    uncut = np.cumsum(np.log1p(-chances))
    gains = np.concatenate([[0], np.cumsum(np.exp(uncut[distance:] - uncut[:-distance]) - decoding.together)])
    gains = np.pad(gains, (0, count + 1 - len(gains)), "edge")
    costs = gains[:count] - decoding.unlikely_cut_cost * np.log(chances) * (np.arange(count) > 0)

    def gain(starts: Indexes, end: int) -> Scores:
        inside: Scores = gains[np.maximum(starts, end - distance)] - costs[starts]
        inside[-1] -= decoding.lone_sentence_cost
        return inside

    return best_cuts(count, _LONGEST, gain)
