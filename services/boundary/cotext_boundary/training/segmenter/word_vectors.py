"""Word vectors whose sums tell a sentence's subject, trained to find a sentence's neighbours among other sentences.

A word's vector is a function of the encoder's, plus offsets that it shares with its translations. So what is learned
from English and German text holds for Italian too.
"""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from cotext.inference.rows import Floats
from cotext.training.checkpoint import Checkpoint
from cotext.training.hardware import mixed_precision
from cotext.training.loop import Schedule, seed_torch, train
from cotext_boundary.segmenter.vocabulary import WordVectors
from cotext_boundary.training.segmenter.corpus import TrainingDocument
from cotext_boundary.training.segmenter.word_list import Translations, WordList

DIMENSIONS = 112
"""As many as fit a file of 10 MB."""
STEPS = 1800

_SCHEDULE = Schedule(1, 4e-3, warmup=0.03, weight_decay=0.05)
_HIDDEN = 512
_OFFSET_SCALE = 4
_DOCUMENTS_A_STEP, _PAIRS_A_DOCUMENT = 512, 2
_SHORTEST_DOCUMENT = 8
_NEIGHBOUR_STARTS = (-6, -4, -3, -2, 1, 2, 3, 5)
_QUERY_TOKENS = 14
_SHARPNESS = 12
_TRANSLATED_SHARE = 0.15
# Of two words' encodings. Below the first they share no offset, and above the second all of it.
_UNRELATED, _EQUIVALENT = 0.35, 0.7


class _Table(nn.Module):  # type: ignore[misc]
    def __init__(self, words: WordList, translations: Translations) -> None:
        super().__init__()
        zipfs = words.zipfs.max(axis=1, keepdims=True)
        self._encodings = torch.from_numpy(np.hstack([8 * words.vectors, zipfs - 4]))
        # Smooth inverse frequency (Arora et al. 2017), as a start.
        self._weights = torch.from_numpy((1 / (1 + 10 ** (zipfs - 5))) ** 0.7)
        linked = np.hstack([np.arange(len(zipfs))[:, None], translations["en"], translations["de"][:, :1]])
        cosines = np.stack([(words.vectors * words.vectors[column]).sum(axis=1) for column in linked.T], axis=1)
        shares = ((cosines - _UNRELATED) / (_EQUIVALENT - _UNRELATED)).clip(0, 1)
        self._linked, self._shares = (
            torch.from_numpy(linked),
            torch.from_numpy(shares / np.sqrt(shares.sum(1))[:, None]),
        )
        width = self._encodings.shape[1]
        self.linear = nn.Linear(width, DIMENSIONS, bias=False)
        self.hidden, self.output = nn.Linear(width, _HIDDEN), nn.Linear(_HIDDEN, DIMENSIONS + 1, bias=False)
        self.offsets = nn.Parameter(torch.zeros(len(zipfs), DIMENSIONS))
        nn.init.eye_(self.linear.weight)
        nn.init.zeros_(self.output.weight)

    def forward(self, words: Any) -> Any:
        encodings = self._encodings[words]
        with mixed_precision():
            linear, learned = (
                self.linear(encodings).float(),
                self.output(functional.gelu(self.hidden(encodings))).float(),
            )
        offsets = functional.embedding_bag(
            self._linked[words], self.offsets, mode="sum", per_sample_weights=self._shares[words]
        )
        return (linear + learned[:, :-1] + _OFFSET_SCALE * offsets) * self._weights[words] * learned[:, -1:].exp()


def train_word_vectors(
    words: WordList, translations: Translations, documents: Sequence[TrainingDocument], checkpoint: Checkpoint
) -> WordVectors:
    seed_torch("word vectors")
    table = _Table(words, translations)
    prose = [each for each in documents if len(each) >= _SHORTEST_DOCUMENT and not each.genre.is_meeting]
    chances = np.cumsum([each.genre.repeats * len(each) ** 0.7 for each in prose]).tolist()

    def loss(seed: int) -> Any:
        draw = random.Random(seed)
        drawn = draw.choices(prose, cum_weights=chances, k=_DOCUMENTS_A_STEP)
        pairs = [_pair(document, translations, draw) for document in drawn for _ in range(_PAIRS_A_DOCUMENT)]
        texts = [side for sides in zip(*pairs, strict=True) for side in sides]
        distinct, word_of = torch.from_numpy(np.concatenate(texts)).unique(return_inverse=True)
        starts = torch.tensor([0, *map(len, texts[:-1])]).cumsum(0)
        sums = functional.embedding_bag(word_of, table(distinct), starts, mode="sum")
        queries, neighbours = functional.normalize(sums, eps=1e-3).chunk(2)
        return functional.cross_entropy(_SHARPNESS * queries @ neighbours.T, torch.arange(len(pairs)))

    train(table, lambda _: range(STEPS), loss, _SCHEDULE, checkpoint, "Training word vectors")
    with torch.no_grad():
        vectors: Floats = table(torch.arange(len(words.words))).numpy()
    return WordVectors.quantized(vectors / np.median(np.linalg.norm(vectors, axis=1)), words.zipfs.max(axis=1))


def _pair(
    document: TrainingDocument, translations: Translations, draw: random.Random
) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
    """A part of a sentence, and two sentences near it less the words that they share, which are counted apart."""
    at = draw.randrange(len(document))
    near = draw.choice([at + step for step in _NEIGHBOUR_STARTS if 0 <= at + step < len(document) - 1])
    query, neighbours = document.tokens.sentences(at, at + 1).table, document.tokens.sentences(near, near + 2).table
    is_new = (neighbours[:, 2, None] != query[:, 2]).all(axis=1)
    start = draw.randint(0, max(0, len(query) - _QUERY_TOKENS))
    one, other = query[start : start + _QUERY_TOKENS, 0], neighbours[is_new, 0]
    if document.genre.is_english and draw.random() < _TRANSLATED_SHARE:
        translated = translations[draw.choice(["de", "it"])][:, draw.randrange(2)]
        return translated[one], translated[other]
    return one, other
