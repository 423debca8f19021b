"""How much memory a termbase takes, and which termbases a replica keeps in it."""

from collections import OrderedDict
from collections.abc import Container, Hashable, Iterable

import msgspec
from msgspec.structs import replace

from cotext.runtime.capacity import NEGLIGIBLE_SHARE
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.difference import Difference, by_id
from cotext_terminology.termbase import Concept, Lineage, Termbase

# From tracemalloc on a MultiTerm export and on bare glossaries, whose indexes took 320 to 790 bytes a word.
_BYTES_PER_JSON_BYTE = 2
_INDEX_BYTES_PER_WORD = 500
BYTES_PER_TERM = 2500
"""For a version that a replica has never read."""


def estimated_size(concepts: Iterable[Concept]) -> int:
    """In bytes, with the index that a check builds."""
    return sum(
        _BYTES_PER_JSON_BYTE * len(msgspec.json.encode(concept))
        + _INDEX_BYTES_PER_WORD * sum(term.text.count(" ") + term.text.count("-") + 1 for term in concept.terms)
        for concept in with_checkpoints(concepts)
    )


def as_successor(termbase: Termbase, earlier: Termbase | None, change: Difference) -> Termbase:
    """It shares the unchanged concepts and the lineage, or else nothing, so that the earlier index is freed."""
    if earlier is None or not change.is_minor(len(earlier.concepts)):
        return replace(termbase, lineage=Lineage(), size=estimated_size(termbase.concepts))
    old, new = by_id(earlier.concepts), by_id([*change.added, *change.updated])
    gone = [*change.removed, *(old[concept.id] for concept in change.updated)]
    return replace(
        termbase,
        concepts=tuple(new.get(concept.id) or old[concept.id] for concept in termbase.concepts),
        lineage=earlier.lineage,
        size=earlier.size + estimated_size(new.values()) - estimated_size(gone),
    )


class LoadedTermbases(OrderedDict[str, Termbase]):
    """By name, the least recently used first."""

    def __init__(self, max_count: int, max_size: int) -> None:
        super().__init__()
        self._max_count, self._max_size = max_count, max_size

    def has_room_for(self, termbase: Termbase) -> bool:
        return len(self) < self._max_count and self._size() + termbase.size <= self._max_size

    def fits(self) -> bool:
        return self._size() <= self._max_size

    def keep(self, termbase: Termbase, in_use: Container[Hashable]) -> None:
        """Others make room for it, and it stays even if it is too large alone."""
        self[termbase.name] = termbase
        self.move_to_end(termbase.name)
        if len(self) > self._max_count:
            self.popitem(last=False)
        self._drop(self._large()[:-1], 0, in_use)

    def make_room(self, size: int, in_use: Container[Hashable]) -> None:
        if size > NEGLIGIBLE_SHARE * self._max_size:
            self._drop(self._large(), size, in_use)

    def _drop(self, candidates: list[Termbase], room: int, in_use: Container[Hashable]) -> None:
        """Dropping one that requests are using would free nothing."""
        for other in candidates:
            if other.name not in in_use and self._size() + room > self._max_size:
                del self[other.name]

    def _large(self) -> list[Termbase]:
        """Dropping a small termbase would free next to nothing, and its checks would then need the database."""
        return [each for each in self.values() if each.size > NEGLIGIBLE_SHARE * self._max_size]

    def _size(self) -> int:
        return sum(each.size for each in self._large())
