"""One process of a service, as the gateway sees it."""

import asyncio
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum

from cotext.api.envelope import ModelInfo
from cotext.runtime.logs import log

_SLOW_PROBE_SECONDS = 2
_MAX_FAILURES = 3
_EJECTION_SECONDS = 10
_FULL_SECONDS = 0.25
_MIN_WORK_BYTES = 512
# Long and short requests take turns by the batch, so a long one delays a short one about as much as a few short ones.
_MAX_WORK_RATIO = 4


@dataclass(frozen=True)
class Address:
    scheme: str
    name: str
    """The host as it was configured, for the Host header and TLS."""
    ip: str
    port: int

    def authority(self, host: str) -> str:
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"


class ReplicaState(IntEnum):
    """In the order of preference. An unready replica is still tried last, since it may have come up this instant."""

    READY = 0
    DEGRADED = 1
    UNREADY = 2
    LOST = 3


class Replica:
    def __init__(self, service: str, address: Address) -> None:
        self.service, self.address = service, address
        self.url = f"{address.scheme}://{address.authority(address.ip)}"
        self.host = address.authority(address.name)
        self.models: list[ModelInfo] = []
        self.schema: bytes | None = None
        self.is_listed = True
        self.probed_since: float | None = None
        self._state = ReplicaState.UNREADY
        self._failures = 0
        self._ejected_until = 0.0
        self._work: Counter[int] = Counter()
        self._calls: set[asyncio.Timeout] = set()
        self._refusals: dict[Hashable, tuple[float, int]] = {}

    @property
    def is_ready(self) -> bool:
        return self._state == ReplicaState.READY

    @property
    def in_flight(self) -> int:
        return len(self._calls)

    def state(self, now: float) -> ReplicaState:
        is_slow = self.probed_since is not None and now - self.probed_since > _SLOW_PROBE_SECONDS
        return ReplicaState.DEGRADED if self.is_ready and (is_slow or now < self._ejected_until) else self._state

    def set_state(self, state: ReplicaState) -> None:
        if state == self._state:
            return
        self._state, self.schema = state, None
        self._failures, self._ejected_until = 0, 0.0  # What comes back at this address is a new process.
        log.info("replica", upstream=self.service, address=self.url, state=state.name.lower())
        if state == ReplicaState.LOST:
            # A machine that vanishes closes no connection, so these would wait for their deadline.
            for call in self._calls:
                if not call.expired():
                    call.reschedule(0)

    def mark_unready(self) -> None:
        if self.is_ready:
            self.set_state(ReplicaState.UNREADY)

    def record_failure(self) -> None:
        """Note that this replica failed a request which another could answer. So no bad request can eject one."""
        self._failures += 1
        if self._failures >= _MAX_FAILURES:
            self._ejected_until = time.monotonic() + _EJECTION_SECONDS
            log.warning("replica", upstream=self.service, address=self.url, state="failing")

    def record_success(self) -> None:
        self._failures = 0

    def record_full(self, kind: Hashable) -> None:
        """Note a 429. Asking again for each like request would spend an overloaded service's time on refusals."""
        now = time.monotonic()
        self._refusals = {other: refusal for other, refusal in self._refusals.items() if now < refusal[0]}
        self._refusals[kind] = now + _FULL_SECONDS, self.in_flight

    def is_full_for(self, kind: Hashable, now: float) -> bool:
        """Whether it refused such a request a moment ago, and has no less to do than it had then."""
        until, in_flight = self._refusals.get(kind, (0, 0))
        return now < until and 0 < in_flight <= self.in_flight

    def work_ahead_of(self, size: int) -> int:
        """The outstanding work that would delay a request of this size, in bytes."""
        largest = _MAX_WORK_RATIO * rounded(size)
        return sum(min(work, largest) * count for work, count in self._work.items())

    @contextmanager
    def track(self, size: int, call: asyncio.Timeout) -> Iterator[None]:
        work = rounded(size)
        self._work[work] += 1
        self._calls.add(call)
        try:
            yield
        finally:
            self._work[work] -= 1
            self._calls.discard(call)


def rounded(size: int) -> int:
    """To a power of two, which keeps a replica's work in a few counters."""
    return 1 << (max(size, _MIN_WORK_BYTES) - 1).bit_length()
