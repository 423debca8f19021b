from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import QueueFullError
from cotext.serving.backlog import Backlog, Backlogs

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


def test_two_of_the_largest_requests_leave_room_for_small_ones():
    backlog = Backlog(LIMIT)
    assert all(is_admitted(backlog, request, size) for request, size in enumerate([LIMIT, LIMIT, 1000, 1000]))


def test_imports_documents_and_other_requests_do_not_keep_each_other_out():
    backlogs = Backlogs(LIMIT)
    for method, path in [("PUT", "termbases/office"), ("POST", "documents"), ("POST", "check")]:
        backlog = backlogs.of(method, f"/v1/terminology/{path}")
        assert [is_admitted(backlog, (path, request), LIMIT) for request in range(3)] == [True, True, False]


@given(st.permutations(list(range(8)) * 16))
def test_of_large_bodies_that_arrive_together_two_are_taken_whole(arrivals):
    backlog, sizes = Backlog(LIMIT), dict.fromkeys(range(8), 0)
    for request in arrivals:
        if request in sizes:
            sizes[request] += LIMIT // 32
            if not is_admitted(backlog, request, sizes[request]):
                del sizes[request]
    assert list(sizes.values()) == [LIMIT // 2] * 2
