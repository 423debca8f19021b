"""What differs between languages: their scripts, and how a text falls into words."""

import unicodedata
from collections.abc import Iterator

import regex
import rjieba
from opencc import OpenCC

from cotext.api.envelope import Span
from cotext_wsi.language_codes import CHINESE

# Japanese has no spaces, but a change of script nearly always starts a word or an ending.
_WORD = regex.compile(
    r"\p{Han}+|[\p{Katakana}ー]+|\p{Hiragana}+|[[\p{L}\p{M}\p{N}\u00ad]--[\p{Han}\p{Katakana}\p{Hiragana}]]+", regex.V1
)
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u0300\u0301"))  # Soft hyphens, and the stress marks of Russian dictionaries.
_TO_SIMPLIFIED = OpenCC("t2s")


def simplified(text: str) -> str:
    """Write Chinese in simplified characters and Latin letters in lower case. Every offset stays where it was."""
    whole: str = _TO_SIMPLIFIED.convert(text.lower())
    if len(whole) == len(text):
        return whole
    return "".join((_TO_SIMPLIFIED.convert(character.lower()) or character)[0] for character in text)


def for_encoder(text: str, language: str) -> str:
    # An encoder tells the two Chinese scripts apart better than it tells senses apart.
    composed = unicodedata.normalize("NFC", text)
    return simplified(composed) if language == CHINESE else composed


def word_spans(text: str, language: str) -> Iterator[Span]:
    if language == CHINESE:
        # Only the dictionary's words: the guesses at others, such as 上放, make poor keywords.
        words = rjieba.tokenize(simplified(text), hmm=False)
        return (Span(start, end) for word, start, end in words if word.isalnum())
    return (Span(*match.span()) for match in _WORD.finditer(text))


def unstressed(word: str) -> str:
    """A word in its own case, composed, and without soft hyphens and stress marks."""
    return unicodedata.normalize("NFC", word).translate(_UNSEEN)


def spelling(word: str, language: str) -> str:
    """One spelling for all the ways to write a word form."""
    return simplified(word) if language == CHINESE else unstressed(word).lower().replace("ё", "е")
