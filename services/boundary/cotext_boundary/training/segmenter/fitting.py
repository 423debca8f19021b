"""Fitting the network to where paragraphs and sections start."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from cotext.inference.rows import Floats
from cotext.training.checkpoint import Checkpoint
from cotext.training.hardware import mixed_precision
from cotext.training.loop import Schedule, train
from cotext_boundary.formats.sections import Level
from cotext_boundary.segmenter.features import feed_of
from cotext_boundary.segmenter.vocabulary import Vocabulary
from cotext_boundary.training.segmenter.corpus import Genre, TrainingDocument
from cotext_boundary.training.segmenter.network import LEVELS, REACHES, Network
from cotext_boundary.training.segmenter.samples import Sample, example_of, plan_epoch
from cotext_boundary.training.segmenter.word_list import Translations

_REACH_WEIGHT = 0.075
"""Relative to the weight of sections."""
_WORD_DROPOUT = 0.05


@dataclass(frozen=True)
class Fitting:
    vocabulary: Vocabulary
    schedule: Schedule
    sentences_a_batch: int
    spliced_share: float = 0
    translations: Translations = field(default_factory=dict)
    teacher: Network | None = None
    """The network before tuning. Its answers stand in for labels that the documents lack, or it would forget them."""

    def run(self, network: Network, documents: Sequence[TrainingDocument], checkpoint: Checkpoint) -> None:
        def batches(draw: random.Random) -> list[tuple[list[Sample], int]]:
            planned = plan_epoch(documents, self.sentences_a_batch, self.spliced_share, draw)
            return [(batch, draw.getrandbits(32)) for batch in planned]

        train(network, batches, lambda batch: self._loss(network, *batch), self.schedule, checkpoint, "Training")

    def _loss(self, network: Network, samples: list[Sample], seed: int) -> Any:
        draw, count = np.random.default_rng(seed), min(map(len, samples))
        examples = [example_of(sample, count, self.vocabulary, self.translations, draw) for sample in samples]
        for example in examples:
            words = example.window.tokens.table[:, 0]
            words[draw.random(len(words)) < _WORD_DROPOUT] = 0
        feed = feed_of([example.window for example in examples], self.vocabulary.vectors)
        labelled = [_labels(each.levels, sample.genre) for each, sample in zip(examples, samples, strict=True)]
        labels, weights = torch.from_numpy(np.array(labelled)).unbind(1)
        inputs = {name: torch.from_numpy(array) for name, array in feed.items()}
        with mixed_precision():
            log_odds, titles = network(inputs)
        if self.teacher:
            labels = labels.where(weights > 0, self.teacher(inputs)[0].detach().sigmoid())
            weights = weights.where(weights > 0, 1)
        errors = functional.binary_cross_entropy_with_logits(log_odds, labels, weights, reduction="none")
        # A title is a label for each sentence, where boundaries are few.
        agreement = functional.cosine_similarity(titles, torch.from_numpy(np.stack([e.titles for e in examples])), 2)
        return errors.sum(2).mean() - agreement.mean()


def _labels(levels: NDArray[np.int8], genre: Genre) -> tuple[Floats, Floats]:
    """Each output's label and weight, for each gap."""
    sections, gaps = np.cumsum(levels == Level.SECTION), np.arange(len(levels))
    near = (
        sections.take(gaps + reach - 1, mode="clip") > sections.take(gaps - reach, mode="clip") for reach in REACHES
    )
    labels = np.stack([*(levels > level for level in range(LEVELS)), *near], axis=1).astype(np.float32)
    labels[:, LEVELS - 1] *= genre.section_share
    reach_weight = _REACH_WEIGHT * genre.weights[-1] * (genre.section_share == 1)
    weights = np.outer(gaps > 0, [*genre.weights, *[reach_weight] * len(REACHES)]).astype(np.float32)
    return labels, weights
