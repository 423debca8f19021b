"""The shared encoder: text and spans in, pooled vectors out."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.inference.rows import Floats, TokenRow
from cotext.inference.slices import in_slices
from cotext.inference.tokenizing import pieces_of
from cotext.inference.transformer import Transformer
from cotext.runtime.threads import off_loop_unless_short


class _Pool(NamedTuple):
    """Tokens whose vectors are pooled into the vector of one span."""

    start: int
    end: int
    span: int


@dataclass(frozen=True, slots=True)
class _Window(TokenRow):
    pools: Sequence[_Pool] = ()


@dataclass(frozen=True, slots=True)
class TokenizedText:
    """A tokenized text, cut into the windows that its spans need."""

    windows: list[_Window]
    spans: int

    @property
    def tokens(self) -> int:
        return sum(map(len, self.windows))


_REMEMBERED: ContextVar[dict[tuple["Encoder", str], Floats] | None] = ContextVar("remembered", default=None)


@contextmanager
def remembering_vectors() -> Iterator[None]:
    """Within it, `embed` runs the model once for each text, however many steps of a request ask for it.

    It holds all those vectors until it ends.
    """
    known = _REMEMBERED.get()
    token = _REMEMBERED.set({} if known is None else known)
    try:
        yield
    finally:
        _REMEMBERED.reset(token)


class Encoder(Transformer[_Window, Floats]):
    """A vector is the mean of its tokens' vectors, and is not normalised. No text is cut: a long one is windowed."""

    async def embed(self, texts: Iterable[str]) -> Floats:
        """Give one row for each text, pooled as sentence-transformers does."""
        remembered = _REMEMBERED.get()
        known = {} if remembered is None else remembered
        keys = [(self, text) for text in texts]
        unknown = [key for key in dict.fromkeys(keys) if key not in known]
        if unknown:
            characters = sum(len(text) for _, text in unknown)  # They need not be the request's own texts.
            tokenized = await off_loop_unless_short((self.tokenize_text(text) for _, text in unknown), characters)
            vectors = await self.encode(tokenized)
            known.update(zip(unknown, vectors, strict=True))
        return np.concatenate([known[key] for key in keys]) if keys else np.empty((0, 0), np.float32)

    async def encode(self, texts: Sequence[TokenizedText]) -> list[Floats]:
        """Give for each text an array with one row a span. Pass all of a request's texts in one call."""
        sums = iter(await self._run([window for text in texts for window in text.windows]))
        return await off_loop_unless_short(_means(text, [next(sums) for _ in text.windows]) for text in texts)

    async def encode_in_slices(self, texts: Sequence[TokenizedText]) -> AsyncIterator[list[Floats]]:
        """Give what `encode` gives in parts, for a caller that reduces each before the next is made."""
        total = sum(await off_loop_unless_short(text.tokens for text in texts))
        async for part in in_slices(texts, lambda text: text.tokens, total, self.seconds_per_token):
            yield await self.encode(part)

    def tokenize_text(self, text: str) -> TokenizedText:
        """Prepare one vector for all of `text`. Call this off the event loop."""
        return TokenizedText([self._window(part, [_Pool(-1, len(part) + 1, 0)]) for part in self._split(text)], 1)

    def tokenize_spans(self, text: str, spans: Sequence[Span], context: int = 64) -> TokenizedText:
        """Prepare a vector for each span, seen with `context` tokens on each side. Call this off the event loop.

        Spans that lie close together share a window, and so one pass of the model.
        """
        ids, starts, ends = array("i"), array("i"), array("i")
        for offset, piece in pieces_of(text):
            encoding = self._tokenize(piece)
            offsets = encoding.offsets
            ids.extend(encoding.ids)
            starts.extend([offset + start for start, _ in offsets])
            ends.extend([offset + end for _, end in offsets])
        context = min(context, self._capacity // 3)
        width = self._capacity - 2 * context
        pools = []
        for index, span in enumerate(spans):
            first, last = bisect_right(ends, span.start), bisect_left(starts, span.end)
            if first >= last or not text[span.start : span.end].strip():
                raise InvalidInputError(f"the text has no word from {span.start} to {span.end}. Check the offsets.")
            pools += [_Pool(start, min(start + width, last), index) for start in range(first, last, width)]

        windows = []
        for group in _group_pools(sorted(pools), width):
            start, end = max(0, group[0].start - context), max(pool.end for pool in group) + context
            shifted = [_Pool(pool.start - start, pool.end - start, pool.span) for pool in group]
            windows.append(self._window(ids[start:end].tolist(), shifted))
        return TokenizedText(windows, len(spans))

    def _window(self, ids: list[int], pools: list[_Pool]) -> _Window:
        return _Window(self._with_special_tokens(ids), pools=pools)

    def _reduce(self, row: _Window, output: Floats) -> Floats:
        # Pools count from the first token of the text, which follows the opening token.
        return np.stack([output[pool.start + 1 : pool.end + 1].sum(axis=0) for pool in row.pools])


def _group_pools(pools: list[_Pool], width: int) -> Iterator[list[_Pool]]:
    group: list[_Pool] = []
    for pool in pools:
        if group and pool.end - group[0].start > width:
            yield group
            group = []
        group.append(pool)
    if group:
        yield group


def _means(text: TokenizedText, sums: list[Floats]) -> Floats:
    totals = np.zeros((text.spans, sums[0].shape[1] if sums else 0), np.float32)
    counts = np.zeros((text.spans, 1), np.float32)
    for window, window_sums in zip(text.windows, sums, strict=True):
        for pool, vector in zip(window.pools, window_sums, strict=True):
            totals[pool.span] += vector
            counts[pool.span] += pool.end - pool.start
    return totals / counts
