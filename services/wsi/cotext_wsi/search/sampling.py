"""A fair sample of each group's uses, drawn in one pass and in bounded memory."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import MAX_GROUPS, MAX_SAMPLE

T = TypeVar("T")


@dataclass(order=True)
class _Drawn(Generic[T]):
    key: float
    item: T = field(compare=False)


class Sample(Generic[T]):
    """Each item comes with a random key, and the highest keys stay. So the order of the items changes nothing."""

    def __init__(self, size: int) -> None:
        self._size = self._asked = size
        self._groups: dict[str | None, list[_Drawn[T]]] = {}

    def __iter__(self) -> Iterator[T]:
        return (drawn.item for group in self._groups.values() for drawn in group)

    def offer(self, group: str | None, key: float, item: T) -> None:
        if group not in self._groups:
            self._add(group)
        kept = self._groups[group]
        if len(kept) < self._size:
            heapq.heappush(kept, _Drawn(key, item))
        elif key > kept[0].key:
            heapq.heapreplace(kept, _Drawn(key, item))

    def _add(self, group: str | None) -> None:
        if len(self._groups) == MAX_GROUPS:
            detail = f"The uses are in more than {MAX_GROUPS} groups, which are too many to compare. Join some."
            raise InvalidInputError(detail, code="too_many_groups")
        self._groups[group] = []
        # All groups together must fit in one request.
        self._size = min(self._asked, max(self._asked, MAX_SAMPLE) // len(self._groups))
        for kept in self._groups.values():
            while len(kept) > self._size:
                heapq.heappop(kept)
