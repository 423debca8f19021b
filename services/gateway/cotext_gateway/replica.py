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
_STRIKES = 3
_BENCH_SECONDS = 10
_FULL_SECONDS = 0.25
_SMALLEST_WORK = 512
# Long and short requests take turns by the batch, so a long one delays a short one about as much as a few short ones.
_LARGEST_RIVAL = 4


@dataclass(frozen=True)
class Address:
    scheme: str
    name: str
    """The host as it was configured, for the Host header and TLS."""
    ip: str
    port: int

    def authority(self, host: str) -> str:
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"


class State(IntEnum):
    """In the order of preference. An unready replica is still tried last, since it may have come up this instant."""

    READY = 0
    DOUBTFUL = 1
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
        self._state = State.UNREADY
        self._strikes = 0
        self._benched_until = 0.0
        self._work: Counter[int] = Counter()
        self._calls: set[asyncio.Timeout] = set()
        self._refusals: dict[Hashable, tuple[float, int]] = {}

    @property
    def is_ready(self) -> bool:
        return self._state == State.READY

    @property
    def in_flight(self) -> int:
        return len(self._calls)

    def state(self, now: float) -> State:
        is_slow = self.probed_since is not None and now - self.probed_since > _SLOW_PROBE_SECONDS
        return State.DOUBTFUL if self.is_ready and (is_slow or now < self._benched_until) else self._state

    def turn(self, state: State) -> None:
        if state == self._state:
            return
        self._state, self.schema = state, None
        self._strikes, self._benched_until = 0, 0.0  # What comes back at this address is a new process.
        log.info("replica", upstream=self.service, address=self.url, state=state.name.lower())
        if state == State.LOST:
            # A machine that vanishes closes no connection, so these would wait for their deadline.
            for call in self._calls:
                if not call.expired():
                    call.reschedule(0)

    def await_probe(self) -> None:
        if self.is_ready:
            self.turn(State.UNREADY)

    def strike(self) -> None:
        """Note that this replica failed a request which another could answer. So no bad request can bench one."""
        self._strikes += 1
        if self._strikes >= _STRIKES:
            self._benched_until = time.monotonic() + _BENCH_SECONDS
            log.warning("replica", upstream=self.service, address=self.url, state="failing")

    def forgive(self) -> None:
        self._strikes = 0

    def note_full(self, kind: Hashable) -> None:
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
        largest = _LARGEST_RIVAL * rounded(size)
        return sum(min(work, largest) * count for work, count in self._work.items())

    @contextmanager
    def working_on(self, size: int, call: asyncio.Timeout) -> Iterator[None]:
        work = rounded(size)
        self._work[work] += 1
        self._calls.add(call)
        try:
            yield
        finally:
            self._work[work] -= 1
            self._calls.discard(call)


def rounded(size: int) -> int:
    """To a power of two, which keeps a replica's account a few numbers long."""
    return 1 << (max(size, _SMALLEST_WORK) - 1).bit_length()
