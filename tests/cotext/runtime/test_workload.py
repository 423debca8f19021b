from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import QueueFullError, TooLargeError
from cotext.runtime import context, workload
from cotext.runtime.context import RequestContext

QUEUE_SECONDS = 4


class Server(ExitStack):
    """A workload on a clock of its own."""

    def __init__(self):
        super().__init__()
        self.now, self.workload, self.requests = 0, workload.Workload(QUEUE_SECONDS), {}
        patch = self.enter_context(pytest.MonkeyPatch.context())
        for module in (context, workload):
            patch.setattr(module, "time", SimpleNamespace(monotonic=lambda: self.now))

    def ask(self, seconds, timeout=300, kind=None, **fields):
        request = RequestContext(timeout=timeout, started=self.now, workload=self.workload, **fields)
        try:
            if kind:
                self.workload.expect(request, kind)
            request.plan(seconds)
        except QueueFullError:
            return None
        request.admitted, self.requests[request] = True, ExitStack()
        self.requests[request].enter_context(self.workload.working(request))
        return request

    def work(self, seconds, pace=1):
        """Give the requests that end in this time."""
        ended, end = [], self.now + seconds
        while self.requests and self.now < end - 1e-9:
            request = min(self.requests, key=lambda each: each.due)
            done = min(0.05, request.planned_seconds - request.done_seconds, (end - self.now) / pace)
            self.now += done * pace
            self.workload.record(request, done)
            if request.done_seconds > request.planned_seconds - 1e-9:
                self.requests.pop(request).close()
                self.workload.release(request, is_answered=True)
                ended.append((request, self.now - request.started))
        self.now = end
        return ended


@pytest.fixture
def server():
    with Server() as running:
        yield running


def test_only_as_many_are_admitted_as_can_end_in_time(server):
    assert [bool(server.ask(0.9, timeout=5)) for _ in range(4)] == [True, True, False, False]


def test_an_idle_server_admits_whatever_could_end_in_time(server):
    assert server.ask(4.9, timeout=5)


def test_short_requests_get_past_a_long_one_that_has_no_time_to_spare_but_cannot_starve_it(server):
    server.ask(280)
    assert [bool(server.ask(0.02)) for _ in range(2)] == [True, False]
    [(_, seconds)] = server.work(1)
    assert seconds == pytest.approx(0.02)
    assert server.ask(0.02)


def test_a_short_request_waits_no_longer_than_the_queue_s_seconds(server):
    assert sum(bool(server.ask(0.125)) for _ in range(50)) == 1 + QUEUE_SECONDS / 0.125


def test_a_slow_pod_admits_less(server):
    server.ask(5)
    server.work(20, pace=3)
    assert server.workload.pace == pytest.approx(3, abs=0.1)
    assert [bool(server.ask(0.6, timeout=5)) for _ in range(2)] == [True, False]


def test_a_wait_for_memory_does_not_count_as_slow_work(server):
    with server.workload.waiting(RequestContext()):
        server.work(5)
    assert server.ask(1)
    assert server.workload.pace == 1


def test_a_request_counts_with_all_the_work_that_its_kind_has_needed(server):
    server.ask(1, kind="pairs", characters=950).plan(2)
    server.work(3)
    assert [bool(server.ask(0, timeout=5, kind="pairs", characters=950)) for _ in range(2)] == [True, False]


def test_the_size_that_is_advised_leaves_room_for_later_models(server):
    server.ask(1, kind="pairs", characters=950).plan(2)
    server.work(3)
    with pytest.raises(TooLargeError, match=r"about 7 such items.*COTEXT_TIMEOUT_SECONDS"):  # 1 s of the 18.
        server.ask(6, timeout=5, kind="pairs", items=130, characters=5950)


def test_a_guess_from_costly_short_requests_does_not_keep_long_ones_out(server):
    server.ask(0.1, kind="check", characters=400)
    server.work(1)
    assert all(server.ask(0.2, kind="check", characters=1_500_000) for _ in range(4))


def test_a_request_that_waits_for_something_else_keeps_none_out(server):
    server.requests.pop(server.ask(4, timeout=5)).close()
    assert not server.ask(1, timeout=5)
    server.work(2)
    assert server.ask(1, timeout=5)


@given(st.lists(st.tuples(st.sampled_from([0.01, 0.1, 1]), st.floats(2, 30)), min_size=1, max_size=9))
def test_at_five_times_the_capacity_every_admitted_request_ends_in_time(kinds):
    with Server() as server:
        ended = []
        for seconds, timeout in kinds * 20:
            server.ask(seconds, timeout)
            ended += server.work(seconds / 5)
        ended += server.work(30)
        assert not server.requests
        assert all(seconds <= request.timeout for request, seconds in ended)
