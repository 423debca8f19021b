"""The content of one segment of XLIFF or TMX, as it reads with tracked changes accepted and without its codes."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from lxml import etree

from cotext.files.xml import Element, local_name, xml_text
from cotext_terminology.formats.documents.mapped import MappedText, Piece, changed
from cotext_terminology.formats.documents.tags import (
    ATTRIBUTE_TEXT,
    TAG,
    Role,
    add_code,
    add_tagged,
    escaped_like,
    named_role,
    role_of_tag,
)

# These hold the formatting codes of the original file, and no text but that of a `sub`.
_CODES: dict[str, Role] = {"bpt": "start", "bx": "start", "sc": "start", "ept": "end", "ex": "end", "ec": "end"}
_CODES |= {"it": "silent", "ut": "placeholder", "ph": "placeholder", "x": "placeholder", "cp": "line"}
# One long description may serve any number of codes.
_CODE_READ = 500
_UNITS = ("tu", "trans-unit", "unit")
_SPANS = ("g", "pc", "hi")
_BREAK_TYPE = re.compile(r"\b(?:lb|br|tab|pb|cb|nbsp|(?:line-?)?break)\b", re.IGNORECASE)
_BREAK_CODE = re.compile(r"\\(?:n|r|t|line|par|tab)(?![a-z])|\A\s+\Z")
_CHARACTER = re.compile(r"""([^!-%'-~])\Z|<mq:ch\s+val=["'](.)["']|<[\w:]*non?break(?:ing)?hyphen""", re.DOTALL | re.I)
_ONE_TAG = re.compile(TAG)
_DELETED = re.compile(r"[-:](?:del|deleted)\Z")


class Slot(NamedTuple):
    """One of the two strings that lxml keeps with a node."""

    node: Element
    name: Literal["text", "tail"]


class InlineText:
    """`codes` has the original markup of the codes that a file describes elsewhere, by their id.

    With `outside_segments`, only the text around the element's segment marks is read.
    """

    def __init__(self, element: Element | None, codes: Mapping[str, str], *, outside_segments: bool = False) -> None:
        self.mapped = MappedText[Slot]()
        self.subflows: list[Element] = []
        self.has_attribute_text = False
        self._codes, self._outside_segments = codes, outside_segments
        self._open_deletions: set[str | None] = set()
        if element is not None:
            self._read(element, is_protected=False)

    def _read(self, element: Element, *, is_protected: bool) -> None:
        self._add_text(Slot(element, "text"), is_protected)
        for child in element:
            name = local_name(child) if isinstance(child.tag, str) else None
            if name == "sm" and _is_deletion(child):
                self._open_deletions.add(child.get("id"))
            elif name == "em":
                self._open_deletions.discard(child.get("startRef"))
            elif name in _CODES:
                self._add_code(child, _CODES[name])
            elif name in _UNITS or (self._outside_segments and child.get("mtype") == "seg"):
                self.mapped.add_gap("block")
            elif name and not _is_deletion(child):
                self._add_span(child, is_protected)
            self._add_text(Slot(child, "tail"), is_protected)

    def _add_text(self, slot: Slot, is_protected: bool) -> None:
        if (written := getattr(slot.node, slot.name)) and not self._open_deletions:
            self.has_attribute_text |= bool(ATTRIBUTE_TEXT.search(written))
            add_tagged(self.mapped, written, None if is_protected else slot, 0, self._role_of_placeholder)

    def _add_span(self, span: Element, is_protected: bool) -> None:
        """A pair of codes or a mark around text."""
        role = named_role(self._original(span)) if local_name(span) in _SPANS else "silent"
        add_code(self.mapped, role or "start")
        is_protected = is_protected or span.get("mtype") == "protected" or span.get("translate") == "no"
        self._read(span, is_protected=is_protected)
        add_code(self.mapped, role or "end")

    def _add_code(self, code: Element, default: Role) -> None:
        if self._open_deletions:
            return
        self.subflows += code.iterchildren("{*}sub")
        original = self._original(code)
        if _BREAK_TYPE.search(" ".join(code.get(name, "") for name in ("ctype", "type", "subType"))):
            self.mapped.add_gap("line")
        elif default != "placeholder":
            add_code(self.mapped, named_role(original) or default)
        elif (character := _character(original)) and not character.isspace():
            self.mapped.add(character)
        else:
            add_code(self.mapped, _role_of_code(original))

    def _original(self, code: Element) -> str:
        key = code.get("dataRef") or code.get("dataRefStart") or code.get("id", "")
        written = code.text if local_name(code) in _CODES else None
        original = written or self._codes.get(key) or code.get("equiv-text") or code.get("equiv") or ""
        return html.unescape(original[:_CODE_READ])

    def _role_of_placeholder(self, placeholder: str) -> Role:
        return _role_of_code(self._codes.get(placeholder, "")[:_CODE_READ])


def write(changes: Iterable[Piece[Slot]]) -> None:
    by_slot = defaultdict(list)
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        if change.holder:
            by_slot[change.holder].append(change)
    for (node, name), own in by_slot.items():
        written = getattr(node, name)
        text = xml_text(changed(written, (each._replace(text=escaped_like(written, each.text)) for each in own)))
        is_cdata = name == "text" and not len(node) and b"<![CDATA[" in etree.tostring(node, with_tail=False)
        setattr(node, name, etree.CDATA(text) if is_cdata and "]]>" not in text else text)


def _is_deletion(mark: Element) -> bool:
    return mark.get("{MQXliff}tctype") == "del" or bool(_DELETED.search(mark.get("mtype") or mark.get("type", "")))


def _character(original: str) -> str:
    """The one character that a placeholder stands for, if it does."""
    return (found[1] or found[2] or "-") if (found := _CHARACTER.match(original)) else ""


def _role_of_code(original: str) -> Role:
    if _character(original).isspace() or _BREAK_CODE.search(original):
        return "line"
    return role_of_tag(original) if _ONE_TAG.fullmatch(original) else named_role(original) or "placeholder"
