"""From the vectors of a word's uses to its senses: average linkage, refined by k-means."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext.runtime.stopping import with_checkpoints
from cotext_wsi.language_codes import CHINESE, ENGLISH, GERMAN_AND_ITALIAN
from cotext_wsi.senses.centroids import SenseSpace, closeness_to

Labels = NDArray[np.intp]
Tree = NDArray[np.float64]

_SAMPLE = 2000  # The tree takes quadratic time and memory. The other uses go to the nearest sense.
_MOST_FOUND = 12
_ROUNDS, _ROUNDS_LEFT_OUT = 50, 8
_STRAY_ONE_IN = 60
_MOST_STRAYS = 20
# Taking all of the mean away would scatter the uses of a dominant sense, which lie close to it.
_CENTRING = 0.85


@dataclass(frozen=True)
class _Tuning:
    """What was chosen for one encoder. Two clusters need a separation, on its scale, to count as two senses."""

    given: float
    """That separation, where the number of senses is given."""
    found: float
    """Where it is not, and uses are plenty."""
    chance: float = 0.25
    """A few uses part by chance, and so have to show more."""
    easing: float = 0
    """Each of many senses holds a smaller share of the uses, so the separation falls with this power of the count."""
    leaves_out: bool = False
    """Whether `_left_out` comes before k-means. With the other encoders, that measured worse."""

    def to_find(self, uses: int, senses: int) -> float:
        return self.found * math.pow(2 / senses, self.easing) + self.chance * (1 / min(max(uses, 20), 50) - 1 / 50)


_TUNINGS = {
    CHINESE: _Tuning(given=0.005, found=0.011, easing=0.75),
    ENGLISH: _Tuning(given=0.022, found=0.02),
    # Many uses part by their topics as much as a few do by chance.
    **dict.fromkeys(GERMAN_AND_ITALIAN, _Tuning(given=0.005, found=0.018, chance=0, leaves_out=True)),
}
_MULTILINGUAL_TUNING = _Tuning(given=0.005, found=0.007)


def find_senses(vectors: Floats, senses: int | None, language: str) -> SenseSpace:
    """`vectors` are of unit length and in no meaningful order. The largest sense comes first."""
    tuning = _TUNINGS.get(language, _MULTILINGUAL_TUNING)
    centre = _as_stored(vectors.mean(axis=0) * np.float32(_CENTRING))
    sample = vectors[:_SAMPLE]
    centred = unit(sample - centre)
    labels = np.zeros(len(sample), np.intp)
    for count, proposed in enumerate(_proposals(centred, senses or _MOST_FOUND, tuning), 2):
        if _least_separation(sample, proposed) < (tuning.given if senses else tuning.to_find(len(sample), count)):
            break
        labels = proposed
    if senses:
        labels = _refined(centred, _with_rare_senses(sample, labels, senses))
    prototypes = _prototypes(centred, labels)
    sizes = np.bincount(SenseSpace(centre, prototypes).closeness(vectors).argmax(axis=1), minlength=len(prototypes))
    return SenseSpace(centre, prototypes[np.argsort(-sizes, kind="stable")])


def _proposals(centred: Floats, most: int, tuning: _Tuning) -> Iterator[Labels]:
    """Give two clusters, then three, and so on."""
    # With a sense for each use, nothing would tell how much the uses of one sense vary.
    if counts := range(2, min(most + 1, len(centred))):
        tree = _tree(1 - centred @ centred.T)
        for count in counts:
            labels = _proposal(tree, centred, count)
            yield _refined(centred, _left_out(centred, labels) if tuning.leaves_out else labels)


def _proposal(tree: Tree, centred: Floats, count: int) -> Labels:
    """Cut the tree below its outliers: among many uses, a few odd ones part sooner than the senses do."""
    for branches in range(count, min(count + _MOST_STRAYS, len(centred)) + 1):
        labels = _cut(tree, branches)
        is_large = np.bincount(labels) >= len(centred) // _STRAY_ONE_IN
        if is_large.sum() == count:
            nearest = closeness_to(_prototypes(centred, labels)[is_large], centred).argmax(axis=1)
            return np.where(is_large[labels], np.cumsum(is_large)[labels] - 1, nearest)
    return _cut(tree, count)


def _with_rare_senses(vectors: Floats, labels: Labels, senses: int) -> Labels:
    """Make up the number of senses from outlying uses.

    Senses that don't stand out are mostly rare ones, so this errs less than halving a frequent sense does.
    """
    if labels.max() + 1 == senses:
        return labels
    between_clusters = np.float32(2) * (labels[:, None] != labels)
    return _cut(_tree(1 - vectors @ vectors.T + between_clusters), senses)


def _tree(distances: NDArray[np.floating[Any]]) -> Tree:
    tree: Tree = linkage(squareform(np.maximum(distances, 0), checks=False), "average")
    return tree


def _cut(tree: Tree, count: int) -> Labels:
    """Undo the last merges. scipy's fcluster gives too few clusters where merges tie, and its cut_tree is slow."""
    leaves = len(tree) + 1
    roots = np.arange(2 * leaves - 1)
    for merge in reversed(range(leaves - count)):
        roots[tree[merge, :2].astype(int)] = roots[leaves + merge]
    return np.unique(roots[:leaves], return_inverse=True)[1]


