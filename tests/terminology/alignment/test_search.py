from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext_terminology.alignment.search import Band, best_path

SHAPES = [(1, 1), (1, 2), (2, 1), (3, 2)]
GAP = -1.0


def result_of(steps):
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value


@given(rows=st.integers(1, 12), columns=st.integers(1, 12), reach=st.integers(1, 12), seed=st.integers(0, 1000))
def test_the_path_is_the_best_in_its_band(rows, columns, reach, seed):
    scores = np.random.default_rng(seed).normal(-1, 2, (rows + 1, len(SHAPES), columns + 1))
    diagonal = np.arange(rows + 2) * columns // rows
    band = Band((diagonal[:-1] - reach).clip(min=0), (diagonal[1:] + reach).clip(max=columns))

    def score(row, column, shape):
        return scores[row, SHAPES.index(shape), column] if all(shape) else GAP

    @cache
    def best(row, column):
        if row < 0 or not band.first[row] <= column <= band.last[row]:
            return -np.inf
        if row == column == 0:
            return 0
        moves = [*SHAPES, (1, 0), (0, 1)]
        return max(best(row - shape[0], column - shape[1]) + score(row, column, shape) for shape in moves)

    path = result_of(best_path(band, np.array(SHAPES), lambda row, columns: scores[row][:, columns], GAP))
    total = sum(score(source.stop, text.stop, (len(source), len(text))) for source, text in path)
    assert total == pytest.approx(best(rows, columns))
