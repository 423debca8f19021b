import pytest
from msgspec.structs import astuple
from scipy.stats import binomtest

from cotext.api.envelope import Failure
from cotext.api.errors import InvalidInputError
from cotext.api.sense_shares import group_shares, share_of
from cotext.api.wsi import Assignment


@pytest.mark.parametrize(("count", "total"), [(0, 1), (0, 20), (1, 29), (81, 263), (7, 7)])
def test_the_interval_is_wilsons(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert astuple(share_of(count, total)) == pytest.approx((count / total, *expected), abs=1e-4)


def test_a_group_is_set_against_all_others_and_failures_do_not_count():
    senses = {"law": "a" * 18 + "bc", "news": "a" * 2 + "b" * 17 + "c", None: "a"}
    groups = [group for group, own in senses.items() for _ in own]
    results = [Assignment(1, sense, {}, 0, 1) for sense in "".join(senses.values())]
    shares = group_shares("abc", [*groups, "law"], [*results, Failure(InvalidInputError("").problem())])
    assert [(group.name, group.size, [sense.contrast for sense in group.senses]) for group in shares] == [
        (None, 1, [None, None, None]),
        ("law", 20, ["more", "less", None]),
        ("news", 20, ["less", "more", None]),
    ]
    assert group_shares("abc", [None] * len(results), results) is None
