"""Edits as small as a word, so that line breaks and emphasis between the words stay."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter

from cotext.api.terminology import Edit
from cotext_terminology.editing.doubt import UnsureError

_WORD = re.compile(r"""[^\s*_"„“”«»](?:-\n\s*|\S)*?(?=[*_"„“”«»]*(?:(?<!-)\s|(?<=-)[^\S\n]|$))""")


def words_in(text: str, start: int = 0, end: int | None = None) -> list[re.Match[str]]:
    return list(_WORD.finditer(text, start, len(text) if end is None else end))


def word_edits(text: str, start: int, end: int, form: str) -> list[Edit]:
    """Words that both have at their end stay. The last that is replaced takes any more, and spare ones go."""
    if text[start:end].isalpha():
        return [Edit(start, end, form)]
    old, new = words_in(text, start, end), form.split()
    while len(old) > 1 and len(new) > 1 and old[-1][0] == new[-1]:
        del old[-1], new[-1]
    if len(new) > len(old):
        new[len(old) - 1 :] = [" ".join(new[len(old) - 1 :])]
    edits = [Edit(*word.span(), own) for word, own in zip(old, new, strict=False) if word[0] != own]
    return [*edits, *_deletions(text, old[len(new) - 1 :])]


def _deletions(text: str, words: list[re.Match[str]]) -> Iterator[Edit]:
    """Of all words but the first, each with the space before it."""
    for previous, word in pairwise(words):
        if not text[previous.end() : word.start()].isspace():  # Its emphasis would be left around nothing.
            raise UnsureError
        keeps_line = "\n" in text[previous.end() : word.start()] and text.startswith(" ", word.end())
        is_last = word is words[-1]
        yield Edit(word.start(), word.end() + 1, "") if keeps_line and is_last else Edit(previous.end(), word.end(), "")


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
