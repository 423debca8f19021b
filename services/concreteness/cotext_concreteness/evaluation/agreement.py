"""How well scores agree with people's ratings, by the measures of CONcreTEXT."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from cotext.evaluation.correlations import pearson, spearman
from cotext.evaluation.estimates import Estimate, bootstrap, proportion
from cotext_concreteness.rating.head import Numbers

PAIR_GAP = 2.0
_FEWEST_ITEMS = 3
_SUBSETS = {"all": None, "nouns": "N", "verbs": "V"}


class ScoredItem(NamedTuple):
    """One item with the people's rating and a system's score."""

    lemma: str
    pos: str
    rating: float
    score: float


class Agreement(Struct):
    items: int
    spearman: Estimate
    pearson: Estimate
    euclidean: Estimate
    rmse: Estimate
    lowest_score: float
    highest_score: float

    @property
    def score_range(self) -> str:
        return f"{self.lowest_score:.1f} to {self.highest_score:.1f}"


class PairOrder(Struct):
    pairs: int
    share: Estimate


class SystemScores(Struct):
    subsets: dict[str, Agreement]
    """For `all`, `nouns` and `verbs`, where each has enough items."""
    sense_pairs: PairOrder


def score(items: Sequence[ScoredItem]) -> SystemScores:
    subsets = {name: [item for item in items if pos in (None, item.pos)] for name, pos in _SUBSETS.items()}
    agreements = {name: agreement(subset) for name, subset in subsets.items() if len(subset) >= _FEWEST_ITEMS}
    return SystemScores(agreements, pair_order(items))


def agreement(items: Sequence[ScoredItem]) -> Agreement:
    """Intervals come from resampling lemmas, since the items of one lemma are not independent."""
    ratings, scores = _columns(items)
    lemmas = [item.lemma for item in items]
    rmse = bootstrap(lambda drawn: math.sqrt(np.mean((ratings[drawn] - scores[drawn]) ** 2)), lemmas)
    return Agreement(
        len(items),
        spearman=bootstrap(spearman(ratings, scores), lemmas),
        pearson=bootstrap(pearson(ratings, scores), lemmas),
        euclidean=Estimate(*(each * math.sqrt(len(items)) for each in astuple(rmse))),
        rmse=rmse,
        lowest_score=float(scores.min()),
        highest_score=float(scores.max()),
    )


def lead(ours: Sequence[ScoredItem], theirs: Sequence[ScoredItem]) -> Estimate:
    """Give the difference in Spearman's correlation on the same items. Both systems get the same resamples."""
    first, second = spearman(*_columns(ours)), spearman(*_columns(theirs))
    return bootstrap(lambda drawn: float(first(drawn)) - float(second(drawn)), [item.lemma for item in ours])


def pair_order(items: Sequence[ScoredItem]) -> PairOrder:
    """Count the uses of one lemma, rated at least 2 points apart, that are scored in that order. A tie is wrong."""
    outcomes: list[bool] = []
    for _, uses in groupby(sorted(items), key=lambda item: item.lemma):
        ratings, scores = _columns(uses)
        for rating, own in zip(ratings, scores, strict=True):
            outcomes += (scores[(ratings - rating).round(6) >= PAIR_GAP] > own).tolist()
    return PairOrder(len(outcomes), proportion(outcomes))


def _columns(items: Iterable[ScoredItem]) -> Numbers:
    return np.array([(item.rating, item.score) for item in items]).T
