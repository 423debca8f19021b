"""Line numbers, as an editor shows them."""

import re
from bisect import bisect_right
from collections.abc import Iterator

# Not `str.splitlines`: a text may hold Unicode's other line separators.
LINE_END = re.compile(r"\r\n?|\n")


class Lines:
    def __init__(self, text: str) -> None:
        self._starts = [0, *(end.end() for end in LINE_END.finditer(text))]
        self._length = len(text)

    def number_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start_of(self, number: int) -> int:
        """A line past the last one starts at the text's end."""
        return self._starts[number - 1] if number <= len(self._starts) else self._length

    def column_at(self, offset: int) -> int:
        return offset - self._starts[self.number_at(offset) - 1] + 1


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, without the space around them. Files that were joined have a BOM inside."""
    for number, raw in enumerate(LINE_END.split(text), 1):
        if line := raw.lstrip("\ufeff").strip():
            yield number, line
