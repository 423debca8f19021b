"""Where in a long translation to look for each sentence of its source.

Blocks of text are aligned first, from long ones to short ones, and each time only near the path of the longer ones
(Thompson and Koehn 2019). So the work is linear, however much either text leaves out.
"""

from collections import Counter
from collections.abc import Generator, Sequence

import numpy as np

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext_terminology.alignment.search import Band, Indexes, PathStep, Scores, best_path
from cotext_terminology.alignment.sentences import Sentence

_MOST_WITHOUT_BAND = 32
_BLOCK_CHARACTERS = 600
# A sentence counts as at least and at most this long, so that a block holds neither very many nor none.
_SENTENCE_CHARACTERS = (100, _BLOCK_CHARACTERS * 3 // 4)
_LENGTH_RATIOS = (0.8, 1.35)
_MARGIN_BLOCKS = 2
_DIMENSIONS = 1024
_ONE_TO_ONE = np.array([(1, 1)])
# Where blocks are all alike or all unlike, this keeps the path straight.
_GAP = -0.05


def band_of(source: Sequence[Sentence], text: Sequence[Sentence]) -> Generator[None, None, Band]:
    if min(len(source), len(text)) <= _MOST_WITHOUT_BAND:
        return Band.whole(len(source), len(text))
    source_ends, text_ends = (
        np.clip([sentence.length for sentence in side], *_SENTENCE_CHARACTERS).cumsum() for side in (source, text)
    )
    ratio = np.clip(text_ends[-1] / source_ends[-1], *_LENGTH_RATIOS)
    rows, columns = _block_edges(source_ends), _block_edges(text_ends / ratio)
    source_blocks, text_blocks = yield from _block_vectors((source, text), (rows, columns))
    return _around((yield from _block_path(source_blocks, text_blocks)), rows, columns)


def _block_edges(ends: Scores) -> Indexes:
    starts = np.searchsorted(ends, np.arange(0, ends[-1], _BLOCK_CHARACTERS), side="right")
    return np.unique([*starts, len(ends)])


def _block_vectors(
    sides: Sequence[Sequence[Sentence]], edges: Sequence[Indexes]
) -> Generator[None, None, list[Floats]]:
    """Each block's cues, weighted by their rarity. Signed feature hashing keeps the vectors short."""
    in_source, in_text = (Counter(cue for sentence in side for cue in sentence.cues) for side in sides)
    # Sorted, since the order of a set differs from one process to the next.
    shared = sorted(in_source.keys() & in_text.keys(), key=str)
    sentences = sum(map(len, sides))
    hashes = {}
    for number, cue in enumerate(shared):
        turn, dimension = divmod(number, _DIMENSIONS)
        hashes[cue] = dimension, (-1) ** turn * round(np.log2(sentences / (in_source[cue] + in_text[cue])) + 1)
    vectors = [np.zeros((len(each) - 1, _DIMENSIONS), np.float32) for each in edges]
    for side, starts, blocks in zip(sides, edges, vectors, strict=True):
        for block, start, end in zip(blocks, starts, starts[1:], strict=False):
            for dimension, weight in (hashes[cue] for each in side[start:end] for cue in each.cues if cue in hashes):
                block[dimension] += weight
            yield
    return vectors


def _block_path(source: Floats, text: Floats) -> Generator[None, None, list[PathStep]]:
    band = Band.whole(len(source), len(text))
    if min(len(source), len(text)) > _MOST_WITHOUT_BAND:
        rows, columns = (np.append(np.arange(0, len(side), 2), len(side)) for side in (source, text))
        halved = np.add.reduceat(source, rows[:-1]), np.add.reduceat(text, columns[:-1])
        band = _around((yield from _block_path(*halved)), rows, columns)
    source, text = unit(source), unit(text)

    def cosines(row: int, columns: Indexes) -> Scores:
        return np.asarray(text[columns - 1] @ source[row - 1], float)

    return (yield from best_path(band, _ONE_TO_ONE, cosines, _GAP))


def _around(path: list[PathStep], rows: Indexes, columns: Indexes) -> Band:
    """The band of the items near a path of blocks, whose edges are `rows` and `columns`."""
    cells = np.array([(0, 0), *((step.source.stop, step.text.stop) for step in path)])
    blocks = np.searchsorted(rows, np.arange(rows[-1] + 1), side="right") - 1
    earliest = np.searchsorted(cells[:, 0], blocks - _MARGIN_BLOCKS)
    latest = np.searchsorted(cells[:, 0], blocks + 1 + _MARGIN_BLOCKS, side="right") - 1
    first, last = cells[earliest, 1] - _MARGIN_BLOCKS, cells[latest, 1] + _MARGIN_BLOCKS
    return Band(columns[first.clip(min=0)], columns[last.clip(max=len(columns) - 1)])
