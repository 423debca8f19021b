"""A German document, and perhaps its Italian source, as the segments that the check is given."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from cotext.api.errors import InvalidInputError
from cotext.api.termbases import Skipped
from cotext.api.terminology import DocumentFormat, Segment
from cotext.files.inputs import InputFile
from cotext.language.detection import other_language
from cotext.language.tags import language_name
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.documents.whole import WholeText
from cotext_terminology.formats.documents import TextUnit, open_document
from cotext_terminology.formats.documents.skipped import some_places
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN

# Below this share, a file's text in one language is a letterhead or a quotation.
_LEAST_SHARE = 0.1


@dataclass(frozen=True)
class Source:
    """An Italian document, or the Italian side of a bilingual one."""

    name: str
    whole: WholeText
    skipped: list[Skipped]
    faults: list[InvalidInputError]

    @classmethod
    def read(cls, file: InputFile) -> Self:
        document = open_document(file)
        sides = _italian_sides(document.units)
        whole = WholeText({position: unit for position, unit in enumerate(sides) if unit.text.strip()})
        unpaired = _unpaired_text(document.units)
        body = unpaired if len(whole.text) < _LEAST_SHARE * len(unpaired) else whole.text
        if (language := language_of(body)) and language != ITALIAN:
            detail = tr("is in {language}, and a source must be in Italian.", language=language_name(language))
            raise file.error(f"{detail} {tr('Give the original as the source.')}", "wrong_language")
        skipped = [Skipped(f"{file.name}, {each.where}", each.reason) for each in document.skipped]
        return cls(file.name, whole, skipped, document.faults)


class Comparison(NamedTuple):
    """What is sent as one segment: a unit with its own source or with none, or a whole document with its source."""

    german: WholeText
    source: str | None


@dataclass(frozen=True)
class Submission:
    """It holds texts only. The file's tree, which can be far larger, is read again if corrections are asked for."""

    file: InputFile
    format: DocumentFormat | None
    source: Source | None
    comparisons: list[Comparison]
    skipped: list[Skipped]
    faults: list[InvalidInputError]

    @classmethod
    def read(cls, file: InputFile, source: Source | None = None, file_format: DocumentFormat | None = None) -> Self:
        document = open_document(file, file_format)
        units = dict(enumerate(document.units))
        italian = _italian_units(file, document.units)
        if source:
            whole = WholeText({position: unit for position, unit in units.items() if unit.text.strip()} or units)
            skipped = document.skipped + _unused_sources(document.units)
            return cls(file, file_format, source, [Comparison(whole, source.whole.text)], skipped, document.faults)
        comparisons = [
            Comparison(WholeText({position: unit}), unit.source)
            for position, unit in with_checkpoints(units.items())
            if unit.has_text
        ]
        return cls(file, file_format, None, comparisons, document.skipped + _uncompared(italian), document.faults)

    @property
    def segments(self) -> list[Segment]:
        return [Segment(german.text, source) for german, source in self.comparisons]


def _italian_sides(units: list[TextUnit]) -> Iterator[TextUnit]:
    """An Italian act may have a bilingual letterhead, and a bilingual file may have German with no source."""
    is_bilingual = any(map(_has_source, units))
    usual = language_of(_unpaired_text(units)) if is_bilingual else None
    for unit in with_checkpoints(units):
        if not is_bilingual or (unit.source is None and (language_of(unit.text) or usual) == ITALIAN):
            yield unit
        else:
            yield replace(unit, text=unit.source or "")


def _unpaired_text(units: list[TextUnit]) -> str:
    return "\n".join(unit.text for unit in units if unit.source is None)


def _has_source(unit: TextUnit) -> bool:
    return bool((unit.source or "").strip())


def _unused_sources(units: list[TextUnit]) -> list[Skipped]:
    places = [unit.place() for unit in units if _has_source(unit)]
    reason = tr("The file's own Italian was not compared with the German, since a source was given.")
    return [Skipped(some_places(places), reason)] if places else []


def _italian_units(file: InputFile, units: list[TextUnit]) -> list[TextUnit]:
    """Those that stand alone. A file with next to no German is refused: it would pass the check."""
    alone = [unit for unit in units if unit.source is None]
    languages = [language_of(unit.text) for unit in with_checkpoints(alone)]
    german = sum(len(unit.text) for unit, language in zip(alone, languages, strict=True) if language == GERMAN)
    paired = sum(max(len(unit.text), len(unit.source)) for unit in units if unit.source is not None)
    text = _unpaired_text(units)
    if german + paired < _LEAST_SHARE * (len(text) + paired) and (other := other_language(text, GERMAN)):
        detail = tr("is in {language}, and only German is checked.", language=language_name(other))
        remedy = tr("Check its German translation, and give this file as the source.") if other == ITALIAN else ""
        raise file.error(f"{detail} {remedy}".rstrip(), "wrong_language")
    return [unit for unit, language in zip(alone, languages, strict=True) if language == ITALIAN]


def _uncompared(italian: list[TextUnit]) -> list[Skipped]:
    reason = tr(
        "Italian text was not compared with the German (paragraphs: {count:,}). To compare it, give it as the source, "
        "in a file of its own.",
        count=len(italian),
    )
    return [Skipped(italian[0].place(), reason)] if italian else []
