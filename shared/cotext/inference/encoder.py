"""The shared encoder: text and spans in, pooled vectors out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.inference.rows import Floats, Tokens
from cotext.inference.transformer import Transformer
from cotext.runtime.threads import off_loop

# Sentence encoders are trained on no more, and longer rows keep short requests waiting.
_WINDOW_TOKENS = 256


class _Pool(NamedTuple):
    """Tokens whose vectors count towards the vector of one span."""

    start: int
    end: int
    span: int


@dataclass(frozen=True, slots=True)
class _Window(Tokens):
    pools: Sequence[_Pool] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """A tokenized text, cut into the windows that its spans need."""

    windows: list[_Window]
    spans: int


class Encoder(Transformer[_Window, Floats]):
    """A vector is the mean of its tokens' vectors, and is not normalised. No text is cut: a long one is windowed."""

    async def embed(self, texts: Iterable[str]) -> Floats:
        """Give one row for each text, pooled as sentence-transformers does."""
        vectors = await self.encode(await off_loop(map(self.read_text, texts)))
        return np.concatenate(vectors) if vectors else np.empty((0, 0), np.float32)

    async def encode(self, readings: Sequence[Reading]) -> list[Floats]:
        """Give for each reading an array with one row a span. Pass all of a request's readings in one call."""
        sums = iter(await self._run([window for reading in readings for window in reading.windows]))
        return await off_loop(_means(reading, [next(sums) for _ in reading.windows]) for reading in readings)

    def read_text(self, text: str) -> Reading:
        """Prepare one vector for all of `text`. Call this off the event loop."""
        ids = self._tokenize(text).ids
        parts = np.array_split(ids, max(1, -(-len(ids) // self._capacity)))
        return Reading([self._window(part, [_Pool(-1, len(part) + 1, 0)]) for part in map(list, parts)], 1)

    def read_spans(self, text: str, spans: Sequence[Span], context: int = 64) -> Reading:
        """Prepare a vector for each span, seen with `context` tokens on each side. Call this off the event loop.

        Spans that lie close together share a window, and so one pass of the model.
        """
        encoding = self._tokenize(text)
        ids, offsets = encoding.ids, encoding.offsets
        starts, ends = [start for start, _ in offsets], [end for _, end in offsets]
        context = min(context, self._capacity // 3)
        reach = self._capacity - 2 * context
        pools = []
        for index, span in enumerate(spans):
            first, last = bisect_right(ends, span.start), bisect_left(starts, span.end)
            if first >= last or not text[span.start : span.end].strip():
                raise InvalidInputError(f"the text has no word from {span.start} to {span.end}. Check the offsets.")
            pools += [_Pool(start, min(start + reach, last), index) for start in range(first, last, reach)]

        windows = []
        for group in _within_reach(sorted(pools), reach):
            start, end = max(0, group[0].start - context), max(pool.end for pool in group) + context
            shifted = [_Pool(pool.start - start, pool.end - start, pool.span) for pool in group]
            windows.append(self._window(ids[start:end], shifted))
        return Reading(windows, len(spans))

    @property
    def _capacity(self) -> int:
        return min(self.max_tokens, _WINDOW_TOKENS) - 2

    def _window(self, ids: list[int], pools: list[_Pool]) -> _Window:
        return _Window(np.array([self._opening, *ids, self._closing], np.int32), pools=pools)

    def _read_output(self, row: _Window, output: Floats) -> Floats:
        # Pools count from the first token of the text, which follows the opening token.
        return np.stack([output[pool.start + 1 : pool.end + 1].sum(axis=0) for pool in row.pools])


def _within_reach(pools: list[_Pool], reach: int) -> Iterator[list[_Pool]]:
    group: list[_Pool] = []
    for pool in pools:
        if group and pool.end - group[0].start > reach:
            yield group
            group = []
        group.append(pool)
    if group:
        yield group


def _means(reading: Reading, sums: list[Floats]) -> Floats:
    totals = np.zeros((reading.spans, sums[0].shape[1] if sums else 0), np.float32)
    counts = np.zeros((reading.spans, 1), np.float32)
    for window, window_sums in zip(reading.windows, sums, strict=True):
        for pool, vector in zip(window.pools, window_sums, strict=True):
            totals[pool.span] += vector
            counts[pool.span] += pool.end - pool.start
    return totals / counts
