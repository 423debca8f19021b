"""The best path through two sequences, by dynamic programming in a band (Gale and Church 1993)."""

from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.intp]
Scores = NDArray[np.float64]


class PathStep(NamedTuple):
    """The items of the source and of the text that belong together. One of the two may be empty."""

    source: range
    text: range


class Band(NamedTuple):
    """After `row` items of the source, the path has passed from `first[row]` to `last[row]` items of the text."""

    first: Indexes
    last: Indexes

    @classmethod
    def whole(cls, rows: int, columns: int) -> "Band":
        return cls(np.zeros(rows + 1, np.intp), np.full(rows + 1, columns))


def best_path(
    band: Band, shapes: Indexes, scores: Callable[[int, Indexes], Scores], gap: float
) -> Generator[None, None, list[PathStep]]:
    """Yields after each row, and returns the steps with the highest total score.

    `shapes` has the numbers of items that a step may take from each side. `scores(row, columns)` rates the steps
    that end there, with one line for each shape. An item that stays alone scores `gap`.
    """
    moves = np.vstack([shapes, (1, 0), (0, 1)])
    totals: list[Scores] = []
    choices = []
    for row, (first, last) in enumerate(zip(band.first.tolist(), band.last.tolist(), strict=True)):
        columns = np.arange(first, last + 1)
        options = np.full((len(moves) - 1, len(columns)), -np.inf)
        if row:
            options = _totals_before(totals, band, moves[:-1], columns)
            options[:-1] += scores(row, columns)
            options[-1] += gap
        else:
            options[0, 0] = 0
        # A run of the text's items that stay alone is a running maximum, once their scores are taken out.
        level = options.max(axis=0) - gap * columns
        best = np.maximum.accumulate(level)
        choices.append(np.where(best > level, len(moves) - 1, options.argmax(axis=0)).astype(np.int8))
        totals.append(best + gap * columns)
        yield
    return _traced(band, moves, choices)


def _totals_before(totals: list[Scores], band: Band, moves: Indexes, columns: Indexes) -> Scores:
    """For each move and column, the best total at the cell that the move starts from."""
    row, (rows_back, columns_back) = len(totals), moves.max(axis=0)
    origin, end = columns[0] - columns_back, columns[-1] + 1
    window = np.full((rows_back + 1, end - origin), -np.inf)
    for back in range(1, min(rows_back, row) + 1):
        first = band.first[row - back]
        kept = totals[row - back][max(origin - first, 0) : end - first]
        start = max(first - origin, 0)
        window[back, start : start + len(kept)] = kept
    before: Scores = window[moves[:, :1], columns - origin - moves[:, 1:]]
    return before


def _traced(band: Band, moves: Indexes, choices: list[NDArray[np.int8]]) -> list[PathStep]:
    steps = []
    row, column = len(choices) - 1, int(band.last[-1])
    while row or column:
        rows, columns = moves[choices[row][column - band.first[row]]].tolist()
        steps.append(PathStep(range(row - rows, row), range(column - columns, column)))
        row, column = row - rows, column - columns
    return steps[::-1]
