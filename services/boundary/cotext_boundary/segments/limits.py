"""Size limits. They add or remove as few cuts as they can, at the gaps where it matters least."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext_boundary.segments.search import Indexes, Scores, best_cuts
from cotext_boundary.segments.topics import LONGEST_TOPIC

_SHORTFALL_COST = 1e6
_BREAKS = (re.compile(r".*[,;:—]\s", re.DOTALL), re.compile(r".*\s", re.DOTALL))
_JOINER = "\N{ZERO WIDTH JOINER}"


@dataclass(frozen=True)
class Limits:
    min_sentences: int = 1
    max_sentences: int | None = None
    max_chars: int | None = None

    def __post_init__(self) -> None:
        if self.max_sentences and self.max_sentences < self.min_sentences:
            sizes = f"{self.min_sentences} is above max_sentences, {self.max_sentences}"
            raise InvalidInputError(f"min_sentences: {sizes}. Lower the one or raise the other.")


def cuts_within(limits: Limits, scores: Scores, spans: Sequence[Span]) -> list[int]:
    """Choose among the scored gaps. The upper limits always hold, and the lower one wherever they let it."""
    offsets = np.array([span.start for span in spans])

    def gain(starts: Indexes, end: int) -> Scores:
        gains = scores[starts] - _SHORTFALL_COST * np.maximum(0, limits.min_sentences - (end - starts))
        if limits.max_chars:
            gains[spans[end - 1].end - offsets[starts] > limits.max_chars] = -np.inf
        return gains

    longest = min(limits.max_sentences or len(spans), LONGEST_TOPIC + 2 * limits.min_sentences)
    return best_cuts(len(spans), longest, gain)


def short_tiles(text: str, tiles: Sequence[Span], max_chars: int) -> Iterator[Span]:
    """Split the tiles of a text until none is too long. White space moves on to the next before a sentence splits."""
    start = 0
    for tile in tiles:
        needed = tile.end if tile.end == len(text) else start + len(text[start : tile.end].rstrip())
        while needed - start > max_chars:
            yield Span(start, start := start + _break_point(text[start : start + max_chars + 1]))
        yield Span(start, start := min(tile.end, start + max_chars))


def _break_point(stretch: str) -> int:
    """Find where to break before the stretch's last character: after a clause, after a word, or between letters."""
    limit = len(stretch) - 1
    for pattern, earliest in zip(_BREAKS, (limit // 2, 1), strict=True):
        if (match := pattern.match(stretch)) and match.end() > earliest:
            return min(match.end(), limit)
    places = (place for place in range(limit, 0, -1) if not _continues_character(stretch, place))
    return next(places, limit)


def _continues_character(text: str, place: int) -> bool:
    return unicodedata.category(text[place]) in {"Mn", "Mc", "Me", "Sk"} or _JOINER in text[place - 1 : place + 1]
