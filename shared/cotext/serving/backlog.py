"""A bound on the requests in flight, by their size."""

from collections import Counter

from cotext.api.errors import QueueFullError
from cotext.runtime import metrics

_LIGHTEST_REQUEST = 64 * 1024


class Backlog:
    """No single request can fill it, and neither can a lane: a lane may hold only as much as is still free."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._weights: dict[object, int] = {}
        self._lanes: Counter[str] = Counter()
        self._total = 0

    def hold(self, request: object, size: int, lane: str = "") -> None:
        """Take a request in, or note that more of its body has arrived."""
        held = self._weights.get(request, 0)
        growth = min(max(size, _LIGHTEST_REQUEST), self._limit // 2) - held
        if growth <= 0:
            return
        if self._total + growth + (self._lanes[lane] if lane else 0) > self._limit:
            raise QueueFullError("The server holds as many requests as it may. Try again shortly.")
        self._weights[request] = held + growth
        self._lanes[lane] += growth
        self._total += growth
        metrics.IN_FLIGHT.set(len(self._weights))

    def release(self, request: object, lane: str = "") -> None:
        weight = self._weights.pop(request, 0)
        self._lanes[lane] -= weight
        self._total -= weight
        metrics.IN_FLIGHT.set(len(self._weights))
