"""The language of a text to segment, or to find passages in."""

import re

from cotext.api.errors import InvalidInputError
from cotext.language.detection import detect_language, other_language
from cotext.language.tags import english_name, require_language_code, wrong_language
from cotext_boundary.segmenter.scorer import LANGUAGES

_RULES_LANGUAGE = "en"
# In bytes of distinct words, since a Chinese character says as much as three letters.
_SHORT_TEXT = 45
_SAMPLE = 20_000
_WORD = re.compile(r"[^\W\d_]+")


def load_word_lists() -> None:
    """Spare the first request the wait for them."""
    other_language("the white house", _RULES_LANGUAGE)


def named_language(tag: str | None, *, explain: bool) -> str | None:
    """Give the code of the language that a request names, if it is served."""
    code = None if tag is None else require_language_code(tag)
    if code:
        _check_served(code, "language: it is", explain=explain)
    return code


def language_of(prose: str, named: str | None, *, explain: bool) -> str:
    """A text that is too short or too unclear to tell is taken to be in the named language, or else in English."""
    expected = named or detect_language(prose, LANGUAGES) or _RULES_LANGUAGE
    language = _plain_language(prose, expected)
    _check_served(language, "The text is in", explain=explain)
    if named and language != named:
        raise wrong_language(named, language)
    return language


def require_english(prose: str, field: str) -> None:
    """In another language, mentions would be missed without a word: only English forms of an alias are matched."""
    if (language := _plain_language(prose, _RULES_LANGUAGE)) != _RULES_LANGUAGE:
        detail = (
            f"{field}: it is in {english_name(language)}. Passages are found only in {english_name(_RULES_LANGUAGE)}."
        )
        raise InvalidInputError(detail, code="unsupported_language")


def _plain_language(prose: str, expected: str) -> str:
    is_short = len("".join(set(_WORD.findall(prose, 0, _SAMPLE))).encode()) < _SHORT_TEXT
    return expected if is_short else other_language(prose, expected) or expected


def _check_served(code: str, subject: str, *, explain: bool) -> None:
    if code not in LANGUAGES:
        served = ", ".join(f"{english_name(each)} ({each})" for each in LANGUAGES)
        remedy = f"Segments are found in these languages: {served}."
    elif explain and code != _RULES_LANGUAGE:
        remedy = f"The rules of `explain` read only {english_name(_RULES_LANGUAGE)}, so leave it out."
    else:
        return
    raise InvalidInputError(f"{subject} {english_name(code)}. {remedy}", code="unsupported_language")
