"""The files that `cotext check` reads."""

from collections.abc import Callable, Iterator
from pathlib import PurePath

from cotext.api.errors import InvalidInputError
from cotext.files.faults import OnFault, refuse
from cotext.files.tables import has_header, is_workbook
from cotext.files.text import ZIP, decode, refuse_unread
from cotext.files.xml import root_name
from cotext_terminology.formats.documents.bitexts import read_tmx, read_xliff
from cotext_terminology.formats.documents.columns import names_both_languages, read_columns
from cotext_terminology.formats.documents.plain import read_markdown, read_text
from cotext_terminology.formats.documents.units import TextUnit, unreadable
from cotext_terminology.formats.documents.word import read_docx

__all__ = ["READERS", "TextUnit", "read_document"]

READERS: dict[str, Callable[[bytes, str], Iterator[TextUnit | InvalidInputError]]] = {
    "txt": read_text,
    "markdown": read_markdown,
    "docx": read_docx,
    "xliff": read_xliff,
    "tmx": read_tmx,
    "table": read_columns,
}
_SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".csv": "table", ".tsv": "table", ".tab": "table"}
_SUFFIXES |= {".docx": "docx", ".xlsx": "table", ".tmx": "tmx", ".xlf": "xliff", ".xliff": "xliff"}


def read_document(
    content: bytes, name: str, file_format: str | None = None, on_fault: OnFault = refuse
) -> list[TextUnit]:
    """The passages that have German text. A file with none is refused, so that it can't pass a gate unchecked."""
    passages = []
    for passage in READERS[file_format or _format_of(content, name)](content, name):
        if isinstance(passage, InvalidInputError):
            on_fault(passage)
        elif passage.text.strip():
            passages.append(passage)
    if not passages:
        raise unreadable(name, "holds no German text. Check that it is translated, and that its languages are marked.")
    return passages


def _format_of(content: bytes, name: str) -> str:
    refuse_unread(content, name, "docx, xlsx or text")
    if content.startswith(ZIP):
        return "table" if is_workbook(content) else "docx"
    if known := _SUFFIXES.get(PurePath(name).suffix.lower()):
        return known
    start = content[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if start.startswith((b"<?xml", b"<xliff", b"<tmx")):
        return "tmx" if root_name(content, name) == "tmx" else "xliff"
    return "table" if has_header(decode(content, name), names_both_languages) else "txt"
