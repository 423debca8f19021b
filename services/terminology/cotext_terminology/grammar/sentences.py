"""The sentence that a term stands in."""

from cotext.language.sentences import split_sentences

_REACH = 400


def sentence_around(text: str, start: int, end: int, language: str) -> str:
    """Only the term's surroundings are read, so a very long sentence comes back as the part near the term."""
    offset = max(start - _REACH, 0)
    passage = text[offset : end + _REACH]
    sentences = split_sentences(passage, language)
    touched = [span for span in sentences if span.end > start - offset and span.start < end - offset]
    return passage[touched[0].start : touched[-1].end]
