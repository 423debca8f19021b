from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import QueueFullError
from cotext.serving.backlog import Backlog

LIMIT = 2**22
SIZES = st.integers(0, 2 * LIMIT)


def is_admitted(backlog, *request):
    try:
        backlog.reserve(*request)
    except QueueFullError:
        return False
    return True


@given(st.lists(SIZES), st.sampled_from(["", "wsi"]))
def test_an_idle_server_takes_a_body_of_any_size_in_any_pieces(sizes, group):
    backlog = Backlog(LIMIT)
    assert all(is_admitted(backlog, "request", size, group) for size in sorted(sizes))


@given(st.lists(SIZES, max_size=80))
def test_a_full_group_leaves_room_for_another_and_gives_all_of_it_back(sizes):
    backlog = Backlog(LIMIT)
    for request, size in enumerate(sizes):
        is_admitted(backlog, request, size, "wsi")
    assert is_admitted(backlog, "other", LIMIT // 8, "boundary")
    backlog.release("other", "boundary")
    for request in range(len(sizes)):
        backlog.release(request, "wsi")
    assert [is_admitted(backlog, request, LIMIT // 2) for request in range(3)] == [True, True, False]
