"""A text of any length, sent in parts.

Parts overlap, and each starts where the answer to the one before has a boundary. Two answers are joined at a boundary
that both have, near the middle of their overlap, where both have seen enough text on either side.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from cotext.api.errors import DeadlineError, TooLargeError

Answer = TypeVar("Answer")

_SMALLEST_PART = 2000
# About the 100 sentences that the model reads to each side of a gap.
_CONTEXT = 15_000


@dataclass(frozen=True)
class Part(Generic[Answer]):
    """Its answer counts from `first` to `last`. All offsets, also the answer's, count in the whole text."""

    answer: Answer
    first: int
    last: int


def has_start(offsets: Iterable[int], start: int, end: int) -> bool:
    """Whether one of these offsets would start the next part well on in this one."""
    return any((start + end) // 2 < each < end - (end - start) // 4 for each in offsets)


class PartSender(ABC, Generic[Answer]):
    def __init__(self, text: str, size: int, on_progress: Callable[[int, int], None]) -> None:
        self.text = text
        self._size, self._on_progress = size, on_progress
        self._may_grow = True

    @abstractmethod
    def send(self, start: int, end: int) -> Answer:
        """Answer this part of the text, with offsets that count in all of it."""

    @abstractmethod
    def seams(self, answer: Answer, start: int, end: int) -> list[int]:
        """Give the offsets at which another part may take over, in order."""

    def starts(self, answer: Answer, start: int, end: int) -> list[int]:
        """Give the seams from which the rest of the text is read as it is within the whole."""
        return self.seams(answer, start, end)

    def parts(self) -> Iterator[Part[Answer]]:
        last: Part[Answer] | None = None
        start = last_end = 0
        last_seams: list[int] = []
        while True:
            end, answer, following = self._answer_from(start)
            seams = self.seams(answer, start, end)
            seam = start
            if last:
                middle = (start + last_end) // 2
                common = (each for each in set(last_seams).intersection(seams) if each <= following)
                seam = min([start, *common], key=lambda each: (abs(each - middle), each))
                yield replace(last, last=seam)
            last = Part(answer, seam, end)
            if end == len(self.text):
                yield last
                return
            self._on_progress(end, len(self.text))
            start, last_end, last_seams = following, end, seams

    def _answer_from(self, start: int) -> tuple[int, Answer, int]:
        """Give a part's end, its answer, and the start of the next part."""
        size = self._size
        while True:
            end = min(len(self.text), start + size)
            try:
                answer = self.send(start, end)
            except (TooLargeError, DeadlineError):  # This server's limits are lower, or it is slower, than most.
                if end - start < 2 * _SMALLEST_PART:
                    raise
                size = (end - start) // 2
                self._size, self._may_grow = min(self._size, size), False
                continue
            if end == len(self.text):
                return end, answer, end
            latest = end - min(2 * _CONTEXT, size // 4)
            if starts := [each for each in self.starts(answer, start, end) if start < each <= latest]:
                return end, answer, starts[-1]
            if self._may_grow:
                size *= 2
            elif seams := [each for each in self.seams(answer, start, end) if start < each < end]:
                return end, answer, max((each for each in seams if each <= latest), default=seams[0])
            else:
                raise TooLargeError(
                    f"it has no boundary in the {size:,} characters from {start:,}, and the server takes no more at "
                    "a time. Lower the upper limits, or raise COTEXT_MAX_CHARACTERS."
                )
