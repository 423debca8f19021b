"""What the dictionaries know of a word in lower case."""

from functools import lru_cache

from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY
from wordfreq import get_frequency_dict

LONGEST_WORD = 30


def lemma(word: str) -> str | None:
    """The dictionary gives one lemma even for a form that has two, and none for an unknown word."""
    return _look_up(word) if len(word) <= LONGEST_WORD else None


@lru_cache(maxsize=2**16)
def _look_up(word: str) -> str | None:
    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary("es").get(word)


def frequencies(language: str = "es") -> dict[str, float]:
    """The words that occur at least once in a million."""
    return get_frequency_dict(language, "small")
