"""A bound on the requests in flight, by their size."""

from collections import Counter
from itertools import chain

from cotext.api.endpoints import ENDPOINTS, has_path
from cotext.api.errors import QueueFullError
from cotext.locale import tr
from cotext.runtime import metrics

_MIN_REQUEST_BYTES = 64 * 1024
# Under a half, so that two large requests leave room for small ones.
_LARGEST_SHARE = 0.4


class Backlog:
    """Neither one request nor one group of requests can fill it: a group may hold only as much as is still free."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._sizes: dict[object, int] = {}
        self._groups: Counter[str] = Counter()
        self._total = 0

    def reserve(self, request: object, size: int, group: str = "") -> None:
        """Take a request in, or note that more of its body has arrived. One that is refused holds nothing."""
        held = self._sizes.get(request, 0)
        growth = min(max(size, _MIN_REQUEST_BYTES), int(self._limit * _LARGEST_SHARE)) - held
        if growth <= 0:
            return
        if self._total + growth + (self._groups[group] if group else 0) > self._limit:
            # At once, or bodies that arrive together would all be refused before the first of them has ended.
            self.release(request, group)
            raise QueueFullError(tr("The server holds as many requests as it may. Try again shortly."))
        self._sizes[request] = held + growth
        self._groups[group] += growth
        self._total += growth
        if not held:
            metrics.IN_FLIGHT.inc()

    def release(self, request: object, group: str = "") -> None:
        size = self._sizes.pop(request, 0)
        self._groups[group] -= size
        self._total -= size
        if size:
            metrics.IN_FLIGHT.dec()


class Backlogs:
    """Each endpoint that takes large files has its own, since an upload holds its place for minutes."""

    def __init__(self, limit: int) -> None:
        self._general = Backlog(limit)
        self._uploads = [(each, Backlog(limit)) for each in chain(*ENDPOINTS.values()) if each.is_streamed]

    def of(self, method: str, path: str) -> Backlog:
        own = (backlog for each, backlog in self._uploads if each.method == method and has_path(each, path))
        return next(own, self._general)
