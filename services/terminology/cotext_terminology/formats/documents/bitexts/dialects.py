"""What Trados, memoQ and Phrase keep in XLIFF 1.2 in ways of their own."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from uuid import uuid4

from lxml import etree

from cotext.files.xml import Element, local_name, text_of
from cotext_terminology.formats.documents.bitexts.bitext import AUTHOR, Pair, new_child
from cotext_terminology.formats.documents.bitexts.versions import Xliff1, Xliff2
from cotext_terminology.locale import tr

_SDL = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
_MQ = "{MQXliff}"
_PHRASE = "{http://www.memsource.com/mxlf/2.0}"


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
        self._comments: dict[Element, Element] = {}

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
        sides = (side for side in (pair.german, pair.italian) if side is not None and text_of(side).strip())
        marks = (mark for side in (*sides, pair.unit) for mark in side.iter("{*}mrk") if mark.get("mtype") == "seg")
        if (segment := next(marks, None)) is None:
            super().add_notes(pair, notes)
            return
        if segment not in self._comments:
            self._comments[segment] = self._new_comments(segment)
        attributes = {"severity": "Medium", "user": AUTHOR, "date": self._now.isoformat(timespec="seconds")}
        for note in notes:
            new_child(self._comments[segment], "Comment", attributes | {"version": "1.0"}, note)

    def notes(self) -> Iterator[tuple[Element, str]]:
        yield from super().notes()
        definitions = {each.get("id"): each for each in self._root.iterfind(f"{_SDL}doc-info/*/{_SDL}cmt-def")}
        for unit in self._root.iter("{*}trans-unit"):
            for mark in unit.iter("{*}mrk"):
                if (definition := definitions.pop(mark.get(f"{_SDL}cid", ""), None)) is not None:
                    yield from ((unit, text_of(comment)) for comment in definition.iter("{*}Comment"))

    def _new_comments(self, segment: Element) -> Element:
        content, key = list(segment), str(uuid4())
        new_child(segment, "mrk", {"mtype": "x-sdl-comment", f"{_SDL}cid": key}, segment.text).extend(content)
        segment.text = None
        return new_child(new_child(self._definitions, "cmt-def", {"id": key}), "Comments")

    @cached_property
    def _definitions(self) -> Element:
        if (information := self._root.find(f"{_SDL}doc-info")) is None:
            # Given as an nsmap, lxml would replace the declaration with the root's prefix, unlike Trados.
            information = etree.Element("doc-info", xmlns=_SDL.strip("{}"))
            self._root.insert(0, information)
        found = information.find(f"{_SDL}cmt-defs")
        return new_child(information, "cmt-defs") if found is None else found


class MemoQ(Xliff1):
    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self._comments = self._by_unit(f"{_MQ}comments")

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
        if pair.unit not in self._comments:
            self._comments[pair.unit] = new_child(pair.unit, f"{_MQ}comments")
        attributes = {"creatoruser": AUTHOR, "time": f"{self._now:%Y-%m-%dT%H:%M:%SZ}", "deleted": "false"}
        attributes |= {"category": "0", "appliesto": "Row", "origin": "User"}
        for note in notes:
            new_child(self._comments[pair.unit], "comment", {"id": str(uuid4())} | attributes, note)


class Phrase(Xliff1):
    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self._comments = self._by_unit(f"{_PHRASE}comment")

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
        if pair.unit not in self._comments:
            attributes = {"created-at": str(int(self._now.timestamp() * 1000)), "created-by": ""}
            attributes |= {"modified-at": "0", "modified-by": "", "resolved": "false"}
            comment = new_child(pair.unit, f"{_PHRASE}comment", attributes, "\n".join(notes))
            self._comments[pair.unit] = comment
            if (metadata := pair.unit.find(f"{_PHRASE}tunit-metadata")) is not None:
                metadata.addprevious(comment)


def dialect_of(root: Element) -> Xliff1:
    if root.get("version", "").startswith("2") or root.get("srcLang"):
        return Xliff2(root)
    declared = {f"{{{namespace}}}" for namespace in root.nsmap.values()}
    tools = {_SDL: Trados, _MQ: MemoQ, _PHRASE: Phrase}
    return next((tool for namespace, tool in tools.items() if namespace in declared), Xliff1)(root)


def _segment_id(mark: str) -> str:
    """A segment that was split is "7 a", with the space escaped in its mark."""
    return mark.replace("_x0020_", " ")
