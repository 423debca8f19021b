"""Tune BERT's next-sentence prediction on labelled pairs."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from cotext.inference.building.publish import build_bundled
from cotext.inference.rows import TokenRow
from cotext.inference.store import ModelSpec
from cotext.training.batches import batches_by_length
from cotext.training.checkpoint import Checkpoint
from cotext.training.hardware import choose_device
from cotext.training.layers import SplitBert, load_pretrained
from cotext.training.loop import Schedule, train
from cotext_boundary.formats.labelled import LabelledPair
from cotext_boundary.next_sentence import NextSentenceModel
from cotext_boundary.service import BoundarySettings
from cotext_boundary.training.fitting import speech_of
from cotext_boundary.training.options import TuningOptions
from cotext_boundary.training.splits import HoldOut

_BATCH = 16
# BERT gives log-odds near 12 to any two sentences of one text. Unlearning that would disturb its pretrained layers.
_HEAD_SCALE = 0.1


class Tuner:
    def __init__(self, settings: BoundarySettings, options: TuningOptions) -> None:
        self._settings, self._name, self._options = settings, settings.boundary_nsp_model, options
        self.device = choose_device(settings)
        kind = transformers.AutoModelForNextSentencePrediction
        self._model = load_pretrained(kind, self._name, use_safetensors=True, dtype=torch.float32).to(self.device)
        self._bert = SplitBert(self._model.base_model, options.layers)
        for weights in self._model.cls.parameters():
            weights.data *= _HEAD_SCALE

    def tune(self, pairs: Sequence[LabelledPair], split: HoldOut, checkpoint: Checkpoint) -> list[float]:
        """Tune on one side of the split, and give the log-odds of the other."""
        schedule = Schedule(self._options.epochs, self._options.learning_rate, self._options.seed)
        rows = self._tokenize(pairs)
        lengths = [len(rows[at]) for at in split.fitted]
        with self._bert.lower_states(rows, scratch=checkpoint.path.parent) as lower:

            def log_odds(batch: Sequence[int]) -> Any:
                states = self._bert.upper_states([lower[at] for at in batch], first_only=True)
                follows, random = self._model.cls(self._model.bert.pooler(states)).T
                return follows - random

            def loss(batch: Sequence[int]) -> Any:
                chosen = [split.fitted[at] for at in batch]
                truth = torch.tensor([float(pairs[at].continues) for at in chosen], device=self.device)
                return torch.nn.functional.binary_cross_entropy_with_logits(log_odds(chosen), truth)

            train(
                self._model, lambda draw: batches_by_length(lengths, _BATCH, draw), loss, schedule, checkpoint, "Tuning"
            )
            with torch.no_grad():
                return [log_odds([at]).item() for at in split.held_out]

    def export(self, folder: Path) -> ModelSpec:
        """Write the model for transformers, with its ONNX graph inside. The folder appears whole or not at all."""
        draft = folder.with_name(f".{folder.name}")
        shutil.rmtree(draft, ignore_errors=True)
        self._model.cpu().save_pretrained(draft)
        load_pretrained(transformers.AutoTokenizer, self._name).save_pretrained(draft)
        for file in draft.iterdir():
            file.chmod(0o644)  # safetensors writes for its owner alone, and another user may serve the folder.
        build_bundled(ModelSpec(str(draft), "next_sentence"))
        shutil.rmtree(folder, ignore_errors=True)  # What this same job left, if it was stopped before its last step.
        return ModelSpec(str(draft.rename(folder)), "next_sentence")

    def _tokenize(self, pairs: Sequence[LabelledPair]) -> list[TokenRow]:
        """Read pairs as the service does, windows and all."""
        served = NextSentenceModel(self._settings.nsp_spec, self._settings)
        return [served.tokenize(*speech_of(pair)) for pair in pairs]
