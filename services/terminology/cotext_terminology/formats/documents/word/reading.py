"""Going through a Word document: the body with all that is anchored in it, then headers, footers and notes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count

from cotext.files.word.blocks import Block, Cell, Inset, Paragraph, Table, literal, paragraphs_of, tables_of
from cotext.files.word.graphics import drawing_texts
from cotext.files.word.markup import attribute
from cotext.files.word.package import Package, Relationship
from cotext.files.word.stories import StoryReader
from cotext_terminology.formats.documents.document import TextUnit
from cotext_terminology.formats.documents.skipped import SkippedPlaces
from cotext_terminology.formats.documents.word.columns import Columns, Pair
from cotext_terminology.formats.documents.word.margins import read_margins
from cotext_terminology.formats.documents.word.skipped import EMBEDDED, EMBEDDED_FILE, FOREIGN_COLUMN, unread_parts
from cotext_terminology.formats.documents.word.units import Anchor, Passage, joined, passage_of, unit_of, within
from cotext_terminology.locale import tr, translatable

_NOTES = {"footnote": translatable("footnote {number}"), "endnote": translatable("endnote {number}")}
_GRAPHICS = {"diagramData": translatable("SmartArt"), "chart": translatable("chart"), "chartEx": translatable("chart")}
_INSETS = {"text box": translatable("text box"), "hidden text": translatable("hidden text")}
_INSETS |= {"alt text": translatable("alt text"), "WordArt": translatable("WordArt")}

NoteKey = tuple[str, str]
"""`footnote` or `endnote`, and the id."""


@dataclass
class _Story:
    """What all places in one story share. `unread` are its part's relationships that nothing has referred to yet."""

    part: str
    name: str
    unread: dict[str, Relationship]
    tables: dict[Table, int] = field(default_factory=dict)
    paragraphs: int = 0
    with_pages: bool = False


@dataclass(frozen=True, slots=True)
class _Context:
    """Paragraphs are counted, unless they are at a `place` such as a table's row."""

    story: _Story
    anchor: Anchor | None = None
    place: str = ""
    inset: str = ""


