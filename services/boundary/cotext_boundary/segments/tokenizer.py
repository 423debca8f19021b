"""Counting tokens as the user's embedding model does."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import tokenizers

from cotext.inference.loading import Loadable, ModelLoader
from cotext.inference.session import TOKENIZER
from cotext.inference.store import ModelStore
from cotext_boundary.service import BoundarySettings

# Encodings are large, so few are held at a time.
_BATCH = 1000


@dataclass(frozen=True)
class Tokenizer(Loadable[BoundarySettings]):
    name: str
    backend: tokenizers.Tokenizer

    @classmethod
    async def load(cls, models: ModelLoader, settings: BoundarySettings) -> Self:
        stored = await asyncio.to_thread(ModelStore(settings.models_dir).open, settings.tokenizer_spec)
        return cls(stored.info.names[0], tokenizers.Tokenizer.from_file(str(stored.path / TOKENIZER)))

    def counter(self) -> "TokenCounter":
        backend = self.backend
        reads_words_alone = (
            isinstance(backend.pre_tokenizer, tokenizers.pre_tokenizers.BertPreTokenizer)
            and isinstance(backend.normalizer, tokenizers.normalizers.BertNormalizer)
            and not any(" " in token.content for token in backend.get_added_tokens_decoder().values())
        )
        return TokenCounter(backend, backend.num_special_tokens_to_add(is_pair=False), reads_words_alone)


@dataclass(frozen=True)
class TokenCounter:
    """It remembers the words that it has seen, so each request has its own."""

    backend: tokenizers.Tokenizer
    special_tokens: int
    reads_words_alone: bool
    """No token depends on what lies past a space. Each word is then tokenized once, which is several times faster."""
    _words: dict[str, int] = field(default_factory=dict)

    def count(self, texts: Sequence[str]) -> list[int]:
        """Count without the special tokens."""
        counts: list[int] = []
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            counts += self._count_by_words(batch) if self.reads_words_alone else self._lengths(batch)
        return counts

    def _count_by_words(self, texts: Sequence[str]) -> list[int]:
        split = [text.replace("\n", " ").split(" ") for text in texts]
        unknown = [word for word in set().union(*split) if word not in self._words]
        self._words.update(zip(unknown, self._lengths(unknown), strict=True))
        return [sum(map(self._words.__getitem__, words)) for words in split]

    def _lengths(self, texts: Sequence[str]) -> list[int]:
        return [
            len(encoding)
            for start in range(0, len(texts), _BATCH)
            for encoding in self.backend.encode_batch_fast(texts[start : start + _BATCH], add_special_tokens=False)
        ]
