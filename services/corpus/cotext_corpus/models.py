"""The tagger, and the encoder, whose 500 MB are loaded only once a context is checked."""

from dataclasses import dataclass
from typing import Self

from cotext.inference.encoder import Encoder
from cotext.inference.loading import Lazy, Loadable, ModelLoader
from cotext.language.detection import other_language
from cotext_corpus.checking.checker import ContextChecker
from cotext_corpus.service import CorpusSettings
from cotext_corpus.tagging.tagger import Tagger, load_tagger


@dataclass(frozen=True)
class CorpusModels(Loadable[CorpusSettings]):
    tagger: Tagger
    encoder: Lazy[Encoder]

    @classmethod
    async def load(cls, models: ModelLoader, settings: CorpusSettings) -> Self:
        tagger = load_tagger(settings.corpus_tagger)
        # Both read their dictionaries on first use, which no request should wait for.
        tagger.tag(["casa"])
        other_language("la casa blanca", "es")
        return cls(tagger, models.lazy(Encoder, settings.encoder_spec))

    async def checker(self, max_words: int) -> ContextChecker:
        return ContextChecker(self.tagger, await self.encoder(), max_words)
