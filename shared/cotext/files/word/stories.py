"""Reading a story: the body, a header, a footer, a note or a text box."""

import re
from dataclasses import dataclass, field

from cotext.files.word.blocks import Block, Cell, Inset, InsetKind, Locked, Paragraph, Piece, Table
from cotext.files.word.graphics import WITH_TEXT, box_copies, graphic_inset
from cotext.files.word.markup import (
    attribute,
    child,
    children,
    descendants,
    equation_text,
    is_deleted,
    is_locked_control,
    is_on,
    number,
    relationship_id,
)
from cotext.files.xml import Element, local_name

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "sym": " "}
_CHARACTERS |= {"noBreakHyphen": "-", "softHyphen": "\u00ad"}
# People type the text of a link, and a table of contents follows its headings. Other fields lose a change at an update.
_EDITABLE_FIELD = re.compile(r"\s*(?:HYPERLINK|TOC)\b", re.IGNORECASE)
_PAGE_FIELD = re.compile(r"\s*(?:PAGE|PAGEREF|NUMPAGES|SECTIONPAGES)\b", re.IGNORECASE)
_CONTENTS_FIELD = re.compile(r"\s*TOC\b", re.IGNORECASE)
_PAGE_MASK = "\N{OBJECT REPLACEMENT CHARACTER}"
_PAGE_OF_ENTRY = re.compile(rf"\d+|[ivx]+|[IVX]+|{_PAGE_MASK}")
_GRAPHICS = ("drawing", "pict", "object", "AlternateContent")
_NOTE_MARKS: dict[str, InsetKind] = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_WORD_END = re.compile(r"[^\W\d]{3}\Z")


@dataclass(slots=True)
class _Field:
    extent: Locked
    locked: Locked | None
    instruction: list[str] = field(default_factory=list)
    is_in_contents: bool = False


