"""The clauses of a passage, and which of them translate each other."""

import re
from bisect import bisect_right
from functools import cached_property

from cotext.api.terminology import Finding
from cotext.inference.rows import Floats
from cotext_terminology.fidelity.passages import Doubt, Passage
from cotext_terminology.termbase import GERMAN, ITALIAN

_PUNCTUATION = r"[,;:!?](?!\d)|(?<=[^\W\d]{5})\.(?=\s)"
_BOUNDARIES = {
    ITALIAN: re.compile(rf"{_PUNCTUATION}|\b(?:ed?|ma|mentre|oppure|che|se|qualora|quando|purché|perché)\b"),
    GERMAN: re.compile(rf"{_PUNCTUATION}|\b(?:und|sondern)\b"),
}
# By how much a clause must be closer to one clause of the other side than to its rival.
_MARGIN = 0.1


class Clauses:
    """Punctuation and conjunctions part them, so some are only phrases."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(match.end() for match in self.passage.find(_BOUNDARIES[self.passage.language]))]

    def index(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def around(self, position: int) -> tuple[int, int]:
        at = self.index(position)
        return self._starts[at], self._starts[at + 1] if at + 1 < len(self._starts) else len(self.passage.text)

    def text_around(self, position: int) -> str:
        return self.passage.text[slice(*self.around(position))].strip()

    def share_around(self, position: int) -> tuple[float, float]:
        """Where the clause starts and ends, from 0 to 1."""
        start, end = self.around(position)
        return start / len(self.passage.text), end / len(self.passage.text)

    def at_share(self, share: float) -> int:
        return int(share * len(self.passage.text))


def in_order(source: tuple[str, str], text: tuple[str, str], finding: Finding) -> Doubt:
    """The finding stands if the first clause translates the first, and the second the second, and not crosswise."""

    def settle(vectors: Floats) -> Finding | None:
        similarities = vectors[:2] @ vectors[2:].T
        straight, crosswise = similarities.diagonal().mean(), similarities[::-1].diagonal().mean()
        return finding if straight > crosswise + _MARGIN else None

    return Doubt([*source, *text], settle)
