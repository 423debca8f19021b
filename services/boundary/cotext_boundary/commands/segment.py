"""`cotext segment`."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import asdict

from cotext.api.boundary import Granularity, SegmentsRequest, TextFormat
from cotext.cli.job import Job, file_options
from cotext.files.prose import read_with_headings
from cotext_boundary.commands.display import SegmentRow, print_segments, print_whole_segments, segment_rows
from cotext_boundary.commands.long_segments import segments_in_parts

_COUNT = click.IntRange(min=1)
_MARKDOWN_SUFFIXES = (".md", ".markdown")

granularity_option = click.option(
    "--granularity", type=click.Choice(get_args(Granularity)), default="topic", show_default=True
)


@click.command()
@granularity_option
@click.option("--min-sentences", type=_COUNT, default=1, help="The fewest in a segment, where the upper limits allow.")
@click.option("--max-sentences", type=_COUNT, help="The most in a segment.")
@click.option("--max-chars", type=_COUNT, help="The most characters in a segment.")
@click.option("--min-chars", type=_COUNT, help="The fewest characters, where the upper limits allow.")
@click.option("--max-tokens", type=_COUNT, help="The most tokens, by the server's tokenizer, with its special tokens.")
@click.option(
    "--overlap-chars", type=click.IntRange(min=0), help="The most characters of context from the segment before."
)
@click.option("-l", "--language", metavar="CODE", help="en, de or it. Default: detected.")
@click.option("--format", type=click.Choice(["auto", *get_args(TextFormat)]), default="auto", show_default=True)
@click.option("--explain", is_flag=True, help="Also judge each gap by the six rules. This is much slower.")
@click.option("--full", is_flag=True, help="Show each segment's whole text, in place of a table.")
@file_options
def segment(files: tuple[Path, ...], job: Job, full: bool, **options: Any) -> None:
    """Cut text, Markdown, transcripts, captions or Word documents into topics or paragraphs."""
    for file in job.read(files):
        with job.attempt(name := file.name):
            text, headings = read_with_headings(file)
            request = SegmentsRequest(text, headings=headings or None, **options)
            if request.format == "auto" and file.suffix in _MARKDOWN_SUFFIXES:
                request.format = "markdown"
            response = segments_in_parts(job.client, request, job.progress.advance)
            fields = {key: value for key, value in asdict(response).items() if value is not None}
            rows = list(segment_rows(name, text, response))
            show = partial(print_whole_segments if full else print_segments, name, response, rows)
            job.write({"file": name} | fields, SegmentRow._fields, rows, show)
