"""Terms found in a text, and the rule that the longest wins."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec import Struct

from cotext.api.envelope import Span
from cotext_terminology.matching.trie import ConceptTerm


class Match(Struct, eq=False, gc=False):
    """Characters `start` to `end`, and every term that they are a form of.

    An `elliptic` match is the part of a term that a coordination writes out, such as "Landes-". Where the
    match is a compound or a derived word that holds the term, `part` has the term's own letters in the text.
    """

    start: int
    end: int
    entries: list[ConceptTerm]
    elliptic: bool = False
    part: Span | None = None

    def __len__(self) -> int:
        return self.end - self.start


def longest(matches: Iterable[Match]) -> Iterator[Match]:
    """The matches that no longer one overlaps, in the order of the text. Of two as long, the first given wins."""
    for cluster in clusters(matches):
        if len(cluster) == 1:
            yield cluster[0]
        else:
            yield from _longest_in(cluster)


def clusters(matches: Iterable[Match]) -> Iterator[list[Match]]:
    """Runs of matches that overlap."""
    cluster: list[Match] = []
    reach = 0
    for match in sorted(matches, key=attrgetter("start")):
        if cluster and match.start >= reach:
            yield cluster
            cluster = []
        cluster.append(match)
        if match.end > reach:
            reach = match.end
    if cluster:
        yield cluster


def _longest_in(cluster: list[Match]) -> list[Match]:
    kept = []
    taken: set[int] = set()
    for match in sorted(cluster, key=len, reverse=True):
        characters = range(match.start, match.end)
        if taken.isdisjoint(characters):
            taken.update(characters)
            kept.append(match)
    return sorted(kept, key=attrgetter("start"))
