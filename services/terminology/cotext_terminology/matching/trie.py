"""The terms of one language, filed word by word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cotext.language.lexicon import LONGEST_WORD
from cotext.language.spelling import fold, letters, tidy
from cotext_terminology.matching import abbreviations
from cotext_terminology.matching.rules import MatchingRules, TermWord, WordRole
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import Concept, Term

MOST_WORDS = 100

_UNINFLECTED = (WordRole.ABBREVIATION, WordRole.LITERAL)
_REMARK = re.compile(r"\s+\([^()]*\)")
# Arbeitgeber/in, Freiberufler(in), Betriebsarzt/Betriebsärztin and libero/a are filed under their base form.
_GENDERED = re.compile(r"(?<=[a-zß])(?:(?:[:*_·]|/-?)in(?:nen)?|\(-?in(?:nen)?\)|In(?:nen)?|/-?(?:a|trice|essa))(?!\w)")
_GENDER_PAIR = re.compile(r"\b((\w{3})\w*) ?/ ?\2\w*(?:in|trice|essa)\b")


class ConceptTerm(NamedTuple):
    concept: Concept
    term: Term


class Node:
    """The terms that end here, and the words that may come next, each with the punctuation before it."""

    __slots__ = ("children", "entries", "is_abbreviated", "word")

    def __init__(self, word: TermWord | None) -> None:
        self.word = word
        self.is_abbreviated = word is not None and word.role in _UNINFLECTED
        self.children: dict[tuple[str, TermWord], Node] = {}
        self.entries: list[ConceptTerm] = []


class Trie:
    """Forms are not listed in advance: a word is filed under its root, and declined when a text first has that root."""

    def __init__(self, language: MatchingRules) -> None:
        self.language = language
        self.root = Node(None)
        self._inflected: dict[str, list[TermWord]] = defaultdict(list)
        self._uninflected: dict[str, list[TermWord]] = defaultdict(list)
        self._filed: set[TermWord] = set()
        self._candidates = lru_cache(maxsize=2**15)(self._look_up)
        self.openings = lru_cache(maxsize=2**15)(lambda written: self.opened_by(self.candidates(written)))

    def add(self, entry: ConceptTerm) -> None:
        for path in self._paths(entry.term):
            node = self.root
            for edge in path:
                if edge not in node.children:
                    node.children[edge] = Node(edge[1])
                    self._file(edge[1])
                node = node.children[edge]
            if path and not any(other is entry for other in node.entries[-1:]):
                node.entries.append(entry)

    def candidates(self, written: str) -> tuple[TermWord, ...]:
        """The words of terms that a word in a text can be."""
        return self._candidates(written) if len(written) <= LONGEST_WORD else ()

    def _look_up(self, written: str) -> tuple[TermWord, ...]:
        language, folded = self.language, fold(written)
        found = list(language.function_words.get(folded, ()))
        if "." not in written and (filed := self._inflected.get(language.root(folded))):
            found += [word for word in filed if language.fits(word, written, folded)]
        for key in abbreviations.keys(folded):
            for word in self._uninflected.get(key, ()):
                if (
                    key == folded
                    if word.role is WordRole.LITERAL
                    else abbreviations.fits(word.text, written, language.code)
                ):
                    found.append(word)
        return tuple(found)

    def opened_by(self, words: tuple[TermWord, ...]) -> tuple[Node, ...]:
        """Where the terms that start with one of `words` go on."""
        return tuple(filter(None, (self.root.children.get(("", word)) for word in words))) if words else ()

    def _file(self, word: TermWord) -> None:
        if word.role is WordRole.FUNCTION or word in self._filed:
            return
        self._filed.add(word)
        if word.role in _UNINFLECTED:
            self._uninflected[fold(word.text)].append(word)
        else:
            self._inflected[self.language.root(fold(word.text))].append(word)

    def _paths(self, term: Term) -> Iterator[list[tuple[str, TermWord]]]:
        if abbreviations.is_abbreviation(term):
            yield from _abbreviation_paths(term.text)
            return
        tokens = Tokens(_GENDERED.sub("", _GENDER_PAIR.sub(r"\1", _REMARK.sub("", term.text))))
        if not 0 < len(tokens.words) <= MOST_WORDS:
            return
        if "- " in term.text:  # Gewinn- und Verlustrechnung is also written Gewinn-und-Verlust-Rechnung.
            yield [("", TermWord("-".join(tokens.words), WordRole.ALONE))]
        for pattern in self.language.patterns(list(map(tidy, tokens.words))):
            yield [
                (tokens.mark_before(index) if index else "", _unless_abbreviated(word, tokens.words[index]))
                for index, word in enumerate(pattern)
                if word is not None
            ]


def _abbreviation_paths(text: str) -> Iterator[list[tuple[str, TermWord]]]:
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
