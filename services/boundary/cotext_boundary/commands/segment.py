"""`cotext segment`."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import asdict

from cotext.api.boundary import Granularity
from cotext.cli.job import Job, file_options
from cotext.files.prose import read_prose
from cotext_boundary.commands.display import SegmentRow, print_segments, segment_rows

_COUNT = click.IntRange(min=1)

granularity_option = click.option(
    "--granularity", type=click.Choice(get_args(Granularity)), default="topic", show_default=True
)


@click.command()
@granularity_option
@click.option("--min-sentences", type=_COUNT, default=1, help="The fewest in a segment, where the upper limits allow.")
@click.option("--max-sentences", type=_COUNT, help="The most in a segment.")
@click.option("--max-chars", type=_COUNT, help="The most characters in a segment.")
@click.option("--explain", is_flag=True, help="Also judge each gap by the six rules. This is much slower.")
@file_options
def segment(files: tuple[Path, ...], job: Job, **options: Any) -> None:
    """Cut English text files or Word documents into topics or paragraphs."""
    for file in job.read(files):
        with job.attempt(name := file.name):
            text = read_prose(file)
            response = job.client.boundary.segments(text, **options)
            fields = {key: value for key, value in asdict(response).items() if value is not None}
            rows = list(segment_rows(name, text, response))
            job.write({"file": name} | fields, SegmentRow._fields, rows, partial(print_segments, name, rows))
