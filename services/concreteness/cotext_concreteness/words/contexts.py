"""The parts of a text that the encoder reads: a word's own sentence, and no other."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.language.sentences import split_sentences
from cotext_concreteness.words.function_words import content_words
from cotext_concreteness.words.tokens import Token, tokenize

MAX_TARGET_WORDS = 8

# A sentence of more tokens than a stride and two margins is read in windows.
_STRIDE = 48
_MARGIN = 24
_LONGEST = _STRIDE + 2 * _MARGIN


class WordContext(NamedTuple):
    tokens: list[Token]
    targets: list[int]
    """The positions of the words to rate."""
    content: list[int]
    """The positions of the content words, which make up a target's context."""

    @property
    def words(self) -> list[int]:
        """The positions that need a vector: the targets, then the other content words."""
        return list(dict.fromkeys(self.targets + self.content))


def around(text: str, span: Span, language: str) -> WordContext:
    """Give the context of the words that `span` touches. Of a phrase, the content words count."""
    sentences = takewhile(lambda sentence: sentence.start < span.end, split_sentences(text, language))
    tokens = [token for sentence in sentences if sentence.end > span.start for token in tokenize(text, sentence)]
    first = bisect_right(tokens, span.start, key=lambda token: token.end)
    last = bisect_left(tokens, span.end, key=lambda token: token.start)
    words = [at for at in range(first, last) if tokens[at].is_word]
    if not 0 < len(words) <= MAX_TARGET_WORDS or words[-1] - words[0] > _STRIDE:
        raise InvalidInputError(
            f"the text has {len(words):,} words from {span.start} to {span.end}, and a target is one word or a phrase "
            f"of up to {MAX_TARGET_WORDS}. Check the offsets, or send the whole text to texts.",
            code="invalid_offsets",
        )
    context = _window(tokens, words, language)
    return context._replace(targets=[at for at in context.targets if at in context.content] or context.targets)


def covering(text: str, language: str) -> Iterator[WordContext]:
    """Give contexts whose targets are all the content words of a text, each once and in order."""
    for sentence in split_sentences(text, language):
        tokens = list(tokenize(text, sentence))
        windows: dict[int, list[int]] = {}
        for at in content_words(tokens, language):
            windows.setdefault(at // _STRIDE if len(tokens) > _LONGEST else 0, []).append(at)
        yield from (_window(tokens, targets, language) for targets in windows.values())


def _window(tokens: list[Token], targets: list[int], language: str) -> WordContext:
    if len(tokens) > _LONGEST:
        start = max(0, targets[0] - _MARGIN)
        tokens, targets = tokens[start : targets[-1] + 1 + _MARGIN], [at - start for at in targets]
    return WordContext(tokens, targets, content_words(tokens, language))
