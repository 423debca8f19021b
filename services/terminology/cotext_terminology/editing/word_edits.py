"""Edits as small as a word, so that line breaks and emphasis between the words stay."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter

from cotext.api.envelope import Span
from cotext.api.terminology import Edit
from cotext_terminology.editing.unanimity import UnsureError

_WORD = re.compile(r"(?:-\n\s*+|\S)++")
_MARKS = '*_"„“”«»'


def words_in(text: str, start: int, end: int) -> list[Span]:
    """Without the quotation marks and the emphasis around each."""
    spans = (
        Span(word.end() - len(word[0].lstrip(_MARKS)), word.start() + len(word[0].rstrip(_MARKS)))
        for word in _WORD.finditer(text, start, end)
    )
    return [span for span in spans if span.start < span.end]


def word_edits(text: str, start: int, end: int, form: str) -> list[Edit]:
    """Words that both have at their end stay. The last that is replaced takes any more, and spare ones go."""
    if text[start:end].isalpha():
        return [Edit(start, end, form)]
    old, new = words_in(text, start, end), form.split()
    while len(old) > 1 and len(new) > 1 and text[old[-1].start : old[-1].end] == new[-1]:
        del old[-1], new[-1]
    if len(new) > len(old):
        new[len(old) - 1 :] = [" ".join(new[len(old) - 1 :])]
    edits = (Edit(span.start, span.end, word) for span, word in zip(old, new, strict=False))
    changes = [edit for edit in edits if text[edit.start : edit.end] != edit.text]
    return [*changes, *_deletions(text, old[len(new) - 1 :])]


def _deletions(text: str, words: list[Span]) -> Iterator[Edit]:
    """The edits that delete every word after the first, each with a space beside it."""
    for previous, word in pairwise(words):
        gap = text[previous.end : word.start]
        if not gap.isspace():  # Its emphasis would be left around nothing.
            raise UnsureError
        keeps_line = "\n" in gap and word is words[-1] and text.startswith(" ", word.end)
        yield Edit(word.start, word.end + 1, "") if keeps_line else Edit(previous.end, word.end, "")


def merged(edits: Iterable[Edit]) -> list[Edit]:
    """In the order of the text. An insertion joins the edit of the word that it stands before."""
    ordered: list[Edit] = []
    for edit in sorted(edits, key=attrgetter("start", "end")):
        follows_insertion = ordered and ordered[-1].start == ordered[-1].end == edit.start
        ordered.append(Edit(edit.start, edit.end, ordered.pop().text + edit.text) if follows_insertion else edit)
    return ordered


def applied(text: str, edits: Iterable[Edit]) -> str:
    pieces, position = [], 0
    for edit in sorted(edits, key=attrgetter("start", "end")):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join(pieces) + text[position:]
