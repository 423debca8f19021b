"""What the network is given for a run of sentences, in training and in serving alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cotext.inference.rows import Feed, Floats
from cotext_boundary.segmenter.vocabulary import Tokens, WordVectors

_DISTANCES = np.array([0, 1, 2, 4, 8, 16, 32, 64])
_BAND_OF = np.searchsorted(_DISTANCES, np.arange(_DISTANCES[-1] + 2))
BANDS = len(_DISTANCES) + 1
"""Of the distance, in sentences, to the last or the next use of a token's stem. The last band also stands for none."""

OPENING_TOKENS, CLOSING_TOKENS = 5, 2
# Ranges of sentences to compare. 0 is the first sentence after the gap, and ends are exclusive.
COMPARISONS = np.array(
    [(-size, 0, 0, size) for size in (1, 2, 3, 5, 8, 16, 32, 64, 128)]
    + [(0, 1, -3, 0), (0, 1, 1, 4), (-1, 0, -4, -1), (-1, 0, 0, 3), (0, 1, -10, 0), (0, 1, 1, 10)]
)
SENTENCE_FEATURES = 2 * BANDS + 2 * (BANDS - 2) + 6

# Further than this from a text's start or end, a boundary does not depend on how much more text there is.
_FARTHEST = 256


@dataclass(frozen=True, slots=True)
class Window:
    """Sentences that are read together, and how many more their text has before and after them."""

    tokens: Tokens
    breaks: NDArray[np.bool_] | None
    before: int = 0
    after: int = 0

    def __len__(self) -> int:
        return len(self.tokens.table)


def feed_of(windows: Sequence[Window], vectors: WordVectors) -> Feed:
    """The network's inputs for windows of equally many sentences."""
    tokens = Tokens.joined([window.tokens for window in windows])
    words, word_of = np.unique(tokens.table[:, 0], return_inverse=True)
    word_vectors = vectors.of(words)
    weights = np.linalg.norm(word_vectors, axis=1)[word_of]
    parts = np.split(weights, np.cumsum([len(window) for window in windows[:-1]], dtype=int))
    features, bands = zip(*map(_sentence_features, windows, parts), strict=True)
    lengths = tokens.lengths.astype(np.int64)[:, None]
    edges = [np.minimum(np.arange(OPENING_TOKENS), lengths - 1), np.maximum(lengths + np.arange(-CLOSING_TOKENS, 0), 0)]
    corners, areas = _blocks(len(features[0]))
    return {
        "vectors": word_vectors,
        "zipfs": vectors.zipfs[words, None].astype(np.float32),
        "word_of": word_of,
        "kind_of": tokens.table[:, 1] * BANDS**2 + np.concatenate(bands),
        "sentence_of": np.repeat(np.arange(len(lengths)), tokens.lengths),
        "lengths": lengths.astype(np.float32),
        "edges": np.hstack(edges) + lengths.cumsum(axis=0) - lengths,
        "features": np.stack(features),
        "corners": corners,
        "areas": areas,
    }


def _sentence_features(window: Window, weights: Floats) -> tuple[Floats, NDArray[np.int64]]:
    """Lexical repetition, length, layout and position. Also each token's two bands, as one number."""
    lengths, stems = window.tokens.lengths, window.tokens.table[:, 2]
    count = len(lengths)
    sentence_of = np.repeat(np.arange(count), lengths)
    order = np.argsort(stems, kind="stable")
    is_repeat = stems[order[1:]] == stems[order[:-1]]
    earlier, later = order[:-1][is_repeat], order[1:][is_repeat]
    distances = np.minimum(sentence_of[later] - sentence_of[earlier], len(_BAND_OF) - 1)
    backward, forward = np.full((2, len(stems)), BANDS - 1)
    backward[later] = forward[earlier] = bands = _BAND_OF[distances]

    def by_band(sentences: NDArray[Any], of_band: NDArray[Any], amounts: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(sentences * BANDS + of_band, amounts, (count + 1) * BANDS).reshape(-1, BANDS)[:-1]

    mass = np.bincount(sentence_of, weights, count)
    shares = [3 * by_band(sentence_of, each, weights) / (mass[:, None] + 1) for each in (backward, forward)]
    # A repetition links its two sentences, and so crosses each gap between them.
    links = weights[earlier] / np.sqrt(distances.clip(min=1))
    changes = by_band(sentence_of[earlier] + 1, bands, links) - by_band(sentence_of[later] + 1, bands, links)
    crossing = np.log1p(changes.cumsum(axis=0)[:, 1:-1].cumsum(axis=1).clip(min=0))

    numbers = np.arange(count)
    places = np.minimum([window.before + numbers, window.after + numbers[::-1]], _FARTHEST)
    layout = np.zeros((2, count)) if window.breaks is None else 2 * np.array([~window.breaks, window.breaks])
    columns = np.vstack([np.log1p(np.stack([mass, lengths])) - 2, np.log1p(places) / 2 - 1.5, layout]).T
    features = np.hstack([*shares, crossing, 2 * (crossing - crossing.mean(axis=0)), columns], dtype=np.float32)
    return features, backward * BANDS + forward


@lru_cache(maxsize=4)
def _blocks(count: int) -> tuple[NDArray[np.int64], Floats]:
    """Where a summed-area table of the sentences' dot products has the products of the compared ranges' sums."""
    start, stop, other_start, other_stop = (np.arange(count)[:, None] + COMPARISONS.T[:, None]).clip(0, count)

    def corners(top: Any, bottom: Any, left: Any, right: Any) -> Any:
        return np.stack([bottom, top, top, bottom], -1) * (count + 1) + np.stack([right, left, right, left], -1)

    one, other = (start, stop), (other_start, other_stop)
    areas = ((stop - start) * (other_stop - other_start) + 1) ** 0.75
    return np.stack([corners(*one, *other), corners(*one, *one), corners(*other, *other)]), areas.astype(np.float32)
