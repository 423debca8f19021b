"""The units of a Word document, each at a place that its reader can find."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from cotext.files.word.blocks import Paragraph
from cotext_terminology.formats.documents.document import TextUnit
from cotext_terminology.locale import tr

_BLANK_LINE = "\n\n"
# In a shorter cell, a reader finds the words without help.
_PARAGRAPHS_TO_NUMBER = 6


class Anchor(NamedTuple):
    """A point in the body: before the paragraph's piece at `position`."""

    paragraph: Paragraph
    position: int


class Passage(NamedTuple):
    """The paragraphs of a unit, which start at `starts` in its text. Outside the body, comments go to an `anchor`."""

    part: str
    paragraphs: list[Paragraph]
    starts: list[int]
    anchor: Anchor | None

    def at(self, offset: int) -> tuple[Paragraph, int]:
        """The paragraph, and the offset where it starts."""
        position = max(bisect_right(self.starts, offset) - 1, 0)
        return self.paragraphs[position], self.starts[position]


@dataclass(frozen=True, slots=True)
class LongCell(TextUnit):
    """A whole act may stand in one row. Its paragraphs start at `starts`, and have `places` of their own."""

    starts: Sequence[int] = field(default=(), repr=False)
    places: Sequence[str] = field(default=(), repr=False)

    def place(self, offset: int | None = None) -> str:
        # As the source of another file, the unit has the Italian for its text.
        if offset is None or self.text is self.source:
            return self.label
        return self.places[bisect_right(self.starts, offset) - 1]


def joined(paragraphs: Iterable[Paragraph]) -> str:
    return _BLANK_LINE.join(filter(str.strip, (paragraph.text for paragraph in paragraphs)))


def passage_of(part: str, paragraphs: list[Paragraph], anchor: Anchor | None) -> Passage:
    filled = [paragraph for paragraph in paragraphs if paragraph.text.strip()] or paragraphs[:1]
    starts = [0, *accumulate(len(paragraph.text) + len(_BLANK_LINE) for paragraph in filled[:-1])]
    return Passage(part, filled, starts, anchor)


def unit_of(passage: Passage, source: str | None, place: str, *, with_pages: bool) -> TextUnit:
    def places() -> Iterator[str]:
        for number, paragraph in enumerate(passage.paragraphs, 1):
            yield on_page(within(place, tr("paragraph {number}", number=str(number))), paragraph)

    def on_page(label: str, paragraph: Paragraph) -> str:
        page = (passage.anchor.paragraph if passage.anchor else paragraph).page
        return tr("{place} (page {number})", place=label, number=str(page)) if with_pages else label

    text, label = joined(passage.paragraphs), on_page(place, passage.paragraphs[0])
    if len(passage.paragraphs) < _PARAGRAPHS_TO_NUMBER:
        return TextUnit(text, source, label)
    return LongCell(text, source, label, starts=passage.starts, places=list(places()))


def within(*places: str) -> str:
    return ", ".join(filter(None, places))
