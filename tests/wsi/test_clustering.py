import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.inference.vectors import unit
from cotext_wsi.senses.centroids import weights_of
from cotext_wsi.senses.clustering import find_senses
from cotext_wsi.senses.scoring import score_clusters


def planted(sizes, seed=0, width=200, apart=0.9):
    """Uses that share a word's direction, and differ by their sense's and by noise."""
    draws = np.random.default_rng(seed)
    gold = draws.permutation(np.repeat(range(len(sizes)), sizes))
    word, senses, noise = (draws.normal(size=(rows, width)) for rows in (1, len(sizes), len(gold)))
    return unit((word + apart * senses[gold] + 0.6 * noise).astype(np.float32)), gold.tolist()


def nearest(vectors, senses=None, language="zh"):
    return find_senses(vectors, senses, language).closeness(vectors).argmax(axis=1).tolist()


@pytest.mark.parametrize("sizes", [[1], [2], [8], [50], [20, 20], [30, 12, 8], [10] * 5, [1500, 900, 600]], ids=str)
def test_planted_senses_are_found_without_their_number(sizes):
    vectors, gold = planted(sizes)
    assert score_clusters(gold, nearest(vectors)).fscore == 1


def test_eight_senses_are_found_though_each_is_a_small_share_of_the_uses():
    (verbs, gold), (nouns, more) = (planted([7] * 4, seed, width=2000, apart=0.43) for seed in (0, 1))
    assert score_clusters(gold + [4 + sense for sense in more], nearest(np.vstack([verbs, nouns]))).fscore == 1


def test_a_few_odd_uses_among_many_do_not_hide_the_senses():
    (close, gold), (far, _), (odd, _) = planted([200, 200]), planted([200], seed=1), planted([2], seed=2)
    found = nearest(np.vstack([close, far, odd]))
    assert score_clusters(gold + [2] * 200, found[:600]).fscore == 1


@given(st.lists(st.integers(1, 8), min_size=1, max_size=4), st.integers(0, 99), st.data())
def test_a_given_number_of_senses_is_kept_and_the_largest_comes_first(sizes, seed, data):
    vectors, _ = planted(sizes, seed)
    senses = data.draw(st.integers(1, len(vectors)))
    counts = np.bincount(nearest(vectors, senses, data.draw(st.sampled_from(["zh", "de"])))).tolist()
    assert len(counts) == senses
    assert counts == sorted(counts, reverse=True)


@given(st.lists(st.sampled_from([0.3, 0.30001]) | st.floats(-1, 1), min_size=1, max_size=100))
def test_weights_sum_to_one_and_the_nearest_sense_wins_without_a_tie(cosines):
    closeness = np.array(cosines, np.float32)
    weights = weights_of(closeness, [str(number) for number in range(len(cosines))])
    highest = weights.pop(str(closeness.argmax()))
    assert highest + sum(weights.values()) == pytest.approx(1)
    assert all(0 < weight < highest for weight in weights.values())
