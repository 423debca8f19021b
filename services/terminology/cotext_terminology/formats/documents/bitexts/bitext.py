"""What XLIFF and TMX have in common: pairs of elements that are read as text, and then edited and annotated."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import ClassVar

from lxml import etree

from cotext.files.inputs import InputFile
from cotext.files.xml import Element, local_name, read_xml, write_xml, xml_text
from cotext_terminology.formats.documents.bitexts.inline import InlineText, Slot, write
from cotext_terminology.formats.documents.document import CorrectedFile, Correction, Document, TextUnit
from cotext_terminology.formats.documents.mapped import Piece, changed
from cotext_terminology.formats.documents.skipped import ATTRIBUTES, SkippedPlaces
from cotext_terminology.formats.termbases.languages import language_of_tag
from cotext_terminology.locale import tr

AUTHOR = "cotext"


@dataclass(frozen=True, slots=True)
class Pair:
    """One segment of a `unit` of the file. `holder` has its state: it is the unit itself, or a part of it."""

    unit: Element
    holder: Element
    german: Element | None
    italian: Element | None
    label: str
    codes: Mapping[str, str] = field(default_factory=dict)
    german_is_source: bool = False
    is_locked: bool = False
    outside_segments: bool = False

    def read(self, side: Element | None) -> InlineText:
        return InlineText(side, self.codes, outside_segments=self.outside_segments)


class Bitext(Document):
    root_name: ClassVar[str]
    media_type: ClassVar[str]

    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        self._root = read_xml(file, to_write_back=True)
        if (found := local_name(self._root)) != self.root_name:
            expected = self.root_name.upper()
            raise file.error(tr("is no {format} file: its root element is {name}.", format=expected, name=found[:40]))
        self._pairs: list[Pair] = []
        self._skipped = SkippedPlaces()
        self._read()
        self.skipped += self._skipped.summary()

    def corrected(self, corrections: Sequence[Correction]) -> CorrectedFile:
        edited, earlier = 0, set(self._notes())
        for position, of_unit in groupby(corrections, lambda correction: correction.unit):
            pair, notes = self._pairs[position], []
            # Read again, since keeping every unit's pieces would take several times the memory.
            mapped = pair.read(pair.german).mapped
            is_editable = not (pair.is_locked or pair.german_is_source)
            changes: list[Piece[Slot]] = []
            for correction in of_unit:
                planned = mapped.changes(correction.edits) if is_editable else None
                notes.append(xml_text(_record(correction, mapped.text) if planned else correction.note))
                changes += planned or ()
                edited += bool(planned)
            if changes:
                write(changes)
                self._mark_edited(pair)
            # A note belongs to the whole unit, so it names its segment where the unit has several.
            is_shared = sum(each.unit is pair.unit for each in self._pairs[max(position - 1, 0) : position + 2]) > 1
            named = (f"{pair.label}: {note}" if is_shared else note for note in notes)
            if new := [note for note in named if (pair.unit, note) not in earlier]:
                self._add_notes(pair, new)
        content = write_xml(self._root, self.file) if corrections else self.file.content
        return CorrectedFile(content, self.media_type, edited, len(corrections) - edited)

    def _add(self, pair: Pair) -> None:
        """Add a pair's unit, and then those of the footnotes and other subflows in its codes."""
        german, italian = pair.read(pair.german), pair.read(pair.italian)
        text, source = german.mapped.text, italian.mapped.text
        if pair.is_locked and source.strip() and text.strip() in ("", source.strip()):
            self._skipped.add(pair.label, tr("Locked segments with no translation were not checked."))
            return
        if german.has_attribute_text:
            self._skipped.add(pair.label, tr(ATTRIBUTES))
        if text.strip() or source.strip():
            self._pairs.append(pair)
            self.units.append(TextUnit(text, source if source.strip() else None, pair.label))
        sources = italian.subflows if len(italian.subflows) == len(german.subflows) else []
        for number, (subflow, its_source) in enumerate(zip_longest(german.subflows, sources), 1):
            label = tr("{place}, embedded text {number}", place=pair.label, number=number)
            self._add(replace(pair, german=subflow, italian=its_source, label=label, outside_segments=False))

    def _read(self) -> None:
        raise NotImplementedError

    def _add_notes(self, pair: Pair, notes: Sequence[str]) -> None:
        raise NotImplementedError

    def _notes(self) -> Iterator[tuple[Element, str]]:
        """Those that the file has, each with its unit."""
        raise NotImplementedError

    def _mark_edited(self, pair: Pair) -> None:
        raise NotImplementedError


@lru_cache(maxsize=256)
def language_code(tag: str) -> str:
    return language.code if (language := language_of_tag(tag)) else tag


def new_child(parent: Element, name: str, attributes: Mapping[str, str] = {}, text: str | None = None) -> Element:
    """Append an element, in its parent's namespace unless `name` has one."""
    tag = name if name.startswith("{") else etree.QName(etree.QName(parent).namespace, name).text
    child = etree.SubElement(parent, tag, dict(attributes))
    child.text = text
    return child


def _record(correction: Correction, text: str) -> str:
    start, end = correction.edits[0].start, correction.edits[-1].end
    edits = (Piece(edit.text, None, edit.start - start, edit.end - start) for edit in correction.edits)
    old = text[start:end]
    return tr("Changed “{old}” to “{new}”. {reason}", old=old, new=changed(old, edits), reason=correction.note)
