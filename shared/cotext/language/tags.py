"""Language tags, such as `de-AT`, and the names of languages."""

from contextlib import suppress
from typing import TYPE_CHECKING

from cotext.api.errors import InvalidInputError
from cotext.locale import message_language

if TYPE_CHECKING:
    from langcodes import Language

_QUOTED_CHARACTERS = 40

# fmt: off
NAMES = {
    "ar": "Arabic", "bg": "Bulgarian", "bn": "Bengali", "ca": "Catalan", "cs": "Czech", "da": "Danish", "de": "German",
    "el": "Greek", "en": "English", "es": "Spanish", "fa": "Persian", "fi": "Finnish", "fil": "Filipino",
    "fr": "French", "he": "Hebrew", "hi": "Hindi", "hu": "Hungarian", "id": "Indonesian", "is": "Icelandic",
    "it": "Italian", "ja": "Japanese", "ko": "Korean", "lt": "Lithuanian", "lv": "Latvian", "mk": "Macedonian",
    "nb": "Norwegian", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian",
    "sh": "Serbo-Croatian", "sk": "Slovak", "sl": "Slovenian", "sv": "Swedish", "ta": "Tamil", "tr": "Turkish",
    "uk": "Ukrainian", "ur": "Urdu", "vi": "Vietnamese", "zh": "Chinese",
}
"""The languages that can be detected."""
# fmt: on
_PLAIN_CODES = NAMES.keys() - {"sh"}  # The registry replaces it by sr-Latn.


def language_name(code: str) -> str:
    """The name of one of `NAMES`, in the language of messages."""
    from babel import Locale  # A command that names no language does not wait for this import.

    return str(Locale(message_language.get()).languages.get(code, NAMES[code]))


def parse_tag(tag: str) -> "Language | None":
    """Read a BCP 47 tag in any case, with `-` or `_`. Give None unless it names a registered language."""
    from langcodes import Language  # Its import compiles the whole registry, and most tags are plain codes.

    with suppress(ValueError):
        parsed = Language.get(tag.strip()).prefer_macrolanguage()
        if parsed.language and parsed.is_valid() and not parsed.language.startswith("x-"):
            return parsed
    return None


def language_code(tag: str) -> str | None:
    """Give `zh` for `zh-Hant-TW`, `cmn` or `zho`, and None for what is no tag."""
    if (code := tag.lower()) in _PLAIN_CODES:
        return code
    parsed = parse_tag(tag)
    return parsed.language if parsed else None


def require_language_code(tag: str, field: str = "language") -> str:
    if code := language_code(tag):
        return code
    raise InvalidInputError(
        f'{field}: "{tag[:_QUOTED_CHARACTERS]}" is not a language code. Send one such as zh, en, it or de-AT.',
        code="unknown_language",
    )


def wrong_language(named: str, found: str) -> InvalidInputError:
    """For a text that is plainly in another language than its request names."""
    return InvalidInputError(
        f"language: it is {english_name(named)}, but the text is in {english_name(found)}. "
        f'Send "{found}", or leave the field out.',
        code="wrong_language",
    )


def english_name(code: str) -> str:
    return NAMES.get(code) or f'"{code}"'
