"""XLIFF 1.2 and 2, and TMX."""

import re
from collections.abc import Iterator

from cotext.files.inputs import InputFile
from cotext.files.xml import XML_LANG, Element, local_name, read_xml
from cotext_terminology.formats.documents.document import Document, TextUnit
from cotext_terminology.formats.termbases.languages import language_of_tag
from cotext_terminology.termbase import GERMAN, ITALIAN, System

_WHITE_SPACE_CODE = re.compile(r"\b(?:lb|br|tab|pb|nbsp)\b|\\[nt]|\t", re.IGNORECASE)
# These hold the formatting codes of the original file, and no text.
_CODES = frozenset({"bpt", "ept", "ph", "it", "ut", "x", "bx", "ex", "sc", "ec"})


class XliffDocument(Document):
    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        self.units += read_xliff(file)


class TmxDocument(Document):
    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        self.units += read_tmx(file)


def read_xliff(file: InputFile) -> Iterator[TextUnit]:
    """Whichever side is German gets checked. The other is its source if it is Italian."""
    root = _root(file, "xliff")
    for part in root.iter("{*}file"):
        source_tag = part.get("source-language") or root.get("srcLang") or ITALIAN
        target_tag = part.get("target-language") or root.get("trgLang")
        for number, unit in enumerate(part.iter("{*}trans-unit", "{*}unit"), 1):
            if unit.get("translate") == "no":
                continue
            segments = list(_segments(unit))
            for position, (source, target) in enumerate(segments, 1):
                label = f"unit {unit.get('id', number)}" + (f", segment {position}" if len(segments) > 1 else "")
                sides = {_code(target_tag or _language(target) or GERMAN): target, _code(source_tag): source}
                if _code(source_tag) == _code(target_tag or GERMAN):
                    sides = {_code(source_tag): target}
                if GERMAN in sides:
                    yield _text_unit(sides[GERMAN], sides.get(ITALIAN), label)


def read_tmx(file: InputFile) -> Iterator[TextUnit]:
    """Of several German variants in a unit, South Tyrol's (de-IT) is checked, or else the first."""
    for number, unit in enumerate(_root(file, "tmx").iter("{*}tu"), 1):
        sides: dict[str, Element] = {}
        for variant in unit.iterchildren("{*}tuv"):
            language, segment = (
                language_of_tag(variant.get(XML_LANG) or variant.get("lang", "")),
                variant.find("{*}seg"),
            )
            if language and segment is not None and (language.code not in sides or language.system is System.ST):
                sides[language.code] = segment
        if GERMAN in sides or ITALIAN in sides:
            yield _text_unit(sides.get(GERMAN), sides.get(ITALIAN), f"unit {unit.get('tuid', number)}")


def _root(file: InputFile, expected: str) -> Element:
    root = read_xml(file)
    if local_name(root) != expected:
        raise file.error(f"is no {expected.upper()} file: its root element is {local_name(root)[:40]}.")
    return root


def _code(tag: str) -> str:
    language = language_of_tag(tag)
    return language.code if language else tag


def _language(element: Element | None) -> str | None:
    return None if element is None else element.get(XML_LANG)


def _segments(unit: Element) -> Iterator[tuple[Element, Element | None]]:
    """Source and target of each segment. Suggestions from a memory (alt-trans, matches) are left out."""
    for holder in unit.findall("{*}segment") or [unit]:
        source, target = holder.find("{*}source"), holder.find("{*}target")
        if source is None:
            continue
        sources = {mark.get("mid"): mark for mark in holder.iterfind("{*}seg-source//{*}mrk[@mtype='seg']")}
        targets = [] if target is None else target.findall(".//{*}mrk[@mtype='seg']")
        if targets and all(mark.get("mid") in sources for mark in targets):
            yield from ((sources[mark.get("mid")], mark) for mark in targets)
        else:
            yield source, target


def _text_unit(german: Element | None, italian: Element | None, label: str) -> TextUnit:
    return TextUnit("" if german is None else _text(german), None if italian is None else _text(italian), label)


def _text(element: Element) -> str:
    if local_name(element) in _CODES or element.get("mtype") == "x-sdl-deleted":
        return " " if _separates_words(element) else ""
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)


def _separates_words(code: Element) -> bool:
    """A line break or a tab does, and so does XLIFF's bare placeholder. Formatting may stand inside a word."""
    description = " ".join(code.get(name, "") for name in ("ctype", "type", "subType"))
    is_bare = local_name(code) == "x" and not description.strip()
    return is_bare or _WHITE_SPACE_CODE.search(f"{description} {code.text or ''}") is not None
