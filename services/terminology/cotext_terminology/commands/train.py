"""`cotext train terminology`."""

import asyncio
import shutil
from pathlib import Path

import click

from cotext.cli.offline import FOLDER, output_folder_option
from cotext.cli.options import json_option
from cotext.extras import needing_extra
from cotext.inference.store import ModelStore
from cotext_terminology.commands.evaluate import metric_figures, print_figures
from cotext_terminology.service import TerminologySettings, encoder_spec


@click.command()
@click.argument("folder", metavar="BENCHMARK", type=FOLDER)
@output_folder_option("The folder to write.")
@click.option("--encoder", help="A multilingual encoder's hub name or folder. Default: the service's.")
@click.option("--layers", type=click.IntRange(1), help="How many of its layers to keep. Default: half.")
@click.option("--epochs", type=click.IntRange(1), default=3, show_default=True)
@click.option(
    "--learning-rate", "--rate", "rate", type=click.FloatRange(0, 1, min_open=True), default=1e-4, show_default=True
)
@click.option("--seed", default=0, show_default=True)
@json_option
def train(
    folder: Path,
    output: Path,
    encoder: str | None,
    layers: int | None,
    epochs: int,
    rate: float,
    seed: int,
    as_json: bool,
) -> None:
    """Train the contrastive and the regression metric on what `cotext dataset terminology` made.

    The same command resumes a run that was stopped. Serve the result with COTEXT_TERMINOLOGY_METRIC=OUTPUT.
    """
    from cotext_terminology.evaluation.benchmark.folder import Benchmark

    benchmark, output, settings = Benchmark.read(folder), output.resolve(), TerminologySettings.load()
    ModelStore(settings.models_dir).open(encoder_spec(settings))  # The scores need it, and they come last.
    with needing_extra("export"):
        from cotext.training.loop import Schedule
        from cotext_terminology.training import card, job
    options = job.Options(encoder or settings.terminology_encoder, layers, Schedule(epochs, rate, seed))
    job.prepare_output(output)
    trained = job.train_metrics(benchmark, options, output, settings)
    job.publish(trained, benchmark, output)
    served = settings.model_copy(update={"terminology_metric": output})
    found = asyncio.run(metric_figures(benchmark, served)) if benchmark.exemplars_of("drafting", "test") else []
    card.write_card(output, benchmark, options, trained, found)
    shutil.rmtree(output / job.CHECKPOINTS)
    print_figures(found, as_json=as_json)
    click.echo(f"To serve it, set COTEXT_TERMINOLOGY_METRIC={output}", err=True)
