"""A termbase's example sentences, and their vectors."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from cotext.inference.encoder import Encoder
from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.termbase import Concept, Lineage

MOST_EXAMPLES = 20


def examples_of(concept: Concept, language: str | None = None) -> tuple[str, ...]:
    """Its contexts and definitions, in one language or in all."""
    texts = [context for term in concept.terms if language in (None, term.language) for context in term.contexts]
    texts += [definition.text for definition in concept.definitions if language in (None, definition.language)]
    return tuple(dict.fromkeys(texts))[:MOST_EXAMPLES]


class Embedded(NamedTuple):
    """Unit vectors, by their text."""

    examples: Mapping[str, Floats]
    sentences: Mapping[str, Floats]

    def mean(self, examples: Iterable[str]) -> Floats:
        return unit(np.mean([self.examples[text] for text in examples], axis=0))

    def likeness(self, sentence: str, examples: Iterable[str]) -> float:
        """The cosine between a sentence and the mean of some examples."""
        return float(self.sentences[sentence] @ self.mean(examples))


class ExampleEncoder:
    """Keeps the vectors of a termbase's texts through its edits, and those of a user's sentences not at all."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors: WeakKeyDictionary[Lineage, dict[str, Floats]] = WeakKeyDictionary()

    async def embed(self, index: TermIndex, examples: set[str], sentences: set[str]) -> Embedded:
        known = self._vectors.setdefault(index.lineage, {})
        unknown = list(examples - known.keys())
        vectors = unit(await self._encoder.embed([*unknown, *sentences]))
        known.update(zip(unknown, vectors[: len(unknown)].copy(), strict=True))
        return Embedded(known, dict(zip(sentences, vectors[len(unknown) :], strict=True)))
