"""`cotext train boundary`: from files to a folder with weights and their model card."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import click
import msgspec
from msgspec.structs import asdict

from cotext.api.errors import InvalidInputError, SetupError
from cotext.files.inputs import InputFile
from cotext.files.records import read_structs
from cotext.inference.store import ModelSpec, ModelStore
from cotext_boundary.analysis import Analyser
from cotext_boundary.detector import Detector
from cotext_boundary.formats.labelled import LabelledDocument, LabelledPair
from cotext_boundary.regressions import Cues, FittedOn, Regression, Weights
from cotext_boundary.service import SHIPPED_WEIGHTS, TUNED_MODEL, BoundarySettings
from cotext_boundary.training import fitting, weak_labels
from cotext_boundary.training.card import CARD_FILE, Tuning, model_card
from cotext_boundary.training.combination import combine
from cotext_boundary.training.fitting import ClassifierScore
from cotext_boundary.training.options import TuningOptions
from cotext_boundary.training.splits import HoldOut, hold_out

PAIRS_FILE = "pairs.jsonl"
CHECKPOINT_FILE = "checkpoint.safetensors"


def make_pairs(files: Sequence[InputFile], output: Path, *, resuming: bool) -> Path:
    """Label the documents' pairs by the rules, and give the file that holds them."""
    file, settings = output / PAIRS_FILE, BoundarySettings.load()
    if file.exists() and not (resuming and (output / CHECKPOINT_FILE).exists()):
        raise InvalidInputError(
            f"{file} exists, and may hold corrections. Train on it with --pairs, or choose another --output."
        )
    neighbours = weak_labels.neighbours(files, settings.boundary_max_sentences)
    if file.exists():
        if {(pair.first, pair.second) for pair in read_structs(InputFile.read(file), LabelledPair)} <= set(neighbours):
            return file
        raise InvalidInputError(f"{file} was made from other documents. Choose another --output.")

    async def label() -> list[LabelledPair]:
        async with Detector.open(settings) as detector:
            return await weak_labels.label(detector, neighbours)

    output.mkdir(parents=True, exist_ok=True)
    pairs = asyncio.run(label())
    file.write_bytes(msgspec.json.Encoder().encode_lines(pairs))
    continuing = sum(pair.continues for pair in pairs)
    click.echo(
        f"Wrote {file}: {continuing:,} pairs continue and {len(pairs) - continuing:,} don't. "
        f"{len(neighbours) - len(pairs):,} doubtful ones are left out."
    )
    return file


class TrainingJob:
    """Fits on `pairs`, and on `documents` where there are any. Input is checked here, before the long work starts."""

    def __init__(self, pairs: InputFile, documents: InputFile | None, output: Path) -> None:
        self._pairs_file, self._documents_file = Path(pairs.name), Path(documents.name) if documents else None
        self._output = output
        self._pairs = read_structs(pairs, LabelledPair)
        fitting.check_labels([pair.continues for pair in self._pairs], "pairs")
        self._documents = read_structs(documents, LabelledDocument) if documents else []
        if documents:
            fitting.check_labels(fitting.gap_labels(self._documents), "gaps between sentences")
        settings = BoundarySettings.load()
        self._in_use = None if documents else Weights.load(settings.boundary_weights)
        # A job starts from COTEXT_BOUNDARY_NSP_MODEL, even where the weights in use bring a tuned model.
        self._settings = settings.model_copy(update={"boundary_weights": SHIPPED_WEIGHTS, "precision": "fp32"})
        self._encoder = _identity(settings.encoder_spec, self._settings)
        if self._in_use and self._in_use.encoder.fingerprint != self._encoder.fingerprint:
            raise SetupError(f"The paragraph weights belong to {self._in_use.encoder.name}. Refit them: --documents.")
        output.mkdir(parents=True, exist_ok=True)

    def fit(self) -> str:
        """Write the weights and their card, and give the card."""
        self._refuse_to_replace_tuned_model()

        async def run() -> str:
            async with Analyser.open(self._settings) as analyser:
                gaps, gap_score = await self._gaps(analyser)
                fit = await fitting.fit_pairs(analyser, self._pairs)
                weights = Weights(1, *analyser.identities, fit.regression, gaps)
                return self._write(weights, {"The rules with BERT": fit.score}, gap_score)

        return asyncio.run(run())

    def fine_tune(self, options: TuningOptions) -> str:
        """The same, with a tuned BERT beside the weights."""
        from cotext.training.checkpoint import Checkpoint  # Only this job needs torch.
        from cotext_boundary.training.tuning import Tuner

        if not (self._output / CHECKPOINT_FILE).exists():
            self._refuse_to_replace_tuned_model()
        split, fitted = self._split(options.seed), fitting.with_random_pairs(self._pairs)
        start = _identity(self._settings.nsp_spec, self._settings)
        job = {"pairs": self._pairs, "model": start.fingerprint, **asdict(options)}
        checkpoint = Checkpoint(self._output / CHECKPOINT_FILE, job)
        checkpoint.check()
        tuner = Tuner(self._settings, options)
        tuned = tuner.tune(self._pairs, split, checkpoint)

        async def read() -> tuple[Regression, ClassifierScore | None, list[Cues]]:
            async with Analyser.open(self._settings) as analyser:
                return *await self._gaps(analyser), await fitting.read_cues(analyser, fitted)

        gaps, gap_score, cues = asyncio.run(read())
        random_pairs = range(len(self._pairs), len(fitted))
        regression, scores = combine(fitted, cues, HoldOut([*split.fitted, *random_pairs], split.held_out), tuned)
        click.echo("Exporting to ONNX", err=True)
        model = _identity(tuner.export(self._output / TUNED_MODEL), self._settings)
        weights = Weights(1, model, self._encoder, regression, gaps)
        card = self._write(weights, scores, gap_score, Tuning(options, start, tuner.device, len(split.fitted)))
        checkpoint.path.unlink()
        return card

    def _split(self, seed: int) -> HoldOut:
        split = hold_out(self._pairs, seed)
        if any(len({self._pairs[at].label for at in side}) < 2 for side in split):
            raise InvalidInputError(
                f"The pairs of {self._pairs_file} share so many sentences that none can be held out. "
                "Add pairs of both labels from other passages."
            )
        return split

    def _refuse_to_replace_tuned_model(self) -> None:
        if (self._output / TUNED_MODEL).exists():
            raise InvalidInputError(f"{self._output} holds a tuned model. Choose another --output, or delete it.")

    async def _gaps(self, analyser: Analyser) -> tuple[Regression, ClassifierScore | None]:
        if self._in_use is None:
            fit = await fitting.fit_gaps(analyser, self._documents)
            return fit.regression, fit.score
        return self._in_use.gaps, None

    def _write(
        self,
        weights: Weights,
        scores: dict[str, ClassifierScore],
        gap_score: ClassifierScore | None,
        tuning: Tuning | None = None,
    ) -> str:
        gaps = (self._documents_file, gap_score) if self._documents_file and gap_score else None
        card = model_card(weights, (self._pairs_file, self._pairs, scores), gaps, tuning)
        weights.save(self._output)
        (self._output / CARD_FILE).write_text(card, encoding="utf-8")
        return card


def _identity(spec: ModelSpec, settings: BoundarySettings) -> FittedOn:
    stored = ModelStore(settings.models_dir).open(spec)
    return FittedOn(stored.info.names[0], stored.build.fingerprint)
