"""`cotext check`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import msgspec

from cotext.api.errors import CotextError
from cotext.api.terminology import (
    CHECK,
    DEFAULT_TERMBASE,
    CheckRequest,
    Finding,
    Segment,
    SegmentResult,
    Severity,
    Summary,
    TermbaseUsed,
)
from cotext.cli.options import files_argument, json_option, read_bytes, url_option
from cotext.cli.output import print_json, print_table, printable
from cotext.client import Client
from cotext_terminology.documents import READERS, Passage, read_document
from cotext_terminology.verdicts.summary import summarise

BATCH_SEGMENTS = 1_000
BATCH_CHARACTERS = 200_000
PLACES_SHOWN = 3


@dataclass(frozen=True)
class Report:
    file: str
    passages: list[Passage]
    findings: list[list[Finding]]
    summary: Summary
    termbase: TermbaseUsed

    def located(self, *, with_ok: bool) -> Iterator[tuple[str, Finding]]:
        for passage, findings in zip(self.passages, self.findings, strict=True):
            for finding in findings:
                if with_ok or finding.severity is not Severity.OK:
                    yield passage.place(finding.start), finding


@click.command()
@files_argument
@click.option("--termbase", default=DEFAULT_TERMBASE, show_default=True, help="The termbase to check against.")
@click.option("--domain", help="A domain of the termbase. It settles the sense of homonyms.")
@click.option("--format", "file_format", type=click.Choice(list(READERS)), help="Default: by name and content.")
@click.option("--all", "with_ok", is_flag=True, help="List the terms that are right too. JSON always has them.")
@click.option("--strict", is_flag=True, help="Fail on warnings too. A text with no source gets only warnings.")
@url_option
@json_option
def check(
    files: tuple[Path, ...],
    termbase: str,
    domain: str | None,
    file_format: str | None,
    with_ok: bool,
    strict: bool,
    url: str,
    as_json: bool,
) -> None:
    """Check the legal terms of German documents and translations.

    Reads txt, Markdown, docx, XLIFF, TMX, and tables with an Italian and a German column. Exits with 1 if it finds an
    error, and with 2 if it could not check.
    """
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    status = 0
    with Client(url) as client:
        for file in files:
            try:
                passages = read_document(read_bytes(file), str(file), file_format)
            except CotextError as error:
                click.echo(f"Error: {printable(error.detail)}", err=True)
                status = 2
                continue
            report = _report(client, str(file), passages, termbase, domain)
            _print_for_programs(report) if as_json else _print_for_people(report, with_ok=with_ok)
            status = max(status, int(any(report.summary.severities[severity] for severity in failing)))
    raise SystemExit(status)


def _report(client: Client, file: str, passages: list[Passage], termbase: str, domain: str | None) -> Report:
    responses = [client.call(CHECK, CheckRequest(batch, termbase, domain)) for batch in _batches(passages)]
    results = (result for response in responses for result in response.results)
    findings = [result.findings for result in results if isinstance(result, SegmentResult)]
    return Report(file, passages, findings, summarise(findings), responses[-1].termbase)


def _batches(passages: Sequence[Passage]) -> Iterator[list[Segment]]:
    batch: list[Segment] = []
    characters = 0
    for passage in passages:
        size = len(passage.text) + len(passage.source or "")
        if batch and (len(batch) == BATCH_SEGMENTS or characters + size > BATCH_CHARACTERS):
            yield batch
            batch, characters = [], 0
        batch.append(Segment(passage.text, passage.source))
        characters += size
    yield batch


def _print_for_programs(report: Report) -> None:
    findings = [{"place": place, **msgspec.to_builtins(finding)} for place, finding in report.located(with_ok=True)]
    summary = msgspec.to_builtins(report.summary)
    for rendering in (term for inconsistency in summary["consistency"] for term in inconsistency["terms"]):
        rendering["places"] = [report.passages[position].place() for position in rendering["segments"]]
    print_json({"file": report.file, "findings": findings, "summary": summary, "termbase": report.termbase})


def _print_for_people(report: Report, *, with_ok: bool) -> None:
    rows = [_row(place, finding) for place, finding in report.located(with_ok=with_ok)]
    if rows:
        print_table(report.file, ["Place", "Severity", "Verdict", "Found", "Suggestion", "Why"], rows)
    if report.summary.consistency:
        print_table("One concept, several terms", ["Concept", "Term", "Places"], _inconsistency_rows(report))
    counts, score = report.summary.severities, report.summary.score
    totals = ", ".join(f"{counts[severity]} {severity}" for severity in reversed(Severity))
    click.echo(printable(f"{report.file}: {totals}; score {'none' if score is None else f'{score:.2f}'}"))


def _row(place: str, finding: Finding) -> list[str]:
    found = " ".join((finding.text or "").split())
    return [place, finding.severity, finding.verdict, found, ", ".join(finding.replacements[:3]), finding.message]


def _inconsistency_rows(report: Report) -> Iterator[list[str]]:
    for inconsistency in report.summary.consistency:
        for rendering in inconsistency.terms:
            places = [report.passages[position].place() for position in rendering.segments[:PLACES_SHOWN]]
            more = len(rendering.segments) - len(places)
            yield [inconsistency.concept, rendering.term, "; ".join(places) + (f" and {more} more" if more else "")]
