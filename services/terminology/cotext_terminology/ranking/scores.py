"""Each translation's scores, and its distance from the best."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from cotext.evaluation.estimates import Estimate, Indexes, bootstrap
from cotext_terminology.ranking.terms import TermComparison


class Score(Struct):
    """`difference` is from the first translation in the ranking. Its interval is paired: both get the same draws."""

    estimate: Estimate
    difference: Estimate | None


class RankedTranslation(Struct):
    name: str
    term_accuracy: Score
    adequacy: Score


class _Ratio:
    """A score that is one sum over another, with a term in each for every independent item."""

    def __init__(self, items: Sequence[tuple[float, float]]) -> None:
        self._items: NDArray[np.float64] = np.array(items, float).reshape(-1, 2)

    def __call__(self, drawn: Indexes | slice = slice(None)) -> float:
        numerator, denominator = self._items[drawn].sum(axis=0)
        return float(numerator / denominator) if denominator else math.nan

    def score(self, best: "_Ratio") -> Score:
        items = range(len(self._items))
        difference = None if best is self else bootstrap(lambda drawn: self(drawn) - best(drawn), items)
        return Score(bootstrap(self, items), difference)


def rank(terms: Sequence[TermComparison], adequacies: Mapping[str, Sequence[float]]) -> list[RankedTranslation]:
    """By term accuracy, and then by adequacy, which is given for each passage.

    Concepts are resampled whole, since a system tends to treat all occurrences of one alike.
    """
    accuracy = {
        name: _Ratio([(each.translations[name].right, each.translations[name].occurrences) for each in terms])
        for name in adequacies
    }
    adequacy = {name: _Ratio([(score, 1) for score in scores]) for name, scores in adequacies.items()}
    names = sorted(adequacies, key=lambda name: (-np.nan_to_num(accuracy[name](), nan=1), -adequacy[name]()))
    best = names[0]
    return [
        RankedTranslation(name, accuracy[name].score(accuracy[best]), adequacy[name].score(adequacy[best]))
        for name in names
    ]
