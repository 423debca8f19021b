"""How likely some sentences are to translate some others.

Each figure is a log-likelihood ratio: above 0 speaks for a translation, and they add up. The constants were set on the
development half of LegISTyr and on model-written official text.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext_terminology.alignment.search import Indexes, Scores
from cotext_terminology.alignment.sentences import Sentence, cues_of

Vectors = Mapping[Sentence, Floats]
_Numbers = NDArray[Any]

MOST_JOINED = 8
SHAPES = np.array(
    [(rows, columns) for rows in (1, 2, 3) for columns in (1, 2, 3)]
    + [shape for count in range(4, MOST_JOINED + 1) for shape in ((1, count), (count, 1))]
)
"""How many sentences of the source may be paired with how many of the text."""
ALONE = -3.0
"""The score of a sentence that has no counterpart."""
SURE_PAIR = 2.0
"""The least evidence for a pair that is not one by chance."""
_FIRST_JOIN = -2.5
_FURTHER_JOIN = -2.0
_JOINED_HEADING = -2.2
# A fragment has too few words to show where it belongs, and is more often set differently than left out.
_PAIRED_FRAGMENT = 0.4

_SHARED_IN_TRANSLATION = 0.55
_SHARED_BY_CHANCE = 0.2
_SIZE_OF_HALF_CHANCE = 150

_LENGTH_RATIO = 1.05
_RATIO_VARIANCE = 0.01
_VARIANCE_A_CHARACTER = 2.0
_VARIANCE_BY_CHANCE = 0.3
_DEGREES_OF_FREEDOM = 5

# Cosines, and the evidence at each. Even a free translation is hardly ever below the second.
_COSINES = (0.0, 0.25, 0.6, 1.0)
_COSINE_EVIDENCE = (-10.0, -4.2, 0.0, 4.8)
_LENGTH_OF_HALF_WEIGHT = 30


class _Side(NamedTuple):
    """Sums over the sentences on one side of a bead, or of many beads at once."""

    length: _Numbers
    size: _Numbers
    fragments: _Numbers


class _Runs(NamedTuple):
    """The runs of `sentences` that have each of the `counts`, and stop at each of the `ends`."""

    sentences: Sequence[Sentence]
    counts: Indexes
    ends: Indexes

    def sums(self, values: _Numbers) -> _Numbers:
        """`values` has a line for each sentence."""
        running = np.zeros((len(values) + 1, values.shape[1]), values.dtype)
        np.cumsum(values, axis=0, out=running[1:])
        sums: _Numbers = running[self.ends] - running[np.maximum(self.ends - self.counts, 0)]
        return sums

    def side(self) -> _Side:
        return _Side(*self.sums(_measures(self.sentences)).transpose(2, 0, 1))

    def later_headings(self) -> _Numbers:
        """How many headings each run has after its first sentence."""
        headings = np.array([[sentence.is_heading] for sentence in self.sentences], int)
        return self._replace(counts=self.counts - 1).sums(headings)[..., 0]

    def cues(self, numbers: dict[str, int]) -> _Numbers:
        """How many sentences of each run have each of the numbered cues."""
        table, wanted = np.zeros((len(self.sentences), len(numbers)), np.int32), frozenset(numbers)
        rows = enumerate(self.sentences)
        table.put([row * len(numbers) + numbers[cue] for row, sentence in rows for cue in sentence.cues & wanted], 1)
        return self.sums(table)

    def meanings(self, vectors: Vectors) -> Floats:
        return unit(self.sums(_weighted(self.sentences, vectors)))


def evidence(source: Sequence[Sentence], text: Sequence[Sentence], vectors: Vectors) -> float:
    """With no `vectors`, the encoder does not count. Otherwise they must have every sentence."""
    in_source, in_text = (Counter(cue for sentence in side for cue in sentence.cues) for side in (source, text))
    sides = [_Side(*_measures(side).sum(axis=0)) for side in (source, text)]
    total = _by_cues(np.array((in_source & in_text).total()), *sides) + _by_length(*sides)
    if vectors:
        first, second = (unit(_weighted(side, vectors).sum(axis=0)) for side in (source, text))
        total += _by_cosine(first @ second, *sides)
    return float(total)


def bead_scores(
    source: Sequence[Sentence], text: Sequence[Sentence], vectors: Vectors, row: int, columns: Indexes
) -> Scores:
    """The evidence and the prior of each of `SHAPES` that ends at the row, and at each of the columns."""
    top, left = max(row - MOST_JOINED, 0), max(columns[0] - MOST_JOINED, 0)
    in_source = _Runs(source[top:row], SHAPES[:, :1], np.array([row - top]))
    in_text = _Runs(text[left : columns[-1]], SHAPES[:, 1:], columns - left)
    numbers = {cue: number for number, cue in enumerate(cues_of(in_source.sentences))}
    shared = np.minimum(in_source.cues(numbers), in_text.cues(numbers)).sum(axis=-1)
    sides = in_source.side(), in_text.side()
    scores = _by_cues(shared, *sides) + _by_length(*sides) + _prior(*sides)
    scores += (in_source.later_headings() + in_text.later_headings()) * _JOINED_HEADING
    if vectors:
        scores += _by_cosine((in_source.meanings(vectors) * in_text.meanings(vectors)).sum(axis=-1), *sides)
    return scores


def _measures(sentences: Sequence[Sentence]) -> _Numbers:
    return np.array([(len(each.wording), each.size, each.is_fragment) for each in sentences])


def _weighted(sentences: Sequence[Sentence], vectors: Vectors) -> Floats:
    return np.stack([vectors[sentence] * sentence.length for sentence in sentences])


def _prior(source: _Side, text: _Side) -> Scores:
    joins = SHAPES.sum(axis=1, keepdims=True) - 2
    by_shape = np.where(joins, _FIRST_JOIN + (joins - 1) * _FURTHER_JOIN, 0)
    scores: Scores = by_shape + (source.fragments + text.fragments) * _PAIRED_FRAGMENT
    return scores


def _by_cues(shared: _Numbers, source: _Side, text: _Side) -> Scores:
    """The number of shared cues is binomial. The longer the passages, the more they share by chance."""
    size = (source.size + text.size) / 2
    shared = np.minimum(shared, size)
    rate = _SHARED_IN_TRANSLATION
    chance = _SHARED_BY_CHANCE + (rate - _SHARED_BY_CHANCE) * size / (size + _SIZE_OF_HALF_CHANCE)
    scores: Scores = shared * np.log(rate / chance) + (size - shared) * np.log((1 - rate) / (1 - chance))
    return scores


def _by_length(source: _Side, text: _Side) -> Scores:
    """The ratio follows Student's distribution, whose heavy tails forgive an abbreviation that is written out."""
    first, second = source.length * _LENGTH_RATIO + 1, text.length + 1
    variance = _RATIO_VARIANCE + 2 * _VARIANCE_A_CHARACTER / (first + second)
    misfit = np.log1p(np.log(first / second) ** 2 / variance / _DEGREES_OF_FREEDOM) * (_DEGREES_OF_FREEDOM + 1) / 2
    scores: Scores = np.log(np.maximum(_VARIANCE_BY_CHANCE / variance, 1)) / 2 - misfit
    return scores


def _by_cosine(cosine: _Numbers, source: _Side, text: _Side) -> Scores:
    length = (source.length + text.length) / 2
    scores: Scores = np.interp(cosine, _COSINES, _COSINE_EVIDENCE) * length / (length + _LENGTH_OF_HALF_WEIGHT)
    return scores
