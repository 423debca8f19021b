"""XLIFF 1.2 and 2. Whichever side is German gets checked, and the other is its source if it is Italian."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cotext.files.xml import XML_LANG, Element, local_name, text_of
from cotext_terminology.formats.documents.bitexts.bitext import Bitext, Pair, language_code
from cotext_terminology.formats.documents.bitexts.dialects import dialect_of
from cotext_terminology.formats.documents.bitexts.inline import InlineText
from cotext_terminology.formats.documents.skipped import OTHER_LANGUAGES
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN

_WORD = re.compile(r"[^\W\d_]{2}")


class _Segment(NamedTuple):
    """`holder` is the unit, or its segment element in XLIFF 2. `mark` is the id of a segment mark in XLIFF 1.2."""

    holder: Element
    source: Element | None
    target: Element | None
    mark: str | None = None
    is_between: bool = False


class XliffDocument(Bitext):
    root_name = "xliff"
    media_type = "application/xliff+xml"

    def _read(self) -> None:
        self._dialect = dialect_of(self._root)
        parts, number = list(self._root.iterchildren("{*}file")), 0
        for position, part in enumerate(parts, 1):
            name = re.split(r"[\\/]", part.get("original", ""))[-1][:100] or tr("file {number}", number=position)
            source_tag = part.get("source-language") or self._root.get("srcLang") or ITALIAN
            target_tag = part.get("target-language") or self._root.get("trgLang")
            for unit in part.iter("{*}trans-unit", "{*}unit"):
                number += 1
                self._read_unit(part, unit, number, f"{name}, " if len(parts) > 1 else "", (source_tag, target_tag))

    def _read_unit(self, part: Element, unit: Element, number: int, prefix: str, tags: tuple[str, str | None]) -> None:
        segments, codes = list(_segments(unit)), self._dialect.codes(part, unit)
        is_split = sum(not segment.is_between for segment in segments) > 1
        is_translatable, position = _is_translatable(unit), 0
        for segment in segments:
            position += not segment.is_between
            label = prefix + self._dialect.label(unit, number, segment.mark, position if is_split else None)
            if segment.is_between:
                label = tr("{place}, outside the segments", place=prefix + self._dialect.label(unit, number))
            holder = self._dialect.holder(segment.holder, segment.mark)
            is_locked = self._dialect.is_locked(holder)
            pair = Pair(unit, holder, None, None, label, codes, False, is_locked, segment.is_between)
            if is_translatable:
                self._read_segment(pair, segment, *tags)
            elif any(_WORD.search(pair.read(side).mapped.text) for side in (segment.source, segment.target)):
                self._skipped.add(label, tr("Text that is marked as not to be translated was not checked."))

    def _read_segment(self, pair: Pair, segment: _Segment, source_tag: str, target_tag: str | None) -> None:
        source, target = segment.source, segment.target
        # A segment mark has no language or state of its own.
        whole_target = _child(segment.holder, "target")
        own_tag = None if whole_target is None else whole_target.get(XML_LANG)
        languages = language_code(source_tag), language_code(target_tag or own_tag or GERMAN)
        if ITALIAN in languages and self._is_untranslated(pair, segment, whole_target, languages[1]):
            target = None
        if languages[1] == GERMAN and (languages[0] != GERMAN or _has_text(target)):
            self._add(replace(pair, german=target, italian=source if languages[0] == ITALIAN else None))
        elif languages[0] == GERMAN:
            italian = target if languages[1] == ITALIAN else None
            self._add(replace(pair, german=source, italian=italian, german_is_source=True))
        else:
            self._skipped.add(pair.label, tr(OTHER_LANGUAGES))

    def _is_untranslated(self, pair: Pair, segment: _Segment, whole_target: Element | None, language: str) -> bool:
        """Tools leave a unit's first state in place when they fill in a translation, so there its words decide."""
        if whole_target is None:
            return True
        state = whole_target.get("state") or segment.holder.get("state")
        if state not in ("new", "initial"):
            return state == "needs-translation"
        text = pair.read(segment.target).mapped.text
        return language_of(text) in {GERMAN, ITALIAN} - {language} or text == pair.read(segment.source).mapped.text

    def _add_notes(self, pair: Pair, notes: Sequence[str]) -> None:
        self._dialect.add_notes(pair, notes)

    def _notes(self) -> Iterator[tuple[Element, str]]:
        return self._dialect.notes()

    def _mark_edited(self, pair: Pair) -> None:
        self._dialect.mark_edited(pair.holder)


def _is_translatable(unit: Element) -> bool:
    marks = (each.get("translate") for each in (unit, *unit.iterancestors()))
    return next(filter(None, marks), "yes") != "no"


def _segments(unit: Element) -> Iterator[_Segment]:
    """Suggestions from a memory (alt-trans, matches) and earlier versions are no part of the document."""
    for holder in list(unit.iterchildren("{*}segment", "{*}ignorable")) or [unit]:
        source, target = _child(holder, "source"), _child(holder, "target")
        segmented = _child(holder, "seg-source")
        if local_name(holder) == "ignorable":
            if _has_words_outside_segments(target):
                yield _Segment(holder, source, target, is_between=True)
        elif (sources := _marks(segmented)) and (_marks(target) or not _has_text(target)):
            yield from _marked(holder, sources, _marks(target))
            if _has_words_outside_segments(target):
                outside = segmented if _has_words_outside_segments(segmented) else None
                yield _Segment(holder, outside, target, is_between=True)
        elif source is not None or target is not None:
            yield _Segment(holder, source, target, sources[0].get("mid") if sources else None)


def _marked(unit: Element, sources: list[Element], targets: list[Element]) -> Iterator[_Segment]:
    """A mark that only one side has is a segment too."""
    by_id = {mark.get("mid"): mark for mark in reversed(targets)}
    segments = [_Segment(unit, mark, by_id.pop(mark.get("mid"), None), mark.get("mid")) for mark in sources]
    paired = {segment.target for segment in segments}
    yield from segments
    yield from (_Segment(unit, None, mark, mark.get("mid")) for mark in targets if mark not in paired)


def _child(parent: Element, name: str) -> Element | None:
    return next(parent.iterchildren(f"{{*}}{name}"), None)


def _marks(side: Element | None) -> list[Element]:
    """The outermost segment marks, which may stand inside a pair of codes."""
    inner = () if side is None else side.iterchildren("{*}mrk", "{*}g")
    return [mark for each in inner for mark in ([each] if each.get("mtype") == "seg" else _marks(each))]


def _has_text(side: Element | None) -> bool:
    return side is not None and bool(text_of(side).strip())


def _has_words_outside_segments(side: Element | None) -> bool:
    outside = InlineText(side, {}, outside_segments=True)
    return bool(outside.subflows or _WORD.search(outside.mapped.text))
