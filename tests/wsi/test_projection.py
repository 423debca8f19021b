import numpy as np
import pytest
from scipy.spatial.distance import pdist

from cotext_wsi.senses.projection import project

ORIGIN = np.zeros(8, np.float32)


def test_uses_that_lie_in_a_plane_keep_their_distances():
    random = np.random.default_rng(0)
    angles = random.uniform(0, 5, 600)
    plane = np.linalg.qr(random.normal(size=(8, 2))).Q.T
    vectors = (np.column_stack([np.cos(angles), np.sin(angles)]) @ plane).astype(np.float32)
    points = np.array(project(vectors, ORIGIN))
    assert np.abs(points).max() == 1
    assert pdist(points) / pdist(points).max() == pytest.approx(pdist(vectors) / pdist(vectors).max(), abs=0.002)


def test_one_use_lies_in_the_middle_and_two_at_the_ends():
    vectors = np.eye(8, dtype=np.float32)
    assert project(vectors[:1], ORIGIN) == [(0, 0)]
    assert sorted(project(vectors[:2], ORIGIN)) == [(-1, 0), (1, 0)]
