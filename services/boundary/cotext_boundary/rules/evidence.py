"""From words to the evidence that points at them."""

from collections.abc import Sequence

from cotext.api.boundary import Evidence, Link, Side
from cotext_boundary.syntax import ParsedWord, Sentence

NO_LINK = Link(linked=False, score=0.0)


def cite(side: Side, sentence: Sentence, words: Sequence[ParsedWord], role: str) -> Evidence:
    start, end = words[0].start, words[-1].end
    return Evidence(side, start, end, sentence.text[start:end], role)
