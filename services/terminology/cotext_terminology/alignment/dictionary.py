"""Which German and Italian words may translate each other. `dictionary.card.md` says how the list was made.

Words are compared by their first letters, which a word shares with its inflected forms and most of its family.
"""

import json
import re
import sys
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from cotext.language import lexicon
from cotext.language.spelling import fold
from cotext_terminology.termbase import GERMAN, ITALIAN

_STEM_LETTERS = {ITALIAN: 6, GERMAN: 7}
_ENDING = {ITALIAN: re.compile(r"(?<=...)h?[aeiou]+$"), GERMAN: re.compile(r"(?<=...)(?:e[mnrs]?|s)$")}
_SHORTEST_PART = 4
# About the hundred commonest words of a language, which any two sentences share.
_FUNCTION_WORD_ZIPF = 5.9


def dictionary_stem(word: str, language: str) -> str:
    return _ENDING[language].sub("", _plain(word))[: _STEM_LETTERS[language]]


def is_content_word(word: str, language: str) -> bool:
    return len(word) > 1 and lexicon.zipf(word, language) < _FUNCTION_WORD_ZIPF


@lru_cache(maxsize=2**16)
def source_stems(word: str, language: str, source_language: str) -> frozenset[str]:
    """The stems that a word may have in the source, which are none for a function word."""
    if not is_content_word(word, language):
        return frozenset()
    # Names, codes and loans are the same in both languages.
    own = dictionary_stem(lexicon.lemma(word.lower(), source_language) or word, source_language)
    if language == source_language:
        return frozenset([own])
    return frozenset([own, *(italian for part in _german_stems(word) for italian in translations().get(part, ()))])


@cache
def translations() -> dict[str, list[str]]:
    """The Italian stems for each German one."""
    entries: dict[str, list[str]] = json.loads((files(__package__) / "dictionary.json").read_bytes())
    return {german: list(map(sys.intern, italian)) for german, italian in entries.items()}


def _german_stems(word: str) -> set[str]:
    """The stems of the word, of its lemma, and of whatever may be a part of it if it is a compound."""
    plain = _plain(word)
    first_parts = (plain[:end] for end in range(_SHORTEST_PART, _STEM_LETTERS[GERMAN]))
    later_parts = (plain[start:] for start in range(2, len(plain) - _SHORTEST_PART + 1))
    return {
        dictionary_stem(part, GERMAN)
        for part in (plain, lexicon.lemma(word, GERMAN) or plain, *first_parts, *later_parts)
    }


def _plain(word: str) -> str:
    folded = fold(word)
    if folded.isascii():
        return folded
    return "".join(letter for letter in unicodedata.normalize("NFD", folded) if not unicodedata.combining(letter))
