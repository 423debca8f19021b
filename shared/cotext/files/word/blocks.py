"""Paragraphs and tables, with the elements that their text comes from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cotext.files.xml import Element

InsetKind = Literal["text box", "hidden text", "alt text", "WordArt", "graphic", "object", "footnote", "endnote"]


@dataclass(slots=True)
class Locked:
    """A field, a content control or an equation whose text Word computes or protects, by its first and last tag."""

    first: Element
    last: Element | None = None
    is_page_number: bool = False


class Piece(NamedTuple):
    """The text of one child of a run. A space that only parts two words is `locked` at the element before it."""

    element: Element
    text: str
    locked: Locked | None = None


class Inset(NamedTuple):
    """What is anchored in a paragraph, before its piece at `position`.

    `reference` is a note's id, or that of a relationship. `copy` is the `blocks` again, for older programs.
    A note that `has_own_mark`, such as a star, takes no number.
    """

    kind: InsetKind
    position: int
    blocks: "list[Block]"
    reference: str = ""
    copy: "Sequence[Block]" = ()
    has_own_mark: bool = False


@dataclass(slots=True, eq=False)
class Paragraph:
    """`page` counts the page breaks before it. One that `is_locked` can take no tracked change and no comment."""

    element: Element
    is_locked: bool = False
    page: int = 1
    pieces: list[Piece] = field(default_factory=list)
    insets: list[Inset] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])


@dataclass(slots=True, eq=False)
class Cell:
    """It covers `columns` of the table's grid. One that `continues` is merged with the cell above."""

    columns: range
    continues: bool
    blocks: "list[Block]"


@dataclass(slots=True, eq=False)
class Table:
    """A deleted row has no cells."""

    rows: list[list[Cell]]


Block = Paragraph | Table


def literal(element: Element, texts: Iterable[str]) -> list[Block]:
    """Paragraphs for texts that are kept outside runs."""
    return [Paragraph(element, is_locked=True, pieces=[Piece(element, text)]) for text in texts if text.strip()]


def tables_of(blocks: Iterable[Block]) -> Iterator[Table]:
    """In the order in which they start, with those in cells and text boxes."""
    for block in blocks:
        if isinstance(block, Table):
            yield block
            yield from tables_of(each for row in block.rows for cell in row for each in cell.blocks)
        else:
            yield from tables_of(each for inset in block.insets for each in inset.blocks)


def paragraphs_of(blocks: Iterable[Block], *kinds: str) -> Iterator[Paragraph]:
    """In the order of reading, with those in tables, and those in insets of these kinds."""
    for block in blocks:
        if isinstance(block, Table):
            yield from paragraphs_of((each for row in block.rows for cell in row for each in cell.blocks), *kinds)
        else:
            yield block
            for inset in block.insets:
                if inset.kind in kinds:
                    yield from paragraphs_of(inset.blocks, *kinds)
