import math

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.evaluation.correlations import pearson, spearman
from cotext.evaluation.estimates import Estimate, bootstrap, mean, proportion
from cotext.evaluation.tables import markdown_table

OUTCOMES = np.arange(400) % 2


def test_a_proportion_has_about_the_normal_interval():
    # 1.96 * sqrt(0.5 * 0.5 / 400) = 0.049
    assert msgspec.structs.astuple(proportion(OUTCOMES)) == pytest.approx((0.5, 0.451, 0.549), abs=0.006)


def test_ten_successes_in_ten_have_clopper_and_pearsons_interval():
    assert msgspec.structs.astuple(proportion([True] * 10)) == pytest.approx((1, 0.6915, 1), abs=1e-4)


def test_copies_within_a_group_add_no_certainty():
    assert mean(OUTCOMES.repeat(5), [f"word {n // 5}" for n in range(2000)]) == mean(OUTCOMES)


@settings(max_examples=15)
@given(st.lists(st.booleans(), min_size=1, max_size=30))
def test_a_proportion_lies_in_an_interval_that_never_claims_certainty(outcomes):
    estimate = proportion(outcomes)
    assert 0 <= estimate.low <= sum(outcomes) / len(outcomes) <= estimate.high <= 1
    assert estimate.low < estimate.high


def test_resamples_without_a_value_are_left_out():
    assert bootstrap(lambda drawn: 1 if 0 in drawn else math.nan, "abc") == Estimate(1, 1, 1)


def test_one_group_has_a_value_and_no_interval():
    assert str(mean([1, 2], "aa")) == "1.500"


@pytest.mark.parametrize("estimate", [proportion([]), bootstrap(pearson([1, 2, 3], [4, 4, 4]), "abc")])
def test_an_undefined_estimate_is_empty_in_a_table_and_null_in_json(estimate):
    assert (str(estimate), msgspec.json.encode(estimate)) == ("", b'{"value":null,"low":null,"high":null}')


def test_spearman_reads_the_order_and_pearson_the_distances():
    # The products of the deviations sum to 12, and their squares to 2 and to 145 - 169 / 3 = 266 / 3.
    first, second, everything = [1, 2, 3], [0, 1, 12], np.arange(3)
    assert spearman(first, second)(everything) == pytest.approx(1)
    assert pearson(first, second)(everything) == pytest.approx(12 / math.sqrt(2 * 266 / 3))


def test_text_in_a_card_s_table_stays_text():
    table = markdown_table(["File", "F1"], [["a|b\n<i>", Estimate(0.5, 0.25, 0.75)]])
    assert table == "| File | F1 |\n|---|---|\n| a\\|b \\<i> | 0.500 (0.250 to 0.750) |"
