"""What the matcher needs to know about a language."""

from collections.abc import Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple, Protocol


class WordRole(IntEnum):
    """A word's part in a term, which decides the forms that it may take."""

    ALONE = auto()
    """The only word of its term. Nothing else confirms the match, so its forms are strict."""
    NOUN = auto()
    ADJECTIVE = auto()
    FUNCTION = auto()
    """A preposition, article or conjunction, named by its class."""
    ABBREVIATION = auto()
    LITERAL = auto()


class TermWord(NamedTuple):
    """One word of a term."""

    text: str
    role: WordRole


class MatchingRules(Protocol):
    code: str
    articles: frozenset[str]
    conjunctions: frozenset[str]
    prepositions: frozenset[str]
    function_words: Mapping[str, tuple[TermWord, ...]]
    """The classes that a folded word belongs to."""

    def patterns(self, words: Sequence[str]) -> list[list[TermWord | None]]:
        """The ways to read a term, each with one entry for each of its words: None where a text may omit it."""

    def root(self, folded: str) -> str:
        """The part that all forms of a word share. Unrelated words may share it too."""

    def fits(self, word: TermWord, written: str, folded: str) -> bool:
        """Whether a word in a text is a form of a term's `word`."""
