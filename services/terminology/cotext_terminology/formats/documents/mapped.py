"""Text as it reads without its markup, and the changes to the marked-up strings that make an edit of that text."""

import re
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Generic, Literal, NamedTuple, TypeVar

from cotext.api.terminology import Edit
from cotext.language.lexicon import LONGEST_WORD, is_known, is_word
from cotext.language.spelling import INVISIBLE
from cotext.runtime.stopping import checkpoint
from cotext_terminology.formats.documents.budget import count_parts
from cotext_terminology.termbase import GERMAN, ITALIAN

Holder = TypeVar("Holder")
"""What names one marked-up string, where a text is read from several."""

Gap = Literal["placeholder", "line", "block"]
"""What a code stands for. An unknown placeholder may part two words, or stand inside one."""

_GAPS: tuple[Gap | None, ...] = (None, "placeholder", "line", "block")
_WORD = re.compile(r"\S+")
_LETTERS = re.compile(r"[^\W\d_]*")


class Piece(NamedTuple, Generic[Holder]):
    """`text` is written from `start` to `end` of its holder. Without a holder, it cannot be changed.

    `span` numbers the emphasis, link or paired code that it stands in, and is 0 outside any.
    """

    text: str
    holder: Holder | None
    start: int
    end: int
    span: int = 0

    def cut(self, start: int, end: int) -> "Piece[Holder]":
        """An entity is longer than its one character, so the end is not counted from the start."""
        first, last = (self.end if at == len(self.text) else self.start + at for at in (start, end))
        return self._replace(text=self.text[start:end], start=first, end=last)


class MappedText(Generic[Holder]):
    """Is built from the start to the end, and then read. With `keeps_spans`, no edit may leave a span empty."""

    def __init__(self, *, keeps_spans: bool = False) -> None:
        count_parts(2)
        self._pieces: list[Piece[Holder]] = []
        self._spans = [0]
        self._span_count = 0
        self._gap: Gap | None = None
        self._keeps_spans = keeps_spans

    def add(self, text: str, holder: Holder | None = None, start: int = 0, end: int | None = None) -> None:
        """Give `end` for one character that is written as several."""
        if not text:
            return
        count_parts()
        if self._gap and self._pieces and (space := _space(self._gap, self._pieces[-1].text, text)):
            self._pieces.append(Piece(space, None, start, start))
        self._gap = None
        self._pieces.append(Piece(text, holder, start, start + len(text) if end is None else end, self._spans[-1]))

    def add_gap(self, gap: Gap) -> None:
        count_parts()
        self._gap = max(self._gap, gap, key=_GAPS.index)

    def open_span(self) -> None:
        self._span_count += 1
        self._spans.append(self._span_count)

    def close_span(self) -> None:
        if len(self._spans) > 1:
            self._spans.pop()

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self._pieces)

    def origin(self, offset: int) -> int:
        """Where a character of the text is written in its holder."""
        return self._cover(offset, offset + 1)[0].start if offset < len(self.text) else self._pieces[-1].end

    def changes(self, edits: Sequence[Edit]) -> list[Piece[Holder]] | None:
        """The new text for each stretch of a holder that changes. None if the markup does not allow all the edits."""
        checkpoint()
        changes = []
        for edit in (each for whole in edits for each in self._word_by_word(whole)):
            if not self._pieces or (changed := self._spread(edit)) is None:
                return None
            changes += changed
        return changes if edits and all(change.holder is not None for change in changes) else None

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(piece.text) for piece in self._pieces)]

    def _cover(self, start: int, end: int) -> list[Piece[Holder]]:
        """The pieces, cut to a range. An empty range belongs to the piece before it."""
        last = max(bisect_left(self._starts, end) - 1, 0)
        first = min(bisect_right(self._starts, start) - 1, last)
        covered = zip(self._pieces[first : last + 1], self._starts[first : last + 1], strict=True)
        return [piece.cut(max(start - at, 0), min(end - at, len(piece.text))) for piece, at in covered]

    def _word_by_word(self, edit: Edit) -> Iterator[Edit]:
        """What stands between words, such as a line break or a code, stays wherever the words correspond."""
        old, new = deque(_WORD.finditer(self.text, edit.start, edit.end)), deque(_WORD.finditer(edit.text))
        if not (old and new) or any(text != text.strip() for text in (self.text[edit.start : edit.end], edit.text)):
            yield edit
        elif len(old) == len(new):
            yield from (Edit(*word.span(), other[0]) for word, other in zip(old, new, strict=True))
        else:
            for side in (0, -1):
                while min(len(old), len(new)) > 1 and old[side][0] == new[side][0]:
                    del old[side], new[side]
            yield Edit(old[0].start(), old[-1].end(), edit.text[new[0].start() : new[-1].end()])

    def _spread(self, edit: Edit) -> list[Piece[Holder]] | None:
        """The new text goes into one piece, a formatted one first, and the others are emptied."""
        if self.text[edit.start : edit.end] == edit.text:
            return []
        edit = self._narrowed(edit)
        parts = self._cover(edit.start, edit.end)
        chosen = next((part for part in parts if part.span and part.text.strip()), parts[0])
        if self._keeps_spans:
            # Two spans that come to touch would merge their marks.
            edges = ((parts[0], edit.start - 1), (parts[-1], edit.end))
            beside = [self._span_at(offset) for part, offset in edges if part.span != chosen.span]
            if any(beside) or any(part.span not in (0, chosen.span if edit.text else 0) for part in parts):
                return None
        return [part._replace(text=edit.text if part is chosen else "") for part in parts]

    def _narrowed(self, edit: Edit) -> Edit:
        """Without the pieces at either end of a word that stay the same, so that they keep their markup."""
        start, end, new = edit.start, edit.end, edit.text
        if " " in self.text[start:end] + new:
            return edit
        parts = deque(part.text for part in self._cover(start, end))
        while len(parts) > 1 and new.startswith(same := parts[0].strip(INVISIBLE)) and new[len(same) :][:1].isalpha():
            start, new = start + len(parts.popleft()), new.removeprefix(same)
        while len(parts) > 1 and new.endswith(same := parts[-1].strip(INVISIBLE)):
            if not new.removesuffix(same)[-1:].isalpha():
                break
            end, new = end - len(parts.pop()), new.removesuffix(same)
        return Edit(start, end, new)

    def _span_at(self, offset: int) -> int:
        return self._cover(offset, offset + 1)[0].span if 0 <= offset < len(self.text) else 0


def changed(written: str, changes: Iterable[Piece[Holder]]) -> str:
    """One holder's string with its changes, which come in order."""
    parts: list[str] = []
    position = 0
    for change in changes:
        parts += written[position : change.start], change.text
        position = change.end
    return "".join(parts) + written[position:]


def _space(gap: Gap, before: str, after: str) -> str:
    if gap == "block":
        return "\n\n"
    if before[-1].isspace() or after[0].isspace() or (gap == "placeholder" and _is_unbroken(before, after)):
        return ""
    return " "


def _is_unbroken(before: str, after: str) -> bool:
    """Whether punctuation follows, or the rest of a word: of a known one, or a noun in lower case."""
    if not after[0].islower():
        return after[0] in ".,;:!?)-"
    left, right = _letters(before[-LONGEST_WORD:][::-1])[::-1], _letters(after)
    is_noun = is_known(right, GERMAN) and not any(is_word(right, language) for language in (GERMAN, ITALIAN))
    return bool(left) and (is_noun or any(is_known((left + right).lower(), each) for each in (GERMAN, ITALIAN)))


def _letters(text: str) -> str:
    return found[0] if (found := _LETTERS.match(text)) else ""
