"""A word's uses as points in a plane, for a plot."""

import numpy as np

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit

_SAMPLE = 500  # Enough to find two axes. All uses are then placed on them.


def project(vectors: Floats, centre: Floats) -> list[tuple[float, float]]:
    """Place the vectors on their first two principal axes, from -1 to 1. They are in no meaningful order."""
    centred = unit(vectors - centre)
    centred -= centred[:_SAMPLE].mean(axis=0)
    axes = np.linalg.svd(centred[:_SAMPLE], full_matrices=False).Vh[:2]
    # An axis may come out pointing either way, and a plot should not flip from one machine to the next.
    axes *= np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]
    points = np.zeros((len(vectors), 2))
    points[:, : len(axes)] = centred @ axes.T
    # One scale for both axes keeps the distances comparable.
    points /= np.abs(points).max() or 1
    return [(x, y) for x, y in points.round(3).tolist()]
