"""The sentence that a term stands in."""

from cotext.api.envelope import Span
from cotext.language.sentences import split_sentences

_REACH = 400


def sentence_around(text: str, start: int, end: int, language: str) -> str:
    span = sentence_span_around(text, start, end, language)
    return text[span.start : span.end]


def sentence_span_around(text: str, start: int, end: int, language: str) -> Span:
    """Only the term's surroundings are read, so a very long sentence comes back as the part near the term."""
    offset = max(start - _REACH, 0)
    passage = text[offset : end + _REACH]
    sentences = split_sentences(passage, language)
    touched = [span for span in sentences if span.end > start - offset and span.start < end - offset]
    return Span(offset + touched[0].start, offset + touched[-1].end)
