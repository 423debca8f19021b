from hypothesis import given
from hypothesis import strategies as st

from cotext.api.envelope import Span
from cotext_boundary.review.candidates import CandidatePassage, Root
from cotext_boundary.review.fields import id_of

NUMBERS = st.integers(3, 8)


@given(st.lists(NUMBERS, min_size=1, unique=True), st.sets(st.integers(0, 11)))
def test_a_new_candidate_takes_all_the_room_beside_earlier_passages_and_no_more(roots, taken):
    left = CandidatePassage(3, 8, [Root("", number, "", Span(0, 1)) for number in roots]).beside(taken)
    assert (left is None) == taken.issuperset(roots)
    if left:
        assert left.first <= left.roots[0].number <= left.last
        assert taken.isdisjoint(range(left.first, left.last + 1))
        assert {left.first - 1, left.last + 1} <= taken | {2, 9}


def test_ids_stay_as_they_are_stored():
    # printf 'a café.' | sha256sum
    assert id_of("\ufeffA\r\n  Cafe\u0301.") == "84dd5ad87b45c67c"
