"""The shared encoder, reading all the words of a context in one pass."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cotext.inference.encoder import Encoder, TokenizedText
from cotext.inference.rows import Floats
from cotext_concreteness.words.contexts import WordContext
from cotext_concreteness.words.tokens import spell

# Passages are windows already. A small margin leaves the encoder room to read each in one row.
_CONTEXT_TOKENS = 32


class Prepared(NamedTuple):
    context: WordContext
    tokenized: TokenizedText
    pieces: list[list[int]]
    """The tokenizer's ids for each target, spelled alone."""


class WordEncoder(Encoder):
    projection: Floats | None = None
    """Once set, vectors come multiplied by it, so that a long document's need not be kept whole."""

    def prepare(self, context: WordContext) -> Prepared:
        """Call this off the event loop."""
        text, places = spell(context.tokens)
        tokenized = self.tokenize_spans(text, [places[at] for at in context.words], _CONTEXT_TOKENS)
        return Prepared(context, tokenized, self.pieces([context.tokens[at].form for at in context.targets]))

    def pieces(self, forms: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self._tokenizer.encode_batch(forms, add_special_tokens=False)]

    async def vectors(self, prepared: Sequence[Prepared]) -> list[Floats]:
        """Give for each context one row for each of its `words`."""
        return await self.encode([each.tokenized for each in prepared])

    def _reduce(self, row: Any, output: Floats) -> Floats:
        return super()._reduce(row, output if self.projection is None else output @ self.projection)
