"""The words around a term, and edits of single words among them."""

import re
from functools import lru_cache
from operator import attrgetter

from cotext.api.terminology import Edit
from cotext.language.abbreviations import abbreviations_of
from cotext.language.spelling import INVISIBLE, capitalised
from cotext_terminology.editing.syntax.words import (
    ADJECTIVE,
    CONJUNCTION,
    INVARIANT,
    NOUN,
    POLITE,
    PREPOSITION,
    STOP,
    Word,
    opening_word,
    word_of,
)
from cotext_terminology.matching.tokens import GENDER_ENDING
from cotext_terminology.termbase import GERMAN

REACH = 400

_JOINT = rf"-\n?|[\u0300-\u036f{INVISIBLE}]|(?:[:*_·]|/-?)(?={GENDER_ENDING}\b)|[.,/](?=\d)"
_LINE_THAT_ENDS = r"\n(?=[^\S\n]*+(?:\n|[-*#>•]++ |\w{1,2}[.)] |[*_]{0,2}(?:Der|Die|Das|Eine?)\b))"
# Unlike the matcher's tokens, these include punctuation, which marks the clauses.
_TOKEN = re.compile(
    rf"(?! )([a-zäöüßA-Z]++(?=[ ,])|[^\W_]++(?:(?:{_JOINT})[^\W_]++)*+-?"
    rf"|[,;:!?|/&§%\t–—]|\.(?!\s?[a-zäöüß\d]|[,;])|{_LINE_THAT_ENDS})"
)
_PARENTHESIS = re.compile(r"\([^()]*+\)")
_KIND = attrgetter("kind")
_TERM = Word("", NOUN)
_DOT = Word(".", INVARIANT)


class TokenWindow:
    """The term is the one word at `term`. A stop stands at either end, and what is in other brackets is left out."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text = text
        _, bracket, left = _outside_brackets(text[max(start - REACH, 0) : start].rpartition("\n\n")[2]).rpartition("(")
        right = _outside_brackets(text[end : end + REACH].partition("\n\n")[0])
        right = right.partition(")")[0] if bracket else right
        before = _TOKEN.split(left)
        self._pieces = [*before, text[start:end], *_TOKEN.split(right)]
        self._offset = start - len(left)
        self.term = len(before) // 2 + 1
        self.tokens = [".", *self._pieces[1::2], "."]
        self.words = [*map(word_of, self.tokens[: self.term]), _TERM, *map(word_of, self.tokens[self.term + 1 :])]
        self.kinds = "".join(map(_KIND, self.words))
        self._read_stops()

    def _read_stops(self) -> None:
        """An ordinal's or an abbreviation's dot is part of its word. After a full stop, any word has a capital."""
        words, tokens, index = self.words, self.tokens, 0
        while index < len(words) - 2:
            is_dot = index and tokens[index] == "." and index - 1 != self.term
            if is_dot and not ends_sentence(tokens[index - 2], tokens[index - 1], tokens[index + 1]):
                self._reread(index, words[index - 1] if words[index - 1].kind in (CONJUNCTION, PREPOSITION) else _DOT)
            elif index + 1 != self.term and words[index + 1].kind is NOUN:
                self._reread(index + 1, opening_word(tokens[index + 1], words[index + 2]))
            index = self.kinds.find(STOP, index + 1)

    def _reread(self, index: int, word: Word) -> None:
        self.words[index], self.kinds = word, self.kinds[:index] + word.kind + self.kinds[index + 1 :]

    def span(self, index: int) -> tuple[int, int]:
        start = self._offset + len("".join(self._pieces[: 2 * index - 1]))
        return start, start + len(self.tokens[index])

    def opens_sentence(self, index: int) -> bool:
        return self.words[index - 1].kind is STOP

    def is_polite(self, index: int) -> bool:
        return self.tokens[index] in POLITE and not self.opens_sentence(index)

    def sentence(self, index: int) -> range:
        """The indexes of the words between two stops. There are none if `index` is a stop's."""
        return range(self.kinds.rfind(STOP, 0, index + 1) + 1, self.kinds.find(STOP, index))

    def lacks_noun(self, determiner: int) -> bool:
        """Whether adjectives follow a word, and no noun follows them: der neue."""
        rest = self.kinds[determiner + 1 :]
        return rest[0] == ADJECTIVE and rest.lstrip(ADJECTIVE)[0] != NOUN

    def edit(self, index: int, form: str) -> list[Edit]:
        """The edit, if one is needed, that gives a word another form and keeps its capitals."""
        token = self.tokens[index]
        written = form.upper() if token.isupper() else capitalised(form) if token[0].isupper() else form
        return [] if written == token else [Edit(*self.span(index), written)]


@lru_cache(maxsize=2**14)
def ends_sentence(previous: str, word: str, following: str) -> bool:
    return abbreviations_of(GERMAN).ends_sentence(previous, word, following) is not False


def _outside_brackets(text: str) -> str:
    return _PARENTHESIS.sub(lambda bracket: " " * len(bracket[0]), text) if ")" in text else text
