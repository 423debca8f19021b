"""How closely two texts match, token by token.

One term moves the mean vector of a sentence too little to be seen. Here each token is paired with its nearest in the
other text, so a term that has no counterpart there stands out.
"""

from typing import NamedTuple

import numpy as np

from cotext.inference.rows import Floats

_SLACK = 0.04
_BLOCK = 512


class Alignment(NamedTuple):
    """For each token of the text and of its anchor, the cosine with its nearest token on the other side."""

    text: Floats
    anchor: Floats

    @property
    def likeness(self) -> float:
        """A wrong term shows on the text's side. The anchor's side counts only where much of it was left out."""
        return min(float(self.text.mean()), float(self.anchor.mean()) + _SLACK)


def align(text: Floats, anchor: Floats) -> Alignment:
    """Both have one unit vector a token, and at least one token."""
    return Alignment(_nearest(text, anchor), _nearest(anchor, text))


def _nearest(tokens: Floats, others: Floats) -> Floats:
    """In a long text, a token is sought only around its own place, which keeps the work linear."""
    blocks = -(-max(len(tokens), len(others)) // _BLOCK)
    nearest = []
    for number, block in enumerate(np.array_split(tokens, blocks)):
        start = max(number - 1, 0) * len(others) // blocks
        end = -(-(number + 2) * len(others) // blocks)
        nearest.append((block @ others[start:end].T).max(axis=1))
    return np.concatenate(nearest)
