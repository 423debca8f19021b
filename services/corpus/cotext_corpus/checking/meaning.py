"""The problems that show in a context's meaning: it says what the sentence says, or nothing that bears on it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cotext.api.corpus import ContextProblem
from cotext.inference.rows import Floats
from cotext.inference.vectors import cosine
from cotext.language.sentences import split_sentences
from cotext_corpus.spanish.gender import GIVEN_NAMES
from cotext_corpus.spanish.words import WORD, count_words, lowered

# Cosines of the default encoder, set on the tuning cases.
UNRELATED_BELOW = 0.11
PARAPHRASE_FROM = 0.64
# A longer sentence adds something, and a clause is cut off from what its sentence adds.
LOOSE_PARAPHRASE_FROM = 0.78
_SAME_LENGTH = 1.5
_CLAUSE = re.compile(r"[^,;:\s][^,;:]*")


class ContextPart(NamedTuple):
    """A sentence or clause of the context, which is a paraphrase from this cosine up."""

    text: str
    start: int
    end: int
    threshold: float


class Comparison(NamedTuple):
    """The texts to encode for one context."""

    sentence: str
    context: str
    parts: list[ContextPart]

    @property
    def texts(self) -> list[str]:
        return [self.sentence, self.context, *(part.text for part in self.parts)]


def prepare_comparison(sentence: str, context: str) -> Comparison:
    return Comparison(_nameless(sentence), _nameless(context), list(_parts(context, count_words(sentence))))


def relatedness(comparison: Comparison, vectors: Mapping[str, Floats]) -> float:
    return cosine(vectors[comparison.sentence], vectors[comparison.context])


def meaning_problems(comparison: Comparison, vectors: Mapping[str, Floats]) -> Iterator[ContextProblem]:
    for part in comparison.parts:
        if cosine(vectors[comparison.sentence], vectors[part.text]) >= part.threshold:
            message = "The context says what the sentence says, in other words."
            yield ContextProblem("paraphrases_sentence", message, part.start, part.end)
            return
    if relatedness(comparison, vectors) < UNRELATED_BELOW:
        yield ContextProblem("unrelated", "The context does not bear on the sentence.")


def _parts(context: str, sentence_words: int) -> Iterator[ContextPart]:
    for span in split_sentences(context, "es"):
        text = context[span.start : span.end]
        length = count_words(text) / sentence_words
        if length >= 0.5:
            threshold = PARAPHRASE_FROM if length <= _SAME_LENGTH else LOOSE_PARAPHRASE_FROM
            yield ContextPart(_nameless(text), span.start, span.end, threshold)
        if length > _SAME_LENGTH:
            for clause in _CLAUSE.finditer(context, span.start, span.end):
                if clause[0] != text and count_words(clause[0]) >= 0.75 * sentence_words:
                    yield ContextPart(_nameless(clause[0]), *clause.span(), LOOSE_PARAPHRASE_FROM)


def _nameless(text: str) -> str:
    """To the encoder, any two texts about Tom are alike."""
    bare = WORD.sub(lambda word: "" if word[0].istitle() and lowered(word[0]) in GIVEN_NAMES else word[0], text)
    return " ".join(bare.split())
