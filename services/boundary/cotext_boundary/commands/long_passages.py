"""The passages of a text of any length."""

import re
from bisect import bisect_left
from collections.abc import Callable

from msgspec.structs import replace

from cotext.api.boundary import PASSAGES, Passage, PassagesRequest, PassagesResponse
from cotext.api.envelope import Span
from cotext.client import Client
from cotext_boundary.commands.offsets import shifted
from cotext_boundary.commands.parts import PartSender, has_start

# A text that is dense with mentions takes the models minutes for this much.
_PART_CHARACTERS = 200_000
_PARAGRAPH_START = re.compile(r"\n[ \t\r]*+\n\s*+")
_WORD_START = re.compile(r"\s++")


def passages_in_parts(
    client: Client, request: PassagesRequest, on_progress: Callable[[int, int], None]
) -> PassagesResponse:
    parts = list(_Sender(client, request, on_progress).parts())
    passages = [
        each for part in parts for each in part.answer.passages if part.first <= _inside(each).start < part.last
    ]
    return replace(parts[0].answer, passages=passages)


class _Sender(PartSender[PassagesResponse]):
    def __init__(self, client: Client, request: PassagesRequest, on_progress: Callable[[int, int], None]) -> None:
        super().__init__(request.text, _PART_CHARACTERS, on_progress)
        self._client, self._request = client, request

    def send(self, start: int, end: int) -> PassagesResponse:
        return shifted(self._client.call(PASSAGES, replace(self._request, text=self.text[start:end])), start)

    def seams(self, answer: PassagesResponse, start: int, end: int) -> list[int]:
        return self._outside(answer, [match.end() for match in _WORD_START.finditer(self.text, start, end)])

    def starts(self, answer: PassagesResponse, start: int, end: int) -> list[int]:
        """A transcript's turns and a caption's cues start at a paragraph, so one is taken where the text has some."""
        paragraphs = self._outside(answer, [match.end() for match in _PARAGRAPH_START.finditer(self.text, start, end)])
        return paragraphs if has_start(paragraphs, start, end) else self.seams(answer, start, end)

    def _outside(self, answer: PassagesResponse, offsets: list[int]) -> list[int]:
        insides = list(map(_inside, answer.passages))
        starts = [inside.start for inside in insides]
        return [each for each in offsets if not (index := bisect_left(starts, each)) or insides[index - 1].end <= each]


def _inside(passage: Passage) -> Span:
    sentences = [sentence for sentence in passage.sentences if sentence.role != "outside"]
    return Span(sentences[0].start, sentences[-1].end)
