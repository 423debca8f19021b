"""Documents composed of translated sentences, so that their right alignment is known."""

import random
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.api.terminology import SentencePair

_SEPARATORS = (" ", " ", " ", " ", "\n", "\n\n")


class Change(StrEnum):
    KEPT = "kept"
    MERGED = "merged"
    SPLIT = "split"
    REORDERED = "reordered"
    DROPPED = "dropped"
    ADDED = "added"


class Translation(NamedTuple):
    source: str
    text: str


class Passage(NamedTuple):
    """What one change made of one or two translations, and where that stands in the document."""

    change: Change
    source: Span | None
    text: Span | None

    def is_aligned_in(self, alignment: Sequence[SentencePair]) -> bool:
        """Whether it is paired with nothing but its own counterpart, and all of it is paired if it has one."""
        own = (pair for pair in alignment if _overlap(pair.source, self.source) or _overlap(pair.text, self.text))
        return all(_is_within(pair.source, self.source) and _is_within(pair.text, self.text) for pair in own)


class Document(NamedTuple):
    source: str
    text: str
    passages: list[Passage]


def compose(translations: Sequence[Translation], changed: float, draw: random.Random) -> Document:
    """Each side gets paragraphs of its own, and about the share `changed` of the passages get a change."""
    source, text, passages = "", "", []
    for change, italian, german in _changes(translations, changed, draw):
        source, source_span = _appended(source, italian, draw)
        text, text_span = _appended(text, german, draw)
        passages.append(Passage(change, source_span, text_span))
    return Document(source, text, passages)


def _changes(
    translations: Sequence[Translation], changed: float, draw: random.Random
) -> Iterator[tuple[Change, str, str]]:
    rest = list(reversed(translations))
    while rest:
        source, text = rest.pop()
        change = draw.choice(list(Change)[1:]) if rest and draw.random() < changed else Change.KEPT
        match change:
            case Change.MERGED:
                second = rest.pop()
                source, text = f"{source} {second.source}", _as_one_sentence(text, second.text)
            case Change.SPLIT:
                second = rest.pop()
                source, text = _as_one_sentence(source, second.source), f"{text} {second.text}"
            case Change.REORDERED:
                second = rest.pop()
                source, text = f"{source} {second.source}", f"{second.text} {text}"
            case Change.DROPPED:
                text = ""
            case Change.ADDED:
                source = ""
        yield change, source, text


def _as_one_sentence(first: str, second: str) -> str:
    return f"{first.rstrip('.!?')}, {second[:1].lower()}{second[1:]}"


def _appended(document: str, passage: str, draw: random.Random) -> tuple[str, Span | None]:
    if not passage:
        return document, None
    if document:
        document += draw.choice(_SEPARATORS) if document.endswith(".") else "\n\n"
    return document + passage, Span(len(document), len(document) + len(passage))


def _overlap(first: Span | None, second: Span | None) -> bool:
    return first is not None and second is not None and first.start < second.end and second.start < first.end


def _is_within(inner: Span | None, outer: Span | None) -> bool:
    if inner is None or outer is None:
        return inner is outer
    return outer.start <= inner.start and inner.end <= outer.end
