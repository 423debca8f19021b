import numpy as np

from cotext.inference.rows import Floats


def unit(vectors: Floats) -> Floats:
    """Scale each vector to length 1. One of length 0 stays."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def cosine(first: Floats, second: Floats) -> float:
    return float(np.clip(unit(first) @ unit(second), -1, 1))
