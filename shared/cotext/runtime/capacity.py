"""A semaphore whose holders have sizes. It bounds the memory that large requests take together."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

NEGLIGIBLE_SHARE = 0.01
# How long after its arrival a claim to all of it can be passed by small ones.
_PASSING_SECONDS = 10


@dataclass(eq=False)
class _Claim:
    key: Hashable
    size: int
    due: float
    holders: int = 0
    granted: asyncio.Event = field(default_factory=asyncio.Event)


class Capacity:
    """Any size fits alone, and a negligible one never waits. Smaller claims pass larger ones, but only for a while."""

    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._claims: list[_Claim] = []

    @property
    def held(self) -> dict[Hashable, int]:
        return {claim.key: claim.size for claim in self._claims if claim.granted.is_set()}

    @asynccontextmanager
    async def hold(self, size: int, key: Hashable = None) -> AsyncIterator[None]:
        """Those who give the same `key` share what it names: it counts once, and they wait for it together."""
        if size <= NEGLIGIBLE_SHARE * self._limit:
            yield
            return
        claim = next((each for each in self._claims if each.key == key and not each.granted.is_set()), None)
        if claim is None:
            due = time.monotonic() + _PASSING_SECONDS * min(1, size / self._limit)
            self._claims.append(claim := _Claim(object() if key is None else key, size, due))
        claim.holders += 1
        try:
            self._grant()
            await claim.granted.wait()
            yield
        finally:
            claim.holders -= 1
            if not claim.holders:
                self._claims.remove(claim)
                self._grant()

    def _grant(self) -> None:
        held = self.held
        for claim in sorted((each for each in self._claims if not each.granted.is_set()), key=lambda each: each.due):
            if held and claim.key not in held and sum(held.values()) + claim.size > self._limit:
                return
            held[claim.key] = claim.size
            claim.granted.set()


async def shielded(work: asyncio.Future[T], holds: AsyncExitStack) -> T:
    """Wait for work that later requests need too. If this one is cancelled, the work goes on, and keeps its `holds`."""
    try:
        return await asyncio.shield(work)
    except asyncio.CancelledError:
        release = holds.pop_all().aclose
        work.add_done_callback(lambda _: asyncio.ensure_future(release()))
        raise
