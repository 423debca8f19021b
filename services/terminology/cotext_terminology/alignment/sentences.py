"""The sentences of a source or a translation, with what can be recognised of them in the other language."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.language.lexicon import LONGEST_WORD
from cotext.language.numbers import numbers_in
from cotext.language.paragraphs import trimmed
from cotext.language.sentences import split_sentences
from cotext.language.spelling import INVISIBLE
from cotext_terminology.alignment.dictionary import italian_stems
from cotext_terminology.matching.matches import Match

_WORD = re.compile(rf"(?:[^\W\d_]|[\u0300-\u036f{INVISIBLE}]){{1,{LONGEST_WORD}}}")
# A list mark, a page number or a rule has no word of two letters, other than a Roman numeral.
_WORDING = re.compile(r"\b(?![ivx]+\b|[IVX]+\b)[^\W\d_]{2}")
_CLAUSE_END = re.compile(r"[;:]\s")
_LONG_SENTENCE = 500
_START = itemgetter(0)


class Sentence(NamedTuple):
    """`cues` are its Italian stems, numbers and concepts, and `size` counts the words, numbers and terms behind them.

    A German word gives the stems of all its likely translations.
    """

    span: Span
    wording: str
    cues: frozenset[Hashable]
    size: int

    @property
    def length(self) -> int:
        return len(self.wording)


def sentences_of(text: str, language: str, terms: Iterable[Match]) -> Iterator[Sentence]:
    concepts = sorted(
        {(term.start, frozenset(entry.concept.id for entry in term.entries)) for term in terms}, key=_START
    )
    for span in _with_marks_joined(text, _clauses(text, language)):
        first, last = (bisect_left(concepts, edge, key=_START) for edge in (span.start, span.end))
        written = text[span.start : span.end]
        words = {italian_stems(word, language) for word in _WORD.findall(written)}
        numbers = {frozenset([str(number.value)]) for number in numbers_in(written, language) if number.is_certain}
        named = {frozenset((name,) for name in ids) for _, ids in concepts[first:last]}
        units = (words | numbers | named) - {frozenset()}
        yield Sentence(span, " ".join(written.split()), frozenset().union(*units), len(units))


def span_of(sentences: Sequence[Sentence]) -> Span | None:
    return Span(sentences[0].span.start, sentences[-1].span.end) if sentences else None


def _clauses(text: str, language: str) -> Iterator[Span]:
    """A long sentence is cut at its semicolons, since the other text may set it as a list of any length."""
    for span in split_sentences(text, language):
        ends = _CLAUSE_END.finditer(text, span.start, span.end) if span.end - span.start > _LONG_SENTENCE else ()
        for start, end in pairwise([span.start, *(end.end() for end in ends), span.end]):
            yield trimmed(text, start, end)


def _with_marks_joined(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """What has no wording needs no counterpart. It goes with the sentence after it, or else with the last one."""
    sentence = marks = None
    for span in spans:
        marks = Span(marks.start, span.end) if marks else span
        if _WORDING.search(text, span.start, span.end):
            if sentence:
                yield sentence
            sentence, marks = marks, None
    if first := sentence or marks:
        yield Span(first.start, (marks or first).end)
