"""Several units as one text, for the service to align with its source or its translation."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate

from cotext_terminology.formats.documents import TextUnit

_BLANK_LINE = "\n\n"


class WholeText:
    """The units' texts as the paragraphs of one `text`. `units` are keyed by their positions in their document."""

    def __init__(self, units: Mapping[int, TextUnit]) -> None:
        self._units = list(units.items())
        self._starts = [0, *accumulate(len(unit.text) + len(_BLANK_LINE) for _, unit in self._units[:-1])]
        self.text = _BLANK_LINE.join(unit.text for unit in units.values())

    def unit_at(self, offset: int) -> tuple[int, range]:
        """The position of the unit in its document, and the offsets that it has in `text`."""
        index = bisect_right(self._starts, offset) - 1
        position, unit = self._units[index]
        return position, range(self._starts[index], self._starts[index] + len(unit.text))

    def place(self, offset: int) -> str:
        index = bisect_right(self._starts, offset) - 1
        return self._units[index][1].place(offset - self._starts[index])
