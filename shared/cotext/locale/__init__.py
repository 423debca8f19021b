"""Messages in German and Italian. The English text is the key, and gettext catalogs hold the translations."""

import re
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Literal, get_args

MessageLanguage = Literal["en", "de", "it"]

MESSAGE_LANGUAGES: tuple[MessageLanguage, ...] = get_args(MessageLanguage)

message_language: ContextVar[MessageLanguage] = ContextVar("message_language", default="en")
"""That of the request or the command. Work sent to an executor needs `contextvars.copy_context` to keep it."""

_LANGUAGE_RANGE = re.compile(r"\s*([a-z]+)(?:[-_][\w-]*)?\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?")


class Catalog:
    """Is called with an English message and the values of its `{fields}`. `folder` has a .po file for each language."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __call__(self, message: str, /, **fields: object) -> str:
        if (language := message_language.get()) == "en":
            return message.format_map(fields)
        return _CONTINENTAL.vformat(_translations(self.folder / f"{language}.po").get(message, message), (), fields)


def translatable(message: str) -> str:
    """Mark a constant for the catalogs. It is translated where it is used."""
    return message


def negotiate(accept_language: str, default: MessageLanguage = "en") -> MessageLanguage:
    """The best language for an Accept-Language header."""
    ranges = filter(None, map(_LANGUAGE_RANGE.fullmatch, accept_language.lower().split(",")))
    ranked = sorted(((found[1], float(found[2] or 1)) for found in ranges), key=lambda each: -each[1])
    return next((each for code, weight in ranked for each in MESSAGE_LANGUAGES if weight and each == code), default)


class _ContinentalFormatter(Formatter):
    """Writes 1.000 and 0,5."""

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.translate(str.maketrans(",.", ".,")) if isinstance(value, int | float) else text


_CONTINENTAL = _ContinentalFormatter()


@cache
def _translations(path: Path) -> dict[str, str]:
    from babel.messages.pofile import read_po  # A command in English does not wait for this import.

    with path.open("rb") as file:
        return {str(message.id): str(message.string) for message in read_po(file) if message.id and message.string}


tr = Catalog(Path(__file__).parent)
