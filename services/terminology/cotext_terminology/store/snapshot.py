"""The stored form of one version: its concepts as JSON Lines, compressed.

Every later release must open what this one stored. A change to `termbase.py` that adding a field with a default cannot
express needs a new `FORMAT_VERSION`, and a reader for each older one.
"""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

import msgspec

from cotext.api.errors import UnavailableError
from cotext.api.termbases import Counts
from cotext_terminology.termbase import Concept, Status, System

FORMAT_VERSION = 1

_DECODER = msgspec.json.Decoder(Concept)


@dataclass(frozen=True)
class Snapshot:
    description: str
    counts: Counts
    digest: str
    format_version: int
    content: bytes

    @classmethod
    def of(cls, concepts: Sequence[Concept], description: str) -> Self:
        # One call for each concept: a single call would hold the interpreter's lock, and so the event loop, throughout.
        lines = b"\n".join([msgspec.json.encode(concept) for concept in concepts])
        return cls(description, count(concepts), sha256(lines).hexdigest(), FORMAT_VERSION, zlib.compress(lines, 3))

    def concepts(self) -> tuple[Concept, ...]:
        if self.format_version != FORMAT_VERSION:
            detail = "A later release of cotext stored this termbase. Upgrade this server."
            raise UnavailableError(detail, code="newer_format")
        return tuple([_DECODER.decode(line) for line in zlib.decompress(self.content).splitlines()])


def count(concepts: Sequence[Concept]) -> Counts:
    terms = [term for concept in concepts for term in concept.terms]
    systems = Counter(system for term in terms for system in term.systems)
    statuses = Counter(term.status for term in terms)
    return Counts(
        concepts=len(concepts),
        terms=len(terms),
        by_language=dict(Counter(term.language for term in terms)),
        by_system={system.value: systems[system] for system in System if systems[system]},
        by_status={status.value: statuses[status] for status in Status if statuses[status]},
    )
