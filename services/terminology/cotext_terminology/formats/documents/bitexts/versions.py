"""Where XLIFF 1.2 and 2 keep a segment's number, codes, lock, state and notes.

An edit takes a segment's confirmation away, as typing in the tool would: nobody has seen the new text.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from lxml import etree

from cotext.files.xml import Element, text_of
from cotext_terminology.formats.documents.bitexts.bitext import AUTHOR, Pair, new_child
from cotext_terminology.locale import tr


class Xliff1:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._now = datetime.now(UTC)

    def label(self, unit: Element, number: int, mark: str | None = None, position: int | None = None) -> str:
        """`number` counts the file's units, and `position` the segments of a unit that has several."""
        name = unit.get("id", "")[:100] or number
        return tr("unit {id}, segment {number}", id=name, number=position) if position else tr("unit {id}", id=name)

    def codes(self, part: Element, unit: Element) -> Mapping[str, str]:
        return {}

    def holder(self, parent: Element, mark: str | None) -> Element:
        """The element with the lock and state of a segment of `parent`."""
        return parent

    def is_locked(self, holder: Element) -> bool:
        return False

    def mark_edited(self, holder: Element) -> None:
        if holder.get("approved") == "yes":
            holder.set("approved", "no")
        for target in holder.iterchildren("{*}target"):
            if target.get("state") in ("translated", "signed-off", "final"):
                target.set("state", "needs-review-translation")

    def add_notes(self, pair: Pair, notes: Sequence[str]) -> None:
        """The schema has them after the target, and before any element of a tool's own."""
        standard = f"{{{etree.QName(pair.unit).namespace or ''}}}*"
        last = next(pair.unit.iterchildren(standard, reversed=True), None)
        for note in reversed(notes):
            element = new_child(pair.unit, "note", {"from": AUTHOR, "annotates": _side(pair)}, note)
            if last is not None:
                last.addnext(element)

    def notes(self) -> Iterator[tuple[Element, str]]:
        for note in self._root.iter("{*}note"):
            yield from ((unit, text_of(note)) for unit in note.iterancestors("{*}trans-unit", "{*}unit"))

    def _by_unit(self, name: str) -> dict[Element | None, Element]:
        """Searching a unit at each of its segments would not take linear time."""
        return {element.getparent(): element for element in self._root.iter(name)}


class Xliff2(Xliff1):
    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self._notes = self._by_unit("{*}notes")

    def codes(self, part: Element, unit: Element) -> Mapping[str, str]:
        return {data.get("id", ""): text_of(data) for data in unit.iterfind("{*}originalData/{*}data")}

    def mark_edited(self, holder: Element) -> None:
        if holder.get("state") in ("reviewed", "final"):
            holder.set("state", "translated")
            holder.attrib.pop("subState", "")

    def add_notes(self, pair: Pair, notes: Sequence[str]) -> None:
        if pair.unit not in self._notes:
            self._notes[pair.unit] = created = new_child(pair.unit, "notes")
            for following in pair.unit.iterchildren("{*}originalData", "{*}segment", "{*}ignorable"):
                following.addprevious(created)
                break
        for note in notes:
            new_child(self._notes[pair.unit], "note", {"category": AUTHOR, "appliesTo": _side(pair)}, note)


def _side(pair: Pair) -> str:
    return "source" if pair.german_is_source else "target"
