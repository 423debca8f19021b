"""`cotext eval boundary`."""

import asyncio
from pathlib import Path

import click

from cotext.api.boundary import Granularity
from cotext.cli.offline import data_option, public_data
from cotext.cli.options import FILE, encoding_option, json_option, read_file
from cotext.cli.output import print_json, print_table
from cotext_boundary.commands.segment import granularity_option
from cotext_boundary.service import BoundarySettings

_SPEECHES = "boundary/sotu_dev.jsonl"
_DEV_FILES: dict[str, Granularity] = {
    "boundary/dataset2_pairs_dev.jsonl": "topic",
    "boundary/gap_dev.jsonl": "topic",
    "boundary/choi_dev.jsonl": "topic",
    "boundary/wiki50_dev.jsonl": "topic",
    "sections/wiki300_dev.jsonl.xz": "topic",
    "sections/plos_dev.jsonl.xz": "topic",
    "sections/wikipedia_de_dev.jsonl.xz": "topic",
    "sections/qmsum_dev.jsonl.xz": "topic",
    _SPEECHES: "paragraph",
}


@click.command("boundary")
@click.argument("files", nargs=-1, type=FILE)
@granularity_option
@click.option("--passages", is_flag=True, help="Score passages against the documents' paragraphs.")
@encoding_option
@data_option
@json_option
def evaluate(
    files: tuple[Path, ...],
    granularity: Granularity,
    passages: bool,
    encoding: str | None,
    data: Path | None,
    as_json: bool,
) -> None:
    """Score the service on JSON Lines of pairs, documents or GAP's pronouns (default: the public dev files)."""
    from cotext_boundary.detector import Detector
    from cotext_boundary.evaluation import scores

    public = {_SPEECHES: granularity} if passages else _DEV_FILES
    jobs = dict.fromkeys(files, granularity) or {public_data(data, name): level for name, level in public.items()}

    async def run() -> None:
        async with Detector.open(BoundarySettings.load()) as detector:
            for file, level in jobs.items():
                report = await scores.evaluate(detector, read_file(file, encoding), "passage" if passages else level)
                if as_json:
                    print_json(report)
                    continue
                rows: list[list[object]] = [[system, *values.values()] for system, values in report.systems.items()]
                rows[0][1] = report.estimate
                measures = next(iter(report.systems.values()))
                print_table(f"{report.data} ({report.items:,}), with the 95% interval", ["system", *measures], rows)

    asyncio.run(run())
