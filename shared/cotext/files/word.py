"""The text of Word documents, as it reads with tracked changes accepted."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from zipfile import BadZipFile

from docx.opc.constants import CONTENT_TYPE
from docx.opc.exceptions import OpcError
from docx.package import Package
from lxml import etree

from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.xml import Element, local_name, read_xml

_STORIES = {
    CONTENT_TYPE.WML_DOCUMENT_MAIN: "body",
    CONTENT_TYPE.WML_HEADER: "header",
    CONTENT_TYPE.WML_FOOTER: "footer",
    CONTENT_TYPE.WML_FOOTNOTES: "footnotes",
    CONTENT_TYPE.WML_ENDNOTES: "endnotes",
}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\u00ad"}
# Tracked deletions, and the second copy of a text box that Word keeps for older programs.
_HIDDEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}pPr")


def read_stories(file: InputFile) -> Iterator[tuple[str, Element]]:
    """The body, then headers, footers and notes, each with its kind."""
    parts = []
    # Parts are found by their content types, which strict documents share with ordinary ones.
    with suppress(BadZipFile, KeyError, ValueError, OpcError, RuntimeError, EOFError, etree.XMLSyntaxError, zlib.error):
        parts = list(Package.open(BytesIO(file.content)).iter_parts()) if format_of(file) == "word" else []
    if not any(part.content_type == CONTENT_TYPE.WML_DOCUMENT_MAIN for part in parts):
        raise file.error("is no Word document, or a damaged one. Save it again as docx.")
    for content_type, kind in _STORIES.items():
        for part in (part for part in parts if part.content_type == content_type):
            story = read_xml(InputFile(file.name, part.blob))
            etree.strip_elements(story, *_HIDDEN)
            yield kind, story


def paragraph_text(element: Element) -> str:
    """The text of a paragraph, without that of the text boxes anchored in it."""
    name = local_name(element)
    if name == "t":
        return element.text or ""
    return _CHARACTERS.get(name) or "".join(paragraph_text(child) for child in element if local_name(child) != "p")
