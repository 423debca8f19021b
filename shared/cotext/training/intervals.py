"""How far a figure might move on other data of the same kind."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.intp]


def bootstrap_interval(
    measure: Callable[[Indexes], SupportsFloat], groups: Iterable[Hashable], resamples: int = 1000
) -> tuple[float, float]:
    """Give the 95% percentile interval of `measure`, which gets the indexes of a resample's items.

    `groups` names each item's group, and a group is drawn whole: give `range(count)` for independent items.
    A resample that measures NaN is left out, and where all do, both ends are NaN.
    """
    numbers: dict[Hashable, int] = {}
    group_of_item = np.array([numbers.setdefault(group, len(numbers)) for group in groups], dtype=np.intp)
    items, random = np.arange(len(group_of_item)), np.random.default_rng(0)

    def resample() -> Indexes:
        draws = np.bincount(random.integers(len(numbers), size=len(numbers)), minlength=len(numbers))
        return items.repeat(draws[group_of_item])

    values = np.array([float(measure(resample())) for _ in range(resamples if numbers else 0)])
    if np.isnan(values).all():
        return math.nan, math.nan
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return float(low), float(high)
