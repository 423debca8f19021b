"""Size limits. They add or remove as few cuts as they can, at the gaps where it matters least."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

import regex

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext_boundary.segmenter.search import Scores, backtrack

_BREAKS = (regex.compile(r"(?s).*[,;:—]\s"), regex.compile(r"(?s).*\s"))
_GRAPHEME = regex.compile(r"\X")


@dataclass(frozen=True)
class Limits:
    min_sentences: int = 1
    max_sentences: int | None = None
    max_chars: int | None = None

    def __post_init__(self) -> None:
        if self.max_sentences and self.max_sentences < self.min_sentences:
            sizes = f"{self.min_sentences} is above max_sentences, {self.max_sentences}"
            raise InvalidInputError(f"min_sentences: {sizes}. Lower the one or raise the other.")

    def allow(self, sentences: int, characters: int) -> bool:
        return sentences <= (self.max_sentences or sentences) and characters <= (self.max_chars or characters)


def cuts_within(limits: Limits, scores: Scores, spans: Sequence[Span]) -> list[int]:
    """Choose among the scored gaps. The upper limits always hold, and the lower one wherever they let it."""
    count, least = len(spans), min(limits.min_sentences, len(spans))
    shortfall_cost = 4.0 * count  # More than all scores together.
    totals = [0.0]  # The best total of the text before each sentence, with a cut there.
    previous = [0]
    # Starts of segments that are long enough, and of those that are not yet, each with the best first.
    full: list[tuple[float, int]] = []
    short: list[tuple[float, int]] = []
    earliest = 0
    for end in range(1, count + 1):
        while not limits.allow(end - earliest, spans[end - 1].end - spans[earliest].start):
            earliest += 1
        heappush(short, (shortfall_cost * (end - 1) - totals[end - 1], end - 1))
        if end >= least:
            heappush(full, (-totals[end - least], end - least))
        starts = _best_from(full, earliest) + _best_from(short, max(earliest, end - least + 1))
        total, start = max((totals[s] - shortfall_cost * max(0, least - (end - s)), s) for s in starts)
        totals.append(total + scores[end % count])
        previous.append(start)
    return backtrack(previous)


def _best_from(heap: list[tuple[float, int]], earliest: int) -> list[int]:
    while heap and heap[0][1] < earliest:
        heappop(heap)
    return [start for _, start in heap[:1]]


def short_tiles(text: str, tiles: Sequence[Span], max_chars: int) -> Iterator[Span]:
    """Split the tiles of a text until none is too long. White space moves on to the next before a sentence splits."""
    start = 0
    for tile in tiles:
        needed = tile.end if tile.end == len(text) else start + len(text[start : tile.end].rstrip())
        while needed - start > max_chars:
            yield Span(start, start := start + _break_point(text[start : start + max_chars + 1]))
        yield Span(start, start := min(tile.end, start + max_chars))


def _break_point(text: str) -> int:
    """Find where to break before the text's last character: after a clause, after a word, or between letters."""
    limit = len(text) - 1
    for pattern, earliest in zip(_BREAKS, (limit // 2, 1), strict=True):
        if (match := pattern.match(text)) and match.end() > earliest:
            return min(match.end(), limit)
    return [character.start() for character in _GRAPHEME.finditer(text)][-1] or limit
