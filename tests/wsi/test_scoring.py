import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, v_measure_score

from cotext.api.errors import InvalidInputError
from cotext_wsi.evaluation.scores import report_on_answers
from cotext_wsi.senses.scoring import score_answers, score_clusters

labellings = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=30)


def by_id(labels):
    return {str(number): label for number, label in enumerate(labels)}


def test_fscore_weights_each_classs_best_match_by_its_size():
    scores = score_answers(by_id("aaaabb"), by_id("xxxyyy"))
    # a with x: P = 1, R = 3/4, F = 6/7. b with y: P = 2/3, R = 1, F = 4/5.
    assert scores.fscore == pytest.approx(4 / 6 * 6 / 7 + 2 / 6 * 4 / 5)
    # a: P = 4/6, F = 4/5. b: P = 2/6, F = 1/2.
    assert scores.one_cluster_fscore == pytest.approx(4 / 6 * 4 / 5 + 2 / 6 * 1 / 2)


def test_the_highest_weight_wins():
    system = by_id(["c0", {"c0": 0.8, "c1": 0.2}, {"c0": 2, "c1": 3}, "c1"])
    assert score_answers(by_id("aabb"), system).fscore == 1


def test_tied_weights_form_a_new_sense():
    system = by_id(["c0", "c1", {"c0": 0.5, "c1": 0.5}, {"c1": 0.4, "c2": 0.2, "c0": 0.4}])
    assert score_answers(by_id("abcc"), system).fscore == 1


def test_a_combined_sense_is_new_even_beside_a_label_that_spells_it():
    assert score_answers(by_id("ab"), by_id(["c0_c1", {"c0": 1, "c1": 1}])).fscore == 1


def test_mismatched_ids_are_refused_by_name():
    with pytest.raises(InvalidInputError, match=r"1 without an answer \(2\) and 1 not in the gold standard \(3\)"):
        score_answers({"1": "a", "2": "b"}, {"1": "x", "3": "y"})


@given(labellings)
def test_ari_and_v_measure_agree_with_scikit_learn(pairs):
    classes, clusters = zip(*pairs, strict=True)
    scores = score_clusters(classes, clusters)
    assert scores.ari == pytest.approx(adjusted_rand_score(classes, clusters), abs=1e-9)
    assert scores.v_measure == pytest.approx(v_measure_score(classes, clusters), abs=1e-9)


@given(labellings)
def test_scores_depend_neither_on_order_nor_on_the_names_of_clusters(pairs):
    renamed = [(gold, f"c{9 - cluster}") for gold, cluster in reversed(pairs)]
    assert score_clusters(*zip(*pairs, strict=True)) == score_clusters(*zip(*renamed, strict=True))


def test_every_word_counts_the_same_in_the_mean():
    report = report_on_answers({"v": by_id("ab"), "w": by_id("aaabbb")}, {"v": by_id("xx"), "w": by_id("xxxyyy")})
    assert report.mean.fscore == pytest.approx((2 / 3 + 1) / 2)
    assert (report.fscore.low, report.fscore.high) == pytest.approx((2 / 3, 1))


def test_a_word_without_answers_is_refused():
    with pytest.raises(InvalidInputError, match=r"without an answer \(w\)"):
        report_on_answers({"v": by_id("a"), "w": by_id("a")}, {"v": by_id("x")})
