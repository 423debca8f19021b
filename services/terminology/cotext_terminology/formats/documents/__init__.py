"""The files whose terms are checked."""

import re
from pkgutil import resolve_name

from cotext.api.terminology import DocumentFormat
from cotext.files.faults import OnFault, refuse
from cotext.files.formats import ascii_start, format_of
from cotext.files.inputs import InputFile
from cotext_terminology.formats.documents.document import Document, TextUnit
from cotext_terminology.formats.documents.headings import names_both_languages
from cotext_terminology.locale import tr

__all__ = ["READERS", "Document", "TextUnit", "open_document", "read_document"]

# By name, so that a command imports only the reader of its file.
READERS: dict[DocumentFormat, str] = {
    "txt": "plain:TextDocument",
    "markdown": "markdown:MarkdownDocument",
    "docx": "word:WordDocument",
    "xliff": "bitexts:XliffDocument",
    "tmx": "bitexts:TmxDocument",
    "table": "columns:TableDocument",
}
_SUFFIXES: dict[str, DocumentFormat] = {".md": "markdown", ".markdown": "markdown", ".docx": "docx", ".xlsx": "table"}
_SUFFIXES |= {".tmx": "tmx"}
_SUFFIXES |= dict.fromkeys((".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), "xliff")
_BITEXT = re.compile(rb"(?><!--.*?-->\s*)*<(?:\?xml|(?:!DOCTYPE\s+|\w+:)?(?:xliff|tmx))", re.DOTALL)


def open_document(file: InputFile, file_format: DocumentFormat | None = None) -> Document:
    """A file with no text is refused, so that it can't pass a gate unchecked."""
    reader: type[Document] = resolve_name(f"{__name__}.{READERS[file_format or _format(file)]}")
    document = reader(file)
    if not any(unit.has_text for unit in document.units):
        empty = tr("holds no German text. Check that it is translated, and that its languages are marked.")
        raise document.faults[0] if document.faults else file.error(empty)
    return document


def read_document(
    file: InputFile, file_format: DocumentFormat | None = None, on_fault: OnFault = refuse
) -> list[TextUnit]:
    """The units that have text."""
    document = open_document(file, file_format)
    for fault in document.faults:
        on_fault(fault)
    return [unit for unit in document.units if unit.has_text]


def _format(file: InputFile) -> DocumentFormat:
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
            from cotext.files.xml import root_name

            return "tmx" if root_name(file) == "tmx" else "xliff"
        case _:
            return "txt"
