"""How well scores agree with people's ratings, by the measures of CONcreTEXT."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.stats import binomtest

from cotext.training.intervals import Indexes, bootstrap_interval
from cotext_concreteness.rating.head import Numbers

PAIR_GAP = 2.0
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
    lemmas = [item.lemma for item in items]

    def pearson(drawn: Indexes) -> float:
        return _correlation(ratings[drawn], scores[drawn])

    def rmse(drawn: Indexes) -> float:
        return math.sqrt(np.mean((ratings[drawn] - scores[drawn]) ** 2))

    def euclidean(drawn: Indexes) -> float:
        return rmse(drawn) * math.sqrt(len(items))

    measures = {"spearman": _spearman(items), "pearson": pearson, "euclidean": euclidean, "rmse": rmse}
    estimates = {name: _estimate(measure, lemmas) for name, measure in measures.items()}
    return Agreement(len(items), **estimates, lowest_score=float(scores.min()), highest_score=float(scores.max()))


def lead(ours: Sequence[Judged], theirs: Sequence[Judged]) -> Estimate:
    """Give the difference in Spearman's correlation on the same items. Both systems meet the same resamples."""
    first, second = _spearman(ours), _spearman(theirs)
    return _estimate(lambda drawn: first(drawn) - second(drawn), [item.lemma for item in ours])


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


def _spearman(items: Sequence[Judged]) -> Callable[[Indexes], float]:
    columns = np.array([(item.rating, item.score) for item in items]).T
    ratings, scores = (np.unique(column, return_inverse=True)[1] for column in columns)
    return lambda drawn: _correlation(_ranks(ratings[drawn]), _ranks(scores[drawn]))


def _ranks(levels: Indexes) -> Numbers:
    """Give tied items the mean of their ranks. `levels` numbers the distinct values in rising order."""
    sizes = np.bincount(levels)
    ranks: Numbers = (sizes.cumsum() - sizes / 2)[levels]
    return ranks


def _correlation(first: Numbers, second: Numbers) -> float:
    first, second = first - first.mean(), second - second.mean()
    spreads = math.sqrt(first @ first), math.sqrt(second @ second)
    return float(first @ second) / math.prod(spreads) if min(spreads) > _CONSTANT else math.nan


def _estimate(measure: Callable[[Indexes], float], lemmas: Sequence[str]) -> Estimate:
    interval = bootstrap_interval(measure, lemmas) if len(set(lemmas)) > 1 else (math.nan, math.nan)
    return Estimate(*(None if math.isnan(each) else each for each in (measure(np.arange(len(lemmas))), *interval)))
