"""A file as it was given, and its text."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath
from typing import Self

import chardet

from cotext.api.errors import InvalidInputError

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Without Latin-1 among the candidates, English from Windows is often taken for cp850.
_LEGACY = ("cp1252", "iso8859-1", "mac-roman", "cp850", "gb18030", "big5hkscs")
# The library judges by the first 16 KB, and plain ASCII there says nothing.
_LEADING_ASCII = re.compile(rb"\A(?:[\t-~]{1024}(?=[\t-~]{1024}))*+")


@dataclass(frozen=True)
class InputFile:
    """`name` is what messages call the file. Without an `encoding`, that of its text is detected."""

    name: str
    content: bytes = field(repr=False)
    encoding: str | None = None

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> Self:
        return cls(str(path), path.read_bytes(), encoding)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def text_encoding(self) -> str:
        """The library names none for binary data, and takes a short text with a control character for such."""
        if self.encoding:
            return self.encoding
        detected = chardet.detect(
            _LEADING_ASCII.sub(b"", self.content, count=1),
            max_bytes=len(self.content) + 1,
            include_encodings=UNICODE + _LEGACY,
            compat_names=False,
            no_match_encoding=None,
        )
        # As in browsers, Latin-1 means Windows-1252: where the two differ, it has only control characters.
        return "cp1252" if detected["encoding"] == "iso8859-1" else detected["encoding"] or "utf-8"

    @cached_property
    def text(self) -> str:
        """Line ends stay as they are. A BOM goes, and so does the end-of-file mark of MS-DOS."""
        try:
            return self.content.decode(self.text_encoding).removeprefix("\ufeff").removesuffix("\x1a")
        except UnicodeError:
            remedy = "Save it as UTF-8, or name its encoding with --encoding."
            raise self.error(f"is not text in {self.encoding or 'a known encoding'}. {remedy}") from None

    def error(self, predicate: str, code: str = "unreadable_file") -> InvalidInputError:
        """An error about the whole file. `predicate` follows its name."""
        return InvalidInputError(f"{self.name} {predicate}", code=code)

    def error_at(self, place: object, detail: str) -> InvalidInputError:
        """`place` is the number of a line, or says where in words."""
        where = place if isinstance(place, str) else f"line {place}"
        return InvalidInputError(f"{self.name}, {where}: {detail}", code="unreadable_file")
