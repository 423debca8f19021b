"""The one XML reader. It fetches no DTD and no external entity, and libxml2 bounds the expansion of internal ones."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from lxml import etree

from cotext.api.errors import TooLargeError
from cotext.files.inputs import InputFile

Element = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

MAX_TAGS_HELD = 1_000_000

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^<>]*>")
_SAFE: dict[str, Any] = {
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "huge_tree": False,
    "remove_comments": True,
    "remove_pis": True,
}


def xml_bytes(file: InputFile) -> bytes:
    """XML declares its encoding. Where the user names another, it becomes UTF-8, which needs no declaration."""
    return _DECLARATION.sub("", file.text).encode() if file.encoding else file.content.lstrip()


def read_xml(file: InputFile) -> Element:
    """The root of a whole document."""
    with _explained(file):
        return etree.fromstring(xml_bytes(file), etree.XMLParser(**_SAFE))


def root_name(file: InputFile) -> str:
    """The root element's name, without reading the rest."""
    with _explained(file):
        _, root = next(etree.iterparse(BytesIO(xml_bytes(file)), events=("start",), **_SAFE))
    return local_name(root)


def stream_xml(file: InputFile, tags: Iterable[str]) -> Iterator[Element]:
    """Each element called one of `tags`, in any namespace. It is emptied once the next is asked for."""
    source = _Source(file)
    with _explained(file):
        for _, element in etree.iterparse(source, tag=[f"{{*}}{tag}" for tag in tags], **_SAFE):
            yield element
            element.clear(keep_tail=True)
            while element.getprevious() is not None:
                del element.getparent()[0]
            source.tags_held = 0


class _Source:
    """Feeds the parser, and stops where its tree would grow without bound: a tag takes 30 times its size there."""

    def __init__(self, file: InputFile) -> None:
        self._stream, self._name = BytesIO(xml_bytes(file)), file.name
        self.tags_held = 0

    def read(self, size: int) -> bytes:
        chunk = self._stream.read(size)
        self.tags_held += chunk.count(b"<")
        if self.tags_held > MAX_TAGS_HELD:
            raise TooLargeError(f"{self._name} has more than {MAX_TAGS_HELD:,} tags in or between its entries.")
        return chunk


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: Element) -> str:
    """All the text inside an element, with inline markup dropped."""
    return "".join(map(str, element.itertext())) if len(element) else element.text or ""


@contextmanager
def _explained(file: InputFile) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        remedy = (
            "Entities are neither fetched nor expanded without bound: write their text in place."
            if "entity" in error.msg.lower() and "EntityRef" not in error.msg and "xmlParse" not in error.msg
            else "Export it again, whole and in the encoding that its first line declares."
        )
        raise file.error(f"is not well-formed XML: {error.msg}. {remedy}") from None
