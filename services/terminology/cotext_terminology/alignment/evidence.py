"""How likely some sentences are to translate some others.

Each figure is a log-likelihood ratio: above 0 speaks for a translation, and they add up. The constants were set on the
development half of LegISTyr and on model-written official text.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext_terminology.alignment.search import Indexes, Scores
from cotext_terminology.alignment.sentences import Sentence

Vectors = Mapping[Sentence, Floats]

_MOST_JOINED = 8
SHAPES = np.array(
    [(rows, columns) for rows in (1, 2, 3) for columns in (1, 2, 3)]
    + [shape for count in range(4, _MOST_JOINED + 1) for shape in ((1, count), (count, 1))]
)
ALONE = -4.0
"""The score of a sentence that has no counterpart."""
_FIRST_JOIN = -2.5
_FURTHER_JOIN = -1.5

_SHARED_IN_TRANSLATION = 0.55
_SHARED_BY_CHANCE = 0.15
_SIZE_OF_HALF_CHANCE = 150

_LENGTH_RATIO = 1.05
_RATIO_VARIANCE = 0.01
_VARIANCE_A_CHARACTER = 2.0
_VARIANCE_BY_CHANCE = 0.3
_DEGREES_OF_FREEDOM = 4

_NEUTRAL_COSINE = 0.6
_COSINE_WEIGHT = 12.0
_LENGTH_OF_HALF_WEIGHT = 30


class _Side(NamedTuple):
    """Sums over the sentences on one side of one bead, or of many beads at once."""

    length: NDArray[np.int_]
    size: NDArray[np.int_]


def evidence(source: Sequence[Sentence], text: Sequence[Sentence], vectors: Vectors) -> float:
    """The encoder counts only if `vectors` has every sentence."""
    in_source, in_text = (Counter(cue for sentence in side for cue in sentence.cues) for side in (source, text))
    sides = [_Side(*np.sum([(each.length, each.size) for each in side], axis=0)) for side in (source, text)]
    total = _by_cues((in_source & in_text).total(), *sides) + _by_length(*sides)
    if all(sentence in vectors for sentence in (*source, *text)):
        first, second = (unit(_weighted(side, vectors).sum(axis=0)) for side in (source, text))
        total += _by_cosine(first @ second, *sides)
    return float(total)


def bead_scores(
    source: Sequence[Sentence], text: Sequence[Sentence], vectors: Vectors, row: int, columns: Indexes
) -> Scores:
    """The evidence for each of `SHAPES` that ends at the row and at each of the columns, less its joins."""
    start = max(columns[0] - _MOST_JOINED, 0)
    source, text = source[max(row - _MOST_JOINED, 0) : row], text[start : columns[-1]]
    ends = columns - start

    def in_source(values: NDArray[np.generic]) -> NDArray[np.generic]:
        return _sums(values, np.array([len(source)]), SHAPES[:, :1])

    def in_text(values: NDArray[np.generic]) -> NDArray[np.generic]:
        return _sums(values, ends, SHAPES[:, 1:])

    sides = [
        _Side(*np.moveaxis(summed(np.array([(each.length, each.size) for each in side])), -1, 0))
        for summed, side in ((in_source, source), (in_text, text))
    ]
    source_cues, text_cues = _incidence(source, text)
    shared = np.minimum(in_source(source_cues), in_text(text_cues)).sum(axis=-1)
    scores = _by_cues(shared, *sides) + _by_length(*sides)
    if vectors:
        cosines = (unit(in_source(_weighted(source, vectors))) * unit(in_text(_weighted(text, vectors)))).sum(axis=-1)
        scores += _by_cosine(cosines, *sides)
    joins = SHAPES.sum(axis=1, keepdims=True) - 2
    return scores + np.where(joins, _FIRST_JOIN + (joins - 1) * _FURTHER_JOIN, 0)


def _sums(values, ends, counts):
    """For each count and each end, the sum of that many lines of `values` before the end."""
    running = np.zeros((len(values) + 1, values.shape[1]), values.dtype)
    np.cumsum(values, axis=0, out=running[1:])
    return running[ends] - running[np.maximum(ends - counts, 0)]


def _incidence(source: Sequence[Sentence], text: Sequence[Sentence]) -> list[NDArray[np.int32]]:
    """For each side, which sentence has which of the source's cues."""
    cues = frozenset().union(*(sentence.cues for sentence in source))
    numbers = {cue: number for number, cue in enumerate(cues)}
    tables = [np.zeros((len(side), len(cues)), np.int32) for side in (source, text)]
    for table, side in zip(tables, (source, text), strict=True):
        table.put([row * len(cues) + numbers[cue] for row, each in enumerate(side) for cue in each.cues & cues], 1)
    return tables


def _weighted(sentences: Sequence[Sentence], vectors: Vectors) -> Floats:
    return np.stack([vectors[sentence] * sentence.length for sentence in sentences])


def _by_cues(shared, source: _Side, text: _Side) -> Scores:
    """Each word is shared or not, as by the toss of a coin. The longer the passages, the more they share by chance."""
    size = (source.size + text.size) / 2
    shared = np.minimum(shared, np.minimum(size, 2 * text.size))
    rate = _SHARED_IN_TRANSLATION
    chance = _SHARED_BY_CHANCE + (rate - _SHARED_BY_CHANCE) * size / (size + _SIZE_OF_HALF_CHANCE)
    return shared * np.log(rate / chance) + (size - shared) * np.log((1 - rate) / (1 - chance))


def _by_length(source: _Side, text: _Side) -> Scores:
    """The ratio follows Student's distribution, whose heavy tails forgive an abbreviation that is written out."""
    first, second = source.length * _LENGTH_RATIO + 1, text.length + 1
    variance = _RATIO_VARIANCE + 2 * _VARIANCE_A_CHARACTER / (first + second)
    misfit = np.log1p(np.log(first / second) ** 2 / variance / _DEGREES_OF_FREEDOM) * (_DEGREES_OF_FREEDOM + 1) / 2
    return np.log(_VARIANCE_BY_CHANCE / variance).clip(min=0) / 2 - misfit


def _by_cosine(cosine, source: _Side, text: _Side) -> Scores:
    length = (source.length + text.length) / 2
    return (cosine - _NEUTRAL_COSINE) * _COSINE_WEIGHT * length / (length + _LENGTH_OF_HALF_WEIGHT)
