"""Importing and exporting termbase files."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast, get_args

import click
from msgspec.structs import replace

from cotext.api.errors import InvalidInputError, NotFoundError
from cotext.api.termbases import ExportFormat, ImportFormat, ImportReport, Skipped, Status, System
from cotext.cli.job import Job, file_options
from cotext.cli.options import client_options, output_option
from cotext.cli.output import print_line, print_table
from cotext.client import Client
from cotext_terminology.commands.termbase.output import counted
from cotext_terminology.formats.termbases import EXPORT_FILES
from cotext_terminology.formats.termbases.vocabulary import YES, key, status_name
from cotext_terminology.locale import tr

_SKIPPED_SHOWN = 50
_INITIALS_OF_YES = ("j", "s")

Upload = Callable[..., ImportReport]


def _pairs(_context: click.Context, _parameter: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    if faulty := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(
            tr("{pair!r} has no equals sign. Write, for example, --map Usage=system.", pair=faulty[0])
        )
    return {word: meaning for word, _, meaning in (pair.rpartition("=") for pair in pairs)}


@click.command("import")
@click.argument("name")
@click.option("--format", type=click.Choice(get_args(ImportFormat)), help="Default: by the content.")
@click.option(
    "--default-system",
    type=click.Choice([system.value for system in System]),
    default=System.ST.value,
    show_default=True,
    help="For German terms with none.",
)
@click.option("--map", "mapping", multiple=True, callback=_pairs, metavar="WORD=MEANING", help="Such as Usage=system.")
@click.option("--description", help="What the termbase holds.")
@click.option("--merge", is_flag=True, help="Add and update concepts, and keep the others.")
@click.option("--yes", "-y", is_flag=True, help="Replace a termbase without asking. Only a terminal is asked.")
@click.option("--dry-run", is_flag=True, help="Report what would be imported, and store nothing.")
@file_options
def import_files(
    name: str,
    files: tuple[Path, ...],
    description: str | None,
    merge: bool,
    yes: bool,
    dry_run: bool,
    job: Job,
    **reading: Any,
) -> None:
    """Make FILES (TBX, MultiTerm XML, CSV, TSV, xlsx or JSON) the termbase NAME. Earlier versions stay."""
    send = partial(job.client.termbases.upload, name, description=description, mode="merge" if merge else "replace")
    whole = None
    if len(files) > 1:
        # One file is read by the server, so only several need the formats here.
        from cotext_terminology.commands.termbase.several_files import as_tbx, read_joined

        whole = read_joined(job, files, reading)
        upload = partial(send, as_tbx(whole, name, merge=merge))
    elif given := list(job.read(files)):
        upload = partial(send, given[0].content, encoding=given[0].encoding, **reading)
    else:
        return
    job.progress.begin(tr("Importing {name}", name=name))
    asks = sys.stdin.isatty() and sys.stderr.isatty() and not (merge or yes or dry_run)
    report = _replace_if_confirmed(job, name, upload) if asks else upload(dry_run=dry_run)
    if whole:
        report = replace(
            report, unmapped_fields=whole.unmapped_fields, skipped=whole.skipped + report.skipped, notices=whole.notices
        )
    rows = ([item.where, item.reason] for item in report.skipped + report.notices)
    job.write(report, ["where", "reason"], rows, lambda: _print_report(report))


def _replace_if_confirmed(job: Job, name: str, upload: Upload) -> ImportReport:
    """If someone changes the termbase while the question is open, the server refuses the import."""
    try:
        job.client.termbases.get(name)
    except NotFoundError:
        return upload(only_new=True)
    shown = upload(dry_run=True)
    if shown.changes.removed or shown.changes.updated:
        job.note(counted(shown.changes))
        question = tr("Replace {name}? With --merge, no concept would be removed. [y/N]", name=name)
        answer = key(click.prompt(question, default="", show_default=False, prompt_suffix=" ", err=True))
        if answer not in (*YES, *_INITIALS_OF_YES):
            raise InvalidInputError(tr("Nothing was imported."))
        job.progress.show()
    return upload(if_match=shown.previous_version, only_new=shown.previous_version is None)


def _print_report(report: ImportReport) -> None:
    counts = {"concepts": report.concepts, "terms": report.terms}
    stored = tr(
        "Imported {name}, version {version}: {concepts:,} concepts, {terms:,} terms.",
        name=report.name,
        version=report.version,
        **counts,
    )
    print_line(
        stored if report.version else tr("Dry run, nothing stored: {concepts:,} concepts, {terms:,} terms.", **counts)
    )
    if report.previous_version:
        print_line(counted(report.changes))
    by_status = {status_name(Status(status)): count for status, count in report.by_status.items()}
    tallies = {tr("Languages"): report.by_language, tr("Systems"): report.by_system, tr("Statuses"): by_status}
    for title, tally in tallies.items():
        if tally:
            listed = (tr("{name} {count:,}", name=name, count=count) for name, count in tally.items())
            print_line(f"{title}: {', '.join(listed)}")
    if report.unmapped_fields:
        print_line(tr("Fields that checks don't use (see --map): {fields}", fields=", ".join(report.unmapped_fields)))
    _print_remarks(tr("Skipped or changed"), report.skipped)
    _print_remarks(tr("How the file was read"), report.notices)


def _print_remarks(title: str, remarks: Sequence[Skipped]) -> None:
    if shown := remarks[:_SKIPPED_SHOWN]:
        some = tr(
            "{title} (the first {shown} of {total:,}; see --csv)", title=title, shown=len(shown), total=len(remarks)
        )
        rows = ([item.where, item.reason] for item in shown)
        print_table(title if shown == remarks else some, [tr("Where"), tr("Reason")], rows)


@click.command()
@click.argument("name")
@output_option("Default: standard output.")
@click.option(
    "--format", "file_format", type=click.Choice(get_args(ExportFormat)), help="Default: by --output, or tbx."
)
@click.option("--version", type=int, help="Default: the one in use.")
@client_options
def export(
    name: str, output: Path | None, file_format: ExportFormat | None, version: int | None, client: Client
) -> None:
    """Write the termbase NAME as TBX, as a table, or as a glossary for a translation engine."""
    content = client.termbases.export(name, file_format or _format_for(output), version=version)
    with click.open_file(output or "-", "wb") as stream:
        stream.write(content)


def _format_for(output: Path | None) -> ExportFormat:
    suffix = output.suffix.lower() if output else ""
    if suffix in ("", ".xml"):
        return "tbx"
    if chosen := next((each for each in get_args(ExportFormat) if f".{each}" == suffix), None):
        return cast(ExportFormat, chosen)
    suffixes = ", ".join(dict.fromkeys(file.suffix for file in EXPORT_FILES.values()))
    raise click.UsageError(
        tr(
            "There is no export to {suffix}. End the name in one of {suffixes}, or give --format.",
            suffix=suffix,
            suffixes=suffixes,
        )
    )


COMMANDS = [import_files, export]
