"""Tuning the encoder, so that an anchor lies nearer to its positive than to its negative or to any other text."""

import random
from collections.abc import Sequence
from typing import Any

import torch

from cotext.training.batches import batches_by_length
from cotext.training.checkpoint import Checkpoint
from cotext.training.loop import Schedule, train
from cotext_terminology.training.encoder import TokenVectors, TunedEncoder
from cotext_terminology.training.triples import Triple

BATCH = 24
TEMPERATURE = 0.05
PRECISION_WEIGHT = 0.75

_Batch = list[tuple[int, float]]
"""Indexes of triples, each with the draw that picks its negative."""


def tune(encoder: TunedEncoder, triples: Sequence[Triple], schedule: Schedule, checkpoint: Checkpoint) -> list[float]:
    lengths = [encoder.length(triple.anchor.text) + encoder.length(triple.positive.text) for triple in triples]

    def batches(draw: random.Random) -> list[_Batch]:
        return [[(index, draw.random()) for index in batch] for batch in batches_by_length(lengths, BATCH, draw)]

    def loss(batch: _Batch) -> Any:
        chosen = [(triples[index], draw) for index, draw in batch]
        negatives = [each.negatives[int(draw * len(each.negatives))] for each, draw in chosen if each.negatives]
        anchors = encoder.encode([each.anchor for each, _ in chosen])
        candidates = encoder.encode([each.positive for each, _ in chosen] + negatives)
        # Another context of the same concept has the right term too, so it is no negative.
        concepts = [each.concept for each, _ in chosen]
        same_concept = [
            [row != column and ours == theirs for column, theirs in enumerate(concepts)] + [False] * len(negatives)
            for row, ours in enumerate(concepts)
        ]
        logits = (
            likeness(anchors, candidates).masked_fill(torch.tensor(same_concept, device=encoder.device), -1)
            / TEMPERATURE
        )
        return torch.nn.functional.cross_entropy(logits, torch.arange(len(chosen), device=encoder.device))

    return train(encoder.model, batches, loss, schedule, checkpoint, "Contrastive metric")


def likeness(anchors: TokenVectors, candidates: TokenVectors) -> Any:
    """The alignment of every anchor and candidate, over the tokens of their terms, where twins differ."""
    cosines = torch.einsum("aid,cjd->acij", anchors.vectors, candidates.vectors)
    cosines = cosines.masked_fill(~(anchors.words[:, None, :, None] & candidates.words[None, :, None, :]), -1)
    precision = _mean(cosines.amax(dim=2), candidates.term[None])
    recall = _mean(cosines.amax(dim=3), anchors.term[:, None])
    return PRECISION_WEIGHT * precision + (1 - PRECISION_WEIGHT) * recall


def _mean(values: Any, mask: Any) -> Any:
    return (values * mask).sum(dim=-1) / mask.sum(dim=-1).clamp(min=1)
