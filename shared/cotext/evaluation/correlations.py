"""scipy's correlations, as statistics for `bootstrap`."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from cotext.evaluation.estimates import Indexes, Statistic


def pearson(first: ArrayLike, second: ArrayLike) -> Statistic:
    return _correlation(stats.pearsonr, np.array([first, second], float))


def spearman(first: ArrayLike, second: ArrayLike) -> Statistic:
    return _correlation(stats.spearmanr, np.array([first, second], float))


def _correlation(test: Callable[..., Any], columns: NDArray[np.float64]) -> Statistic:
    def statistic(drawn: Indexes) -> float:
        sample = columns[:, drawn]
        return float(test(*sample).statistic) if np.ptp(sample, axis=1).all() else math.nan

    return statistic
