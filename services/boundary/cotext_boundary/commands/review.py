"""`cotext review`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar, get_args

import click
from msgspec.json import Decoder
from msgspec.structs import astuple, replace

from cotext.api.errors import InvalidInputError
from cotext.api.review import (
    AddedDocument,
    AddReport,
    ExportedPassage,
    ExportFormat,
    NewDocument,
    PassageEntry,
    PassageStatus,
    Review,
    Split,
)
from cotext.cli.job import Job, job_options
from cotext.cli.options import (
    FILE,
    STANDARD_INPUT,
    client_options,
    encoding_option,
    output_option,
    read_file,
    write_file,
)
from cotext.cli.output import print_table, printable
from cotext.client import Client
from cotext.storage.names import check_name
from cotext_boundary.formats.documents import read_documents
from cotext_boundary.formats.export import export as file_of
from cotext_boundary.formats.export import summarise
from cotext_boundary.formats.topics import parse_topic, read_topics
from cotext_boundary.review.fields import source_link

T = TypeVar("T")

_STATUSES = get_args(PassageStatus)
_PAGE = 1000


@click.group()
def review() -> None:
    """Collect passages for review in the console, and export the accepted ones."""


@review.command()
@click.argument("name")
@click.argument("files", nargs=-1, type=FILE)
@click.option("--topics", "topic_files", multiple=True, type=FILE, metavar="FILE", help="A list, a table or JSON.")
@click.option("--topic", "typed", multiple=True, metavar="NAME[,ALIAS...][,QID]", help="Default: political issues.")
@click.option("--source", metavar="URL", help="The link for documents that have none.")
@click.option("--split", type=click.Choice(get_args(Split)), help="Default: assigned in the ratio 8:1:1.")
@encoding_option
@job_options
def add(
    name: str,
    files: tuple[Path, ...],
    topic_files: tuple[Path, ...],
    typed: tuple[str, ...],
    source: str | None,
    split: Split | None,
    job: Job,
) -> None:
    """Add documents and topics to the collection NAME, and extract their passages.

    A text or Word file is one document. A table or JSON file has one for each record, with the fields text, title,
    source and split. Adding a document again changes no passage.
    """
    check_name(name)
    source = source_link(source, "--source")
    topics = [topic for file in topic_files for topic in read_topics(read_file(file, job.encoding))]
    topics += [parse_topic(line, "--topic") for line in typed]
    if not files and not topics and sys.stdin.isatty():
        raise click.UsageError("Name files or topics, or pipe text in.")
    reports = [job.client.review.add(name, topics=topics)] if topics else []
    for place, document in _documents(job, files or (() if topics else (STANDARD_INPUT,))):
        with job.attempt(place):
            completed = replace(document, source=document.source or source, split=document.split or split)
            reports.append(job.client.review.add(name, [completed]))
    while reports and reports[-1].unsearched:
        job.progress.begin(f"Searching {reports[-1].unsearched:,} earlier documents for the new topics")
        reports.append(job.client.review.add(name))
    if reports:
        _report(job, reports)


def _documents(job: Job, files: Sequence[Path]) -> Iterator[tuple[str, NewDocument]]:
    for file in job.read(files):
        documents = []
        with job.attempt(file.name):
            documents = read_documents(file, job.report_fault)
        for done, document in enumerate(documents):
            job.progress.advance(done, len(documents))
            yield document


def _report(job: Job, reports: Sequence[AddReport]) -> None:
    documents = [document for report in reports for document in report.documents]
    notes = [note for report in reports for note in report.notes]
    total = replace(reports[-1], documents=documents, passages=sum(report.passages for report in reports), notes=notes)

    def show() -> None:
        if documents:
            rows = ([d.title, "new" if d.new else "known", d.passages, d.at_edge, d.id] for d in documents)
            print_table(total.name, ["Document", "", "New passages", "Left out at an edge", "Id"], rows)
        click.echo(f"New passages: {total.passages:,}. Topics in the collection: {total.topics:,}.")

    job.write(total, AddedDocument.__struct_fields__, map(astuple, documents), show)
    _print_notes(notes)


def _print_notes(notes: Sequence[str]) -> None:
    for note in notes:
        click.echo(printable(note), err=True)


@review.command("list")
@job_options
def list_collections(job: Job) -> None:
    """Show the collections, and how far each has come."""
    listed = job.client.review.collections()
    rows = ([one.name, one.documents, *astuple(one.passages)] for one in listed.collections)
    job.write(listed, ["name", "documents", *_STATUSES], rows, "Collections")


@review.command()
@click.argument("name")
@job_options
def reviewers(name: str, job: Job) -> None:
    """Show each reviewer's counts in the collection NAME."""
    counts = job.client.review.collection(name).reviewers
    columns = ["reviewer", "accepted", "rejected", "ignored", "checked", "overruled"]
    job.write({"reviewers": counts}, columns, map(astuple, counts), name)


@review.command()
@click.argument("name")
@job_options
def topics(name: str, job: Job) -> None:
    """Show the topics of the collection NAME. `add --topics` reads the JSON and the CSV."""
    listed = job.client.review.collection(name).topics
    rows = ([topic.name, ", ".join(topic.aliases), topic.wikidata] for topic in listed)
    job.write({"topics": listed}, ["topic", "aliases", "wikidata"], rows, name)


