"""The one XML reader. It fetches no DTD and no external entity, and libxml2 bounds the expansion of internal ones."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Any

from lxml import etree

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.inputs import InputFile
from cotext.locale import tr
from cotext.runtime.stopping import AbandonedError, checkpoint, with_checkpoints

Element = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

MAX_BYTES = 256 * 2**20
MAX_NODES = 5_000_000
"""Tags and attributes of a document that is read whole."""
MAX_DEPTH = 200
MAX_TAGS_HELD = 1_000_000

_SLICE_BYTES = 2**20
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^<>]*>\s*")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_SAFE: dict[str, Any] = {"resolve_entities": "internal", "load_dtd": False, "no_network": True}
_CONTENT_ONLY: dict[str, Any] = {"remove_comments": True, "remove_pis": True}
# It lifts the limit of 10 MB on one text, such as an embedded file. Before 2.11 it lifted that on entities too.
_HUGE_TREE = etree.LIBXML_VERSION >= (2, 11)


def xml_bytes(file: InputFile) -> bytes:
    """XML declares its encoding. Where the user names another, it becomes UTF-8, with a BOM that says so."""
    return _DECLARATION.sub("", file.text).encode("utf-8-sig") if file.encoding else file.content.lstrip()


def read_xml(file: InputFile, *, to_write_back: bool = False) -> Element:
    """The root of a whole document. Comments and processing instructions are kept only `to_write_back`."""
    content = xml_bytes(file)
    _check_size(file, content)
    kept = {"strip_cdata": False} if to_write_back else _CONTENT_ONLY
    with _explained(file):
        root = _parsed(content, etree.XMLParser(huge_tree=_HUGE_TREE, **_SAFE, **kept))
    _check_error_log(file, root)
    if root.xpath(f"boolean({'/*' * (MAX_DEPTH + 1)})"):
        raise _too_deep(file)
    return root


def _parsed(content: bytes, parser: etree.XMLParser) -> Element:
    """In slices, between which it can stop. Only `fromstring` tells every wide encoding."""
    if len(content) <= _SLICE_BYTES or _wide_encoding(content):
        return etree.fromstring(content, parser)
    try:
        for start in with_checkpoints(range(0, len(content), _SLICE_BYTES)):
            parser.feed(content[start : start + _SLICE_BYTES])
    except AbandonedError:
        with suppress(etree.XMLSyntaxError):
            parser.close()  # Nothing else frees the part of the tree that it has.
        raise
    return parser.close()


def write_xml(root: Element, file: InputFile) -> bytes:
    """A document that was read from `file`, with the declaration, encoding and line ends that it had."""
    tree = root.getroottree()
    encoding = file.encoding or tree.docinfo.encoding
    try:
        original = InputFile(file.name, file.content, _wide_encoding(file.content) or encoding)
        text = original.text
    except InvalidInputError:  # libxml2 has encodings that Python lacks.
        return etree.tostring(tree, encoding="UTF-8", xml_declaration=True)
    written = etree.tostring(tree, encoding="unicode")
    if text.count("\n") == text.count("\r\n"):
        written = written.replace("\n", "\r\n")
    declaration = _DECLARATION.match(text)
    written = (declaration[0] if declaration else "") + written + text[len(text.rstrip()) :]
    return original.encode(written, "xmlcharrefreplace")


def count_nodes(file: InputFile, content: bytes, limit: int = MAX_NODES, before: int = 0) -> int:
    """At least the number of tags and attributes, told without parsing. `before` were in the file's other parts."""
    narrow = content.replace(b"\0", b"")
    if (nodes := before + narrow.count(b"<") - narrow.count(b"</") + narrow.count(b"=")) > limit:
        raise file.too_large(tr("has more than {limit:,} tags and attributes. Split it.", limit=limit))
    return nodes


def _check_error_log(file: InputFile, root: Element) -> None:
    """lxml judges by the last entry in its log, so a later warning hides an error such as an undeclared prefix."""
    parser: Any = root.getroottree().parser
    for error in (*parser.error_log.filter_from_errors(), *parser.feed_error_log.filter_from_errors()):
        raise _malformed(file, f"{error.message}, line {error.line}, column {error.column}")


def _check_size(file: InputFile, content: bytes) -> None:
    # A few bytes of an entity may stand for many tags.
    limit = MAX_NODES if b"<!ENTITY" in content.replace(b"\0", b"") else MAX_BYTES
    if len(content) > limit:
        raise file.too_large(tr("has more than {limit:,} bytes of XML. Split it.", limit=limit))
    count_nodes(file, content)


def _too_deep(file: InputFile) -> TooLargeError:
    return file.too_large(tr("has tags nested more than {limit} deep. Export it again.", limit=MAX_DEPTH))


def _wide_encoding(content: bytes) -> str | None:
    """UTF-16 need not be declared, and a declaration does not give its byte order."""
    return next((name for name in _WIDE if content.startswith(("\ufeff".encode(name), "<".encode(name)))), None)


def root_name(file: InputFile) -> str:
    """The root element's name, without reading the rest."""
    with _explained(file):
        _, root = next(etree.iterparse(BytesIO(xml_bytes(file)), events=("start",), huge_tree=_HUGE_TREE, **_SAFE))
    return local_name(root)


def stream_xml(file: InputFile, tags: Iterable[str]) -> Iterator[Element]:
    """Each element called one of `tags`, in any namespace. It is emptied once the next is asked for."""
    source = _Source(file)
    with _explained(file):
        for _, element in etree.iterparse(source, tag=[f"{{*}}{tag}" for tag in tags], **_SAFE, **_CONTENT_ONLY):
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
        checkpoint()
        chunk = self._stream.read(size)
        self.tags_held += chunk.count(b"<")
        if self.tags_held > MAX_TAGS_HELD:
            raise TooLargeError(
                tr(
                    "{name} has more than {limit:,} tags in or between its entries.",
                    name=self._name,
                    limit=MAX_TAGS_HELD,
                )
            )
        return chunk


def local_name(element: Element) -> str:
    """Every walk through a tree asks for this, so it is where they stop."""
    checkpoint()
    return str(element.tag).rpartition("}")[2]


def text_of(element: Element) -> str:
    """All the text inside an element, with inline markup dropped."""
    return "".join(map(str, element.itertext())) if len(element) else element.text or ""


def xml_text(text: str) -> str:
    """The text without the characters that XML cannot hold."""
    return _NOT_XML.sub("", text)


@contextmanager
def _explained(file: InputFile) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        raise _too_deep(file) if "Excessive depth" in error.msg else _malformed(file, error.msg) from None


def _malformed(file: InputFile, cause: str) -> InvalidInputError:
    remedy = (
        tr("Entities are neither fetched nor expanded without bound: write their text in place.")
        if "entity" in cause.lower() and "EntityRef" not in cause and "xmlParse" not in cause
        else tr("Export it again, whole and in the encoding that its first line declares.")
    )
    return file.error(tr("is not well-formed XML: {cause}. {remedy}", cause=cause, remedy=remedy))
