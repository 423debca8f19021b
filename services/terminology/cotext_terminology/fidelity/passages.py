"""The two sides of a comparison."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Protocol, Self

from cotext_terminology.locale import quoted

NEARBY = 90
"""How many characters a word may be from its source's place in the sentence."""
_LONGEST_QUOTE = 60


class Located(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


class Passage(NamedTuple):
    """A part of a text, which starts at `offset`."""

    text: str
    language: str
    offset: int = 0

    def part(self, start: int, end: int) -> Self:
        return self._replace(text=self.text[start:end], offset=self.offset + start)

    def place_in(self, other: "Passage", position: int) -> int:
        """Where the same place is in a translation, if that keeps the order."""
        return position * len(other.text) // len(self.text)

    def find(self, pattern: re.Pattern[str]) -> Iterable[re.Match[str]]:
        """The matches in its lower case."""
        return pattern.finditer(self.text.replace("İ", "I").lower())  # The one letter whose lower case is longer.

    def has(self, pattern: re.Pattern[str]) -> bool:
        return any(self.find(pattern))

    @property
    def end(self) -> int:
        return self.offset + len(self.text)

    @property
    def quoted(self) -> str:
        return quoted(self.text, _LONGEST_QUOTE)


class PassagePair(NamedTuple):
    """German `text`, and what it should say: its Italian source, or for the metric a German reference."""

    source: Passage
    text: Passage

    def words(self, source: Located | None, text: Located | None) -> tuple[Passage | None, Passage | None]:
        return (
            self.source.part(source.start, source.end) if source else None,
            self.text.part(text.start, text.end) if text else None,
        )
