"""`cotext check`."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
import msgspec

from cotext.api.envelope import Failure
from cotext.api.terminology import DocumentFinding, DocumentFormat, Severity
from cotext.cli.job import Job, file_options, reason_of
from cotext.cli.options import FILE, OUTPUT_FILE, check_outputs, read_file, write_file
from cotext.cli.output import print_line, print_table
from cotext_terminology.commands.options import domain_option, messages_option, termbase_option
from cotext_terminology.documents.checked import CheckedDocument
from cotext_terminology.documents.report import REPORTS, inconsistencies
from cotext_terminology.documents.submission import Source, Submission
from cotext_terminology.formats.documents import READERS
from cotext_terminology.formats.documents.skipped import some_places
from cotext_terminology.locale import tr

COLUMNS = ("file", "place", "severity", "verdict", "found", "replacements", "message", "concept", "source_term")
# Their programs cannot open a file of another format that has such a name.
_OFFICE_SUFFIXES = {".docx", ".docm", ".dotx", ".dotm", ".doc", ".odt", ".rtf", ".pdf", ".xlsx"}


@click.command()
@click.option("--source", "source_file", type=FILE, help="The Italian document that the files translate.")
@click.option("--fix", type=OUTPUT_FILE, help="Write a corrected copy. A Word file gets tracked changes and comments.")
@click.option("--report", type=OUTPUT_FILE, help="Write a report for the translator: NAME.html or NAME.xlsx.")
@termbase_option
@domain_option
@click.option("--format", "file_format", type=click.Choice(list(READERS)), help="Default: by name and content.")
@click.option("--all", "with_ok", is_flag=True, help="List the terms that are right too. JSON always has them.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@messages_option
@file_options
def check(
    files: tuple[Path, ...],
    source_file: Path | None,
    fix: Path | None,
    report: Path | None,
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
    if (fix or report) and len(files) > 1:
        raise click.UsageError(tr("--fix and --report take one file at a time."))
    if report and _format(report) not in REPORTS:
        raise click.UsageError(tr("The name of a report must end in .html or .xlsx."))
    check_outputs([fix, report], inputs=[*files, source_file])
    if fix and files and not file_format:
        _check_suffix(files[0], fix)
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    source = Source.read(read_file(source_file, job.encoding)) if source_file else None
    for file in job.read(files):
        with job.attempt(file.name):
            document = _checked(job, Submission.read(file, source, file_format), termbase, domain)
            show = partial(_print_for_people, document, with_ok=with_ok)
            job.write(_for_programs(document), COLUMNS, _for_spreadsheets(document, with_ok=with_ok), show)
            job.status = max(job.status, int(any(document.summary.severities[severity] for severity in failing)))
            if report:
                write_file(report, REPORTS[_format(report)][0](document))
            if fix:
                _write_corrected(job, document, fix)


def _check_suffix(original: Path, fix: Path) -> None:
    suffixes = {path.suffix.lower() for path in (original, fix) if path.suffix}
    if len(suffixes) > 1 and suffixes & _OFFICE_SUFFIXES:
        raise click.UsageError(tr("--fix keeps the file's format. End the name in {suffix}.", suffix=original.suffix))


def _format(report: Path) -> str:
    return report.suffix.lower().removeprefix(".")


def _checked(job: Job, submission: Submission, termbase: str, domain: str | None) -> CheckedDocument:
    name = submission.file.name
    response = job.client.terminology.findings(submission.segments, termbase, domain, on_error="item")
    for fault in submission.faults + (submission.source.faults if submission.source else []):
        job.report_fault(fault)
    for comparison, result in zip(submission.comparisons, response.results, strict=True):
        if isinstance(result, Failure):
            result.error.detail = reason_of(result)
            job.fault(f"{name}, {comparison.german.place(0)}: {result.error.detail}")
    for skipped in submission.skipped if job.format == "csv" else ():
        job.note(f"{name}, {skipped.where}: {skipped.reason}")
    return CheckedDocument(submission, response.results, response.termbase)


def _write_corrected(job: Job, document: CheckedDocument, path: Path) -> None:
    content, _, edited, noted = document.corrected()
    write_file(path, content)
    counts = {"edited": edited, "noted": noted, "left": len(document.corrections) - edited - noted}
    job.note(tr("{name}: {edited:,} corrected, {noted:,} with a comment, {left:,} not marked.", name=path, **counts))


def _listed(document: CheckedDocument, *, with_ok: bool) -> Iterator[DocumentFinding]:
    return (finding for finding in document.findings if with_ok or finding.severity is not Severity.OK)


def _for_programs(document: CheckedDocument) -> dict[str, object]:
    segments = [each.segment for each in document.segments]
    summary = msgspec.to_builtins(document.summary)
    for rendering in (term for inconsistency in summary["consistency"] for term in inconsistency["terms"]):
        rendering["places"] = [segments[position].place for position in rendering["segments"]]
    checked = {"findings": list(document.findings), "segments": segments, "skipped": document.skipped}
    return {"file": document.name, **checked, "summary": summary, "termbase": document.termbase}


def _for_spreadsheets(document: CheckedDocument, *, with_ok: bool) -> Iterator[list[object]]:
    for finding in _listed(document, with_ok=with_ok):
        place, *cells = _row(finding)
        # A spreadsheet would take 3:7 for a time of day.
        place = re.sub(
            r"\b(\d+):(\d+)$", lambda at: tr("line {line}, column {column}", line=at[1], column=at[2]), place
        )
        yield [document.name, place, *cells, finding.concept, finding.source_span and finding.source_span.text]


def _print_for_people(document: CheckedDocument, *, with_ok: bool) -> None:
    if rows := list(map(_row, _listed(document, with_ok=with_ok))):
        columns = [tr("Place"), tr("Severity"), tr("Verdict"), tr("Found"), tr("Suggestion"), tr("Why")]
        print_table(document.name, columns, rows)
    if uses := [[concept, term, some_places(places)] for concept, term, places in inconsistencies(document)]:
        print_table(tr("One concept, several terms"), [tr("Concept"), tr("Term"), tr("Places")], uses)
    if document.skipped:
        print_table(tr("Not checked"), [tr("Place"), tr("Why")], map(msgspec.structs.astuple, document.skipped))
    counts, score = document.summary.severities, document.summary.score
    totals = {str(severity): count for severity, count in counts.items()} | {"name": document.name}
    shown = tr("none") if score is None else tr("{score:.2f}", score=score)
    print_line(tr("{name}: {error} error, {warning} warning, {ok} ok; score {score}", score=shown, **totals))


def _row(finding: DocumentFinding) -> list[str]:
    found, replacements = " ".join((finding.text or "").split()), ", ".join(finding.replacements[:3])
    return [finding.place, finding.severity, finding.verdict, found, replacements, finding.message]
