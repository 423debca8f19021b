"""Senses as points among the vectors of a word's uses. Stored inventories depend on every number here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit

_TEMPERATURE = 0.1
_WHOLE = 1000  # Weights have three decimals.


@dataclass(frozen=True)
class SenseSpace:
    centre: Floats
    """What all uses of the word have in common. It is taken from each before senses are compared."""
    prototypes: Floats

    def closeness(self, vectors: Floats) -> Floats:
        return closeness_to(self.prototypes, unit(vectors - self.centre))


def closeness_to(prototypes: Floats, centred: Floats) -> Floats:
    """Give for each use (a row) and sense (a column) a number that falls with the square of their distance."""
    closeness: Floats = centred @ prototypes.T - np.square(prototypes).sum(axis=1) / 2
    return closeness


def weights_of(closeness: Floats, labels: Sequence[str]) -> dict[str, float]:
    """Give the weights that don't round to 0, highest first. They sum to 1."""
    order = np.argsort(-closeness, kind="stable")
    odds = np.exp((closeness[order] - closeness.max()) / _TEMPERATURE)
    shares = np.floor(odds / odds.sum() * _WHOLE).astype(int)
    # CLP-2010 reads a tie as a new sense, so rounding must not make one.
    shares[1:] -= (shares[1:] == shares[0]).astype(int)
    shares[0] = _WHOLE - shares[1:].sum()
    return {labels[sense]: share / _WHOLE for sense, share in zip(order, shares.tolist(), strict=True) if share}
