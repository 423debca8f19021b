"""`cotext eval boundary` and `cotext train boundary`."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from cotext.api.boundary import Granularity
from cotext.cli.options import data_option, json_option
from cotext.cli.output import print_json, print_table
from cotext_boundary.commands import granularity_option
from cotext_boundary.service import BoundarySettings
from cotext_boundary.training.options import TuningOptions

Command = TypeVar("Command", bound=Callable[..., Any])

_COUNT = click.IntRange(min=1)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_DEV_FILES: dict[str, Granularity] = {
    "dataset2_pairs_dev.jsonl": "topic",
    "gap_dev.jsonl": "topic",
    "choi_dev.jsonl": "topic",
    "wiki50_dev.jsonl": "topic",
    "sotu_dev.jsonl": "paragraph",
}


def _tuning_option(name: str, kind: click.IntRange | click.FloatRange, text: str) -> Callable[[Command], Command]:
    default = getattr(TuningOptions(), name)
    return click.option(f"--{name.replace('_', '-')}", type=kind, help=f"{text} Default: {default}.")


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
@click.argument("files", nargs=-1, type=_FILE)
@click.option("--pairs", type=_FILE, help="JSON Lines of {first, second, label}. Default: Dataset 2.")
@click.option("--documents", type=_FILE, help="JSON Lines of {sentences, boundaries}, to refit the paragraph weights.")
@click.option("--bootstrap", is_flag=True, help="Label the pairs of FILES by the rules, into OUTPUT/pairs.jsonl.")
@click.option("--fine-tune", is_flag=True, help="Also tune BERT on the pairs. The same command resumes a stopped run.")
@_tuning_option("layers", _COUNT, "How many of BERT's upper layers are tuned.")
@_tuning_option("epochs", _COUNT, "Passes over the pairs.")
@_tuning_option("learning_rate", click.FloatRange(0, 1, min_open=True), "The rate at its peak.")
@_tuning_option("seed", click.IntRange(0, 2**32 - 1), "Decides the held-out pairs, the order and the dropout.")
@click.option(
    "-o", "--output", type=click.Path(file_okay=False, path_type=Path), default="boundary-weights", show_default=True
)
@data_option
def train(
    files: tuple[Path, ...],
    pairs: Path | None,
    documents: Path | None,
    bootstrap: bool,
    fine_tune: bool,
    output: Path,
    data: Path | None,
    **tuning: Any,
) -> None:
    """Fit the weights, tune BERT, or make first pairs. The defaults rebuild the shipped weights.

    FILES are unlabelled documents for --bootstrap: plain text, or JSON Lines of {text} or {sentences}.
    """
    given = {name: value for name, value in tuning.items() if value is not None}
    if given and not fine_tune:
        raise click.UsageError(f"--{next(iter(given)).replace('_', '-')} is an option of --fine-tune.")
    if bootstrap != bool(files):
        raise click.UsageError("--bootstrap and unlabelled FILES go together. Name labelled pairs with --pairs.")
    if bootstrap and (pairs or (documents and not fine_tune)):
        raise click.UsageError("--bootstrap makes the pairs from FILES. Train on them afterwards, with --pairs.")

    from cotext_boundary.training import job

    if bootstrap:
        pairs = job.make_pairs(files, output, resuming=fine_tune)
        if not fine_tune:
            return
    if not (pairs or documents or fine_tune):
        documents = _public(data, "sotu_train.jsonl")
    fitting = job.Job(pairs or _public(data, "dataset2_pairs_train.jsonl"), documents, output)
    click.echo(fitting.fine_tune(TuningOptions(**given)) if fine_tune else fitting.fit())
    click.echo(f"To use them, set COTEXT_BOUNDARY_WEIGHTS={output.resolve()}")


def _public(data: Path | None, name: str) -> Path:
    if data is None:
        raise click.UsageError("Name the files, or the folder of public data with --data or COTEXT_DATA.")
    return data / "boundary" / name