@review.command()
@click.argument("name")
@job_options
def documents(name: str, job: Job) -> None:
    """Show the documents of the collection NAME."""
    listed = _all(lambda offset: job.client.review.documents(name, offset=offset, limit=_PAGE).documents)
    columns = ["id", "title", "source", "split", "sentences", "passages"]
    job.write({"documents": listed}, columns, map(astuple, listed), name)


@review.command()
@click.argument("name")
@click.option("--document", metavar="ID", required=True, help="As `cotext review documents` shows it.")
@click.option("--title")
@click.option("--source", metavar="URL", help="An empty one removes the link.")
@client_options
def rename(name: str, document: str, title: str | None, source: str | None, client: Client) -> None:
    """Change the title or the source link of a document in the collection NAME. This needs an admin key."""
    if title is None and source is None:
        raise click.UsageError("Give --title or --source.")
    changed = client.review.update_document(name, document, title=title, source=source)
    click.echo(printable(f"The document {changed.id} is now {changed.title!r}, with {changed.source or 'no link'}."))


@review.command()
@click.argument("name")
@click.option("--status", type=click.Choice(_STATUSES))
@click.option("--reviewer", help="Only those that this reviewer decided on.")
@click.option("--undone", is_flag=True, help="Only those with a review that was undone.")
@job_options
def passages(name: str, status: PassageStatus | None, reviewer: str | None, undone: bool, job: Job) -> None:
    """Show the passages of the collection NAME, with their verdicts and notes."""
    page = partial(job.client.review.passages, name, status=status, reviewer=reviewer, undone=undone, limit=_PAGE)
    listed = _all(lambda offset: page(offset=offset).passages)
    rows = ([one.id, one.status, one.document.title, one.topic, one.text, _verdicts(one)] for one in listed)
    job.write({"passages": listed}, ["id", "status", "document", "topic", "root_sentence", "reviews"], rows, name)


def _verdicts(passage: PassageEntry) -> str:
    def line(review: Review, remark: str = "") -> str:
        return f"{review.reviewer} {review.verdict or 'draft'}{remark}" + (review.note and f": {review.note}")

    former = [line(r, f" ({r.outcome})") for r in passage.history if r.verdict or r.outcome == "undone"]
    return "\n".join([*(line(review) for review in passage.reviews if review.verdict), *former])


def _all(page_at: Callable[[int], list[T]]) -> list[T]:
    entries: list[T] = []
    while len(page := page_at(len(entries))) == _PAGE:
        entries += page
    return entries + page


@review.command()
@click.argument("name")
@output_option("A folder. Default: NAME.", click.Path(file_okay=False, path_type=Path))
@click.option("--format", "file_format", type=click.Choice(get_args(ExportFormat)), default="jsonl", show_default=True)
@click.option("--confirmed", is_flag=True, help="Only passages that passed a second check.")
@client_options
def export(name: str, output: Path | None, file_format: ExportFormat, confirmed: bool, client: Client) -> None:
    """Write the accepted passages of the collection NAME, and their sentence pairs for train, dev and test."""
    # One request: reviewers work on, and files from different moments could have a pair in two splits.
    accepted = Decoder(ExportedPassage).decode_lines(client.review.export(name, confirmed=confirmed))
    if not accepted:
        raise InvalidInputError(f"{name} has no {'confirmed' if confirmed else 'accepted'} passage to export yet.")
    summary = summarise(accepted)
    files = [("passages", summary.passages, file_of(accepted, "passages", None, file_format))]
    for split, count in summary.pairs.items():
        files.append((f"pairs_{split}", count, file_of(accepted, "pairs", split, file_format)))
    folder = output or Path(name)
    folder.mkdir(parents=True, exist_ok=True)
    for stem, records, content in files:
        path = folder / f"{stem}.{file_format}"
        write_file(path, content)
        click.echo(f"{records:>7,}  {printable(str(path))}")
    _print_notes(summary.notes)


@review.command()
@click.argument("name")
@click.option("--document", metavar="ID", help="Erase only this document, with its passages.")
@click.option("--topic", help="Drop only this topic, with its passages that nobody has worked on.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
@client_options
def delete(name: str, document: str | None, topic: str | None, yes: bool, client: Client) -> None:
    """Erase the collection NAME with all its reviews. This cannot be undone, and needs an admin key."""
    if document is not None and topic is not None:
        raise click.UsageError("--document and --topic exclude each other.")
    if "" in (document, topic):  # As from a shell variable that is not set.
        raise click.UsageError("--document and --topic must not be empty.")
    counts = client.review.collection(name).passages
    if document:
        what, erase = f"the document {document} of {name}", partial(client.review.delete_document, name, document)
    elif topic:
        what, erase = f"the topic {topic} of {name}", partial(client.review.delete_topic, name, topic)
    else:
        reviewed = sum(astuple(counts)) - counts.pending
        what, erase = f"{name} (reviewed passages: {reviewed:,})", partial(client.review.delete, name)
    if not yes:
        click.confirm(printable(f"Erase {what} for good?"), abort=True, err=True)
    erase()
    click.echo(printable(f"Erased {what}."))
