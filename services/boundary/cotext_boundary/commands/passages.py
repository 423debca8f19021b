"""`cotext passages`."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import asdict

from cotext.api.boundary import Decision, PassagesRequest, Topic
from cotext.api.errors import InvalidInputError
from cotext.cli.job import Job, file_options
from cotext.files.prose import read_prose
from cotext_boundary.commands.display import SentenceRow, print_passages, sentence_rows
from cotext_boundary.commands.long_passages import passages_in_parts
from cotext_boundary.formats.topics import parse_topic


def _topics(_context: click.Context, _parameter: click.Parameter, topics: tuple[str, ...]) -> list[Topic] | None:
    try:
        parsed = [parse_topic(topic, "--topic") for topic in topics]
    except InvalidInputError:
        raise click.BadParameter("A topic needs a name.") from None
    return [Topic(topic.name, topic.aliases) for topic in parsed] or None


@click.command()
@click.option(
    "--topic", "topics", multiple=True, callback=_topics, metavar="NAME[,ALIAS...]", help="Default: political issues."
)
@click.option("--max-sentences", type=click.IntRange(min=1), help="Default: 12, or 6 with the decision `rules`.")
@click.option("--decision", type=click.Choice(get_args(Decision)), default="learned", show_default=True)
@click.option(
    "--explain/--no-explain", default=True, help="Give the six rules' evidence for each gap. Without it is faster."
)
@file_options
def passages(files: tuple[Path, ...], topics: list[Topic] | None, job: Job, **options: Any) -> None:
    """Find the passages about topics in English text files or Word documents."""
    for file in job.read(files):
        with job.attempt(name := file.name):
            text = read_prose(file)
            response = passages_in_parts(job.client, PassagesRequest(text, topics, **options), job.progress.advance)
            rows = list(sentence_rows(name, text, response.passages))
            job.write({"file": name} | asdict(response), SentenceRow._fields, rows, partial(print_passages, name, rows))
