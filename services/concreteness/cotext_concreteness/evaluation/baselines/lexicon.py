"""The norms and the word vectors that the systems draw on. The vectors are the encoder's, in fastText's place."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext.language.lexicon import lemmatize
from cotext_concreteness.formats.norms import Norms
from cotext_concreteness.rating.encoder import WordEncoder

# Each vector costs a pass of the encoder, so only this many of a language's norms get one.
_COMMONEST = 8000
_MOST_SEEDS = 500


class _Space(NamedTuple):
    """The commonest words of one language's norms, from abstract to concrete."""

    ratings: list[float]
    vectors: Floats
    centre: Floats
    """The large part that all words' vectors share, which is taken off them."""


class Lexicon:
    def __init__(self, encoder: WordEncoder, norms: Iterable[Norms]) -> None:
        self._encoder = encoder
        self._ratings: dict[str, dict[str, float]] = {}
        for language, ratings in norms:
            self._ratings[language] = ratings | self._ratings.get(language, {})
        self._spaces: dict[str, _Space] = {}
        self._vectors: dict[str, Floats] = {}

    def norms_for(self, language: str) -> str:
        """Name the language whose norms stand for `language`: itself, where it has any."""
        return language if language in self._ratings else next(iter(self._ratings))

    async def ratings(
        self, forms: Iterable[str], language: str, *, norms: str | None = None, or_nearest: bool = False
    ) -> dict[str, float]:
        """Look words up, as they stand or by lemma. In another language's norms, the nearest word translates each."""
        norms = self.norms_for(norms or language)
        lemmas = {form: lemmatize(form, language) for form in forms}
        listed = self._ratings[norms] if norms == language else {}
        found = {form: listed[word] for form, lemma in lemmas.items() for word in (lemma, form) if word in listed}
        if (or_nearest or norms != language) and (absent := [form for form in lemmas if form not in found]):
            space = await self._space(norms)
            similarities = await self.vectors([lemmas[form] for form in absent], norms) @ space.vectors.T
            found |= {form: space.ratings[at] for form, at in zip(absent, similarities.argmax(axis=1), strict=True)}
        return found

    async def seed_vectors(self, language: str) -> tuple[Floats, Floats]:
        """Give the vectors of the most abstract words, and of the most concrete."""
        vectors = (await self._space(self.norms_for(language))).vectors
        count = min(_MOST_SEEDS, len(vectors) // 4)
        return vectors[:count], vectors[-count:]

    async def vectors(self, words: Sequence[str], language: str) -> Floats:
        return unit(await self._embed(words) - (await self._space(self.norms_for(language))).centre)

    async def _space(self, norms: str) -> _Space:
        if norms not in self._spaces:
            ratings = self._ratings[norms]
            words = sorted(self._commonest(ratings), key=ratings.__getitem__)
            vectors = await self._embed(words)
            centre = vectors.mean(axis=0)
            self._spaces[norms] = _Space([ratings[word] for word in words], unit(vectors - centre), centre)
        return self._spaces[norms]

    async def _embed(self, words: Sequence[str]) -> Floats:
        new = sorted(set(words) - self._vectors.keys())
        self._vectors.update(zip(new, await self._encoder.embed(new), strict=True))
        return np.array([self._vectors[word] for word in words])

    def _commonest(self, ratings: Iterable[str]) -> list[str]:
        """A tokenizer numbers its pieces by frequency, and spells a common word in few."""
        words = sorted(ratings)
        ranks = {word: (len(ids), sum(ids)) for word, ids in zip(words, self._encoder.pieces(words), strict=True)}
        return sorted(words, key=ranks.__getitem__)[:_COMMONEST]
