"""Batches that waste little on padding."""

import random
from collections.abc import Sequence

_JITTER = 0.1


def batches_by_length(lengths: Sequence[int], size: int, draw: random.Random | None = None) -> list[list[int]]:
    """Put the indexes of items of like length together. With `draw`, batches and order differ on each call."""
    keys = [length * draw.uniform(1 - _JITTER, 1 + _JITTER) for length in lengths] if draw else lengths
    order = sorted(range(len(lengths)), key=lambda index: keys[index])
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    if draw:
        draw.shuffle(batches)
    return batches
