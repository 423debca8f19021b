"""Splits of pairs that keep a sentence on one side.

A passage gives a chain of pairs, each sharing a sentence with the next. Split at random, they let a model be scored
on sentences that it has learned by heart.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.model_selection import StratifiedGroupKFold

from cotext_boundary.formats.labelled import LabelledPair

FOLDS = 5

_LONGEST_GROUP = 20
_FEWEST_GROUPS = 4 * FOLDS


class HoldOut(NamedTuple):
    fitted: list[int]
    held_out: list[int]


def chains(pairs: Sequence[LabelledPair]) -> list[int]:
    """Number the pairs so that those joined by shared sentences have one number. A whole document is cut up."""
    sentences, ends = np.unique(np.array([*map(_sentences, pairs)], object).ravel(), return_inverse=True)
    ends = ends.reshape(-1, 2)
    graph = coo_array((np.ones(len(pairs)), (ends[:, 0], ends[:, 1])), shape=(len(sentences),) * 2)
    longest = min(_LONGEST_GROUP, max(1, len(pairs) // _FEWEST_GROUPS))
    seen: Counter[int] = Counter()
    numbers: dict[tuple[int, int], int] = {}
    groups = []
    for chain in connected_components(graph, directed=False)[1][ends[:, 0]].tolist():
        groups.append(numbers.setdefault((chain, seen[chain] // longest), len(numbers)))
        seen[chain] += 1
    return groups


def hold_out(pairs: Sequence[LabelledPair], seed: int) -> HoldOut:
    """Set a fifth of the pairs aside. Where a chain is cut, the pair at the cut is on neither side."""
    folds = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=seed)
    rest, held_out = next(folds.split(pairs, [pair.continues for pair in pairs], chains(pairs)))
    unseen = {sentence for index in held_out for sentence in _sentences(pairs[index])}
    return HoldOut([index for index in rest.tolist() if unseen.isdisjoint(_sentences(pairs[index]))], held_out.tolist())


def _sentences(pair: LabelledPair) -> list[str]:
    return [" ".join(text.lower().split()) for text in (pair.first, pair.second)]
