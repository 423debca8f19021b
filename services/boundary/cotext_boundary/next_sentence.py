"""BERT's next-sentence prediction."""

from collections.abc import Sequence
from dataclasses import dataclass

from scipy.special import expit

from cotext.api.boundary import NextSentence
from cotext.inference.rows import Floats, TokenRow
from cotext.inference.transformer import Transformer

_SPECIAL_TOKENS = 3
_MAX_CHARACTERS = 20_000


@dataclass(frozen=True, slots=True)
class PairTokens(TokenRow):
    windowed: bool = False


class NextSentenceModel(Transformer[PairTokens, float]):
    def tokenize(self, first: str, second: str) -> PairTokens:
        """Of a pair that is too long, the tokens nearest the gap stay. Call this off the event loop."""
        before, after = self._tokenize(first[-_MAX_CHARACTERS:]).ids, self._tokenize(second[:_MAX_CHARACTERS]).ids
        room = self.max_tokens - _SPECIAL_TOKENS
        windowed = len(before) + len(after) > room or max(len(first), len(second)) > _MAX_CHARACTERS
        before = before[-max(room // 2, room - len(after)) :]
        after = after[: room - len(before)]
        ids = self._with_special_tokens([*before, self._closing, *after])
        return PairTokens(ids, len(after) + 1, windowed)

    async def log_odds(self, pairs: Sequence[PairTokens]) -> list[float]:
        """Give the log-odds that each second sentence follows its first. Probabilities saturate at 0 and 1."""
        return await self._run(pairs)

    async def predict(self, pairs: Sequence[PairTokens]) -> list[NextSentence]:
        odds = await self.log_odds(pairs)
        return [NextSentence(float(expit(value)), pair.windowed) for value, pair in zip(odds, pairs, strict=True)]

    def _reduce(self, row: PairTokens, output: Floats) -> float:
        follows, random = output
        return float(follows - random)
