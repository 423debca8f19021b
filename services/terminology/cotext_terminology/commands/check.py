"""`cotext check`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import msgspec

from cotext.api.envelope import Failure
from cotext.api.terminology import DEFAULT_TERMBASE, Finding, Segment, Severity, Summary, TermbaseUsed
from cotext.cli.job import Job, file_options, reason_of
from cotext.cli.output import print_line, print_table
from cotext_terminology.checking.summary import summarise
from cotext_terminology.formats.documents import READERS, TextUnit, read_document

COLUMNS = ("file", "place", "severity", "verdict", "found", "replacements", "message", "concept", "source_term")
PLACES_SHOWN = 3


@dataclass(frozen=True)
class CheckedFile:
    file: str
    units: list[TextUnit]
    findings: list[list[Finding]]
    summary: Summary
    termbase: TermbaseUsed

    def located(self, *, with_ok: bool) -> Iterator[tuple[str, Finding]]:
        for unit, findings in zip(self.units, self.findings, strict=True):
            for finding in findings:
                if with_ok or finding.severity is not Severity.OK:
                    yield unit.place(finding.start), finding


@click.command()
@click.option("--termbase", default=DEFAULT_TERMBASE, show_default=True, help="The termbase to check against.")
@click.option("--domain", help="A domain of the termbase. It settles the sense of homonyms.")
@click.option("--format", "file_format", type=click.Choice(list(READERS)), help="Default: by name and content.")
@click.option("--all", "with_ok", is_flag=True, help="List the terms that are right too. JSON always has them.")
@click.option("--strict", is_flag=True, help="Fail on warnings too. A text with no source gets only warnings.")
@file_options
def check(
    files: tuple[Path, ...],
    termbase: str,
    domain: str | None,
    file_format: str | None,
    with_ok: bool,
    strict: bool,
    job: Job,
) -> None:
    """Check the legal terms of German documents and translations.

    Reads txt, Markdown, docx, XLIFF, TMX, and tables or JSON with an Italian and a German column. Exits with 1 if it
    finds an error, and with 2 if it could not check.
    """
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    for file in job.read(files):
        with job.attempt(file.name):
            report = _report(job, file.name, read_document(file, file_format, job.report_fault), termbase, domain)
            show = partial(_print_for_people, report, with_ok=with_ok)
            job.write(_for_programs(report), COLUMNS, _for_spreadsheets(report, with_ok=with_ok), show)
            job.status = max(job.status, int(any(report.summary.severities[severity] for severity in failing)))


def _report(job: Job, name: str, units: list[TextUnit], termbase: str, domain: str | None) -> CheckedFile:
    segments = [Segment(unit.text, unit.source) for unit in units]
    response = job.client.terminology.findings(segments, termbase, domain, on_error="item")
    for unit, result in zip(units, response.results, strict=True):
        if isinstance(result, Failure):
            job.fault(f"{name}, {unit.place()}: {reason_of(result)}")
    findings = [[] if isinstance(result, Failure) else result.findings for result in response.results]
    return CheckedFile(name, units, findings, summarise(findings), response.termbase)


def _for_programs(report: CheckedFile) -> dict[str, object]:
    findings = [{"place": place, **msgspec.to_builtins(finding)} for place, finding in report.located(with_ok=True)]
    summary = msgspec.to_builtins(report.summary)
    for rendering in (term for inconsistency in summary["consistency"] for term in inconsistency["terms"]):
        rendering["places"] = [report.units[position].place() for position in rendering["segments"]]
    return {"file": report.file, "findings": findings, "summary": summary, "termbase": report.termbase}


def _for_spreadsheets(report: CheckedFile, *, with_ok: bool) -> Iterator[list[object]]:
    for place, finding in report.located(with_ok=with_ok):
        # A spreadsheet would take 3:7 for a time of day.
        place = re.sub(r"^(\d+):(\d+)$", r"line \1, column \2", place)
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
            places = [report.units[position].place() for position in rendering.segments[:PLACES_SHOWN]]
            more = len(rendering.segments) - len(places)
            yield [inconsistency.concept, rendering.term, "; ".join(places) + (f" and {more} more" if more else "")]
