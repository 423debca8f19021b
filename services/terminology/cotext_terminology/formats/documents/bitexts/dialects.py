"""Where each kind of XLIFF keeps a segment's number, codes, lock, state and notes.

An edit takes a segment's confirmation away, as typing in the tool would: nobody has seen the new text.
"""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from uuid import uuid4

from lxml import etree

from cotext.files.xml import Element, local_name, text_of
from cotext_terminology.formats.documents.bitexts.bitext import AUTHOR, Pair, new_child
from cotext_terminology.locale import tr

_SDL = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
_MQ = "{MQXliff}"
_PHRASE = "{http://www.memsource.com/mxlf/2.0}"


class Xliff1:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._now = datetime.now(UTC)

    def label(self, unit: Element, number: int, mark: str | None = None, position: int | None = None) -> str:
        """`number` counts the file's units, and `position` the segments of a unit that has several."""
        name = unit.get("id", number)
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


class Xliff2(Xliff1):
    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self._notes = {notes.getparent(): notes for notes in root.iter("{*}notes")}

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


class Trados(Xliff1):
    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self._codes = {
            part: {tag.get("id", ""): tag.findtext("*") or "" for tag in part.iterfind(f"*/{_SDL}tag-defs/{_SDL}tag")}
            for part in root.iterchildren("{*}file")
        }
        self._segments = {
            (definitions.getparent(), segment.get("id")): segment
            for definitions in root.iter(f"{_SDL}seg-defs")
            for segment in definitions
        }
        self._comments: Element | None = None

    def label(self, unit: Element, number: int, mark: str | None = None, position: int | None = None) -> str:
        return tr("segment {number}", number=_segment_id(mark)) if mark else super().label(unit, number, mark, position)

    def codes(self, part: Element, unit: Element) -> Mapping[str, str]:
        return self._codes[part]

    def holder(self, parent: Element, mark: str | None) -> Element:
        return self._segments.get((parent, _segment_id(mark or "")), self._segments.get((parent, mark), parent))

    def is_locked(self, holder: Element) -> bool:
        return holder.get("locked") == "true"

    def mark_edited(self, holder: Element) -> None:
        super().mark_edited(holder)
        if local_name(holder) == "seg":
            holder.set("conf", "Draft")

    def add_notes(self, pair: Pair, notes: Sequence[str]) -> None:
        """Trados shows no `note`, but a comment on the text inside a segment: the source's if there is no other."""
        sides = (side for side in (pair.german, pair.italian, pair.unit) if side is not None and text_of(side).strip())
        marks = (mark for side in sides for mark in side.iter("{*}mrk") if mark.get("mtype") == "seg")
        if (segment := next(marks, None)) is None:
            super().add_notes(pair, notes)
            return
        definition = new_child(self._definitions(), "cmt-def", {"id": str(uuid4())})
        comments = new_child(definition, "Comments")
        attributes = {"severity": "Medium", "user": AUTHOR, "date": self._now.isoformat(timespec="seconds")}
        for note in notes:
            new_child(comments, "Comment", attributes | {"version": "1.0"}, note)
        content = list(segment)
        attributes = {"mtype": "x-sdl-comment", f"{_SDL}cid": definition.get("id", "")}
        new_child(segment, "mrk", attributes, segment.text).extend(content)
        segment.text = None

    def _definitions(self) -> Element:
        if self._comments is None:
            if (information := self._root.find(f"{_SDL}doc-info")) is None:
                # Given as an nsmap, lxml would replace the declaration with the root's prefix, unlike Trados.
                information = etree.Element("doc-info", xmlns=_SDL.strip("{}"))
                self._root.insert(0, information)
            found = information.find(f"{_SDL}cmt-defs")
            self._comments = new_child(information, "cmt-defs") if found is None else found
        return self._comments


class MemoQ(Xliff1):
    def is_locked(self, holder: Element) -> bool:
        return holder.get(f"{_MQ}locked") in ("locked", "true")

    def mark_edited(self, holder: Element) -> None:
        super().mark_edited(holder)
        if f"{_MQ}status" in holder.attrib:
            holder.set(f"{_MQ}status", "PartiallyEdited")
            holder.attrib.pop(f"{_MQ}segmentproofread", "")

    def add_notes(self, pair: Pair, notes: Sequence[str]) -> None:
        """memoQ writes each comment twice: as a note, and in its own element."""
        super().add_notes(pair, notes)
        if (comments := pair.unit.find(f"{_MQ}comments")) is None:
            comments = new_child(pair.unit, f"{_MQ}comments")
        attributes = {"creatoruser": AUTHOR, "time": f"{self._now:%Y-%m-%dT%H:%M:%SZ}", "deleted": "false"}
        attributes |= {"category": "0", "appliesto": "Row", "origin": "User"}
        for note in notes:
            new_child(comments, "comment", {"id": str(uuid4())} | attributes, note)


class Phrase(Xliff1):
    def label(self, unit: Element, number: int, mark: str | None = None, position: int | None = None) -> str:
        return tr("segment {number}", number=number)

    def codes(self, part: Element, unit: Element) -> Mapping[str, str]:
        return {
            f"{{{mark.get('id')}}}": mark.findtext(f"{_PHRASE}content") or "" for mark in unit.iter(f"{_PHRASE}mark")
        }

    def is_locked(self, holder: Element) -> bool:
        return holder.get(f"{_PHRASE}locked") == "true"

    def mark_edited(self, holder: Element) -> None:
        holder.set(f"{_PHRASE}confirmed", "0")
        holder.set(f"{_PHRASE}level-edited", "true")

    def add_notes(self, pair: Pair, notes: Sequence[str]) -> None:
        """A segment has one comment at most, and somebody else's is left as it is."""
        super().add_notes(pair, notes)
        if pair.unit.find(f"{_PHRASE}comment") is None:
            attributes = {"created-at": str(int(self._now.timestamp() * 1000)), "created-by": ""}
            attributes |= {"modified-at": "0", "modified-by": "", "resolved": "false"}
            comment = new_child(pair.unit, f"{_PHRASE}comment", attributes, "\n".join(notes))
            if (metadata := pair.unit.find(f"{_PHRASE}tunit-metadata")) is not None:
                metadata.addprevious(comment)


def dialect_of(root: Element) -> Xliff1:
    if root.get("version", "").startswith("2") or root.get("srcLang"):
        return Xliff2(root)
    declared = {f"{{{namespace}}}" for namespace in root.nsmap.values()}
    tools = {_SDL: Trados, _MQ: MemoQ, _PHRASE: Phrase}
    return next((tool for namespace, tool in tools.items() if namespace in declared), Xliff1)(root)


def _side(pair: Pair) -> str:
    return "source" if pair.german_is_source else "target"


def _segment_id(mark: str) -> str:
    """A segment that was split is "7 a", with the space escaped in its mark."""
    return mark.replace("_x0020_", " ")
