"""The report for a translator, as one HTML file or as a workbook."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from io import BytesIO
from itertools import groupby, zip_longest
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cotext.api.terminology import DocumentFinding, Severity
from cotext.files.spreadsheets import MAX_CELL_CHARACTERS, XLSX_MEDIA_TYPE, Sheet, write_xlsx
from cotext.locale import message_language
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.documents import wording
from cotext_terminology.documents.checked import CheckedDocument
from cotext_terminology.formats.documents.skipped import some_places
from cotext_terminology.locale import tr

if TYPE_CHECKING:
    from jinja2 import Template

# A reader puts these where a text has code, an address or a page number.
_MASK = re.compile("\N{OBJECT REPLACEMENT CHARACTER}+")
_EXCERPT = 600
# In all rows together. Each problem has excerpts of its own, so very many get shorter ones.
_EXCERPTS = 10_000_000
# Excel counts some characters twice.
_CELL = MAX_CELL_CHARACTERS // 2
_MOST_PLACES = 50


class Inconsistency(NamedTuple):
    """One of the terms by which a document names one concept."""

    concept: str
    term: str
    places: list[str]


def inconsistencies(document: CheckedDocument) -> Iterator[Inconsistency]:
    for each in document.summary.consistency:
        for rendering in each.terms:
            places = dict.fromkeys(document.segments[position].segment.place for position in rendering.segments)
            yield Inconsistency(each.concept, rendering.term, list(places))


def html_report(document: CheckedDocument) -> bytes:
    page = _template().generate(
        document=document,
        language=message_language.get(),
        has_source=any(each.segment.source for each in document.segments),
        inconsistencies=list(inconsistencies(document)),
        some_places=partial(some_places, most=_MOST_PLACES),
    )
    content = BytesIO()
    content.writelines(part.encode() for part in with_checkpoints(page))
    return content.getvalue()


def xlsx_report(document: CheckedDocument) -> bytes:
    place, source, german = (tr("Place"), 18), (tr("Italian"), 60), (tr("German"), 60)
    problem = [(tr("Severity"), 10), (tr("Kind"), 18), (tr("Found"), 22), (tr("Suggestion"), 24), (tr("Why"), 60)]
    terms = [(tr("Concept"), 28), (tr("Term"), 28), (tr("Number of places"), 12), (tr("Places"), 80)]
    uses = (
        (concept, term, len(places), some_places(places, _MOST_PLACES))
        for concept, term, places in inconsistencies(document)
    )
    sheets = [
        Sheet(tr("Findings"), [place, source, german, *problem], _problem_rows(document)),
        Sheet(tr("Consistency"), terms, uses),
        Sheet(tr("Not checked"), [place, (tr("Why"), 100)], [(each.where, each.reason) for each in document.skipped]),
        Sheet(tr("Whole text"), [place, source, german], _text_rows(document)),
        Sheet(tr("Summary"), [(tr("File"), 40), (tr("Termbase"), 30), (tr("Result"), 50)], [_summary_row(document)]),
    ]
    return write_xlsx(sheet for sheet in sheets if sheet.rows)


REPORTS = {"html": (html_report, "text/html"), "xlsx": (xlsx_report, XLSX_MEDIA_TYPE)}
"""By the suffix of a report's name, its writer and its media type."""


def _summary_row(document: CheckedDocument) -> list[str]:
    return [document.name, _termbase(document), wording.totals(document.summary)]


def _termbase(document: CheckedDocument) -> str:
    return tr("{name}, version {version}", name=document.termbase.name, version=document.termbase.version)


def _problem_rows(document: CheckedDocument) -> Iterator[list[str]]:
    excerpt = partial(_excerpt, reach=min(_EXCERPT, _EXCERPTS // max(len(document.corrections), 1)))
    for checked in document.segments:
        for finding in checked.problems:
            yield [
                finding.place,
                excerpt(checked.segment.source or "", finding.source_span.start if finding.source_span else 0),
                excerpt(checked.segment.text, finding.start or 0),
                wording.severity_name(finding.severity),
                wording.verdict_name(finding.verdict),
                excerpt(finding.text or "", 0),
                ", ".join(finding.replacements[:3]),
                finding.message,
            ]


def _excerpt(text: str, offset: int, reach: int) -> str:
    start, end = max(offset - reach, 0), offset + reach
    return _unmasked("…" * (start > 0) + text[start:end] + "…" * (end < len(text)))


def _text_rows(document: CheckedDocument) -> Iterator[list[str]]:
    """A text that one cell cannot hold goes on in the next row."""
    for segment, _ in document.segments:
        texts = map(_unmasked, (segment.source or "", segment.text))
        cells = ([text[start : start + _CELL] for start in range(0, len(text), _CELL)] for text in texts)
        yield from ([segment.place, *sides] for sides in zip_longest(*cells, fillvalue=""))


def _unmasked(text: str) -> str:
    return _MASK.sub("[…]", text)


def _marked(text: str, spans: Iterable[tuple[int, int, Severity]]) -> Iterator[tuple[str, Severity | None]]:
    """The text in pieces, each with the severity of its finding. A word shows within a sentence that has one too."""
    severities: list[Severity | None] = [None] * len(text)
    for start, end, severity in sorted(spans, key=lambda span: span[0] - span[1]):
        severities[start:end] = [severity] * (end - start)
    for marked, characters in groupby(zip(text, severities, strict=True), itemgetter(1)):
        yield _unmasked("".join(map(itemgetter(0), characters))), marked


def _marked_text(text: str, findings: Iterable[DocumentFinding]) -> Iterator[tuple[str, Severity | None]]:
    return _marked(text, ((each.start or 0, each.end, each.severity) for each in findings if each.end))


def _marked_source(source: str, findings: Iterable[DocumentFinding]) -> Iterator[tuple[str, Severity | None]]:
    spans = ((span.start, span.end, each.severity) for each in findings if (span := each.source_span))
    return _marked(source, spans)


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined  # A command that writes no report does not wait for this import.

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    functions = {"tr": tr, "marked_text": _marked_text, "marked_source": _marked_source, "termbase": _termbase}
    page = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    return environment.from_string(page, functions | {"wording": wording})
