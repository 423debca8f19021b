"""The trained metrics as they are served: the tuned encoder in ONNX, and its heads."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from cotext.api.envelope import ModelInfo
from cotext.api.errors import SetupError
from cotext.api.terminology import MetricSegment
from cotext.inference.loading import ModelLoader
from cotext.inference.rows import Floats, TokenRow
from cotext.inference.transformer import Transformer
from cotext.inference.vectors import unit
from cotext.runtime.threads import off_loop
from cotext_terminology.metric.heads import Heads
from cotext_terminology.service import tuned_spec

# Every token has a vector of its own, so only this much of a request is held at once.
_CHARACTERS_AT_ONCE = 100_000


class LearnedScores(NamedTuple):
    contrastive: float | None = None
    regression: float | None = None


class TokenEncoder(Transformer[TokenRow, Floats]):
    needs_fp32 = True  # One wrong term moves a sentence's vectors about as far as rounding to 8 bits does.

    async def vectors(self, texts: Sequence[str]) -> list[Floats | None]:
        """One unit vector for each token of a text, or None where it has no token. A long text is windowed."""
        windows = await off_loop(map(self._windows, texts))
        outputs = iter(await self._run([window for each in windows for window in each]))
        return await off_loop(np.concatenate([next(outputs) for _ in each]) if each else None for each in windows)

    def _windows(self, text: str) -> list[TokenRow]:
        return [TokenRow(self._with_special_tokens(part)) for part in self._split(text) if part]

    def _reduce(self, row: TokenRow, output: Floats) -> Floats:
        return unit(output[1:-1])


class LearnedMetric:
    def __init__(self, encoder: TokenEncoder, heads: Heads, name: str) -> None:
        self._encoder, self.heads = encoder, heads
        self.model = ModelInfo((name,), encoder.info.revisions)

    @classmethod
    async def load(cls, models: ModelLoader, folder: Path) -> Self:
        heads = Heads.read(folder)
        encoder = await models.load(TokenEncoder, tuned_spec(folder))
        if encoder.fingerprint != heads.description.fingerprint:
            raise SetupError(f"The heads in {folder} were fitted on another encoder. Copy the whole folder again.")
        return cls(encoder, heads, folder.name)

    async def scores(self, segments: Sequence[MetricSegment]) -> list[LearnedScores]:
        scores: list[LearnedScores] = []
        for group in _groups(segments):
            texts = list(dict.fromkeys(text for segment in group for text in _texts(segment)))
            vectors = dict(zip(texts, await self._encoder.vectors(texts), strict=True))
            scores += await off_loop(self._score(*map(vectors.get, _texts(segment))) for segment in group)
        return scores

    def _score(self, text: Floats | None, source: Floats | None, reference: Floats | None) -> LearnedScores:
        if text is None:
            has_anchor = source is not None or reference is not None
            return LearnedScores(0.0 if has_anchor else None, None if source is None else 0.0)
        regression = self.heads.regression(text, source, reference)
        # Rounded past the last digits, which differ with the padding of a batch.
        return LearnedScores(
            round(self.heads.contrastive(text, source, reference), 5), regression and round(regression, 5)
        )


def _texts(segment: MetricSegment) -> list[str]:
    return [" ".join((text or "").split()) for text in (segment.text, segment.source, segment.reference)]


def _groups(segments: Sequence[MetricSegment]) -> Iterator[Sequence[MetricSegment]]:
    start = size = 0
    for end, segment in enumerate(segments, 1):
        size += len(segment.text) + len(segment.source or "") + len(segment.reference or "")
        if size >= _CHARACTERS_AT_ONCE or end == len(segments):
            yield segments[start:end]
            start, size = end, 0
