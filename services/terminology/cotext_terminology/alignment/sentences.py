"""The sentences of a source or a translation, with their cues.

A cue is what a sentence can share with its counterpart: a number, a concept, or a word's stem in the source's language.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.language.lexicon import LONGEST_WORD, zipf
from cotext.language.numbers import Unit, numbers_in
from cotext.language.paragraphs import trimmed
from cotext.language.sentences import split_sentences
from cotext.language.spelling import INVISIBLE
from cotext_terminology.alignment.dictionary import is_content_word, source_stems
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import ITALIAN, System

_WORD = re.compile(rf"(?:[^\W\d_]|[\u0300-\u036f{INVISIBLE}]){{1,{LONGEST_WORD}}}")
# A list mark, a page number or a rule has no word of two letters, other than a Roman numeral.
_WORDING = re.compile(r"\b(?![ivx]+\b|[IVX]+\b)[^\W\d_]\.?[^\W\d_]")
_ITEM_END = re.compile(r"[;:]\s")
_PARAGRAPH_END = re.compile(r"\.[ \r]*\n\s*$")
_LINE_BREAKS = ("", "\r", "\n", "\u2028", "\u2029")
_LONGEST_INDENT = 40
_LONGEST_LABEL = len("### Articolo ")
_LONG_SENTENCE = 500
_COMMON_ZIPF = 3.5
_FINAL_MARKS = (".", ";", "!", "?")
_CLOSING_MARKS = "\"'“”’«»)]"
_START = attrgetter("start")


class Sentence(NamedTuple):
    span: Span
    wording: str
    cues: frozenset[str]
    size: int
    """How many different words, numbers and terms gave the cues."""
    is_fragment: bool
    """Whether it looks like a heading, a line of a signature, or a piece that was cut off at an abbreviation."""
    is_heading: bool
    """Whether it is a fragment on a new line after a full stop, and so belongs with what follows."""
    starts_line: bool
    ends_line: bool
    inner_line_breaks: int

    @property
    def length(self) -> int:
        return len(self.wording)


def sentences_of(
    text: str, language: str, terms: Iterable[Match] = (), source_language: str = ITALIAN
) -> Iterator[Sentence]:
    terms = sorted(terms, key=_START)
    for span in _with_marks_joined(text, _sentences_and_list_items(text, language)):
        wording = " ".join(text[span.start : span.end].split())
        own_terms = terms[bisect_left(terms, span.start, key=_START) : bisect_left(terms, span.end, key=_START)]
        readings = {source_stems(word, language, source_language) for word in _WORD.findall(wording)}
        readings |= set(_numbers(wording, language))
        readings |= set(map(_concepts, own_terms))
        readings.discard(frozenset())
        is_fragment = len(readings) <= 1 or not wording.rstrip(_CLOSING_MARKS).endswith(_FINAL_MARKS)
        is_heading = is_fragment and bool(_PARAGRAPH_END.search(text, max(span.start - 10, 0), span.start))
        cues = frozenset().union(*readings)
        yield Sentence(span, wording, cues, len(readings), is_fragment, is_heading, *_layout(text, span))


def cues_of(sentences: Iterable[Sentence]) -> frozenset[str]:
    return frozenset().union(*(sentence.cues for sentence in sentences))


def common_words(sentences: Iterable[Sentence], language: str) -> Iterator[str]:
    """The words that are neither function words nor rare."""
    words = (word for sentence in sentences for word in _WORD.findall(sentence.wording))
    return (word for word in words if is_content_word(word, language) and zipf(word, language) >= _COMMON_ZIPF)


def _numbers(wording: str, language: str) -> Iterator[frozenset[str]]:
    """The number in an article's heading counts twice, since nothing else tells that heading from the next."""
    for number in numbers_in(wording, language):
        if number.is_certain:
            yield frozenset([str(number.value)])
            if number.unit is Unit.ARTICLE and number.start <= _LONGEST_LABEL and not wording.endswith(_FINAL_MARKS):
                yield frozenset([f"article {number.value}"])


def _layout(text: str, span: Span) -> tuple[bool, bool, int]:
    before = text[max(span.start - _LONGEST_INDENT, 0) : span.start].rstrip(" \t")
    after = text[span.end : span.end + _LONGEST_INDENT].lstrip(" \t")
    return before[-1:] in _LINE_BREAKS, after[:1] in _LINE_BREAKS, text.count("\n", span.start, span.end)


def _concepts(term: Match) -> frozenset[str]:
    """A word's South Tyrolean sense is likelier than its foreign ones."""
    local = [entry for entry in term.entries if System.ST in entry.term.systems]
    return frozenset(f"concept {entry.concept.id}" for entry in local or term.entries)


def _sentences_and_list_items(text: str, language: str) -> Iterator[Span]:
    """A long sentence is cut at its semicolons, since the other text may set it as a list of any length."""
    for span in split_sentences(text, language):
        marks = _ITEM_END.finditer(text, span.start, span.end) if span.end - span.start > _LONG_SENTENCE else ()
        for start, end in pairwise([span.start, *(mark.end() for mark in marks), span.end]):
            yield trimmed(text, start, end)


def _with_marks_joined(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """What has no wording needs no counterpart. It goes with the sentence after it, or else with the last one."""
    sentence: Span | None = None
    marks: Span | None = None
    for span in spans:
        marks = Span(marks.start, span.end) if marks else span
        if _WORDING.search(text, span.start, span.end):
            if sentence:
                yield sentence
            sentence, marks = marks, None
    if first := sentence or marks:
        yield Span(first.start, (marks or first).end)
