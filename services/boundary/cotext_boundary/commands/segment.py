"""`cotext segment` and `cotext passages`."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import asdict

from cotext.api.boundary import Decision, Granularity, Topic
from cotext.cli.job import Job, job_options
from cotext.cli.options import files_argument
from cotext.files.prose import read_prose
from cotext_boundary.commands.display import (
    SegmentRow,
    SentenceRow,
    print_passages,
    print_segments,
    segment_rows,
    sentence_rows,
)

_COUNT = click.IntRange(min=1)

granularity_option = click.option(
    "--granularity", type=click.Choice(get_args(Granularity)), default="topic", show_default=True
)


def _topics(_context: click.Context, _parameter: click.Parameter, topics: tuple[str, ...]) -> list[Topic] | None:
    phrases = [list(filter(None, map(str.strip, topic.split(",")))) for topic in topics]
    if not all(phrases):
        raise click.BadParameter("A topic needs a name.")
    return [Topic(name, tuple(aliases)) for name, *aliases in phrases] or None


@click.command()
@files_argument
@granularity_option
@click.option("--min-sentences", type=_COUNT, default=1, help="The fewest in a segment, where the upper limits allow.")
@click.option("--max-sentences", type=_COUNT, help="The most in a segment.")
@click.option("--max-chars", type=_COUNT, help="The most characters in a segment.")
@click.option("--explain", is_flag=True, help="Also judge each gap by the six rules. This is much slower.")
@job_options
def segment(files: tuple[Path, ...], job: Job, **options: Any) -> None:
    """Cut English text files or Word documents into topics or paragraphs."""
    for name, content in job.read(files):
        with job.attempt(name):
            text = read_prose(content, name)
            response = job.client.boundary.segments(text, **options)
            fields = {key: value for key, value in asdict(response).items() if value is not None}
            rows = list(segment_rows(name, text, response))
            job.write({"file": name} | fields, SegmentRow._fields, rows, partial(print_segments, name, rows))


@click.command()
@files_argument
@click.option(
    "--topic", "topics", multiple=True, callback=_topics, metavar="NAME[,ALIAS...]", help="Default: political issues."
)
@click.option("--max-sentences", type=_COUNT, default=6, show_default=True)
@click.option("--decision", type=click.Choice(get_args(Decision)), default="learned", show_default=True)
@job_options
def passages(files: tuple[Path, ...], topics: list[Topic] | None, job: Job, **options: Any) -> None:
    """Find the passages about topics in English text files or Word documents."""
    for name, content in job.read(files):
        with job.attempt(name):
            text = read_prose(content, name)
            response = job.client.boundary.passages(text, topics, **options)
            rows = list(sentence_rows(name, text, response.passages))
            job.write({"file": name} | asdict(response), SentenceRow._fields, rows, partial(print_passages, name, rows))
