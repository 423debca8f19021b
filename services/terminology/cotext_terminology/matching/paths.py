"""The ways to write a term, each as a path of words."""

import re
from collections.abc import Iterator

from cotext.language.spelling import fold, letters, tidy
from cotext_terminology.matching import abbreviations
from cotext_terminology.matching.rules import MatchingRules, TermWord, WordRole
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import Term

MOST_WORDS = 100

Edge = tuple[str, TermWord]
"""A word, and the punctuation before it."""

_REMARK = re.compile(r"\s+\([^()]*\)")
# Arbeitgeber/in, Freiberufler(in), Betriebsarzt/Betriebsärztin and libero/a are filed under their base form.
_GENDERED = re.compile(r"(?<=[a-zß])(?:(?:[:*_·]|/-?)in(?:nen)?|\(-?in(?:nen)?\)|In(?:nen)?|/-?(?:a|trice|essa))(?!\w)")
_GENDER_PAIR = re.compile(r"\b((\w{3})\w*) ?/ ?\2\w*(?:in|trice|essa)\b")
# Each of the three needs one of these, and most terms have none.
_MAY_BE_MARKED = re.compile(r"[(/:*_·I]")


def base_form(text: str) -> str:
    """A term without its remarks in brackets and its endings for both sexes."""
    if not _MAY_BE_MARKED.search(text):
        return text
    return _GENDERED.sub("", _GENDER_PAIR.sub(r"\1", _REMARK.sub("", text)))


def term_paths(term: Term, language: MatchingRules) -> Iterator[list[Edge]]:
    if abbreviations.is_abbreviation(term):
        yield from _abbreviation_paths(term.text)
        return
    tokens = Tokens(base_form(term.text))
    if not 0 < len(tokens.words) <= MOST_WORDS:
        return
    if "- " in term.text:  # Gewinn- und Verlustrechnung is also written Gewinn-und-Verlust-Rechnung.
        yield [("", TermWord("-".join(tokens.words), WordRole.ALONE))]
    for pattern in language.patterns(list(map(tidy, tokens.words))):
        yield [
            (tokens.mark_before(index) if index else "", _unless_abbreviated(word, tokens.words[index]))
            for index, word in enumerate(pattern)
            if word is not None
        ]


def _abbreviation_paths(text: str) -> Iterator[list[Edge]]:
    if letters(text):
        yield [("", TermWord(text, WordRole.ABBREVIATION))]
    pieces = [piece for piece in map(fold, text.split(".")) if piece]
    if text.isupper() and len(pieces) == 1 and len(pieces[0]) > 2:
        pieces = list(pieces[0])
    if len(pieces) > 1:  # i. g. F., D. V. R.
        yield [("." if index else "", TermWord(piece, WordRole.LITERAL)) for index, piece in enumerate(pieces)]


def _unless_abbreviated(word: TermWord, written: str) -> TermWord:
    """An abbreviation inside a term may gain or lose dots too: partita I.V.A."""
    short_capitals = written.isupper() and 1 < len(written) <= 3 and word.role is not WordRole.FUNCTION
    return TermWord(fold(written), WordRole.LITERAL) if "." in written or short_capitals else word
