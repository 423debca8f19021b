"""The words around a term, and edits of single words among them."""

import re
from functools import cached_property

from cotext.api.terminology import Edit
from cotext.language.lexicon import is_word
from cotext.language.spelling import INVISIBLE, capitalised
from cotext_terminology.editing.words import FUNCTION_WORDS, Kind, Word, is_polite, opening_word, word_of
from cotext_terminology.termbase import GERMAN

REACH = 400
LONGEST_ABBREVIATION = 4

_LETTERS = rf"[^\W_][\w\u0300-\u036f{INVISIBLE}]*+(?<!_)|[^\W_]++"
_TOKEN = re.compile(
    rf"[^\W_]++(?=[ ,])|(?:{_LETTERS})(?:(?:-\n?|[:*·](?=[a-z])|/-?(?=in|[rn]\b)|[.,/](?=\d))[^\W_]++)*+-?"
    r"|[,;:!?|/&§\t–—]|\.(?![ ,;]?[a-zäöüß\d]|[,;])"
    r"|\n(?=[^\S\n]*+(?:\n|[-*#>•]+ |\w{1,2}[.)] ))"
)
_PARENTHESIS = re.compile(r"\((?:[^()\n]|\n(?!\n))*+\)")
TERM = Word("", Kind.NOUN)


class Passage:
    """The term is the one word at `term`. A stop stands at either end, and what is in other brackets is left out."""

    def __init__(self, text: str, start: int, end: int, reach: int = REACH) -> None:
        self.text, self.start, self.end = text, start, end
        left, right = _outside_brackets(text[max(start - reach, 0) : start]), _outside_brackets(text[end : end + reach])
        self._left = left[max(left.rfind("\n\n"), left.rfind("("), -1) + 1 :]
        self._right = right.partition("\n\n")[0].partition(")")[0]
        before = _TOKEN.findall(self._left)
        self.term = len(before) + 1
        self.tokens = [".", *before, text[start:end], *_TOKEN.findall(self._right), "."]
        self.words = list(map(word_of, self.tokens))
        self.words[self.term] = TERM
        self._read_stops()

    def _read_stops(self) -> None:
        for index in [index for index, word in enumerate(self.words[:-2]) if word.kind is Kind.STOP]:
            if self._shortens(index):
                self.words[index] = self.words[index - 1] if self._is_conjunction(index - 1) else word_of("0")
            elif index + 1 != self.term and self.tokens[index + 1][0].isupper():
                following = self.words[index + 2].kind in (Kind.NOUN, Kind.ADJECTIVE)
                self.words[index + 1] = opening_word(self.tokens[index + 1], following)
        for index in [index for index, word in enumerate(self.words) if word.kind is Kind.NOUN]:
            if self.tokens[index].lower() in FUNCTION_WORDS and self._may_open(index):
                self.words[index] = FUNCTION_WORDS[self.tokens[index].lower()]

    def _shortens(self, index: int) -> bool:
        """Whether a dot is that of an ordinal or an abbreviation."""
        if not index or self.tokens[index] != "." or self.tokens[index + 1].lower() in FUNCTION_WORDS:
            return False
        token = self.tokens[index - 1]
        is_short = len(token) <= LONGEST_ABBREVIATION and index - 1 != self.term
        return is_short and (len(token) == 1 or self._is_conjunction(index - 1) or not is_word(token, GERMAN))

    def _is_conjunction(self, index: int) -> bool:
        return self.words[index].kind is Kind.CONJUNCTION

    def _may_open(self, index: int) -> bool:
        """A heading or a number leaves no stop before the next sentence. Only Kraft and the like are nouns too."""
        return index != self.term and self.words[index - 1].kind not in (
            Kind.DETERMINER,
            Kind.ADJECTIVE,
            Kind.PREPOSITION,
        )

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        offset = self.start - len(self._left)
        spans = [(offset + token.start(), offset + token.end()) for token in _TOKEN.finditer(self._left)]
        spans.append((self.start, self.end))
        spans += [(self.end + token.start(), self.end + token.end()) for token in _TOKEN.finditer(self._right)]
        return [(offset, offset), *spans]

    def span(self, index: int) -> tuple[int, int]:
        return self._spans[index]

    def opens_sentence(self, index: int) -> bool:
        return self.words[index - 1].kind is Kind.STOP

    def is_polite(self, index: int) -> bool:
        return is_polite(self.tokens[index]) and not self.opens_sentence(index)

    def sentence(self, index: int) -> range:
        """The indexes of the words between two stops."""
        first = last = index
        while self.words[first - 1].kind is not Kind.STOP:
            first -= 1
        while last + 1 < len(self.words) and self.words[last + 1].kind is not Kind.STOP:
            last += 1
        return range(first, last + 1)

    def edit(self, index: int, form: str) -> list[Edit]:
        """The edit, if one is needed, that gives a word another form and keeps its capitals."""
        token = self.tokens[index]
        written = form.upper() if token.isupper() else capitalised(form) if token[0].isupper() else form
        return [] if written == token else [Edit(*self.span(index), written)]


def _outside_brackets(text: str) -> str:
    return _PARENTHESIS.sub(lambda bracket: " " * len(bracket[0]), text) if "(" in text else text
