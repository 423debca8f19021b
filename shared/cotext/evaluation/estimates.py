"""A measured figure, and how far it might move on other data of the same kind."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import SupportsFloat

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

Indexes = NDArray[np.intp]
Statistic = Callable[[Indexes], SupportsFloat]
"""Measures the items with these indexes. It gives NaN where it is undefined, as a constant's correlation is."""

_RESAMPLES = 1000
_TAIL = 0.025


class Estimate(Struct):
    """A figure with its 95% interval. What is undefined is NaN, and null in JSON."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan

    def __str__(self) -> str:
        interval = "" if math.isnan(self.low) else f" ({self.low:.3f} to {self.high:.3f})"
        return "" if math.isnan(self.value) else f"{self.value:.3f}{interval}"


def bootstrap(statistic: Statistic, groups: Iterable[Hashable]) -> Estimate:
    """Give the statistic of all items, with its percentile interval.

    `groups` names each item's group, and a group is drawn whole: give `range(count)` for independent items.
    """
    numbers: dict[Hashable, int] = {}
    group_of_item = np.array([numbers.setdefault(group, len(numbers)) for group in groups], dtype=np.intp)
    items, random = np.arange(len(group_of_item)), np.random.default_rng(0)

    def resample() -> Indexes:
        draws = np.bincount(random.integers(len(numbers), size=len(numbers)), minlength=len(numbers))
        return items.repeat(draws[group_of_item])

    value = float(statistic(items)) if numbers else math.nan
    values = np.array([float(statistic(resample())) for _ in range(_RESAMPLES if len(numbers) > 1 else 0)])
    if np.isnan(values).all():
        return Estimate(value)
    return Estimate(value, *np.nanquantile(values, [_TAIL, 1 - _TAIL]).tolist())


def mean(values: ArrayLike, groups: Iterable[Hashable] | None = None) -> Estimate:
    """Without `groups`, the values are independent."""
    array = np.asarray(values)
    return bootstrap(lambda drawn: array[drawn].mean(), range(len(array)) if groups is None else groups)


def proportion(outcomes: ArrayLike, groups: Iterable[Hashable] | None = None) -> Estimate:
    """Give the share of successes.

    Where all resamples agree, the bootstrap would claim certainty. The interval is then as wide as Clopper and
    Pearson's for that many groups.
    """
    groups = range(np.size(outcomes)) if groups is None else list(groups)
    estimate = mean(outcomes, groups)
    if estimate.low < estimate.high or not groups:
        return estimate
    bound = _TAIL ** (1 / len(set(groups)))
    return Estimate(estimate.value, estimate.value * bound, 1 - (1 - estimate.value) * bound)
