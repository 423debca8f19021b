"""Translation memories in TMX."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from cotext.files.xml import XML_LANG, Element, text_of
from cotext_terminology.formats.documents.bitexts.bitext import AUTHOR, Bitext, Pair, language_code, new_child
from cotext_terminology.formats.documents.skipped import OTHER_LANGUAGES, OTHER_VARIANTS
from cotext_terminology.formats.termbases.languages import language_of_tag
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN, System

_MAX_VARIANTS = 10


class _Variant(NamedTuple):
    tag: str
    segment: Element


class TmxDocument(Bitext):
    """Of several German variants in a unit, South Tyrol's (de-IT) is checked, or else all of them."""

    root_name = "tmx"
    media_type = "application/x-tmx+xml"

    def _read(self) -> None:
        header = next(self._root.iterchildren("{*}header"), self._root)
        for number, unit in enumerate(self._root.iter("{*}tu"), 1):
            label = tr("unit {id}", id=unit.get("tuid", "")[:100] or number)
            self._read_unit(unit, label, unit.get("srclang") or header.get("srclang", ""))

    def _read_unit(self, unit: Element, label: str, source_tag: str) -> None:
        variants = [
            _Variant(variant.get(XML_LANG) or variant.get("lang", ""), segment)
            for variant in unit.iterchildren("{*}tuv")
            for segment in variant.iterchildren("{*}seg")
        ]
        germans = [each for each in variants if language_code(each.tag) == GERMAN]
        italians = [each.segment for each in variants if language_code(each.tag) == ITALIAN]
        italian = next(iter(italians), None)
        if not germans:
            if len(italians) < len(variants):
                self._skipped.add(label, tr(OTHER_LANGUAGES))
            else:
                self._add(Pair(unit, unit, None, italian, label))
        checked = [each for each in germans if _is_south_tyrolean(each.tag)] or germans
        if len(checked) < len(germans):
            self._skipped.add(label, tr(OTHER_VARIANTS))
        if len(checked) > _MAX_VARIANTS:
            reason = tr("Only the first {limit} German variants of a unit were checked.", limit=_MAX_VARIANTS)
            self._skipped.add(label, reason)
        has_german_source = language_code(source_tag) == GERMAN
        for tag, german in checked[:_MAX_VARIANTS]:
            is_source = has_german_source and (len(germans) == 1 or tag.lower() == source_tag.lower())
            place = f"{label}, {tag[:20]}" if len(checked) > 1 else label
            self._add(Pair(unit, unit, german, italian, place, german_is_source=is_source))

    def _add_notes(self, pair: Pair, notes: Sequence[str]) -> None:
        """A unit's notes stand before its variants."""
        first = next(pair.unit.iterchildren("{*}tuv"))
        for note in notes:
            first.addprevious(new_child(pair.unit, "note", text=f"{AUTHOR}: {note}"))

    def _notes(self) -> Iterator[tuple[Element, str]]:
        for unit in self._root.iter("{*}tu"):
            yield from ((unit, text_of(note).removeprefix(f"{AUTHOR}: ")) for note in unit.iterchildren("{*}note"))

    def _mark_edited(self, pair: Pair) -> None:
        """An import that keeps the newer of two entries goes by this date."""
        pair.unit.set("changedate", f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}")
        pair.unit.set("changeid", AUTHOR)


def _is_south_tyrolean(tag: str) -> bool:
    return (language := language_of_tag(tag)) is not None and language.system is System.ST
