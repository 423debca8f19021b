"""Listing and deleting termbases, and going back in their versions."""

from collections.abc import Iterator

import click

from cotext.api.termbases import TermbaseVersion
from cotext.cli.job import Job, job_options
from cotext.cli.options import client_options
from cotext.cli.output import print_line
from cotext.client import Client
from cotext_terminology.commands.termbase.output import counted, write_table
from cotext_terminology.locale import tr, translatable

_ORIGINS = {
    "imported": translatable("imported"),
    "merged": translatable("merged"),
    "edited": translatable("edited"),
    "shipped": translatable("shipped"),
}


@click.command("list")
@job_options
def list_termbases(job: Job) -> None:
    """Show the termbases in use, and the deleted ones that can be restored."""
    listed = job.client.termbases.list()
    columns = {"name": tr("Name"), "version": tr("Version"), "concepts": tr("Concepts"), "terms": tr("Terms")}
    columns |= {"since": tr("Since"), "description": tr("Description")}
    rows = ([one.name, one.version, one.concepts, one.terms, _when(one), one.description] for one in listed.termbases)
    write_table(job, listed, tr("Termbases"), columns, rows)
    if listed.deleted and job.format == "table":
        print_line(tr("Deleted, and can be restored: {names}", names=", ".join(listed.deleted)))


@click.command()
@click.argument("name")
@click.option("--purge", is_flag=True, help="Also erase every version. This cannot be undone.")
@client_options
def delete(name: str, purge: bool, client: Client) -> None:
    """Take the termbase NAME out of use. Its versions stay, and can be restored."""
    client.termbases.delete(name, purge=purge)
    kept = tr("Deleted {name}. `cotext termbase versions {name}` lists the versions that can be restored.", name=name)
    print_line(tr("Deleted {name}. Its imported and edited versions are erased.", name=name) if purge else kept)


@click.command()
@click.argument("name")
@click.option("--limit", type=click.IntRange(min=1), help="Show only the newest.")
@job_options
def versions(name: str, limit: int | None, job: Job) -> None:
    """Show the versions of the termbase NAME, and what each changed."""
    listed = job.client.termbases.versions(name, limit=limit)
    columns = {"version": tr("Version"), "in_use": tr("In use"), "concepts": tr("Concepts"), "terms": tr("Terms")}
    columns |= {"made": tr("Made"), "origin": tr("Origin"), "description": tr("Description"), "changes": tr("Changes")}
    write_table(job, listed, name, columns, map(_row, listed.versions))


@click.command()
@click.argument("name")
@click.argument("version", type=int)
@job_options
def restore(name: str, version: int, job: Job) -> None:
    """Put VERSION of the termbase NAME back in use, under a new number."""
    restored = job.client.termbases.restore(name, version)
    outcome = tr(
        "Version {version} of {name} is in use again, as version {new}.",
        version=version,
        name=name,
        new=restored.version,
    )
    row = [name, restored.version, version]
    job.write(restored, ["name", "version", "restored_from"], [row], lambda: print_line(outcome))


@click.command()
@click.argument("name")
@click.argument("version", type=int)
@job_options
def undo(name: str, version: int, job: Job) -> None:
    """Take back what VERSION changed in the termbase NAME. Later changes stay."""
    undone = job.client.termbases.undo(name, version)
    outcome = tr(
        "Version {new} of {name} takes back version {version}.", version=version, name=name, new=undone.version
    )
    row = [name, undone.version, version]
    job.write(undone, ["name", "version", "undoes"], [row], lambda: print_line("\n".join([outcome, *_changes(undone)])))


def _row(version: TermbaseVersion) -> list[object]:
    description = "" if version.origin in ("edited", "undone") else version.description
    facts = [version.version, tr("yes") if version.current else "", version.concepts, version.terms, _when(version)]
    return [*facts, _origin(version), description, "\n".join(_changes(version))]


def _when(version: TermbaseVersion) -> str:
    return f"{version.created.astimezone():%Y-%m-%d %H:%M}"


def _origin(version: TermbaseVersion) -> str:
    if version.restored_from:
        return tr("restored from {version}", version=version.restored_from)
    if version.changes and version.changes.undoes:
        return tr("undoes {version}", version=version.changes.undoes)
    return tr(_ORIGINS.get(version.origin, version.origin))


def _changes(version: TermbaseVersion) -> Iterator[str]:
    if (changes := version.changes) is None or changes.previous_version is None:
        return
    if len(changes.concept_ids) > 1:
        yield counted(changes)
    elif changes.added:
        yield tr("Added the concept {id}.", id=changes.concept_ids[0])
    elif changes.updated:
        yield tr("Changed the concept {id}.", id=changes.concept_ids[0])
    elif changes.removed:
        yield tr("Deleted the concept {id}.", id=changes.concept_ids[0])
    if changes.ignored_added:
        yield tr("Ignored: {phrases}", phrases="; ".join(changes.ignored_added))
    if changes.ignored_removed:
        yield tr("No longer ignored: {phrases}", phrases="; ".join(changes.ignored_removed))


COMMANDS = [list_termbases, delete, versions, restore, undo]
