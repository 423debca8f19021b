"""`cotext segment` and `cotext passages`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import asdict

from cotext.api.boundary import PASSAGES, SEGMENTS, Decision, Granularity, PassagesRequest, SegmentsRequest, Topic
from cotext.cli.options import files_argument, json_option, read_bytes, url_option
from cotext.cli.output import print_json
from cotext.client import Client
from cotext.files.text import decode
from cotext_boundary.display import print_passages, print_segments

_COUNT = click.IntRange(min=1)

granularity_option = click.option(
    "--granularity", type=click.Choice(get_args(Granularity)), default="topic", show_default=True
)


@click.command()
@files_argument
@granularity_option
@click.option("--min-sentences", type=_COUNT, default=1)
@click.option("--max-sentences", type=_COUNT)
@click.option("--max-chars", type=_COUNT)
@click.option("--explain", is_flag=True, help="Also judge each gap by the six rules. This is much slower.")
@url_option
@json_option
def segment(files: tuple[Path, ...], url: str, as_json: bool, **options: Any) -> None:
    """Cut English text files into topics or paragraphs."""
    with Client(url) as client:
        for name, text in _texts(files):
            response = client.call(SEGMENTS, SegmentsRequest(text, **options))
            if as_json:
                print_json(
                    {"file": name} | {key: value for key, value in asdict(response).items() if value is not None}
                )
            else:
                print_segments(name, text, response)


@click.command()
@files_argument
@click.option("--topic", "topics", multiple=True, metavar="NAME[,ALIAS...]", help="Default: political issues.")
@click.option("--max-sentences", type=_COUNT, default=6, show_default=True)
@click.option("--decision", type=click.Choice(get_args(Decision)), default="learned", show_default=True)
@url_option
@json_option
def passages(files: tuple[Path, ...], topics: tuple[str, ...], url: str, as_json: bool, **options: Any) -> None:
    """Find the passages about topics in English text files."""
    phrases = [[phrase.strip() for phrase in topic.split(",")] for topic in topics]
    wanted = [Topic(name, tuple(filter(None, aliases))) for name, *aliases in phrases]
    with Client(url) as client:
        for name, text in _texts(files):
            response = client.call(PASSAGES, PassagesRequest(text, wanted or None, **options))
            if as_json:
                print_json({"file": name} | asdict(response))
            else:
                print_passages(name, text, response.passages)


def _texts(files: tuple[Path, ...]) -> Iterator[tuple[str, str]]:
    return ((click.format_filename(file), decode(read_bytes(file), str(file))) for file in files)
