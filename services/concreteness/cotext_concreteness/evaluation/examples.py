"""Rated words in their contexts, and what the encoder makes of them. Evaluation and training both start here."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cotext.api.errors import InvalidInputError
from cotext.inference.rows import Floats
from cotext_concreteness.evaluation.agreement import ScoredItem
from cotext_concreteness.formats.items import RatedItem
from cotext_concreteness.rating.encoder import WordEncoder
from cotext_concreteness.rating.head import Numbers, Probes
from cotext_concreteness.words import contexts
from cotext_concreteness.words.contexts import WordContext
from cotext_concreteness.words.targets import locate
from cotext_concreteness.words.tokens import spell


class RatedExample(NamedTuple):
    language: str
    context: WordContext
    lemma: str
    pos: str
    rating: float

    @property
    def checksum(self) -> int:
        return zlib.crc32(f"{spell(self.context.tokens)[0]} {self.context.targets}".encode())

    def out_of_context(self) -> "RatedExample":
        tokens = [self.context.tokens[at] for at in self.context.targets]
        positions = list(range(len(tokens)))
        return self._replace(context=WordContext(tokens, positions, positions))

    def judged(self, score: float) -> ScoredItem:
        return ScoredItem(self.lemma, self.pos, self.rating, float(score))


class EncodedExample(NamedTuple):
    example: RatedExample
    vectors: Floats
    """One row for each of the context's `words`."""
    pieces: list[list[int]]

    @property
    def vector(self) -> Floats:
        mean: Floats = self.vectors[: len(self.pieces)].mean(axis=0)
        return mean

    def cues(self, probes: Probes) -> Numbers:
        mean: Numbers = probes.cues(self.example.context, self.vectors @ probes.directions, self.pieces).mean(axis=0)
        return mean


def from_items(items: Iterable[RatedItem], language: str) -> list[RatedExample]:
    return [_from_item(item, language) for item in items]


async def encode(encoder: WordEncoder, examples: Sequence[RatedExample]) -> list[EncodedExample]:
    prepared = [encoder.prepare(example.context) for example in examples]
    vectors = await encoder.vectors(prepared)
    return [EncodedExample(*each) for each in zip(examples, vectors, (each.pieces for each in prepared), strict=True)]


def ratings_of(encoded: Iterable[EncodedExample]) -> Numbers:
    return np.array([each.example.rating for each in encoded])


def _from_item(item: RatedItem, language: str) -> RatedExample:
    assert item.rating is not None
    try:
        context = contexts.around(item.query.text, locate(item.query, language), language)
    except InvalidInputError as error:
        raise InvalidInputError(f"{item.place}: {error.detail}", code=error.code) from None
    return RatedExample(language, context, item.lemma, item.pos, item.rating)
