"""What differs between languages: their scripts, and how a text falls into words."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

import regex

from cotext.api.envelope import Span
from cotext.extras import needing_extra
from cotext_wsi.language_codes import CHINESE

# Japanese has no spaces, but a change of script nearly always starts a word or an ending.
_WORD = regex.compile(
    r"\p{Han}+|[\p{Katakana}ー]+|\p{Hiragana}+|[[\p{L}\p{M}\p{N}\u00ad]--[\p{Han}\p{Katakana}\p{Hiragana}]]+", regex.V1
)
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u0300\u0301"))  # Soft hyphens, and the stress marks of Russian dictionaries.
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")


@cache
def _converter(direction: str) -> Callable[[str], str]:
    with needing_extra("wsi"):  # The command reads other languages on the base install.
        from opencc import OpenCC
    convert: Callable[[str], str] = OpenCC(direction).convert
    return convert


@cache
def _segmenter() -> Callable[..., list[tuple[str, int, int]]]:
    with needing_extra("wsi"):
        import rjieba
    tokenize: Callable[..., list[tuple[str, int, int]]] = rjieba.tokenize
    return tokenize


def is_unspaced(word: str) -> bool:
    """Whether its script has no spaces between words, or before their endings."""
    return _UNSPACED.search(word) is not None


def in_both_scripts(word: str) -> set[str]:
    """A Chinese word as the mainland, Taiwan and Hong Kong write it."""
    return {word, *(_converter(direction)(word) for direction in ("t2s", "s2t", "s2tw", "s2hk"))}


def simplified(text: str) -> str:
    """Write Chinese in simplified characters and Latin letters in lower case. Every offset stays where it was."""
    convert = _converter("t2s")
    whole = convert(text.lower())
    if len(whole) == len(text):
        return whole
    return "".join((convert(character.lower()) or character)[0] for character in text)


def for_encoder(text: str, language: str) -> str:
    # An encoder tells the two Chinese scripts apart better than it tells senses apart.
    composed = unicodedata.normalize("NFC", text)
    return simplified(composed) if language == CHINESE else composed


def word_spans(text: str, language: str) -> Iterator[Span]:
    if language == CHINESE:
        # Only the dictionary's words: the guesses at others, such as 上放, make poor keywords.
        words = _segmenter()(simplified(text), hmm=False)
        return (Span(start, end) for word, start, end in words if word.isalnum())
    return (Span(*match.span()) for match in _WORD.finditer(text))


def unstressed(word: str) -> str:
    """A word in its own case, composed, and without soft hyphens and stress marks."""
    return unicodedata.normalize("NFC", word).translate(_UNSEEN)


def spelling(word: str, language: str) -> str:
    """One spelling for all the ways to write a word form."""
    return simplified(word) if language == CHINESE else unstressed(word).lower().replace("ё", "е")
