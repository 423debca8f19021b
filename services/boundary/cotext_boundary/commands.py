"""`cotext segment`, `cotext passages`, `cotext eval boundary` and `cotext train boundary`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import asdict

from cotext.api.boundary import PASSAGES, SEGMENTS, Decision, Granularity, PassagesRequest, SegmentsRequest, Topic
from cotext.cli.options import data_option, files_argument, json_option, read_bytes, url_option
from cotext.cli.output import print_json, print_table
from cotext.client import Client
from cotext.files.text import decode
from cotext_boundary.display import print_passages, print_segments
from cotext_boundary.service import BoundarySettings

_COUNT = click.IntRange(min=1)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_DEV_FILES: dict[str, Granularity] = {
    "dataset2_pairs_dev.jsonl": "topic",
    "gap_dev.jsonl": "topic",
    "choi_dev.jsonl": "topic",
    "wiki50_dev.jsonl": "topic",
    "sotu_dev.jsonl": "paragraph",
}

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


@click.command("boundary")
@click.argument("files", nargs=-1, type=_FILE)
@granularity_option
@data_option
@json_option
def evaluate(files: tuple[Path, ...], granularity: Granularity, data: Path | None, as_json: bool) -> None:
    """Score the service on JSON Lines of pairs, documents or GAP's pronouns (default: the public dev files)."""
    from cotext_boundary import evaluation
    from cotext_boundary.detector import Detector

    jobs = dict.fromkeys(files, granularity) or {_public(data, name): level for name, level in _DEV_FILES.items()}

    async def run() -> None:
        async with Detector.open(BoundarySettings.load()) as detector:
            for file, level in jobs.items():
                report = await evaluation.evaluate(detector, file, level)
                if as_json:
                    print_json(report)
                    continue
                rows = [[system, *scores.values(), ""] for system, scores in report.systems.items()]
                rows[0][-1] = "{:.3f} to {:.3f}".format(*report.interval)
                measures = list(next(iter(report.systems.values())))
                print_table(f"{report.data} ({report.items:,})", ["system", *measures, f"{measures[0]}, 95%"], rows)

    asyncio.run(run())


@click.command("boundary")
@click.option("--pairs", type=_FILE, help="JSON Lines of {first, second, label}. Default: Dataset 2.")
@click.option("--documents", type=_FILE, help="JSON Lines of {sentences, boundaries} by paragraph. Default: speeches.")
@click.option(
    "--output", type=click.Path(file_okay=False, path_type=Path), default="boundary-weights", show_default=True
)
@data_option
def train(pairs: Path | None, documents: Path | None, output: Path, data: Path | None) -> None:
    """Fit the weights. The defaults rebuild the shipped ones."""
    from cotext_boundary.training import job

    pairs = pairs or _public(data, "dataset2_pairs_train.jsonl")
    documents = documents or _public(data, "sotu_train.jsonl")
    click.echo(job.train(pairs, documents, output))
    click.echo(f"To use them, set COTEXT_BOUNDARY_WEIGHTS={output.resolve()}")


def _public(data: Path | None, name: str) -> Path:
    if data is None:
        raise click.UsageError("Name the files, or the folder of public data with --data or COTEXT_DATA.")
    return data / "boundary" / name
