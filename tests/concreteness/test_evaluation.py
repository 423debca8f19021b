import math

import pytest

from cotext_concreteness.evaluation.agreement import ScoredItem, agreement, pair_order, score


def judged(pairs, lemma=None, pos="N"):
    return [ScoredItem(lemma or f"word {index}", pos, *pair) for index, pair in enumerate(pairs)]


def test_distances_match_arithmetic_done_by_hand():
    result = agreement(judged([(1, 4), (7, 3), (5, 5), (2, 2)]))
    assert (result.euclidean.value, result.rmse.value) == (5, 2.5)
    assert result.rmse.low < 2.5 < result.rmse.high


def test_a_constant_score_has_no_correlation():
    assert math.isnan(agreement(judged([(1, 4.1), (7, 4.1), (5, 4.1)])).spearman.value)


def test_repeating_the_items_of_a_lemma_does_not_narrow_the_interval():
    items = judged([(1, 2), (7, 5), (5, 5), (2, 4), (3, 3)])
    once, often = agreement(items).rmse, agreement(items * 10).rmse
    assert (often.low, often.high) == pytest.approx((once.low, once.high))


def test_nouns_and_verbs_are_scored_apart():
    subsets = score(judged([(1, 1), (2, 2), (3, 3)]) + judged([(1, 3), (2, 2), (3, 1)], pos="V")).subsets
    spearman = {name: subset.spearman.value for name, subset in subsets.items()}
    assert spearman == pytest.approx({"all": 0, "nouns": 1, "verbs": -1})


def test_only_uses_of_one_lemma_two_points_apart_form_a_pair_and_a_tie_is_wrong():
    order = pair_order(judged([(6.1, 5), (4.1, 3), (3, 5)], "field") + judged([(1, 7)], "idea"))
    assert (order.pairs, order.share.value) == (2, 0.5)