class Reading:
    """`passages` say where each of the `units` comes from."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self.units: list[TextUnit] = []
        self.passages: list[Passage] = []
        self._skipped = SkippedPlaces()
        self.copies: dict[Paragraph, Paragraph] = {}
        self._columns = cache(self._find_columns)
        self._graphics: set[str] = set()
        self._references: dict[str, dict[str, Anchor]] = defaultdict(dict)
        self._unnumbered: set[NoteKey] = set()
        self._note_sources: dict[NoteKey, NoteKey] = {}

        reader = StoryReader(masks_page_numbers=True)
        self.body = reader.read(package.root(package.main))
        first = next(paragraphs_of(self.body), None) or Paragraph(package.root(package.main), is_locked=True)
        self._top = Anchor(first, 0)
        self._story(package.main, "", self.body, None, with_pages=reader.has_pages)
        for name, part, blocks in read_margins(package):
            self._story(part, name, blocks, self._top)
        for kind in _NOTES:
            for part in package.related(package.main, f"{kind}s"):
                self._notes(part, kind, with_pages=reader.has_pages)
        self.skipped = [*self._skipped.summary(), *unread_parts(package)]

    def _story(
        self, part: str, name: str, blocks: list[Block], anchor: Anchor | None, *, with_pages: bool = False
    ) -> None:
        tables = dict(zip(tables_of(blocks), count(1)))
        story = _Story(part, name, self._package.relationships(part), tables, with_pages=with_pages)
        self._blocks(blocks, _Context(story, anchor))
        self._unanchored(_Context(replace(story, with_pages=False), self._top))

    def _notes(self, part: str, kind: str, *, with_pages: bool) -> None:
        """Word numbers notes in the order of their marks."""
        elements = (each for each in self._package.root(part) if attribute(each, "type") in ("", "normal"))
        notes = [(attribute(each, "id"), StoryReader(masks_page_numbers=True).read(each)) for each in elements]
        by_id, anchors = dict(notes), self._references[kind]
        numbers = dict(zip((note for note in anchors if (kind, note) not in self._unnumbered), count(1)))
        sources = {note: other for (each, note), (_, other) in self._note_sources.items() if each == kind}
        sources = {note: other for note, other in sources.items() if note in by_id and other in by_id}
        italian, unread = set(sources.values()) - sources.keys(), self._package.relationships(part)
        for note, blocks in sorted(notes, key=lambda each: numbers.get(each[0], 0)):
            name = tr(_NOTES[kind], number=str(numbers.get(note, "*" if note in anchors else note)))
            story = _Story(part, "", unread, with_pages=with_pages and note in anchors)
            context = _Context(story, anchors.get(note, self._top), name)
            if note in sources and (paragraphs := list(paragraphs_of(blocks))):
                self._add(paragraphs, context, joined(paragraphs_of(by_id[sources[note]])) or None)
            elif note not in italian:
                self._blocks(blocks, context)
                continue
            for paragraph in paragraphs_of(blocks):
                self._insets(paragraph, context)
        self._unanchored(_Context(_Story(part, "", unread), self._top))

    def _blocks(self, blocks: Iterable[Block], context: _Context) -> None:
        story = context.story
        for block in blocks:
            if isinstance(block, Table):
                self._table(block, context)
                continue
            has_text, place = bool(block.text.strip()), context.place
            if not place and (has_text or any(inset.kind == "hidden text" for inset in block.insets)):
                story.paragraphs += 1
                place = tr("paragraph {number}", number=str(story.paragraphs))
            if has_text:
                self._add([block], replace(context, place=place))
            if block.insets:
                self._insets(block, context, place)

    def _table(self, table: Table, context: _Context) -> None:
        columns, number = self._columns(table), context.story.tables.get(table)
        if columns.foreign:
            name = tr("table {number}", number=str(number)) if number else context.place
            self._skipped.add(within(context.story.name, name), tr(FOREIGN_COLUMN))
        for position, row in enumerate(table.rows, 1):
            place = tr("table {table}, row {row}", table=str(number), row=str(position)) if number else context.place
            in_row, is_one_of_several = replace(context, place=place), sum(cell in columns.pairs for cell in row) > 1
            for column, cell in enumerate(row, 1):
                if pair := columns.pairs.get(cell):
                    side = tr("column {number}", number=str(column)) if is_one_of_several else ""
                    self._pair(pair, replace(in_row, place=within(place, side)))
                if cell in columns.taken or cell in columns.foreign or (columns.pairs and _is_number(cell)):
                    for block in self._content(cell):
                        self._table(block, context) if isinstance(block, Table) else self._insets(block, in_row)
                else:
                    self._blocks(cell.blocks, in_row)

    def _pair(self, pair: Pair, context: _Context) -> None:
        german, italian = (self._paragraphs(side) for side in pair)
        self._add(german or [Paragraph(self._top.paragraph.element, is_locked=True)], context, joined(italian))
        marks = [list(_note_keys(side)) for side in (german, italian)]
        if [kind for kind, _ in marks[0]] == [kind for kind, _ in marks[1]]:
            self._note_sources |= zip(*marks, strict=True)

    def _add(self, paragraphs: list[Paragraph], context: _Context, source: str | None = None) -> None:
        story = context.story
        self.passages.append(passage := passage_of(story.part, paragraphs, context.anchor))
        place = within(story.name, context.place, context.inset)
        self.units.append(unit_of(passage, source, place, with_pages=story.with_pages))

    def _insets(self, paragraph: Paragraph, context: _Context, place: str = "") -> None:
        for inset in paragraph.insets:
            anchor = context.anchor or Anchor(paragraph, inset.position)
            nearby = _Context(context.story, anchor, place or context.place or _after(context.story.paragraphs))
            if inset.kind in _NOTES:
                self._references[inset.kind].setdefault(inset.reference, anchor)
                if inset.has_own_mark:
                    self._unnumbered.add((inset.kind, inset.reference))
            elif inset.kind in _INSETS:
                # The paragraphs of a text box count as those of its story.
                place_of_box = context.place if inset.kind == "text box" else nearby.place
                self._blocks(inset.blocks, _Context(context.story, anchor, place_of_box, tr(_INSETS[inset.kind])))
                self._find_copies(inset)
            else:
                self._related(context.story.unread.pop(inset.reference, None), nearby, inset.kind == "object")

    def _unanchored(self, context: _Context) -> None:
        for relationship in context.story.unread.values():
            self._related(relationship, context, relationship.kind in EMBEDDED)

    def _related(self, relationship: Relationship | None, context: _Context, is_object: bool) -> None:
        if is_object:
            self._skipped.add(within(context.story.name, context.place) or tr("embedded file"), tr(EMBEDDED_FILE))
        elif relationship and relationship.kind in _GRAPHICS and (part := relationship.part):
            parts = [] if part in self._graphics else [part, *self._package.related(part, "chartUserShapes")]
            self._graphics.add(part)
            for root in map(self._package.root, parts):
                for paragraph in paragraphs_of(literal(root, dict.fromkeys(drawing_texts(root)))):
                    self._add([paragraph], replace(context, inset=tr(_GRAPHICS[relationship.kind])))

    def _find_copies(self, inset: Inset) -> None:
        twins = zip(*(paragraphs_of(each, "hidden text") for each in (inset.blocks, inset.copy)), strict=False)
        self.copies |= {paragraph: copy for paragraph, copy in twins if paragraph.text == copy.text}

    def _find_columns(self, table: Table) -> Columns:
        return Columns(table, lambda cell: joined(self._paragraphs([cell])).strip())

    def _content(self, cell: Cell) -> Iterator[Block]:
        """A nested table in one language is part of its cell's text."""
        for block in cell.blocks:
            if isinstance(block, Table) and not self._columns(block).pairs:
                yield from (each for row in block.rows for inner in row for each in self._content(inner))
            else:
                yield block

    def _paragraphs(self, cells: list[Cell]) -> list[Paragraph]:
        return [block for cell in cells for block in self._content(cell) if isinstance(block, Paragraph)]


def _after(paragraphs: int) -> str:
    return tr("after paragraph {number}", number=str(paragraphs)) if paragraphs else tr("before paragraph 1")


def _is_number(cell: Cell) -> bool:
    return not any(map(str.isalpha, joined(paragraphs_of(cell.blocks))))


def _note_keys(paragraphs: list[Paragraph]) -> Iterator[NoteKey]:
    return ((inset.kind, inset.reference) for each in paragraphs for inset in each.insets if inset.kind in _NOTES)