def _left_out(centred: Floats, labels: Labels) -> Labels:
    """Move each use to the cluster whose other uses are most like it. In a small one, its own vector would hold it."""
    for _ in with_checkpoints(range(_ROUNDS_LEFT_OUT)):
        sums, is_own = _sums(centred, labels), labels[:, None] == np.arange(labels.max() + 1)
        products = centred @ sums.T
        squares = np.square(sums).sum(axis=1) - is_own * (2 * products - 1)
        cosines = (products - is_own) / np.sqrt(np.maximum(squares, 1e-9))
        moved = np.where(np.bincount(labels)[labels] > 1, cosines.argmax(axis=1), labels)
        if (moved == labels).all() or len(set(moved)) < len(sums):
            break
        labels = moved
    return labels


def _refined(centred: Floats, labels: Labels) -> Labels:
    """Move each use to its nearest prototype, as `assign` will, and never leave a sense empty."""
    for _ in with_checkpoints(range(_ROUNDS)):
        closeness = closeness_to(_prototypes(centred, labels), centred)
        moved: Labels = closeness.argmax(axis=1)
        for empty in np.flatnonzero(np.bincount(moved, minlength=closeness.shape[1]) == 0):
            shares_cluster = np.bincount(moved)[moved] > 1
            moved[np.where(shares_cluster, closeness.max(axis=1), np.inf).argmin()] = empty
        if (moved == labels).all():
            break
        labels = moved
    return labels


def _least_separation(vectors: Floats, labels: Labels) -> float:
    """Ward's cost of merging the nearest two clusters, for each use, with 1 - cosine as the distance.

    It is measured before centring, which makes any cloud look parted. Each use's likeness to itself is left out, so
    that small clusters don't seem farther apart than large ones.
    """
    sizes, sums = np.bincount(labels), _sums(vectors, labels)
    products = sums @ sums.T
    pairs, pair_cosines = sizes * (sizes - 1), np.diag(products) - sizes
    within = np.where(pairs > 0, pair_cosines / np.maximum(pairs, 1), pair_cosines.sum() / pairs.sum())
    between = products / np.outer(sizes, sizes)
    distances = 1 - between / np.sqrt(np.maximum(np.outer(within, within), 1e-12))
    costs = distances * np.outer(sizes, sizes) / np.add.outer(sizes, sizes) / len(vectors)
    return float(costs[np.triu_indices(len(sizes), 1)].min())


def _sums(vectors: Floats, labels: Labels) -> Floats:
    return np.eye(labels.max() + 1, dtype=np.float32)[labels].T @ vectors


def _prototypes(centred: Floats, labels: Labels) -> Floats:
    return _as_stored(_sums(centred, labels) / np.bincount(labels)[:, None])


def _as_stored(vectors: NDArray[Any]) -> Floats:
    """Round as an inventory does, so that it holds exactly the senses that were answered."""
    return vectors.astype(np.float16).astype(np.float32)
