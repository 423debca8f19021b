"""The work that this process owes to the requests that it has admitted, and whether one more fits.

Work is counted in the seconds that an idle server would take. Models and Python share the cores, and so one account.
"""

import math
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cotext.api.errors import QueueFullError
from cotext.locale import tr

if TYPE_CHECKING:
    from cotext.runtime.context import RequestContext

STRETCH = 30
"""A request is due after this many times its own work, or at its deadline. So short requests get past long ones."""
# Shares of a deadline: a new request must end within the first, and must not push an admitted one past the second.
# Each model has its own queue, and they share the cores, so work that is due later can take half of a request's time.
_NEW_SHARE, _ADMITTED_SHARE = 0.4, 0.5
# A slighter wait is not what makes a request late, and trying again would not help it.
_SLIGHT_WAIT = 0.1
# However late an admitted request is, requests that are short beside its deadline get this share of the time.
_SHORT, _SHORT_SHARE = 0.02, 0.1
# A request that has been out of the queues for longer waits for something else, such as a chat model.
_IDLE_SECONDS = 1
_PACE_SECONDS, _FASTEST, _SLOWEST = 3, 0.25, 10
# Work grows with a request's characters, and with its own overhead.
_OVERHEAD_CHARACTERS, _FIRST_GUESS, _DECAY = 50, 1e-5, 0.9
# A long text may cost far less a character than short ones did. If it costs more, its models' plans will say so.
_LARGEST_GUESS = 20


class Workload:
    def __init__(self, queue_seconds: float = math.inf) -> None:
        self._queue_seconds = queue_seconds
        self._admitted: set[RequestContext] = set()
        self._costs: dict[Hashable, tuple[float, float]] = {}
        """By kind of request: the recent sums of work and of characters."""
        self._busy_seconds = self._done_seconds = _PACE_SECONDS / 10
        self._working = 0
        self._counted_until = self._next_short = 0.0

    @property
    def pace(self) -> float:
        """How long a second of work has lately taken. A throttled or busy pod is slower than an idle one."""
        return min(max(self._busy_seconds / self._done_seconds, _FASTEST), _SLOWEST)

    def expect(self, request: "RequestContext", kind: Hashable) -> None:
        """Admit a request by its size, before any work is spent on it."""
        seconds, characters = self._costs.get(kind, (_FIRST_GUESS, 1))
        request.kind, request.expected_seconds = kind, min(_size(request) * seconds / characters, _LARGEST_GUESS)
        request.update()
        self.admit(request)

    def admit(self, request: "RequestContext") -> None:
        self._admitted.discard(request)
        if not self._fits(request):
            raise QueueFullError(tr("The server holds as many requests as it may. Try again shortly."))
        request.active_at = time.monotonic()
        self._admitted.add(request)

    def release(self, request: "RequestContext", *, is_answered: bool) -> None:
        self._admitted.discard(request)
        if is_answered and request.kind:
            seconds, characters = self._costs.get(request.kind, (0, 0))
            self._costs[request.kind] = _DECAY * seconds + request.done_seconds, _DECAY * characters + _size(request)

    @contextmanager
    def waiting(self, request: "RequestContext") -> Iterator[None]:
        """Within it, the request's work counts as owed, however long it waits."""
        request.update()
        request.working += 1
        try:
            yield
        finally:
            request.working -= 1
            request.active_at = time.monotonic()

    @contextmanager
    def working(self, request: "RequestContext") -> Iterator[None]:
        """Within it, the request has work in a queue or in a thread, and so the time counts for the pace."""
        self._count(0)
        self._working += 1
        try:
            with self.waiting(request):
                yield
        finally:
            self._count(0)
            self._working -= 1

    def record(self, request: "RequestContext", seconds: float) -> None:
        request.done_seconds += seconds
        request.update()
        self._count(min(seconds, _PACE_SECONDS))

    def _count(self, done: float) -> None:
        now = time.monotonic()
        busy, self._counted_until = (now - self._counted_until) * (self._working > 0), now
        decay = math.exp(-min(busy / _PACE_SECONDS, 1))
        self._busy_seconds, self._done_seconds = decay * self._busy_seconds + busy, decay * self._done_seconds + done

    def _fits(self, new: "RequestContext") -> bool:
        """Follow the queues, which serve requests in the order in which they are due."""
        now, pace, due = time.monotonic(), self.pace, new.due
        owing = [each for each in list(self._admitted) if each.working or now - each.active_at < _IDLE_SECONDS]
        work, wait = pace * new.owed_seconds, pace * sum([each.owed_seconds for each in owing if each.due <= due])
        is_late = wait > _SLIGHT_WAIT * new.timeout and new.elapsed + wait + work > _NEW_SHARE * new.timeout
        if is_late or wait > max(self._queue_seconds, STRETCH * work):
            return False
        end, tightest = now + wait + work, math.inf
        for each in sorted([each for each in owing if each.due > due], key=lambda each: each.due):
            end += pace * each.owed_seconds
            if end > each.started + _ADMITTED_SHARE * each.timeout:
                tightest = min(tightest, each.timeout)
        if tightest < math.inf:
            if work > _SHORT * tightest or now < self._next_short:
                return False
            self._next_short = now + work / _SHORT_SHARE
        return True


def _size(request: "RequestContext") -> int:
    return request.characters + _OVERHEAD_CHARACTERS
