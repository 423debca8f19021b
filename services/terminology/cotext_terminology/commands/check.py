"""`cotext check`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import click
import msgspec

from cotext.api.envelope import Failure
from cotext.api.terminology import DocumentFormat, Finding, Segment, Severity, Summary, TermbaseUsed
from cotext.cli.job import Job, file_options, reason_of
from cotext.cli.options import FILE, read_file
from cotext.cli.output import print_line, print_table
from cotext_terminology.checking.summary import summarise
from cotext_terminology.commands.options import domain_option, termbase_option
from cotext_terminology.commands.translation import check_translation
from cotext_terminology.formats.documents import READERS, TextUnit, read_document
from cotext_terminology.formats.documents.whole import WholeText, read_source

COLUMNS = ("file", "place", "severity", "verdict", "found", "replacements", "message", "concept", "source_term")
PLACES_SHOWN = 3


class PlacedFinding(NamedTuple):
    place: str
    finding: Finding


class Part(NamedTuple):
    """A unit of a file, or a sentence of a document that has its source in another file."""

    place: str
    findings: list[PlacedFinding]


@dataclass(frozen=True)
class CheckedFile:
    file: str
    parts: list[Part]
    termbase: TermbaseUsed

    @cached_property
    def summary(self) -> Summary:
        return summarise([[finding for _, finding in part.findings] for part in self.parts])

    def located(self, *, with_ok: bool) -> Iterator[PlacedFinding]:
        placed = (each for part in self.parts for each in part.findings)
        return (each for each in placed if with_ok or each.finding.severity is not Severity.OK)


@click.command()
@click.option("--source", "source_file", type=FILE, help="The Italian document that the files translate.")
@termbase_option
@domain_option
@click.option("--format", "file_format", type=click.Choice(list(READERS)), help="Default: by name and content.")
@click.option("--all", "with_ok", is_flag=True, help="List the terms that are right too. JSON always has them.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@file_options
def check(
    files: tuple[Path, ...],
    source_file: Path | None,
    termbase: str,
    domain: str | None,
    file_format: DocumentFormat | None,
    with_ok: bool,
    strict: bool,
    job: Job,
) -> None:
    """Check the legal terms of German documents and translations.

    Reads txt, Markdown, docx, XLIFF, TMX, and tables or JSON with an Italian and a German column. Exits with 1 if it
    finds an error, and with 2 if it could not check.
    """
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    source = read_source(read_file(source_file, job.encoding), job.report_fault) if source_file else None
    for file in job.read(files):
        with job.attempt(file.name):
            units = read_document(file, file_format, job.report_fault)
            if source:
                report = _check_document(job, file.name, WholeText(units), source, termbase, domain)
            else:
                report = _check_units(job, file.name, units, termbase, domain)
            show = partial(_print_for_people, report, with_ok=with_ok)
            job.write(_for_programs(report), COLUMNS, _for_spreadsheets(report, with_ok=with_ok), show)
            job.status = max(job.status, int(any(report.summary.severities[severity] for severity in failing)))


def _check_units(job: Job, name: str, units: list[TextUnit], termbase: str, domain: str | None) -> CheckedFile:
    segments = [Segment(unit.text, unit.source) for unit in units]
    response = job.client.terminology.findings(segments, termbase, domain, on_error="item")
    parts = []
    for unit, result in zip(units, response.results, strict=True):
        if isinstance(result, Failure):
            job.fault(f"{name}, {unit.place()}: {reason_of(result)}")
        findings = [] if isinstance(result, Failure) else result.findings
        parts.append(Part(unit.place(), [PlacedFinding(unit.place(each.start), each) for each in findings]))
    return CheckedFile(name, parts, response.termbase)


def _check_document(
    job: Job, name: str, text: WholeText, source: WholeText, termbase: str, domain: str | None
) -> CheckedFile:
    """A finding with no German words of its own stands at its sentence, or else at its place in the source."""
    checked = check_translation(job, text.text, source.text, termbase, domain)
    parts = []
    for pair, findings in checked.findings_by_pair():
        source_start = pair.source.start if pair.source else 0
        place = text.place(pair.text.start) if pair.text else f"source {source.place(source_start)}"
        placed = [PlacedFinding(place if each.start is None else text.place(each.start), each) for each in findings]
        parts.append(Part(place, placed))
    return CheckedFile(name, parts, checked.termbase)


def _for_programs(report: CheckedFile) -> dict[str, object]:
    findings = [{"place": place, **msgspec.to_builtins(finding)} for place, finding in report.located(with_ok=True)]
    summary = msgspec.to_builtins(report.summary)
    for rendering in (term for inconsistency in summary["consistency"] for term in inconsistency["terms"]):
        rendering["places"] = [report.parts[position].place for position in rendering["segments"]]
    return {"file": report.file, "findings": findings, "summary": summary, "termbase": report.termbase}


def _for_spreadsheets(report: CheckedFile, *, with_ok: bool) -> Iterator[list[object]]:
    for place, finding in report.located(with_ok=with_ok):
        # A spreadsheet would take 3:7 for a time of day.
        place = re.sub(r"\b(\d+):(\d+)$", r"line \1, column \2", place)
        yield [report.file, *_row(place, finding), finding.concept, finding.source_span and finding.source_span.text]


def _print_for_people(report: CheckedFile, *, with_ok: bool) -> None:
    rows = [_row(place, finding) for place, finding in report.located(with_ok=with_ok)]
    if rows:
        print_table(report.file, ["Place", "Severity", "Verdict", "Found", "Suggestion", "Why"], rows)
    if report.summary.consistency:
        print_table("One concept, several terms", ["Concept", "Term", "Places"], _inconsistency_rows(report))
    counts, score = report.summary.severities, report.summary.score
    totals = ", ".join(f"{counts[severity]} {severity}" for severity in reversed(Severity))
    print_line(f"{report.file}: {totals}; score {'none' if score is None else f'{score:.2f}'}")


def _row(place: str, finding: Finding) -> list[str]:
    found = " ".join((finding.text or "").split())
    return [place, finding.severity, finding.verdict, found, ", ".join(finding.replacements[:3]), finding.message]


def _inconsistency_rows(report: CheckedFile) -> Iterator[list[str]]:
    for inconsistency in report.summary.consistency:
        for rendering in inconsistency.terms:
            places = [report.parts[position].place for position in rendering.segments[:PLACES_SHOWN]]
            more = len(rendering.segments) - len(places)
            yield [inconsistency.concept, rendering.term, "; ".join(places) + (f" and {more} more" if more else "")]
