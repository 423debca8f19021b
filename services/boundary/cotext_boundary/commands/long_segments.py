"""The segments of a text of any length."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cotext.api.boundary import SEGMENTS, Heading, Segment, SegmentsRequest, SegmentsResponse
from cotext.api.envelope import Span
from cotext.client import Client
from cotext_boundary.commands.offsets import shifted
from cotext_boundary.commands.parts import Part, PartSender, has_start
from cotext_boundary.segments.blocks import Outline

if TYPE_CHECKING:
    from cotext_boundary.segments.layout import Layout

_PART_CHARACTERS = 500_000


def segments_in_parts(
    client: Client, request: SegmentsRequest, on_progress: Callable[[int, int], None]
) -> SegmentsResponse:
    sender = _Sender(client, request, on_progress)
    parts = list(sender.parts())
    return parts[0].answer if len(parts) == 1 else _joined(parts, Outline(sender.layout.blocks))


class _Sender(PartSender[SegmentsResponse]):
    def __init__(self, client: Client, request: SegmentsRequest, on_progress: Callable[[int, int], None]) -> None:
        super().__init__(request.text or "", _PART_CHARACTERS, on_progress)
        self._client, self._request = client, request

    @cached_property
    def layout(self) -> "Layout":
        """Only the whole text tells its format, and where its code and its headings are."""
        from cotext_boundary.segments.layout import Layout  # A text of one part needs no Markdown parser.

        request = self._request
        return Layout.read(self.text, None if request.format == "auto" else request.format, request.headings)

    def send(self, start: int, end: int) -> SegmentsResponse:
        request = self._request
        if end - start < len(self.text):
            headings = [
                Heading(block.start - start, block.end - start, block.level)
                for block in self.layout.blocks
                if block.kind == "heading" and start <= block.start and block.end <= end
            ]
            # To name this format would set more labels aside than detecting it does.
            text_format = request.format if (found := self.layout.transcript.format) == "transcript" else found
            request = replace(request, text=self.text[start:end], format=text_format, headings=headings)
        return shifted(self._client.call(SEGMENTS, request), start)

    def seams(self, answer: SegmentsResponse, start: int, end: int) -> list[int]:
        starts = [segment.start or 0 for segment in answer.segments]
        request = self._request
        if request.max_chars or request.max_tokens or request.max_sentences:
            return starts
        # With no maximum, a segment may run on from one part into the next.
        return starts if has_start(starts, start, end) else sorted({*starts, *_sentence_starts(answer)})

    def starts(self, answer: SegmentsResponse, start: int, end: int) -> list[int]:
        starts, reaches = self._wholes
        return [
            seam
            for seam in self.seams(answer, start, end)
            if not (index := bisect_left(starts, seam)) or reaches[index - 1] <= seam
        ]

    @cached_property
    def _wholes(self) -> tuple[list[int], list[int]]:
        """The starts of code, tables, list items and cues, and the furthest end of all up to each."""
        spans = [(block.start, block.end) for block in self.layout.blocks if block.kind == "verbatim"]
        spans = sorted([*spans, *((unit.start, unit.end) for unit in self.layout.units)])
        return [start for start, _ in spans], list(accumulate((end for _, end in spans), max))


def _sentence_starts(answer: SegmentsResponse) -> list[int]:
    return [sentence.start for sentence in answer.sentences or ()]


def _fit_context(opening: Segment, continued: Segment) -> None:
    """The part after a seam says where its segment ends, and a longer segment leaves less room for overlap."""
    if opening.start == continued.start and (continued.end or 0) > (opening.end or 0):
        opening.context_start = continued.context_start


def _joined(parts: list[Part[SegmentsResponse]], outline: Outline) -> SegmentsResponse:
    sentences: list[Span] = []
    openings: list[Segment] = []
    whole = replace(parts[0].answer, sentences=sentences, links=None if parts[0].answer.links is None else [])
    for part in parts:
        answer, starts = part.answer, _sentence_starts(part.answer)
        first, stop = bisect_left(starts, part.first), bisect_left(starts, part.last)
        # The part before has seen both sides of the seam, and so says whether a segment starts there.
        earliest = part.first + bool(openings)
        if openings and (at_seam := next((each for each in answer.segments if each.start == part.first), None)):
            _fit_context(openings[-1], at_seam)
        own = [each for each in answer.segments if earliest <= (each.start or 0) <= part.last]
        openings += [replace(each, first_sentence=each.first_sentence - first + len(sentences)) for each in own]
        sentences += (answer.sentences or [])[first:stop]
        if whole.links is not None:
            whole.links += (answer.links or [])[first:stop]
    for opening, following_opening in zip(openings, [*openings[1:], None], strict=True):
        opening.last_sentence = (following_opening.first_sentence if following_opening else len(sentences)) - 1
        opening.end = following_opening.start if following_opening else parts[-1].last
        opening.headings = outline.headings_at(sentences[opening.first_sentence].start)
    return replace(whole, segments=openings, boundaries=[segment.first_sentence for segment in openings[1:]])
