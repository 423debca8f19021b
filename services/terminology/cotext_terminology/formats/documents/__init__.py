"""The files that `cotext check` reads."""

import re
from collections.abc import Callable, Iterator

from cotext.api.errors import InvalidInputError
from cotext.files.faults import OnFault, refuse
from cotext.files.formats import ascii_start, format_of
from cotext.files.inputs import InputFile
from cotext.files.xml import root_name
from cotext_terminology.formats.documents.bitexts import read_tmx, read_xliff
from cotext_terminology.formats.documents.columns import names_both_languages, read_columns
from cotext_terminology.formats.documents.plain import read_markdown, read_text
from cotext_terminology.formats.documents.units import TextUnit
from cotext_terminology.formats.documents.word import read_docx

__all__ = ["READERS", "TextUnit", "read_document"]

READERS: dict[str, Callable[[InputFile], Iterator[TextUnit | InvalidInputError]]] = {
    "txt": read_text,
    "markdown": read_markdown,
    "docx": read_docx,
    "xliff": read_xliff,
    "tmx": read_tmx,
    "table": read_columns,
}
_SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".docx": "docx", ".xlsx": "table"}
_SUFFIXES |= {".tmx": "tmx", ".xlf": "xliff", ".xliff": "xliff"}
_BITEXT = re.compile(rb"<(?:\?xml|xliff|tmx)")


def read_document(file: InputFile, file_format: str | None = None, on_fault: OnFault = refuse) -> list[TextUnit]:
    """The units that have text. A file with no German is refused, so that it can't pass a gate unchecked."""
    units = []
    for unit in READERS[file_format or _reader_name(file)](file):
        if isinstance(unit, InvalidInputError):
            on_fault(unit)
        elif unit.text.strip() or (unit.source or "").strip():
            units.append(unit)
    if not any(unit.text.strip() for unit in units):
        raise file.error("holds no German text. Check that it is translated, and that its languages are marked.")
    return units


def _reader_name(file: InputFile) -> str:
    match format_of(file, names_both_languages):
        case "word":
            return "docx"
        case "workbook":
            return "table"
        case _ if file.suffix in _SUFFIXES:
            return _SUFFIXES[file.suffix]
        case "table" | "json":
            return "table"
        case "xml" if _BITEXT.match(ascii_start(file)):
            return "tmx" if root_name(file) == "tmx" else "xliff"
        case _:
            return "txt"
