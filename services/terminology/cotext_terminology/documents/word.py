"""Word documents: the body with its tables and text boxes, then headers, footers and notes."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import docx
from docx.opc.constants import CONTENT_TYPE
from docx.opc.exceptions import OpcError
from lxml import etree

from cotext.api.errors import TooLargeError
from cotext.files.xml import Element, local_name, read_xml
from cotext.settings import MIB
from cotext_terminology.documents.passages import Passage, unreadable
from cotext_terminology.grammar.languages import italian_lead

MOST_UNPACKED_BYTES = 512 * MIB

_STORIES = {
    CONTENT_TYPE.WML_DOCUMENT_MAIN: "",
    CONTENT_TYPE.WML_HEADER: "header, ",
    CONTENT_TYPE.WML_FOOTER: "footer, ",
    CONTENT_TYPE.WML_FOOTNOTES: "footnotes, ",
    CONTENT_TYPE.WML_ENDNOTES: "endnotes, ",
}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\u00ad"}
# Tracked deletions, and the second copy of a text box that Word keeps for older programs.
_HIDDEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}pPr")


def read_docx(content: bytes, name: str) -> Iterator[Passage]:
    for prefix, xml in _stories(content, name):
        story = read_xml(xml, name)
        etree.strip_elements(story, *_HIDDEN)
        yield from _passages(story, prefix)


def _stories(content: bytes, name: str) -> list[tuple[str, bytes]]:
    try:
        if (size := sum(member.file_size for member in ZipFile(BytesIO(content)).infolist())) > MOST_UNPACKED_BYTES:
            raise TooLargeError(f"{name} unpacks to {size:,} bytes, and may have {MOST_UNPACKED_BYTES:,}. Split it.")
        parts = list(docx.Document(BytesIO(content)).part.package.iter_parts())
    except (BadZipFile, KeyError, ValueError, OpcError, RuntimeError, EOFError, etree.XMLSyntaxError, zlib.error):
        raise unreadable(name, "is no Word document, or a damaged one. Save it again as docx.") from None
    return [(prefix, part.blob) for kind, prefix in _STORIES.items() for part in parts if part.content_type == kind]


def _passages(story: Element, prefix: str) -> Iterator[Passage]:
    paired: set[Element] = set()
    number = 0
    for number_of_table, table in enumerate(story.iter("{*}tbl"), 1):
        for number_of_row, row in enumerate(table.iterchildren("{*}tr"), 1):
            row.set("place", f"{prefix}table {number_of_table}, row {number_of_row}")
    for element in story.iter("{*}tr", "{*}p"):
        if local_name(element) == "tr":
            if pair := _translation(element):
                paired.update(element.iter("{*}p"))
                yield Passage(*pair, label=element.get("place", "table"))
        elif element not in paired and (text := _text(element)).strip():
            place = next((row.get("place") for row in element.iterancestors("{*}tr")), None)
            number += place is None
            yield Passage(text, label=place or f"{prefix}paragraph {number}")


def _translation(row: Element) -> tuple[str, str] | None:
    """The German and the Italian of a row that sets them side by side, as South Tyrol's acts do."""
    if row.find(".//{*}tbl") is not None:
        return None
    cells = ("\n\n".join(map(_text, cell.iter("{*}p"))) for cell in row.iter("{*}tc"))
    filled = sorted(filter(str.strip, cells), key=italian_lead)
    return (
        (filled[0], filled[1]) if len(filled) == 2 and italian_lead(filled[0]) < 0 < italian_lead(filled[1]) else None
    )


def _text(element: Element) -> str:
    """The text of a paragraph, without that of the text boxes anchored in it."""
    name = local_name(element)
    if name == "t":
        return element.text or ""
    return _CHARACTERS.get(name) or "".join(_text(child) for child in element if local_name(child) != "p")
