"""The language of a word's uses. A request that names one is refused only where there is no doubt."""

import zlib
from collections.abc import Iterable, Sequence
from heapq import nsmallest

import regex

from cotext.api.envelope import Failure
from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance
from cotext.language.detection import detect_language, other_language
from cotext.language.tags import NAMES, english_name, require_language_code, wrong_language
from cotext_wsi.language_codes import CHINESE
from cotext_wsi.uses.marks import HEAD_TAG, bare_word

EXCERPTS = 16
EXCERPT_CHARACTERS = 190
"""Together they are no more than the detector reads."""

# Where a few words leave several languages open, those that most users work in are likelier.
_USUAL = ("en", "de", "it", "es", "fr", "ru")
# Within a family, only much text tells the languages, and the dialects between them, apart.
_FAMILIES = ("da nb sv is", "ca es pt it fr ro", "de nl", "cs sk pl sl sh", "bg mk ru uk", "ar fa ur", "id fil")
# In distinct words. A name, a title or a saying may be all of a short use.
_FEWEST_WORDS, _FEWEST_IN_FAMILY = 8, 40
# Of the excerpts. A corpus may quote much in another language, or be bilingual.
_TOLERATED_SHARE = 0.2
_GLOSSED_SHARE = 0.7

_HAN = regex.compile(r"\p{Han}")
_KANA_OR_HANGUL = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]")
_EAST_ASIAN = regex.compile(f"{_HAN.pattern}|{_KANA_OR_HANGUL.pattern}")
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}--\p{Han}][[\p{L}\p{M}]--\p{Han}]+", regex.V1)
_WRITTEN_IN_HAN = (CHINESE, "yue", "lzh", "ja", "ko")


def language_of_uses(word: str, instances: Sequence[Instance | Failure], named: str | None) -> str:
    excerpts = _excerpts(word, instances)
    if named is None:
        # With no instance, any language will do to say that there is none.
        return require_detected(word, excerpts) if excerpts else CHINESE
    language = require_language_code(named)
    if found := plainly_other(word, excerpts, language):
        raise wrong_language(language, found)
    return language


def require_inventory_language(word: str, instances: Sequence[Instance | Failure], language: str) -> None:
    if found := plainly_other(word, _excerpts(word, instances), language):
        raise InvalidInputError(
            f"instances: they are in {english_name(found)}, but the inventory is for {english_name(language)}. "
            "Induce senses from them, or send another inventory.",
            code="wrong_language",
        )


def require_detected(word: str, excerpts: Sequence[str]) -> str:
    if language := detected(word, excerpts):
        return language
    raise InvalidInputError(
        "language: the text is too short or too mixed to tell it. Name it with a code such as en, de or zh.",
        code="unknown_language",
    )


def is_foreign_to(word: str, language: str | None) -> bool:
    """Whether a word is in Chinese characters, and the language is not."""
    return bool(_HAN.search(word)) and language not in _WRITTEN_IN_HAN


def detected(word: str, excerpts: Sequence[str]) -> str | None:
    text = " ".join(excerpts)
    # The word lists know neither traditional characters nor Cantonese or Classical Chinese.
    if _HAN.search(word) and len(_KANA_OR_HANGUL.findall(text)) <= len(_HAN.findall(text)) / 20:
        return CHINESE
    text = " ".join(_without_glosses(excerpts))
    return detect_language(text) or detect_language(text, _USUAL)


def plainly_other(word: str, excerpts: Sequence[str], language: str) -> str | None:
    """The language of the excerpts, if nearly none of them is in the given one."""
    excerpts = _without_glosses(excerpts)
    text = " ".join(excerpts)
    found = other_language(text, language)
    # A language with no word list, such as Wu or Hakka, may well be written in Chinese characters.
    if language in NAMES and is_foreign_to(word, language) and len(_HAN.findall(text)) > len(text) / 2:
        return detected(word, excerpts)
    if not found or (found == CHINESE and language in _WRITTEN_IN_HAN):
        return None
    are_related = any({found, language} <= set(family.split()) for family in _FAMILIES)
    if len(set(_WORD.findall(text.lower()))) < (_FEWEST_IN_FAMILY if are_related else _FEWEST_WORDS):
        return None
    as_named = sum(detect_language(excerpt, (language, found)) == language for excerpt in excerpts)
    return found if as_named <= _TOLERATED_SHARE * len(excerpts) else None


def _without_glosses(excerpts: Sequence[str]) -> Sequence[str]:
    """The detector takes each Chinese character for a word, so a name in them would outweigh a short sentence."""
    stripped = [_EAST_ASIAN.sub("", excerpt) for excerpt in excerpts]
    return stripped if sum(map(len, stripped)) > _GLOSSED_SHARE * sum(map(len, excerpts)) else excerpts


def excerpt_at(text: str, offset: int, count: int) -> str:
    """One of `count` excerpts. Few are longer, since the word may stand in a list of foreign names."""
    length = EXCERPT_CHARACTERS * max(1, EXCERPTS // count)
    start = max(0, min(offset - length // 2, len(text) - length))
    return HEAD_TAG.sub("", text[start : start + length])


def _excerpts(word: str, instances: Iterable[Instance | Failure]) -> list[str]:
    """Chosen by a hash, so that the order of the instances changes nothing."""
    word = bare_word(word)
    own = [instance for instance in instances if isinstance(instance, Instance)]
    excerpts = {excerpt_at(each.text, each.start or each.text.find(word), len(own)) for each in own}
    return nsmallest(EXCERPTS, excerpts, key=lambda text: (zlib.crc32(text.encode(errors="replace")), text))
