"""Cutting a paragraph's runs, so that markup can be put around or between any of its characters."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import accumulate, count, pairwise, takewhile

from lxml import etree

from cotext.files.word.blocks import Paragraph, Piece
from cotext.files.word.markup import attribute
from cotext.files.word.package import MAX_XML_BYTES, Package
from cotext.files.xml import Element, local_name, xml_text
from cotext_terminology.locale import tr

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_DIVISIBLE = ("r", "ins", "moveTo", "del")
_TAG_BYTES = 32


class Markup:
    """Makes elements in the namespace of a document, strict or not, with ids that it does not have yet."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self.namespace = etree.QName(package.root(package.main)).namespace
        paths = (root.iterfind(f".//*[@{self.name('id')}]") for root in package.roots.values())
        taken = {attribute(element, "id") for path in paths for element in path}
        self._ids = (text for text in map(str, count(1)) if text not in taken)
        self._copied = 0

    def name(self, local: str) -> str:
        return f"{{{self.namespace}}}{local}"

    def new_id(self) -> str:
        return next(self._ids)

    def element(self, local: str, /, *children: Element | None, **attributes: str) -> Element:
        named = {self.name(key): value for key, value in attributes.items()}
        made = etree.Element(self.name(local), named, nsmap={"w": self.namespace})
        made.extend(each for each in children if each is not None)
        return made

    def text(self, text: str) -> Element:
        return _with_text(self.element("t"), xml_text(text))

    def properties(self, run: Element) -> Element | None:
        """A copy of the run's formatting."""
        first = next(iter(run), None)
        return self._renumbered(deepcopy(first)) if first is not None and local_name(first) == "rPr" else None

    def empty_copy(self, element: Element) -> Element:
        """Of a run, with its formatting, or of a tracked change."""
        copy = element.makeelement(element.tag)
        copy.attrib.update(element.attrib)
        self._renumbered(copy)
        if (properties := self.properties(element)) is not None:
            copy.append(properties)
        return copy

    def _renumbered(self, copy: Element) -> Element:
        for each in copy.iter():
            self._copied += _TAG_BYTES * (1 + len(each.attrib)) + sum(map(len, [each.text or "", *each.values()]))
            if attribute(each, "id"):
                each.set(self.name("id"), self.new_id())
        # A run with vast formatting would else be copied as often as it is cut.
        if self._copied > MAX_XML_BYTES:
            raise self._package.file.too_large(tr("needs more corrections than one file can hold. Split it."))
        return copy


class Runs:
    """The pieces of a paragraph, cut at the given offsets."""

    def __init__(self, paragraph: Paragraph, offsets: Iterable[int], markup: Markup) -> None:
        self._markup = markup
        cuts = sorted(set(offsets))
        self.pieces = list(self._cut(paragraph.pieces, cuts))
        self._starts = piece_starts(self.pieces)
        # From left to right, each child of a long run is moved only once.
        for cut in cuts if self.pieces else ():
            if not (piece := self.beside(cut)).locked:
                self.isolate(piece.element)

    def between(self, start: int, end: int) -> list[Piece]:
        return self.pieces[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def beside(self, offset: int) -> Piece:
        """The piece that ends there, or else the first."""
        return self.pieces[max(bisect_left(self._starts, offset) - 1, 0)]

    def isolate(self, element: Element) -> Element:
        """Give an element a run of its own, and its own share of a tracked change around it. Give the outermost."""
        while local_name(parent := parent_of(element)) in _DIVISIBLE:
            self._split_before(element, parent)
            if (following := element.getnext()) is not None:
                self._split_before(following, parent)
            element = parent_of(element)
        return element

    def _split_before(self, element: Element, parent: Element) -> None:
        earlier = list(takewhile(lambda each: local_name(each) != "rPr", element.itersiblings(preceding=True)))
        if earlier:
            parent.addprevious(first := self._markup.empty_copy(parent))
            first.extend(reversed(earlier))

    def _cut(self, pieces: list[Piece], offsets: list[int]) -> Iterator[Piece]:
        for piece, (start, end) in zip(pieces, pairwise(piece_starts(pieces)), strict=True):
            inside = offsets[bisect_left(offsets, start + 1) : bisect_left(offsets, end)]
            element = piece.element
            for left, right in pairwise([start, *inside, end]):
                text = piece.text[left - start : right - start]
                if inside and not piece.locked:
                    if left > start:
                        element.addnext(element := self._markup.element("t"))
                    _with_text(element, text)
                yield Piece(element, text, piece.locked)


def piece_starts(pieces: list[Piece]) -> list[int]:
    """The last one is the end of the text."""
    return [0, *accumulate(len(piece.text) for piece in pieces)]


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def _with_text(element: Element, text: str) -> Element:
    element.text = text
    element.set(_SPACE, "preserve")
    return element
