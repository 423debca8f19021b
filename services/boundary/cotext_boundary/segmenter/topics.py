"""Topics: runs of sentences whose vectors lie close together.

Each way to cut the text gets a probability from its segments' cohesion, less a penalty for each segment. The cuts
that are given agree best with all those ways on which sentences belong together, so a doubtful cut is left out.
"""

from math import log

import numpy as np

from cotext.inference.rows import Floats
from cotext_boundary.segmenter.search import Indexes, Scores, best_cuts, gap_scores

_LONGEST_TOPIC = 128

# The penalty grows with the log of the length, as an information criterion does, up to this many sentences.
# Past it, a topic's end must not depend on how much text lies far away.
_CONTEXT_SENTENCES = 64
# In a text on one subject, all sentences are similar and tell less: penalty and temperature grow with that.
_PENALTY, _PENALTY_BY_SIMILARITY = 0.3, 0.6
_TEMPERATURE_BY_SIMILARITY, _MIN_TEMPERATURE = 1.5, 0.1
_CUE_WEIGHT = 0.05
_UNLIKELY_CUT_COST = 0.3


def topic_scores(vectors: Floats, log_odds: Scores) -> Scores:
    """Score the gap before each sentence. The topics start where the score is above 0."""
    count = len(vectors)
    cohesion, similarity = _cohesion(vectors)
    penalty = (_PENALTY + _PENALTY_BY_SIMILARITY * similarity) * log(min(max(count, 8), _CONTEXT_SENTENCES))
    temperature = max(_MIN_TEMPERATURE, _TEMPERATURE_BY_SIMILARITY * similarity)
    probabilities = _segment_probabilities((cohesion - penalty + _CUE_WEIGHT * log_odds[:, None]) / temperature)
    starting = probabilities.sum(axis=1).clip(1e-12, 1 - 1e-12)

    # Two sentences half a topic apart are what Pk asks about. Each such pair in one segment gains, or loses.
    distance = max(2, round(count / starting.sum() / 2))
    gains = np.concatenate([[0], np.cumsum(_same_segment(probabilities, distance) - 0.5)])
    cut_costs: Scores = _UNLIKELY_CUT_COST * (1 - starting)

    def gain(starts: Indexes, end: int) -> Scores:
        pairs_inside: Scores = gains[np.maximum(starts, end - distance)] - gains[starts]
        return pairs_inside - cut_costs[starts]

    return gap_scores(best_cuts(count, _LONGEST_TOPIC, gain), np.log(starting / (1 - starting)))


def _cohesion(vectors: Floats) -> tuple[Scores, float]:
    """Give |sum of vectors|² / length for each start and length, and the mean cosine of nearby sentences."""
    count = len(vectors)
    cohesion = np.full((count, _LONGEST_TOPIC), -np.inf)
    cosines = pairs = 0.0
    for start in range(count):
        sums = np.cumsum(vectors[start : start + _LONGEST_TOPIC], axis=0)
        cohesion[start, : len(sums)] = np.einsum("ij,ij->i", sums, sums) / np.arange(1, len(sums) + 1)
        nearby = min(_CONTEXT_SENTENCES, len(sums) - 1)
        cosines += float(vectors[start] @ sums[nearby]) - 1
        pairs += nearby
    return cohesion, max(0.0, cosines / pairs)


def _segment_probabilities(scores: Scores) -> Scores:
    """Give the probability of each segment, by start and length, from the forward and backward sums."""
    count, longest = scores.shape
    forward, backward = np.full((2, count + longest), -np.inf)
    forward[0] = backward[count] = 0
    for start in range(count):
        ends = slice(start + 1, start + 1 + longest)
        forward[ends] = np.logaddexp(forward[ends], forward[start] + scores[start])
    for start in reversed(range(count)):
        scores[start] += backward[start + 1 : start + 1 + longest]
        backward[start] = np.logaddexp.reduce(scores[start])
    probabilities: Scores = np.exp(scores + forward[:count, None] - backward[0])
    return probabilities


def _same_segment(probabilities: Scores, distance: int) -> Scores:
    """Give the probability that each sentence shares its segment with the one `distance` after it."""
    count, longest = probabilities.shape
    change = np.zeros(count + longest)
    for length in range(distance + 1, longest + 1):
        change[:count] += probabilities[:, length - 1]
        change[length - distance : count + length - distance] -= probabilities[:, length - 1]
    return np.cumsum(change[:count])
