"""A bound on the requests in flight, by their size."""

from collections import Counter

from cotext.api.errors import QueueFullError
from cotext.locale import tr
from cotext.runtime import metrics

_MIN_REQUEST_BYTES = 64 * 1024


class Backlog:
    """Neither one request nor one group of requests can fill it: a group may hold only as much as is still free."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._sizes: dict[object, int] = {}
        self._groups: Counter[str] = Counter()
        self._total = 0

    def reserve(self, request: object, size: int, group: str = "") -> None:
        """Take a request in, or note that more of its body has arrived."""
        held = self._sizes.get(request, 0)
        growth = min(max(size, _MIN_REQUEST_BYTES), self._limit // 2) - held
        if growth <= 0:
            return
        if self._total + growth + (self._groups[group] if group else 0) > self._limit:
            raise QueueFullError(tr("The server holds as many requests as it may. Try again shortly."))
        self._sizes[request] = held + growth
        self._groups[group] += growth
        self._total += growth
        metrics.IN_FLIGHT.set(len(self._sizes))

    def release(self, request: object, group: str = "") -> None:
        size = self._sizes.pop(request, 0)
        self._groups[group] -= size
        self._total -= size
        metrics.IN_FLIGHT.set(len(self._sizes))
