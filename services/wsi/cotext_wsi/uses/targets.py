"""Where the target stands in an instance."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice

import regex

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance, InstanceId
from cotext.language.forms import is_form_of, readings
from cotext.language.lexicon import lemma
from cotext.language.paragraphs import trimmed
from cotext.runtime.stopping import with_checkpoints
from cotext_wsi.language_codes import CHINESE
from cotext_wsi.uses.languages import is_unspaced, simplified, spelling, unstressed, word_spans
from cotext_wsi.uses.marks import HEAD, HEAD_TAG, bare_word, is_quoted

_LONGEST_TARGET = 200
_CONTEXT_CHARACTERS = 600  # Far more than the encoder's window needs.
_OCCURRENCES_SEGMENTED = 20
_FORMS_REMEMBERED = 2**15


@dataclass(frozen=True, slots=True)
class Use:
    """The target and its surroundings, without marks. `span` counts in the text as it was sent."""

    id: InstanceId
    span: Span
    before: str
    target: str
    after: str


class Headword:
    """The word whose senses are sought. `word` may end in a part of speech, as in Senseval's `add.v`.

    With `first_format`, targets are read as they were for an inventory of format 1.
    """

    def __init__(self, word: str, language: str, *, first_format: bool = False) -> None:
        self.word, self.language = bare_word(word), language
        if not self.word:
            raise InvalidInputError("word: it is blank. Send the word whose senses are sought.")
        self.parts = self._words(self.word)
        self._is_form = lru_cache(_FORMS_REMEMBERED)(partial(_is_form, language=language))
        self._is_replaced = partial(_is_form_in_first_format, language=language) if first_format else self._is_form

    @property
    def is_found_by_characters(self) -> bool:
        has_symbols = not regex.fullmatch(r"\w(.*\w)?", self.word)
        return self.language == CHINESE or not self.parts or has_symbols or is_unspaced(self.word)

    def use_in(self, instance: Instance) -> Use:
        text = instance.text
        span = _given(instance) or _in_head(text) or self._found(text)
        before = HEAD_TAG.sub("", text[max(0, span.start - _CONTEXT_CHARACTERS) : span.start])
        after = HEAD_TAG.sub("", text[span.end : span.end + _CONTEXT_CHARACTERS])
        target = HEAD_TAG.sub("", text[span.start : span.end])
        if len(target) > _LONGEST_TARGET:
            raise InvalidInputError(
                f"the target has {len(target):,} characters, and may have {_LONGEST_TARGET}. Mark the word alone."
            )
        # Quotation marks go however the target was given, so that all ways to give it have one answer.
        if is_quoted(before + after, len(before), len(before)):
            before, after = before[:-1], after[1:]
        return Use(instance.id, span, before, target, after)

    def uninflected(self, target: str) -> str:
        """Give the word itself for one of its forms, and any other target as it is."""
        forms = self._words(target)
        matches = len(forms) == len(self.parts) and all(map(self._is_replaced, forms, self.parts))
        return self.word if forms and matches else target

    def has_form(self, word: str) -> bool:
        """Whether `word` is a form of the headword, or of one of its words."""
        return any(self._is_form(word, part) for part in self.parts)

    def _words(self, text: str) -> list[str]:
        return [text[span.start : span.end] for span in word_spans(text, self.language)]

    def _found(self, text: str) -> Span:
        """Take the occurrence in quotation marks, or else the first of those that match best."""
        searches: Iterable[Iterator[tuple[int, Span]]] = (
            [self._as_characters(text)]
            if self.is_found_by_characters
            else (self._as_words(text, self._words(word)) for word in readings(self.word, self.language))
        )

        def rank(match: tuple[int, Span]) -> tuple[bool, int]:
            return not is_quoted(text, match[1].start, match[1].end), match[0]

        best = next(filter(None, (min(matches, key=rank, default=None) for matches in searches)), None)
        if best is None:
            raise InvalidInputError(
                f'the word "{self.word}" is not in the text. Send start and end, or mark it as <head>…</head>.',
                code="target_not_found",
            )
        return best[1]

    def _as_characters(self, text: str) -> Iterator[tuple[int, Span]]:
        """Rank 面 as a word of its own before 面 in 方面. Another script comes last, since 乾 and 幹 both become 干."""
        word, searched = (self.word, text) if self.word in text else (simplified(self.word), simplified(text))
        for count, match in enumerate(with_checkpoints(re.finditer(re.escape(word), searched))):
            start = max(0, match.start() - 10)
            words = word_spans(text[start : match.end() + 10], self.language) if count < _OCCURRENCES_SEGMENTED else ()
            yield Span(match.start() - start, match.end() - start) not in words, Span(*match.span())

    def _as_words(self, text: str, parts: list[str]) -> Iterator[tuple[int, Span]]:
        """Rank the word itself first, then the forms that the dictionary lists for it, then those of rules."""
        spans = word_spans(text, self.language)
        recent = deque(islice(spans, len(parts) - 1), maxlen=len(parts))
        for span in with_checkpoints(spans):
            recent.append(span)
            forms = (text[word.start : word.end] for word in recent)
            if all(map(self._is_form, forms, parts)):
                start, end = recent[0].start, span.end
                form, word = text[start:end], spelling(self.word, self.language)
                is_listed = spelling(lemma(form, self.language) or "", self.language) == word
                yield 0 if spelling(form, self.language) == word else 1 if is_listed else 2, Span(start, end)


def _is_form(form: str, word: str, language: str) -> bool:
    plain = simplified if language == CHINESE else unstressed
    return is_form_of(plain(form), plain(word), language)


def _is_form_in_first_format(form: str, word: str, language: str) -> bool:
    """Only by the dictionary's one lemma, and in lower case first: "Anlagen" is a form of "anliegen" alone."""
    form = spelling(form, language)
    listed = lemma(form, language) or (language == "de" and lemma(form.capitalize(), language)) or form
    return spelling(word, language) in (form, spelling(listed, language))


def _given(instance: Instance) -> Span | None:
    start, end = instance.start, instance.end
    if start is None and end is None:
        return None
    if start is None or end is None:
        raise InvalidInputError("start and end go together. Send both, or neither.")
    if not start < end <= len(instance.text):
        raise InvalidInputError(
            f"start {start} and end {end} mark nothing in a text of {len(instance.text):,} characters. "
            "Count Unicode code points from 0, with the end exclusive."
        )
    return _not_blank(instance.text, start, end)


def _in_head(text: str) -> Span | None:
    if match := HEAD.search(text):
        return _not_blank(text, *match.span(1))
    if HEAD_TAG.search(text):
        raise InvalidInputError("the tags around the target are not a pair. Mark it as <head>…</head>.")
    return None


def _not_blank(text: str, start: int, end: int) -> Span:
    if not text[start:end].strip():
        raise InvalidInputError(f"the target from {start} to {end} is blank. Mark the word itself.")
    return trimmed(text, start, end)
