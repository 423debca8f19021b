import math

import numpy as np
import pytest

from cotext.training.intervals import bootstrap_interval

OUTCOMES = np.arange(400) % 2


def test_a_share_s_interval_is_the_normal_one():
    # 1.96 * sqrt(0.5 * 0.5 / 400) = 0.049
    interval = bootstrap_interval(lambda drawn: OUTCOMES[drawn].mean(), range(400))
    assert interval == pytest.approx((0.451, 0.549), abs=0.006)


def test_copies_within_a_group_add_no_certainty():
    copies = OUTCOMES.repeat(5)
    once = bootstrap_interval(lambda drawn: OUTCOMES[drawn].mean(), range(400))
    assert bootstrap_interval(lambda drawn: copies[drawn].mean(), [f"word {n // 5}" for n in range(2000)]) == once


def test_resamples_without_a_value_are_left_out():
    assert bootstrap_interval(lambda drawn: 1 if 0 in drawn else math.nan, "abc") == (1, 1)
    assert np.isnan(bootstrap_interval(lambda _: math.nan, "abc")).all()
    assert np.isnan(bootstrap_interval(len, [])).all()
