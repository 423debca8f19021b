"""The whole job: tune the encoder, fit the heads, export to ONNX, and publish the folder."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click
from msgspec.structs import replace

from cotext.api.errors import InvalidInputError
from cotext.inference.rows import Floats
from cotext.inference.store import ModelStore
from cotext.settings import Settings
from cotext.training.checkpoint import Checkpoint
from cotext.training.hardware import choose_device
from cotext.training.loop import Schedule, seed_torch
from cotext_terminology.evaluation.benchmark.folder import Benchmark, Exemplar, Task, items_of
from cotext_terminology.evaluation.benchmark.splits import hash_fraction
from cotext_terminology.metric.heads import DESCRIPTION, FORMAT, Anchor, Description, Heads, Scale
from cotext_terminology.metric.trained_terms import term_digests
from cotext_terminology.service import TUNED_ENCODER, tuned_spec
from cotext_terminology.training.contrastive import tune
from cotext_terminology.training.encoder import TunedEncoder
from cotext_terminology.training.fitting import Fitting
from cotext_terminology.training.triples import triples_of

CHECKPOINTS = "metric-checkpoints"
MOST_HEAD_ITEMS = 1_500
"""The heads are small, and the vectors of these items' tokens are all held in memory."""


@dataclass(frozen=True)
class Options:
    encoder: str
    layers: int | None
    schedule: Schedule


@dataclass(frozen=True)
class Trained:
    encoder: TunedEncoder
    weights: dict[str, Floats]
    scales: dict[Anchor, Scale]
    triples: int
    translations: int


def prepare_output(output: Path) -> None:
    """The job replaces files with common names, so it takes no folder that holds anything else."""
    output.mkdir(parents=True, exist_ok=True)
    if any(output.iterdir()) and not (output / DESCRIPTION).exists() and not (output / CHECKPOINTS).exists():
        raise InvalidInputError(f"{output} is not empty, and holds no metric. Choose a new folder.")
    (output / CHECKPOINTS).mkdir(exist_ok=True)


def train_metrics(benchmark: Benchmark, options: Options, output: Path, settings: Settings) -> Trained:
    translations, drafts = _sample(benchmark, "translation"), _sample(benchmark, "drafting")
    if not drafts:
        raise InvalidInputError("The benchmark has nothing to train on. Make it with a lower --test-share.")
    triples, seed = triples_of(benchmark), options.schedule.seed
    seed_torch(seed)
    encoder = TunedEncoder(options.encoder, options.layers, choose_device(settings))
    job = {"benchmark": [triples, translations, drafts], "encoder": options.encoder, "layers": encoder.layers}
    tune(encoder, triples, options.schedule, Checkpoint(output / CHECKPOINTS / "contrastive.safetensors", job))

    texts = (text for each in [*translations, *drafts] for text in (each.text, each.source, each.reference) if text)
    vectors = encoder.read(list(dict.fromkeys(texts)))
    fitting = Fitting(vectors, encoder.device, seed, output / CHECKPOINTS, {**job, "tuning": options.schedule})
    weights = fitting.anchor(drafts) | (fitting.regression(translations) if translations else {})
    return Trained(encoder, weights, fitting.scales(translations, drafts), len(triples), len(translations))


def publish(trained: Trained, benchmark: Benchmark, output: Path) -> None:
    """A metric that is already in `output` serves until the new one is exported."""
    from cotext.inference.building.publish import build_bundled

    click.echo("Exporting to ONNX", err=True)
    draft = output / CHECKPOINTS / TUNED_ENCODER
    shutil.rmtree(draft, ignore_errors=True)
    trained.encoder.save(draft)
    spec = tuned_spec(draft.parent)
    build_bundled(spec)
    fingerprint = ModelStore(output).open(spec).build.fingerprint
    terms = sorted({digest for concept in benchmark.concepts_of("train") for digest in term_digests(concept)})
    (output / DESCRIPTION).unlink(missing_ok=True)
    shutil.rmtree(output / TUNED_ENCODER, ignore_errors=True)
    draft.rename(output / TUNED_ENCODER)
    Heads(Description(FORMAT, fingerprint, trained.scales, terms), trained.weights).write(output)


def _sample(benchmark: Benchmark, task: Task) -> Sequence[Exemplar]:
    """Where a context has no second translation, the authentic text stands in as the reference."""
    items = sorted(items_of(benchmark.exemplars_of(task, "train")), key=lambda item: hash_fraction(0, item[0].item))
    return [
        replace(each, reference=each.reference or authentic.text)
        for authentic, others in items[:MOST_HEAD_ITEMS]
        for each in (authentic, *others)
    ]