class StoryReader:
    """Fields and pages run across paragraphs, so each story needs a reader of its own.

    Page numbers differ between a text and its translation, so a reader can be told to mask them.
    """

    def __init__(self, *, masks_page_numbers: bool = False) -> None:
        self._masks_page_numbers = masks_page_numbers
        self._contents: set[Paragraph] = set()
        self.has_pages = False
        """Whether Word recorded where its pages ended."""
        self._page, self._at_page_top = 1, False
        self._fields: list[_Field] = []
        self._parts_words = False
        self._hidden: Paragraph | None = None
        self._hidden_after = 0

    def read(self, container: Element, *, is_locked: bool = False) -> list[Block]:
        blocks: list[Block] = []
        joined = None
        for name, element, locked in descendants(container, "p", "tbl", "altChunk", is_locked=is_locked):
            if name == "tbl":
                blocks.append(self._table(element, is_locked=locked))
                joined = None
                continue
            if (paragraph := joined) is None:
                blocks.append(paragraph := Paragraph(element, page=self._page))
                self._hidden = None
            paragraph.is_locked |= locked or name == "altChunk"
            if name == "altChunk":
                paragraph.insets.append(Inset("object", 0, [], relationship_id(element, "id")))
            else:
                self._inline(element, paragraph, None)
            joined = paragraph if is_deleted(child(element, "pPr", "rPr")) else None
        for block in blocks if self._masks_page_numbers else ():
            if isinstance(block, Paragraph):
                _mask_page_numbers(block, is_in_contents=block in self._contents)
        return blocks

    def _table(self, table: Element, *, is_locked: bool) -> Table:
        rows = descendants(table, "tr", is_locked=is_locked)
        return Table([self._row(row, is_locked=locked) for _, row, locked in rows])

    def _row(self, row: Element, *, is_locked: bool) -> list[Cell]:
        if is_deleted(properties := child(row, "trPr")):
            return []
        cells: list[Cell] = []
        column, first_page, last_page = number(child(properties, "gridBefore"), 0), self._page, self._page
        for _, cell, locked in descendants(row, "tc", is_locked=is_locked):
            # Each cell records the page breaks that cross it. A break above the row is in its first cell alone.
            self._page = first_page
            blocks = self.read(cell, is_locked=locked)
            if not cells and blocks and isinstance(blocks[0], Paragraph):
                first_page = blocks[0].page
            last_page = max(last_page, self._page)
            properties = child(cell, "tcPr")
            columns = range(column, column := column + max(1, number(child(properties, "gridSpan"), 1)))
            if cells and _continues(child(properties, "hMerge")):
                cells[-1].columns = range(cells[-1].columns.start, column)
                cells[-1].blocks += blocks
            else:
                cells.append(Cell(columns, _continues(child(properties, "vMerge")), blocks))
        self._page = last_page
        return cells

    def _inline(self, parent: Element, paragraph: Paragraph, locked: Locked | None) -> None:
        for name, element in children(parent):
            if name == "r":
                self._run(element, paragraph, locked)
            elif name in ("oMath", "oMathPara"):
                self._add(paragraph, element, equation_text(element), locked or Locked(element, element))
            elif name == "subDoc":
                paragraph.insets.append(Inset("object", len(paragraph.pieces), [], relationship_id(element, "id")))
            elif len(element):
                instruction = attribute(element, "instr")
                is_computed = name == "fldSimple" and not _EDITABLE_FIELD.match(instruction)
                locks = is_computed or name == "AlternateContent" or (name == "sdt" and is_locked_control(element))
                extent = Locked(element, element, bool(_PAGE_FIELD.match(instruction))) if locks else None
                self._inline(element, paragraph, locked or extent)

    def _run(self, run: Element, paragraph: Paragraph, locked: Locked | None) -> None:
        properties = child(run, "rPr")
        is_hidden = is_on(child(properties, "vanish"))
        is_raised = attribute(child(properties, "vertAlign")) == "superscript"
        for name, element in children(run):
            if name == "t" or name in _CHARACTERS:
                text = _CHARACTERS.get(name) or element.text or ""
                # A typed footnote mark, or the number of a sentence, is no part of the word beside it.
                is_mark = is_raised and text.strip().isdecimal()
                self._parts_words |= is_mark and bool(paragraph.pieces and _WORD_END.search(paragraph.pieces[-1].text))
                self._add(self._hidden_text(paragraph) if is_hidden else paragraph, element, text, locked)
                self._parts_words = is_mark
                if name == "br" and attribute(element, "type") == "page":
                    self._page, self._at_page_top = self._page + 1, True
            else:
                self._mark(name, element, paragraph, locked)

    def _mark(self, name: str, element: Element, paragraph: Paragraph, locked: Locked | None) -> None:
        """What a run holds besides text."""
        if name == "lastRenderedPageBreak":
            self._page += not self._at_page_top
            self.has_pages, self._at_page_top = True, False
        elif name == "fldChar":
            self._field_mark(element)
        elif name == "instrText" and self._fields:
            self._fields[-1].instruction.append(element.text or "")
        elif name in _NOTE_MARKS:
            note, is_own = attribute(element, "id"), attribute(element, "customMarkFollows") in ("1", "true", "on")
            paragraph.insets.append(Inset(_NOTE_MARKS[name], len(paragraph.pieces), [], note, has_own_mark=is_own))
        elif name == "ruby" and (base := child(element, "rubyBase")) is not None:
            self._inline(base, paragraph, locked or Locked(element, element))
        elif name in _GRAPHICS:
            self._graphic(element, paragraph, locked)

    def _field_mark(self, mark: Element) -> None:
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            outer = self._fields[-1] if self._fields else _Field(Locked(mark), None)
            self._fields.append(_Field(Locked(mark), outer.locked, is_in_contents=outer.is_in_contents))
        elif self._fields and kind == "end":
            self._fields.pop().extent.last = mark
        elif self._fields and (current := self._fields[-1]).instruction:
            instruction = "".join(current.instruction)
            if not _EDITABLE_FIELD.match(instruction):
                current.locked = current.locked or current.extent
            current.extent.is_page_number = bool(_PAGE_FIELD.match(instruction))
            current.is_in_contents |= bool(_CONTENTS_FIELD.match(instruction))
            current.instruction.clear()

    def _graphic(self, graphic: Element, paragraph: Paragraph, locked: Locked | None) -> None:
        position = len(paragraph.pieces)
        copies = box_copies(graphic)
        for name, element, _ in descendants(graphic, "txbxContent", "t", *WITH_TEXT):
            if name == "txbxContent":
                copy = [] if (other := next(copies, None)) is None else self._for_box().read(other)
                blocks = self._for_box().read(element, is_locked=paragraph.is_locked)
                paragraph.insets.append(Inset("text box", position, blocks, copy=copy))
            elif name == "t":
                self._add(paragraph, element, element.text or "", locked or Locked(graphic, graphic))
            else:
                paragraph.insets.append(graphic_inset(name, element, position))
        self._parts_words |= child(graphic, "inline") is not None or local_name(graphic) == "object"

    def _for_box(self) -> "StoryReader":
        return StoryReader(masks_page_numbers=self._masks_page_numbers)

    def _hidden_text(self, paragraph: Paragraph) -> Paragraph:
        if self._hidden is None:
            self._hidden = Paragraph(paragraph.element, paragraph.is_locked)
            paragraph.insets.append(Inset("hidden text", len(paragraph.pieces), [self._hidden]))
        elif (pieces := self._hidden.pieces) and self._hidden_after != len(paragraph.pieces):
            pieces.append(_space_after(pieces[-1]))
        self._hidden_after = len(paragraph.pieces)
        return self._hidden

    def _add(self, paragraph: Paragraph, element: Element, text: str, locked: Locked | None) -> None:
        if not text:
            return
        pieces = paragraph.pieces
        if not pieces or (self._at_page_top and len(pieces) == 1 and pieces[0].text == "\n"):
            paragraph.page = self._page
        elif self._parts_words and pieces[-1].text[-1].isalnum() and text[0].isalnum():
            pieces.append(_space_after(pieces[-1]))
        pieces.append(Piece(element, text, (self._fields[-1].locked if self._fields else None) or locked))
        self._parts_words = self._at_page_top = False
        if self._fields and self._fields[-1].is_in_contents:
            self._contents.add(paragraph)


def _mask_page_numbers(paragraph: Paragraph, *, is_in_contents: bool) -> None:
    """The page of an entry in a table of contents is left out, and so is a paragraph such as "- 3 -"."""
    pieces = [
        piece._replace(text=_PAGE_MASK) if piece.locked and piece.locked.is_page_number else piece
        for piece in paragraph.pieces
    ]
    texts = [piece.text for piece in pieces]
    if is_in_contents and "\t" in texts:
        # LibreOffice writes these numbers as plain text.
        tab = len(texts) - 1 - texts[::-1].index("\t")
        if _PAGE_OF_ENTRY.fullmatch("".join(texts[tab + 1 :]).strip()):
            del pieces[tab:]
    elif _PAGE_MASK in texts and not any(map(str.isalnum, "".join(texts))):
        pieces.clear()
    paragraph.pieces = pieces
    paragraph.insets = [inset._replace(position=min(inset.position, len(pieces))) for inset in paragraph.insets]


def _space_after(piece: Piece) -> Piece:
    return Piece(piece.element, " ", piece.locked or Locked(piece.element))


def _continues(merge: Element | None) -> bool:
    return merge is not None and attribute(merge) != "restart"
