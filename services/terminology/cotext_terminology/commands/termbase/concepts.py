"""Looking concepts up."""

from collections.abc import Iterator

import click

from cotext.api.termbases import ConceptEntry
from cotext.cli.job import Job, job_options
from cotext_terminology.commands.termbase.output import labelled, write_concepts, write_table
from cotext_terminology.locale import tr


@click.command()
@click.argument("name")
@click.argument("query")
@click.option("--limit", default=20, show_default=True, help="How many concepts to show.")
@job_options
def search(name: str, query: str, limit: int, job: Job) -> None:
    """Look up a term in any form, or part of one, in any language."""
    page = job.client.termbases.concepts(name, query, limit=limit)
    write_concepts(
        job, page, tr("{shown} of {total:,} concepts", shown=len(page.concepts), total=page.total), page.concepts
    )


@click.command()
@click.argument("name")
@click.argument("concept_id", metavar="ID")
@job_options
def show(name: str, concept_id: str, job: Job) -> None:
    """Show all of one concept. With --json, as `edit --file` reads it."""
    tagged = job.client.termbases.get_concept(name, concept_id)
    write_table(job, tagged._asdict(), concept_id, {"field": tr("Field"), "text": tr("Text")}, _fields(tagged.concept))


def _fields(concept: ConceptEntry) -> Iterator[tuple[str, str]]:
    for term in concept.terms:
        yield tr("Term"), labelled(term)
        if grammar := ", ".join(filter(None, [term.part_of_speech, term.gender])):
            yield tr("Grammar"), grammar
        yield from ((tr("Context"), context) for context in term.contexts)
        yield from ((note.field, note.text) for note in term.notes)
    yield from ((tr("Domain"), domain) for domain in concept.domains)
    yield from ((tr("Definition"), definition.text) for definition in concept.definitions)
    yield from ((note.field, note.text) for note in concept.notes)


COMMANDS = [search, show]
