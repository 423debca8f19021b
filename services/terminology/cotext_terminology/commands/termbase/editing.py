"""Changing one concept, or the ignored list. A change to what a command has read is sent with that one's tag."""

import sys
from pathlib import Path
from typing import Unpack

import click
import msgspec

from cotext.api.errors import CotextError, InvalidInputError
from cotext.api.termbases import ConceptChange, ConceptEntry, ConceptInput, TermEntry
from cotext.cli.job import Job, job_options
from cotext.cli.options import FILE, read_file
from cotext_terminology.commands.termbase.output import print_outcome, write_change, write_table
from cotext_terminology.commands.termbase.term_options import (
    TermOptions,
    add_german,
    apply_options,
    prefer,
    remove_term,
    term_options,
)
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN

_id_argument = click.argument("concept_id", metavar="ID")


class _ConceptFile(msgspec.Struct):
    """What `show --json` prints."""

    concept: ConceptInput
    etag: str


@click.command()
@click.argument("name")
@click.argument("term", metavar="ITALIAN")
@click.argument("german", nargs=-1, required=True)
@click.option("--id", "concept_id", help="Default: the Italian term.")
@term_options
@job_options
def add(
    name: str, term: str, german: tuple[str, ...], concept_id: str | None, job: Job, **options: Unpack[TermOptions]
) -> None:
    """Add a concept to the termbase NAME: an ITALIAN term, and its GERMAN terms for South Tyrol, the best first."""
    concept = ConceptEntry(concept_id or "", [TermEntry(term, ITALIAN), *(TermEntry(text, GERMAN) for text in german)])
    apply_options(concept, options)
    write_change(job, job.client.termbases.add_concept(name, concept))


@click.command()
@click.argument("name")
@_id_argument
@click.option("--german", multiple=True, metavar="TERM", help="A further term for South Tyrol.")
@click.option("--prefer", "preferred", metavar="TERM", help="The term for South Tyrol to suggest first.")
@click.option("--remove", multiple=True, metavar="TERM", help="A term to take out, in any language.")
@term_options
@click.option("--file", type=FILE, help="The whole concept: what `show --json` printed, edited.")
@job_options
def edit(
    name: str,
    concept_id: str,
    german: tuple[str, ...],
    preferred: str | None,
    remove: tuple[str, ...],
    file: Path | None,
    job: Job,
    **options: Unpack[TermOptions],
) -> None:
    """Change one concept of the termbase NAME. With no options, it opens in your editor."""
    has_options = any([german, preferred, remove, *options.values()])
    if file and has_options:
        raise click.UsageError(tr("--file holds the whole concept, so give no other change with it."))
    if not has_options:
        write_change(
            job, _put_json(job, name, concept_id, read_file(file).text) if file else _in_editor(job, name, concept_id)
        )
        return
    concept, etag = job.client.termbases.get_concept(name, concept_id)
    for text in remove:
        remove_term(concept, text)
    apply_options(concept, options)
    for text in german:
        add_german(concept, text)
    if preferred:
        prefer(concept, preferred)
    write_change(job, job.client.termbases.put_concept(name, concept, if_match=etag))


def _in_editor(job: Job, name: str, concept_id: str) -> ConceptChange:
    if not sys.stdin.isatty():
        raise click.UsageError(tr("Say what to change, with options or --file. Only a terminal opens an editor."))
    tagged = job.client.termbases.get_concept(name, concept_id)
    shown = msgspec.json.format(msgspec.json.encode(tagged._asdict())).decode()
    edited = click.edit(shown, extension=".json", require_save=False) or shown
    try:
        return _put_json(job, name, concept_id, edited)
    except CotextError:
        job.note(tr("What you wrote:\n{text}", text=edited))
        raise


def _put_json(job: Job, name: str, concept_id: str, text: str) -> ConceptChange:
    try:
        edited = msgspec.json.decode(text, type=_ConceptFile)
    except (msgspec.DecodeError, RecursionError) as error:
        detail = tr("This is not a concept as `cotext termbase show --json` prints it: {error}.", error=error)
        raise InvalidInputError(detail) from None
    if edited.concept.id != concept_id:
        raise InvalidInputError(tr("The concept's id must be {id}. An id cannot be changed.", id=concept_id))
    return job.client.termbases.put_concept(name, edited.concept, if_match=edited.etag)


@click.command()
@click.argument("name")
@_id_argument
@job_options
def remove(name: str, concept_id: str, job: Job) -> None:
    """Delete one concept of the termbase NAME."""
    concept, etag = job.client.termbases.get_concept(name, concept_id)
    write_change(job, job.client.termbases.delete_concept(name, concept_id, if_match=etag), concept)


@click.command()
@click.argument("name")
@_id_argument
@click.argument("term")
@job_options
def accept(name: str, concept_id: str, term: str, job: Job) -> None:
    """Admit the German TERM for a concept in South Tyrol. Its other terms are still suggested first."""
    write_change(job, job.client.termbases.accept(name, concept_id, term))


@click.command()
@click.argument("name")
@click.argument("phrases", nargs=-1)
@click.option("--remove", is_flag=True, help="Flag them again.")
@job_options
def ignore(name: str, phrases: tuple[str, ...], remove: bool, job: Job) -> None:
    """Never flag these words or PHRASES with the termbase NAME. With none, show its ignored list."""
    termbases = job.client.termbases
    if not phrases:
        if remove:
            raise click.UsageError(tr("Name the words or phrases to flag again."))
        listed = termbases.ignored(name)
        write_table(job, listed, name, {"ignored": tr("Ignored")}, ([phrase] for phrase in listed.ignored))
        return
    listed = termbases.change_ignored(name, remove=phrases) if remove else termbases.change_ignored(name, add=phrases)
    rows = ([phrase] for phrase in listed.ignored)
    job.write(listed, ["ignored"], rows, lambda: print_outcome(name, listed.version, changed=listed.changed))


COMMANDS = [add, edit, remove, accept, ignore]
