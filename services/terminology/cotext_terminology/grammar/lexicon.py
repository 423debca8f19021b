"""What general dictionaries know: whether a word exists, its lemma, and how common it is."""

import math

from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY
from wordfreq import get_frequency_dict

from cotext_terminology.termbase import GERMAN, ITALIAN


def load() -> None:
    """Read the dictionaries now, so that the first request need not wait for them."""
    for language in (GERMAN, ITALIAN):
        lemma("a", language)
    zipf("a", ITALIAN)


def lemma(word: str, language: str) -> str | None:
    """The dictionary form of `word`, or None for an unknown word. Case counts: German has ehe and Ehe."""
    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language).get(word)


def is_word(word: str, language: str) -> bool:
    return lemma(word, language) is not None


def is_ordinary_word(word: str, language: str) -> bool:
    """Whether `word`, in whatever case, spells a word of the general language."""
    return is_word(word.lower(), language) or (language == GERMAN and is_word(word.capitalize(), language))


def zipf(word: str, language: str) -> float:
    """How common a word is: 3 means once in a million words, 6 once in a thousand, and 0 rarer than 3."""
    frequency = get_frequency_dict(language, "small").get(word.lower())
    return math.log10(frequency) + 9 if frequency else 0.0
