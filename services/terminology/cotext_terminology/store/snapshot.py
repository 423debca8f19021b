"""The stored form of one version: JSON Lines, compressed.

Format 1 has a line for each concept. Format 2 starts with a `Header`, and holds either all concepts or, as a delta,
those that differ from another version's. What format 1 can hold is stored in it, so that older replicas can read it.

Every later release must open what this one stored. A change to `termbase.py` that adding a field with a default cannot
express needs a new format, and a reader for each older one.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from io import BytesIO
from itertools import islice
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct

from cotext.api.errors import UnavailableError
from cotext.api.termbases import Counts
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.difference import Difference, by_id
from cotext_terminology.locale import tr
from cotext_terminology.termbase import Concept, Status, System, Termbase

_DECODER = msgspec.json.Decoder(Concept)


class Header(Struct, omit_defaults=True):
    """`base` is the version that a delta changes. New concepts come last, unless `positions` has a place for them."""

    base: int | None = None
    removed: list[str] = []
    positions: dict[str, int] = {}
    ignored_added: list[str] = []
    ignored_removed: list[str] = []


class StoredContent(NamedTuple):
    """The columns that hold a snapshot."""

    format_version: int
    content: bytes
    digest: str


class Snapshot(NamedTuple):
    header: Header
    concepts: Sequence[Concept]

    @classmethod
    def whole(cls, termbase: Termbase) -> Self:
        return cls(Header(ignored_added=list(termbase.ignored)), termbase.concepts)

    @classmethod
    def delta(cls, before: Termbase, after: Termbase, change: Difference) -> Self:
        added = by_id(change.added)
        is_appended = not added or list(after.concepts[-len(added) :]) == change.added
        header = Header(
            before.version,
            [concept.id for concept in change.removed],
            {} if is_appended else {each.id: place for place, each in enumerate(after.concepts) if each.id in added},
            *ignored_difference(before.ignored, after.ignored),
        )
        return cls(header, change.updated + change.added)

    @classmethod
    def decode(cls, format_version: int, content: bytes) -> Self:
        if format_version not in (1, 2):
            detail = tr("A later release of cotext stored this termbase. Upgrade this server.")
            raise UnavailableError(detail, code="newer_format")
        lines = BytesIO(zlib.decompress(content))
        header = msgspec.json.decode(next(lines), type=Header) if format_version == 2 else Header()
        return cls(header, [_DECODER.decode(line) for line in with_checkpoints(lines)])

    def encode(self) -> StoredContent:
        header = [] if self.header == Header() else [self.header]
        # One call for each concept: a single call would hold the interpreter's lock, and so the event loop, throughout.
        compressor, digest, content = zlib.compressobj(3), sha256(), BytesIO()
        for position, each in enumerate(with_checkpoints((*header, *self.concepts))):
            line = (b"\n" if position else b"") + msgspec.json.encode(each)
            digest.update(line)
            content.write(compressor.compress(line))
        content.write(compressor.flush())
        return StoredContent(2 if header else 1, content.getvalue(), digest.hexdigest())


def replay(snapshots: Iterable[Snapshot]) -> tuple[tuple[Concept, ...], tuple[str, ...]]:
    """The concepts and the ignored list that a whole snapshot and the deltas after it make."""
    concepts: dict[str, Concept] = {}
    ignored: set[str] = set()
    for header, changed in snapshots:
        for concept_id in header.removed:
            del concepts[concept_id]
        concepts |= by_id(changed)
        if header.positions:
            placed = [(position, concepts.pop(concept_id)) for concept_id, position in header.positions.items()]
            concepts = by_id(inserted(concepts.values(), placed))
        ignored.difference_update(header.ignored_removed)
        ignored.update(header.ignored_added)
    return tuple(concepts.values()), alphabetical(ignored)


def inserted(concepts: Iterable[Concept], placed: Iterable[tuple[int, Concept]]) -> list[Concept]:
    """`placed` has further concepts, in order, each with its position in the result."""
    rest = iter(concepts)
    result: list[Concept] = []
    for position, concept in placed:
        result += [*islice(rest, max(position - len(result), 0)), concept]
    return [*result, *rest]


def alphabetical(phrases: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(phrases, key=lambda phrase: (phrase.casefold(), phrase)))


def ignored_difference(before: Iterable[str], after: Iterable[str]) -> tuple[list[str], list[str]]:
    """What was added, and what was removed."""
    old, new = set(before), set(after)
    return list(alphabetical(new - old)), list(alphabetical(old - new))


def count(concepts: Sequence[Concept]) -> Counts:
    terms = [term for concept in with_checkpoints(concepts) for term in concept.terms]
    systems = Counter(system for term in terms for system in term.systems)
    statuses = Counter(term.status for term in terms)
    return Counts(
        concepts=len(concepts),
        terms=len(terms),
        by_language=dict(Counter(term.language for term in terms)),
        by_system={system.value: systems[system] for system in System if systems[system]},
        by_status={status.value: statuses[status] for status in Status if statuses[status]},
    )
