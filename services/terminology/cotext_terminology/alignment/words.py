"""Which words of a sentence and its translation correspond, by the encoder's vectors of words in their context.

The encoder links everyday words well, and legal terms badly. So a term is best placed by the links around it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cotext.api.envelope import Span
from cotext.inference.encoder import Encoder, TokenizedText
from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext.runtime.threads import off_loop
from cotext_terminology.matching.tokens import Tokens

MOST_WORDS = 400
"""Comparing all words with all takes quadratic time, so the words of a longer sentence are not aligned."""
LEAST_SIMILARITY = 0.5


class SentenceTokens(Tokens):
    """The words in one `span` of a whole text."""

    def __init__(self, whole: str, span: Span) -> None:
        super().__init__(whole[span.start : span.end])
        self.offset = span.start

    def indexes(self, start: int, end: int) -> range:
        """The words that these characters of the whole text touch."""
        every = range(len(self.words))
        first = bisect_right(every, start - self.offset, key=self.end)
        return range(first, bisect_left(every, end - self.offset, key=self.start))


class WordAlignment:
    """A vector for each word. `similarities` has a row for each Italian word, and a column for each German one."""

    def __init__(self, italian: Floats, german: Floats) -> None:
        self.italian, self.german = italian, german
        # Every vector holds much of its sentence's meaning, which says nothing about the word.
        self.similarities: Floats = unit(italian - italian.mean(axis=0)) @ unit(german - german.mean(axis=0)).T

    @cached_property
    def links(self) -> dict[int, int]:
        """For an Italian word the German one, where each is the other's closest."""
        german, italian = np.argmax(self.similarities, axis=1), np.argmax(self.similarities, axis=0)
        return {
            row: column
            for row, column in enumerate(german.tolist())
            if italian[column] == row and self.similarities[row, column] >= LEAST_SIMILARITY
        }


async def align_words(
    encoder: Encoder, pairs: Sequence[tuple[SentenceTokens, SentenceTokens]]
) -> list[WordAlignment | None]:
    """Align each Italian sentence with its German one. None where one has no words, or too many."""
    fit = [pair for pair in pairs if all(0 < len(sentence.words) <= MOST_WORDS for sentence in pair)]
    vectors = await encoder.encode(await off_loop(_tokenized(encoder, sentence) for pair in fit for sentence in pair))
    alignments = dict(zip(fit, await off_loop(map(WordAlignment, vectors[::2], vectors[1::2])), strict=True))
    return [alignments.get(pair) for pair in pairs]


def _tokenized(encoder: Encoder, sentence: SentenceTokens) -> TokenizedText:
    spans = [Span(sentence.start(index), sentence.end(index)) for index in range(len(sentence.words))]
    return encoder.tokenize_spans(sentence.text, spans)
