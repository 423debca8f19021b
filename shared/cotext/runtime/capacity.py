"""A semaphore whose holders have sizes. It bounds the memory that large requests take together."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

NEGLIGIBLE_SHARE = 0.01


@dataclass(eq=False)
class _Claim:
    key: Hashable
    size: int
    holders: int = 0
    granted: asyncio.Event = field(default_factory=asyncio.Event)


class Capacity:
    """Any size fits alone, and a negligible one never waits. Unless `in_order`, one that fits passes those waiting."""

    def __init__(self, limit: float, *, in_order: bool = False) -> None:
        self._limit, self._in_order = limit, in_order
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
            self._claims.append(claim := _Claim(object() if key is None else key, size))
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
        for claim in (each for each in self._claims if not each.granted.is_set()):
            if not held or claim.key in held or sum(held.values()) + claim.size <= self._limit:
                held[claim.key] = claim.size
                claim.granted.set()
            elif self._in_order:
                return
