"""A file as it was given, and its text."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath
from typing import Self

import chardet

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.locale import tr

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Without Latin-1 among the candidates, English from Windows is often taken for cp850.
_LEGACY = ("ascii", "cp1252", "iso8859-1", "mac-roman", "cp850", "gb18030", "big5hkscs")
# The library names no encoding for text with control characters. As in browsers, Latin-1 means Windows-1252.
_CODECS = {None: "utf-8", "iso8859-1": "cp1252"}
_MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_WITHOUT_BOM = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
# Python's own codecs, which no file is saved in. Some are slow, or give half a character.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")
# The library judges by the first 16 KB, and plain ASCII there says nothing.
_LEADING_ASCII = re.compile(rb"\A(?:[\t-~]{1024}(?=[\t-~]{1024}))*+")


@dataclass(frozen=True)
class InputFile:
    """`name` is what messages call the file. Without an `encoding`, that of its text is detected.

    With `max_characters`, a server bounds the file's text, and so the memory that its readers take.
    """

    name: str
    content: bytes = field(repr=False)
    encoding: str | None = None
    max_characters: int | None = None

    def __post_init__(self) -> None:
        if self.encoding:
            check_encoding(self.encoding)

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> Self:
        return cls(str(path), path.read_bytes(), encoding)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        """Line ends stay as they are. A BOM goes, and so does the end-of-file mark of MS-DOS."""
        try:
            text = self.content.decode(self.encoding or self._detected).removeprefix("\ufeff").removesuffix("\x1a")
        except UnicodeError:
            remedy = tr("Save it as UTF-8, or name its encoding with --encoding.")
            named = tr("is not text in {encoding}.", encoding=self.encoding)
            raise self.error(f"{named if self.encoding else tr('is not text in a known encoding.')} {remedy}") from None
        return self.within_limit(text)

    def within_limit(self, text: str) -> str:
        if self.max_characters and len(text) > self.max_characters:
            message = tr("has more than {limit:,} characters. Split it.", limit=self.max_characters)
            raise TooLargeError(f"{self.name} {message}", code="too_many_characters")
        return text

    def encode(self, text: str, errors: str = "strict") -> bytes:
        """Another text, saved as this one was: in its encoding, and with its BOM and end-of-file mark."""
        marked = next((name for name in _MARKED if self.content.startswith("\ufeff".encode(name))), None)
        codec = codecs.lookup(marked or self.encoding or self._detected).name
        codec = "utf-8" if codec == "ascii" and not self.encoding else _WITHOUT_BOM.get(codec, codec)
        end = "\x1a" if self.content.endswith("\x1a".encode(codec)) else ""
        return (("\ufeff" if marked else "") + text + end).encode(codec, errors)

    @property
    def guessed_encoding(self) -> str | None:
        """The detected encoding, unless it is certain. Users must be told of it, since a short file can mislead."""
        is_certain = self.encoding or self.content.isascii() or self.content.startswith(b"<?xml")
        return None if is_certain or self._detected in _UNICODE else self._detected

    @cached_property
    def _detected(self) -> str:
        detected = chardet.detect(
            _LEADING_ASCII.sub(b"", self.content, count=1),
            max_bytes=len(self.content) + 1,
            include_encodings=_UNICODE + _LEGACY,
            compat_names=False,
            no_match_encoding=None,
        )["encoding"]
        return _CODECS.get(detected, str(detected))

    def error(self, predicate: str, code: str = "unreadable_file") -> InvalidInputError:
        """An error about the whole file. `predicate` follows its name."""
        return InvalidInputError(f"{self.name} {predicate}", code=code)

    def too_large(self, predicate: str) -> TooLargeError:
        return TooLargeError(f"{self.name} {predicate}")

    def error_at(self, place: object, detail: str) -> InvalidInputError:
        """`place` is the number of a line, or says where in words."""
        where = place if isinstance(place, str) else tr("line {number}", number=place)
        return InvalidInputError(f"{self.name}, {where}: {detail}", code="unreadable_file")


def check_encoding(name: str) -> None:
    with suppress(LookupError, ValueError):
        "".encode(name)
        if codecs.lookup(name).name not in _NOT_FOR_FILES:
            return
    raise InvalidInputError(
        tr("The encoding {name!r} is unknown. Try utf-8, windows-1252, mac-roman, cp850 or gb18030.", name=name[:40])
    )
