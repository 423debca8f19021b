"""The end of the segment before, as context for a segment."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from cotext_boundary.segments.limits import Limits
from cotext_boundary.segments.oversized import Tile

_WORD_START = re.compile(r"(?<!\S)\S|(?<=[\u3000-\u9fff])\S")


def context_start(text: str, before: Sequence[Tile], end: int, limits: Limits) -> int:
    """Take whole sentences from the tiles `before`, or words if no sentence fits, within all limits."""
    start = before[-1].end
    earliest = max(start - (limits.overlap_chars or 0), end - (limits.max_chars or end))
    sentences = [tile.start for tile in before if tile.start >= earliest]
    if (found := _first_fitting(text, sentences, end, limits)) is not None:
        return found
    words = [word.start() for word in _WORD_START.finditer(text, max(earliest, before[-1].start), start)]
    return _first_fitting(text, words, end, limits) or start


def _first_fitting(text: str, starts: list[int], end: int, limits: Limits) -> int | None:
    if starts and limits.fits(text[starts[0] : end]):
        return starts[0]
    index = bisect_left(starts, True, key=lambda start: limits.fits(text[start:end]))
    return starts[index] if index < len(starts) else None
