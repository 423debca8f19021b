"""The parts of a text that the encoder reads: a word's own sentence, and no other."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, takewhile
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

_LONGEST_ENTRY = 200
_WITH_SENSE = re.compile(r"([^(]*[^(\s])\s*\([^()]*\)\s*")


class WordContext(NamedTuple):
    tokens: list[Token]
    targets: list[int]
    """The positions of the words to rate."""
    content: list[int]
    """The positions of the content words, which make up a target's context."""
    sentence: Span | None = None
    """In a whole text, the sentence of the targets, or of a long one the part that they stand in."""

    @property
    def words(self) -> list[int]:
        """The positions that need a vector: the targets, then the other content words."""
        return list(dict.fromkeys(self.targets + self.content))


def around(text: str, span: Span, language: str) -> WordContext:
    """Give the context of the words that `span` touches. Of a phrase, the content words count."""
    sentences = takewhile(lambda sentence: sentence.start < span.end, split_sentences(text, language))
    tokens: list[Token] = []
    words: list[int] = []
    count = 0
    # A sentence may have any length, so only what a window can reach is kept of it.
    before: deque[Token] = deque(maxlen=_LONGEST)
    for token in (token for sentence in sentences if sentence.end > span.start for token in tokenize(text, sentence)):
        is_target = token.is_word and token.end > span.start and token.start < span.end
        count += is_target
        if not count:
            before.append(token)
        elif len(tokens) <= _LONGEST:
            words += [len(before) + len(tokens)] * is_target
            tokens.append(token)
        elif token.start >= span.end:
            break
    if not 0 < count <= MAX_TARGET_WORDS or len(words) < count or words[-1] - words[0] > _STRIDE:
        raise InvalidInputError(
            f"the text has {count:,} words from {span.start} to {span.end}, and a target is one word or a phrase "
            f"of up to {MAX_TARGET_WORDS}. Check the offsets, or send the whole text to texts.",
            code="invalid_offsets",
        )
    context = _window([*before, *tokens], words, language)
    return context._replace(targets=[at for at in context.targets if at in context.content] or context.targets)


def alone(entry: str, language: str) -> WordContext | None:
    """Give the context of a listed word, which is only the sense that it may name. None if it has no letter."""
    if not entry.strip():
        raise InvalidInputError("the word is empty. Fill it in, or leave it out.")
    tokens, end = list(tokenize(entry[:_LONGEST_ENTRY])), len(headword(entry[:_LONGEST_ENTRY]))
    words = [at for at, token in enumerate(tokens) if token.is_word and token.start < end]
    if len(entry) > _LONGEST_ENTRY or len(words) > MAX_TARGET_WORDS:
        raise InvalidInputError(
            f"this is no word, nor a phrase of up to {MAX_TARGET_WORDS} words and {_LONGEST_ENTRY} characters. "
            "Give each word by itself, or have this rated as a text."
        )
    if not any(letter.isalpha() for at in words for letter in tokens[at].form):
        return None
    if end == len(entry):  # A list's full stops and commas are no part of its words.
        tokens, words = tokens[words[0] : words[-1] + 1], [at - words[0] for at in words]
    content = content_words(tokens, language)
    return WordContext(tokens, [at for at in words if at in content] or words, content)


def headword(entry: str) -> str:
    """Leave out the sense that norms name in brackets, as in `bank (river)`."""
    return with_sense[1] if (with_sense := _WITH_SENSE.fullmatch(entry)) else entry


def covering(text: str, language: str) -> Iterator[WordContext]:
    """Give contexts whose targets are all the content words of a text, each once and in order."""
    for sentence in split_sentences(text, language):
        rest = tokenize(text, sentence)
        tokens = list(islice(rest, _LONGEST + 1))
        if len(tokens) > _LONGEST:
            yield from _strides(tokens, rest, language)
        elif content := content_words(tokens, language):
            yield WordContext(tokens, content, content, sentence)


def _strides(tokens: list[Token], rest: Iterator[Token], language: str) -> Iterator[WordContext]:
    """Read a long sentence, of which no more is held than a stride on each side of the one at hand."""
    start = 0
    while start < len(tokens):
        tokens += islice(rest, max(0, start + 2 * _STRIDE - len(tokens)))
        if targets := [at for at in content_words(tokens, language) if start <= at < start + _STRIDE]:
            part = Span(tokens[start].start, tokens[min(start + _STRIDE, len(tokens)) - 1].end)
            yield _with_margins(tokens, targets, language)._replace(sentence=part)
        tokens, start = tokens[start:], _STRIDE


def _window(tokens: list[Token], targets: list[int], language: str) -> WordContext:
    if len(tokens) > _LONGEST:
        return _with_margins(tokens, targets, language)
    return WordContext(tokens, targets, content_words(tokens, language))


def _with_margins(tokens: list[Token], targets: list[int], language: str) -> WordContext:
    start = max(0, targets[0] - _MARGIN)
    tokens = tokens[start : targets[-1] + 1 + _MARGIN]
    return WordContext(tokens, [at - start for at in targets], content_words(tokens, language))
