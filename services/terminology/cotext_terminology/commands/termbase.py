"""`cotext termbase`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import get_args
from urllib.parse import quote

import click

from cotext.api.envelope import Endpoint
from cotext.api.termbases import (
    TERMBASES_PATH,
    ConceptPage,
    ExportFormat,
    ImportFormat,
    ImportReport,
    RestoreRequest,
    System,
    TermbaseList,
    TermbaseVersion,
    TermEntry,
    VersionList,
)
from cotext.cli.options import json_option, read_bytes, url_option
from cotext.cli.output import print_json, print_table, printable
from cotext.client import Client

_SKIPPED_SHOWN = 50


def _name(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    """These would turn the request's path into another endpoint's."""
    if "/" in name or not name.strip(".") or not name.isprintable():
        raise click.BadParameter(f"{name!r} cannot name a termbase. The name comes first, then any file.")
    return name


def _pairs(_context: click.Context, _parameter: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    if faulty := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f"{faulty[0]!r} has no equals sign. Write, for example, --map Usage=system.")
    return {word: meaning for word, _, meaning in (pair.rpartition("=") for pair in pairs)}


def _path(name: str, action: str = "") -> str:
    return f"{TERMBASES_PATH}/{quote(name, safe='')}/{action}".rstrip("/")


def _given(**parameters: object) -> dict[str, object]:
    return {name: value for name, value in parameters.items() if value is not None}


name_argument = click.argument("name", callback=_name)


@click.group()
def termbase() -> None:
    """Import, export and look after the termbases on a server."""


@termbase.command("import")
@name_argument
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--format", "file_format", type=click.Choice(get_args(ImportFormat)), help="Default: by the content.")
@click.option("--default-system", type=click.Choice([s.value for s in System]), help="For German terms with none: ST.")
@click.option("--map", "mapping", multiple=True, callback=_pairs, metavar="WORD=MEANING", help="Such as Usage=system.")
@click.option("--description", help="What the termbase holds.")
@click.option("--dry-run", is_flag=True, help="Report what would be imported, and store nothing.")
@url_option
@json_option
def import_file(
    name: str,
    file: Path,
    file_format: str | None,
    default_system: str | None,
    mapping: dict[str, str],
    description: str | None,
    dry_run: bool,
    url: str,
    as_json: bool,
) -> None:
    """Make FILE (TBX, MultiTerm XML, CSV, TSV or xlsx) the termbase NAME. Earlier versions stay."""
    query = _given(format=file_format, default_system=default_system, description=description, dry_run=dry_run)
    query["mapping"] = json.dumps(mapping)
    with Client(url) as client:
        report = client.read(client.send("PUT", _path(name), params=query, content=read_bytes(file)), ImportReport)
    if as_json:
        print_json(report)
    else:
        _print_report(report)


@termbase.command()
@name_argument
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Default: standard output.")
@click.option(
    "--format", "file_format", type=click.Choice(get_args(ExportFormat)), help="Default: by --output, or tbx."
)
@click.option("--version", type=int, help="Default: the one in use.")
@url_option
def export(name: str, output: Path | None, file_format: str | None, version: int | None, url: str) -> None:
    """Write the termbase NAME as TBX 3, TBX 2, CSV or TSV."""
    suffix = output.suffix.lower().lstrip(".") if output else ""
    if file_format is None and suffix not in ("", "xml", *get_args(ExportFormat)):
        raise click.UsageError(f"There is no export to .{suffix}. Name a .tbx, .csv or .tsv file, or give --format.")
    query = _given(format=file_format or (suffix if suffix in get_args(ExportFormat) else None), version=version)
    with Client(url) as client:
        content = client.send("GET", _path(name, "export"), params=query).content
    with click.open_file(output or "-", "wb") as stream:
        stream.write(content)


@termbase.command("list")
@url_option
@json_option
def list_termbases(url: str, as_json: bool) -> None:
    """Show the termbases in use, and the deleted ones that can be restored."""
    with Client(url) as client:
        listed = client.read(client.send("GET", TERMBASES_PATH), TermbaseList)
    if as_json:
        print_json(listed)
        return
    rows = ([one.name, one.version, one.concepts, one.terms, _when(one), one.description] for one in listed.termbases)
    print_table("Termbases", ["Name", "Version", "Concepts", "Terms", "Since", "Description"], rows)
    if listed.deleted:
        click.echo(f"Deleted, and can be restored: {', '.join(listed.deleted)}")


@termbase.command()
@name_argument
@click.argument("query")
@click.option("--limit", default=20, show_default=True, help="How many concepts to show.")
@url_option
@json_option
def search(name: str, query: str, limit: int, url: str, as_json: bool) -> None:
    """Look up part of a term, in any language."""
    with Client(url) as client:
        page = client.read(
            client.send("GET", _path(name, "concepts"), params={"q": query, "limit": limit}), ConceptPage
        )
    if as_json:
        print_json(page)
        return
    rows = ([one.id, "\n".join(map(_labelled, one.terms)), "\n".join(one.domains)] for one in page.concepts)
    print_table(f"{len(page.concepts)} of {page.total:,} concepts", ["Concept", "Terms", "Domains"], rows)


@termbase.command()
@name_argument
@click.option("--purge", is_flag=True, help="Also erase every version. This cannot be undone.")
@url_option
def delete(name: str, purge: bool, url: str) -> None:
    """Take the termbase NAME out of use. Its versions stay, and can be restored."""
    with Client(url) as client:
        client.send("DELETE", _path(name), params={"purge": purge})
    kept = f"`cotext termbase versions {name}` lists the versions that can be restored."
    click.echo(f"Deleted {name}. {'Its imported versions are erased.' if purge else kept}")


@termbase.command()
@name_argument
@url_option
@json_option
def versions(name: str, url: str, as_json: bool) -> None:
    """Show every version of the termbase NAME."""
    with Client(url) as client:
        listed = client.read(client.send("GET", _path(name, "versions")), VersionList)
    if as_json:
        print_json(listed)
        return
    rows = (
        [one.version, "yes" if one.current else "", one.concepts, one.terms, _when(one), _origin(one), one.description]
        for one in listed.versions
    )
    print_table(name, ["Version", "In use", "Concepts", "Terms", "Made", "Origin", "Description"], rows)


@termbase.command()
@name_argument
@click.argument("version", type=int)
@url_option
@json_option
def restore(name: str, version: int, url: str, as_json: bool) -> None:
    """Put VERSION of the termbase NAME back in use, under a new number."""
    with Client(url) as client:
        endpoint = Endpoint(_path(name, "restore"), RestoreRequest, TermbaseVersion)
        restored = client.call(endpoint, RestoreRequest(version))
    if as_json:
        print_json(restored)
    else:
        click.echo(f"Version {version} of {name} is in use again, as version {restored.version}.")


def _print_report(report: ImportReport) -> None:
    outcome = f"Imported {report.name}, version {report.version}" if report.version else "Dry run, nothing stored"
    click.echo(f"{outcome}: {report.concepts:,} concepts, {report.terms:,} terms.")
    tallies = {"Languages": report.by_language, "Systems": report.by_system, "Statuses": report.by_status}
    for title, counts in tallies.items():
        if counts:
            click.echo(f"{title}: {', '.join(f'{name} {number:,}' for name, number in counts.items())}")
    if report.unmapped_fields:
        click.echo(printable(f"Fields that checks don't use (see --map): {', '.join(report.unmapped_fields)}"))
    if report.skipped:
        shown = report.skipped[:_SKIPPED_SHOWN]
        rest = "" if shown == report.skipped else f" (the first {len(shown)} of {len(report.skipped):,}; see --json)"
        print_table(f"Skipped{rest}", ["Where", "Reason"], ([item.where, item.reason] for item in shown))


def _labelled(term: TermEntry) -> str:
    return f"{term.text} ({', '.join(filter(None, ['|'.join(term.systems) or term.language, term.status]))})"


def _when(version: TermbaseVersion) -> str:
    return f"{version.created.astimezone():%Y-%m-%d %H:%M}"


def _origin(version: TermbaseVersion) -> str:
    return f"restored from {version.restored_from}" if version.restored_from else version.origin
