"""Paragraphs: the gaps with the best cues, at a length that reads well."""

import numpy as np

from cotext_boundary.segmenter.search import Indexes, Scores, best_cuts, gap_scores

# Chosen by cross-validation on the speeches that the cues are fitted on.
_CUT_BONUS = 0.5
_LENGTH_COSTS: Scores = np.array([0, 1, 0.25, *(0.15 * max(0, length - 5) for length in range(3, 41))])


def paragraph_scores(log_odds: Scores) -> Scores:
    """Score the gap before each sentence. The paragraphs start where the score is above 0."""

    def gain(starts: Indexes, end: int) -> Scores:
        return log_odds[starts] + _CUT_BONUS - _LENGTH_COSTS[end - starts]

    return gap_scores(best_cuts(len(log_odds), len(_LENGTH_COSTS) - 1, gain), log_odds)
