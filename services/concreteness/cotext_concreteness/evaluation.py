"""How well scores agree with people's ratings, by the measures of CONcreTEXT."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.stats import binomtest

from cotext_concreteness.head import Numbers

PAIR_GAP = 2.0
_RESAMPLES = 1000
_CONSTANT = 1e-9
_FEWEST_ITEMS = 3
_SUBSETS = {"all": None, "nouns": "N", "verbs": "V"}


class Judged(NamedTuple):
    """One item with the people's rating and a system's score."""

    lemma: str
    pos: str
    rating: float
    score: float


class Estimate(Struct):
    """A figure with its 95% interval. None stands where it is undefined, as a constant's correlation is."""

    value: float | None
    low: float | None
    high: float | None


class Agreement(Struct):
    items: int
    spearman: Estimate
    pearson: Estimate
    euclidean: Estimate
    rmse: Estimate
    lowest_score: float
    highest_score: float


class PairOrder(Struct):
    pairs: int
    share: Estimate


class Scores(Struct):
    subsets: dict[str, Agreement]
    """For `all`, `nouns` and `verbs`, where each has enough items."""
    sense_pairs: PairOrder


def score(items: Sequence[Judged]) -> Scores:
    subsets = {name: [item for item in items if pos in (None, item.pos)] for name, pos in _SUBSETS.items()}
    agreements = {name: agreement(subset) for name, subset in subsets.items() if len(subset) >= _FEWEST_ITEMS}
    return Scores(agreements, pair_order(items))


def agreement(items: Sequence[Judged]) -> Agreement:
    """Intervals come from resampling lemmas, since the items of one lemma are not independent."""
    ratings, scores = np.array([(item.rating, item.score) for item in items]).T
    lemmas, lemma_of_item = np.unique([item.lemma for item in items], return_inverse=True)
    rating_levels, score_levels = (np.unique(values, return_inverse=True)[1] for values in (ratings, scores))

    def measures(counts: Numbers) -> tuple[float, float, float, float]:
        """Measure a sample that holds each item `counts` times."""
        shares = counts / counts.sum()
        spearman = _correlation(_ranks(rating_levels, counts), _ranks(score_levels, counts), shares)
        rmse = math.sqrt(shares @ (ratings - scores) ** 2)
        return spearman, _correlation(ratings, scores, shares), rmse * math.sqrt(len(items)), rmse

    random, chances = np.random.default_rng(0), np.full(len(lemmas), 1 / len(lemmas))
    samples = (random.multinomial(len(lemmas), chances)[lemma_of_item] for _ in range(_RESAMPLES))
    resampled = np.array([measures(sample.astype(float)) for sample in samples if len(lemmas) > 1]).reshape(-1, 4)
    spearman, pearson, euclidean, rmse = map(_estimate, measures(np.ones(len(items))), resampled.T)
    return Agreement(len(items), spearman, pearson, euclidean, rmse, float(scores.min()), float(scores.max()))


def pair_order(items: Sequence[Judged]) -> PairOrder:
    """Count the uses of one lemma, rated at least 2 points apart, that are scored in that order. A tie is wrong."""
    outcomes: list[bool] = []
    for _, uses in groupby(sorted(items), key=lambda item: item.lemma):
        ratings, scores = np.array([(use.rating, use.score) for use in uses]).T
        for rating, own in zip(ratings, scores, strict=True):
            outcomes += (scores[(ratings - rating).round(6) >= PAIR_GAP] > own).tolist()
    return PairOrder(len(outcomes), share(outcomes))


def share(outcomes: Sequence[bool]) -> Estimate:
    """Give the share of successes, with Wilson's interval."""
    if not outcomes:
        return Estimate(None, None, None)
    test = binomtest(sum(outcomes), len(outcomes))
    return Estimate(float(test.statistic), *map(float, test.proportion_ci(method="wilson")))


def _ranks(levels: NDArray[np.intp], counts: Numbers) -> Numbers:
    """Give tied items the mean of their ranks. `levels` numbers the distinct values in rising order."""
    sizes = np.bincount(levels, counts)
    ranks: Numbers = (sizes.cumsum() - sizes / 2)[levels]
    return ranks


def _correlation(first: Numbers, second: Numbers, shares: Numbers) -> float:
    first, second = first - shares @ first, second - shares @ second
    spreads = math.sqrt(shares @ first**2), math.sqrt(shares @ second**2)
    return float(shares @ (first * second)) / math.prod(spreads) if min(spreads) > _CONSTANT else math.nan


def _estimate(value: float, resampled: Numbers) -> Estimate:
    defined = resampled[~np.isnan(resampled)]
    low, high = np.percentile(defined, [2.5, 97.5]).tolist() if len(defined) else (None, None)
    return Estimate(None if np.isnan(value) else value, low, high)
