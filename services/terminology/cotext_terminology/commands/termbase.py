"""`cotext termbase`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast, get_args

import click
from msgspec.structs import replace

from cotext.api.errors import InvalidInputError
from cotext.api.termbases import ExportFormat, ImportFormat, ImportReport, System, TermbaseVersion, TermEntry
from cotext.cli.job import Job, file_options, job_options
from cotext.cli.options import client_options, output_option
from cotext.cli.output import print_line, print_table
from cotext.client import Client
from cotext_terminology.formats.termbases import read_termbase, write_termbase
from cotext_terminology.formats.termbases.joining import joined

_SKIPPED_SHOWN = 50


def _pairs(_context: click.Context, _parameter: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    if faulty := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f"{faulty[0]!r} has no equals sign. Write, for example, --map Usage=system.")
    return {word: meaning for word, _, meaning in (pair.rpartition("=") for pair in pairs)}


@click.group()
def termbase() -> None:
    """Import, export and look after the termbases on a server."""


@termbase.command("import")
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
@click.option("--dry-run", is_flag=True, help="Report what would be imported, and store nothing.")
@file_options
def import_files(
    name: str, files: tuple[Path, ...], description: str | None, dry_run: bool, job: Job, **reading: Any
) -> None:
    """Make FILES (TBX, MultiTerm XML, CSV, TSV, xlsx or JSON) the termbase NAME. Earlier versions stay."""
    if len(files) > 1:
        report = _import_joined(job, name, files, description, dry_run, reading)
    elif given := list(job.read(files)):
        job.progress.begin(f"Importing {name}")
        report = job.client.termbases.upload(
            name, given[0].content, encoding=given[0].encoding, description=description, dry_run=dry_run, **reading
        )
    else:
        return
    rows = ([item.where, item.reason] for item in report.skipped)
    job.write(report, ["where", "reason"], rows, lambda: _print_report(report))


def _import_joined(
    job: Job, name: str, files: Sequence[Path], description: str | None, dry_run: bool, reading: dict[str, Any]
) -> ImportReport:
    parts = {}
    options: dict[str, Any] = {"default_system": System(reading["default_system"]), "mapping": reading["mapping"]}
    for file in job.read(files):
        with job.attempt(file.name):
            parts[file.name] = read_termbase(file.content, reading["format"], encoding=file.encoding, **options)
    if job.status:
        raise InvalidInputError("Nothing was imported, since checks would miss the terms of the faulty files.")
    job.progress.begin(f"Importing {name}")
    whole = joined(parts)
    content = write_termbase(whole.termbase(name), "tbx")
    report = job.client.termbases.upload(name, content, description=description, dry_run=dry_run)
    return replace(report, unmapped_fields=whole.unmapped_fields, skipped=whole.skipped + report.skipped)


@termbase.command()
@click.argument("name")
@output_option("Default: standard output.")
@click.option(
    "--format", "file_format", type=click.Choice(get_args(ExportFormat)), help="Default: by --output, or tbx."
)
@click.option("--version", type=int, help="Default: the one in use.")
@client_options
def export(name: str, output: Path | None, file_format: str | None, version: int | None, client: Client) -> None:
    """Write the termbase NAME as TBX 3, TBX 2, CSV or TSV."""
    suffix = output.suffix.lower().lstrip(".") if output else ""
    chosen = file_format or ("tbx" if suffix in ("", "xml") else suffix)
    if chosen not in get_args(ExportFormat):
        raise click.UsageError(f"There is no export to .{suffix}. Name a .tbx, .csv or .tsv file, or give --format.")
    content = client.termbases.export(name, cast(ExportFormat, chosen), version=version)
    with click.open_file(output or "-", "wb") as stream:
        stream.write(content)


@termbase.command("list")
@job_options
def list_termbases(job: Job) -> None:
    """Show the termbases in use, and the deleted ones that can be restored."""
    listed = job.client.termbases.list()
    rows = ([one.name, one.version, one.concepts, one.terms, _when(one), one.description] for one in listed.termbases)
    job.write(listed, ["name", "version", "concepts", "terms", "since", "description"], rows, "Termbases")
    if listed.deleted and job.format == "table":
        print_line(f"Deleted, and can be restored: {', '.join(listed.deleted)}")


@termbase.command()
@click.argument("name")
@click.argument("query")
@click.option("--limit", default=20, show_default=True, help="How many concepts to show.")
@job_options
def search(name: str, query: str, limit: int, job: Job) -> None:
    """Look up part of a term, in any language."""
    page = job.client.termbases.concepts(name, query, limit=limit)
    rows = ([one.id, "\n".join(map(_labelled, one.terms)), "\n".join(one.domains)] for one in page.concepts)
    job.write(page, ["concept", "terms", "domains"], rows, f"{len(page.concepts)} of {page.total:,} concepts")


@termbase.command()
@click.argument("name")
@click.option("--purge", is_flag=True, help="Also erase every version. This cannot be undone.")
@client_options
def delete(name: str, purge: bool, client: Client) -> None:
    """Take the termbase NAME out of use. Its versions stay, and can be restored."""
    client.termbases.delete(name, purge=purge)
    kept = f"`cotext termbase versions {name}` lists the versions that can be restored."
    print_line(f"Deleted {name}. {'Its imported versions are erased.' if purge else kept}")


@termbase.command()
@click.argument("name")
@job_options
def versions(name: str, job: Job) -> None:
    """Show every version of the termbase NAME."""
    listed = job.client.termbases.versions(name)
    rows = (
        [one.version, "yes" if one.current else "", one.concepts, one.terms, _when(one), _origin(one), one.description]
        for one in listed.versions
    )
    job.write(listed, ["version", "in_use", "concepts", "terms", "made", "origin", "description"], rows, name)


@termbase.command()
@click.argument("name")
@click.argument("version", type=int)
@job_options
def restore(name: str, version: int, job: Job) -> None:
    """Put VERSION of the termbase NAME back in use, under a new number."""
    restored = job.client.termbases.restore(name, version)
    outcome = f"Version {version} of {name} is in use again, as version {restored.version}."
    row = [name, restored.version, version]
    job.write(restored, ["name", "version", "restored_from"], [row], lambda: print_line(outcome))


def _print_report(report: ImportReport) -> None:
    outcome = f"Imported {report.name}, version {report.version}" if report.version else "Dry run, nothing stored"
    print_line(f"{outcome}: {report.concepts:,} concepts, {report.terms:,} terms.")
    tallies = {"Languages": report.by_language, "Systems": report.by_system, "Statuses": report.by_status}
    for title, counts in tallies.items():
        if counts:
            print_line(f"{title}: {', '.join(f'{name} {number:,}' for name, number in counts.items())}")
    if report.unmapped_fields:
        print_line(f"Fields that checks don't use (see --map): {', '.join(report.unmapped_fields)}")
    if report.skipped:
        shown = report.skipped[:_SKIPPED_SHOWN]
        rest = "" if shown == report.skipped else f" (the first {len(shown)} of {len(report.skipped):,}; see --csv)"
        print_table(f"Skipped{rest}", ["Where", "Reason"], ([item.where, item.reason] for item in shown))


def _labelled(term: TermEntry) -> str:
    return f"{term.text} ({', '.join(filter(None, ['|'.join(term.systems) or term.language, term.status]))})"


def _when(version: TermbaseVersion) -> str:
    return f"{version.created.astimezone():%Y-%m-%d %H:%M}"


def _origin(version: TermbaseVersion) -> str:
    return f"restored from {version.restored_from}" if version.restored_from else version.origin
