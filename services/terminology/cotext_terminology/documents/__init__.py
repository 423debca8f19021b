"""The files that `cotext check` reads."""

from collections.abc import Callable, Iterator
from pathlib import PurePath

from cotext.files.xml import root_name
from cotext_terminology.documents.bitexts import read_tmx, read_xliff
from cotext_terminology.documents.columns import read_columns
from cotext_terminology.documents.passages import Passage, unreadable
from cotext_terminology.documents.plain import read_markdown, read_text
from cotext_terminology.documents.word import read_docx

__all__ = ["READERS", "Passage", "read_document"]

READERS: dict[str, Callable[[bytes, str], Iterator[Passage]]] = {
    "txt": read_text,
    "markdown": read_markdown,
    "docx": read_docx,
    "xliff": read_xliff,
    "tmx": read_tmx,
    "table": read_columns,
}
_SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".csv": "table", ".tsv": "table", ".tab": "table"}
_SUFFIXES |= {".docx": "docx", ".xlsx": "table", ".tmx": "tmx", ".xlf": "xliff", ".xliff": "xliff"}
_UNREAD = {b"%PDF": "a PDF", b"{\\rtf": "an RTF file", b"\xd0\xcf\x11\xe0": "an old or password-protected Office file"}


def read_document(content: bytes, name: str, file_format: str | None = None) -> list[Passage]:
    """The passages that have German text. A file with none is refused, so that it can't pass a gate unchecked."""
    read = READERS[file_format or _format_of(content, name)]
    if passages := [passage for passage in read(content, name) if passage.text.strip()]:
        return passages
    raise unreadable(name, "holds no German text. Check that it is translated, and that its languages are marked.")


def _format_of(content: bytes, name: str) -> str:
    for signature, kind in _UNREAD.items():
        if content.startswith(signature):
            raise unreadable(name, f"is {kind}. Save it as docx, xlsx or text.")
    if content.startswith(b"PK\x03\x04"):
        return "table" if b"xl/workbook" in content else "docx"
    if known := _SUFFIXES.get(PurePath(name).suffix.lower()):
        return known
    start = content[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if start.startswith((b"<?xml", b"<xliff", b"<tmx")):
        return "tmx" if root_name(content, name) == "tmx" else "xliff"
    return "txt"
