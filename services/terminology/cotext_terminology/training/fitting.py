"""Fitting the heads on the tuned encoder's vectors: the regression, the anchor for drafts, and the scales."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch

from cotext.inference.rows import Floats
from cotext.training.batches import batches_by_length
from cotext.training.checkpoint import Checkpoint
from cotext.training.loop import Schedule, seed_torch, train
from cotext_terminology.evaluation.benchmark.exemplars import SCORES, WRONG_TERMS, Kind
from cotext_terminology.evaluation.benchmark.folder import Exemplar
from cotext_terminology.metric.alignment import align
from cotext_terminology.metric.heads import ALIGNMENT_FEATURES, SHARPNESS, Anchor, Scale, features

_BATCH = 64
_HIDDEN = 64
_LEAST_RANGE = 0.05
# Thousands of vector features would outvote the few of the alignment, and learn the training concepts by heart.
_VECTOR_DAMPING = 30
# The vectors have length one, so a useful anchor is long, and would take many steps to grow.
_ANCHOR_RATE = 0.3


@dataclass(frozen=True)
class Fitting:
    vectors: Mapping[str, Floats]
    device: str
    seed: int
    checkpoints: Path
    job: Mapping[str, object]

    def regression(self, exemplars: Sequence[Exemplar]) -> dict[str, Floats]:
        """Each exemplar is seen with and without its reference, so that one head serves both."""
        rows = np.stack(
            [
                features(self.vectors[each.text], self.vectors[each.source or ""], reference)
                for each in exemplars
                for reference in (None, self.vectors[each.reference or ""])
            ]
        )
        centre, spread = rows.mean(axis=0), rows.std(axis=0)
        spread[spread < np.finfo(np.float32).eps] = 1
        spread.reshape(2, -1)[:, ALIGNMENT_FEATURES:] *= _VECTOR_DAMPING
        inputs = torch.from_numpy((rows - centre) / spread).to(self.device)
        scores = torch.tensor([each.score for each in exemplars], device=self.device).repeat_interleave(2)
        seed_torch(self.seed, "regression")
        head = torch.nn.ModuleDict(
            {"hidden": torch.nn.Linear(rows.shape[1], _HIDDEN), "output": torch.nn.Linear(_HIDDEN, 1)}
        ).to(self.device)

        def loss(batch: list[int]) -> Any:
            hidden = torch.nn.functional.dropout(head["hidden"](inputs[batch]).tanh(), 0.1)
            return torch.nn.functional.mse_loss(head["output"](hidden).sigmoid()[:, 0], scores[batch])

        weights = self._fit("Regression metric", head, [1] * len(rows), loss, Schedule(10, 3e-3, self.seed))
        return weights | {"centre": centre, "spread": spread}

    def anchor(self, drafts: Sequence[Exemplar]) -> dict[str, Floats]:
        """A vector that every token of a right draft is near to, and some token of a wrong one is far from."""
        drafts = [each for each in drafts if each.score >= SCORES[Kind.VARIANT] or each.kind in ANCHOR_NEGATIVES]
        tokens = [torch.from_numpy(self.vectors[each.text]) for each in drafts]
        right = torch.tensor([float(each.kind not in ANCHOR_NEGATIVES) for each in drafts], device=self.device)
        balance = (len(right) - right.sum()).clamp(min=1) / right.sum().clamp(min=1)
        seed_torch(self.seed, "anchor")
        head = torch.nn.ModuleDict({"anchor": torch.nn.Linear(tokens[0].shape[1], 1)}).to(self.device)

        def loss(batch: list[int]) -> Any:
            padded = torch.nn.utils.rnn.pad_sequence([tokens[index] for index in batch], True).to(self.device)
            logits = head["anchor"](padded)[..., 0].masked_fill(~padded.any(dim=-1), 1e4)
            worst = -(-SHARPNESS * logits).logsumexp(dim=1) / SHARPNESS
            return torch.nn.functional.binary_cross_entropy_with_logits(worst, right[batch], pos_weight=balance)

        schedule = Schedule(15, _ANCHOR_RATE, self.seed, weight_decay=0)
        return self._fit("Anchor for drafts", head, list(map(len, tokens)), loss, schedule)

    def scales(self, translations: Sequence[Exemplar], drafts: Sequence[Exemplar]) -> dict[Anchor, Scale]:
        """A benchmark with no source lends the source the reference's scale."""
        by_reference = self._scale([(each, each.reference) for each in translations or drafts])
        by_source = self._scale([(each, each.source) for each in translations]) if translations else by_reference
        return {"source": by_source, "reference": by_reference}

    def _scale(self, pairs: Sequence[tuple[Exemplar, str | None]]) -> Scale:
        def likeness(kind: Kind, default: float) -> float:
            texts = [(each.text, anchor) for each, anchor in pairs if anchor and each.kind is kind]
            return fmean(
                [align(self.vectors[text], self.vectors[anchor]).likeness for text, anchor in texts] or [default]
            )

        high = likeness(Kind.AUTHENTIC, 1)
        return Scale(min(likeness(Kind.OFF_TOPIC, 0), high - _LEAST_RANGE), high)

    def _fit(self, title: str, head: Any, lengths: list[int], loss: Any, schedule: Schedule) -> dict[str, Floats]:
        checkpoint = Checkpoint(self.checkpoints / f"{title.split()[0].lower()}.safetensors", self.job)
        train(head, lambda draw: batches_by_length(lengths, _BATCH, draw), loss, schedule, checkpoint, title)
        return {name: weights.cpu().numpy() for name, weights in head.state_dict().items()}


ANCHOR_NEGATIVES = WRONG_TERMS - {Kind.WRONG_SENSE}
"""The faults that the German alone shows."""
