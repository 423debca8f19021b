"""What differs between languages: their codes, their scripts, and how a text falls into words."""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache

import langcodes
import regex
import rjieba
from opencc import OpenCC
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext_wsi.service import CHINESE

# Japanese has no spaces, but a change of script nearly always starts a word or an ending.
_WORD = regex.compile(
    r"\p{Han}+|[\p{Katakana}ー]+|\p{Hiragana}+|[[\p{L}\p{M}\p{N}\u00ad]--[\p{Han}\p{Katakana}\p{Hiragana}]]+", regex.V1
)
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u0300\u0301"))  # Soft hyphens, and the stress marks of Russian dictionaries.
_TO_SIMPLIFIED = OpenCC("t2s")


def primary_language(code: str, field: str = "language") -> str:
    """Give `zh` for `zh-Hant-TW`, `cmn` or `zho`."""
    with suppress(ValueError):
        tag = langcodes.Language.get(code).prefer_macrolanguage()
        if tag.language and tag.is_valid() and not tag.language.startswith("x-"):
            return tag.language
    raise InvalidInputError(
        f'{field}: "{code}" is not a language code. Send one such as zh, zh-TW, en or ru.', code="unknown_language"
    )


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


def spelling(word: str, language: str) -> str:
    """One spelling for all the ways to write a word form."""
    if language == CHINESE:
        return simplified(word)
    return unicodedata.normalize("NFC", word).lower().translate(_UNSEEN).replace("ё", "е")


def lemma(form: str, language: str) -> str:
    """The dictionary form of a `spelling`, or that spelling itself where none is known."""
    lemmas = _lemmas(language)
    known = lemmas.get(form) or (language == "de" and lemmas.get(form.capitalize()))
    return spelling(known, language) if known else form


@cache
def _has_lemmas(language: str) -> bool:
    try:
        LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language)
    except ValueError:
        return False
    return True


def _lemmas(language: str) -> Mapping[str, str]:
    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language) if _has_lemmas(language) else {}
