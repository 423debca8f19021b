"""From uses to vectors, once for each distinct context and in an order that the request's own cannot change."""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance
from cotext.inference.encoder import Encoder, TokenizedText
from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext_wsi.language_codes import CHINESE, ENGLISH, GERMAN_AND_ITALIAN
from cotext_wsi.uses.languages import for_encoder
from cotext_wsi.uses.targets import Headword, Use

# Stored inventories were made with this window and these weights: others need a new format version.
_UNIT = r"(?:[\w--[\p{Han}\p{Hiragana}\p{Katakana}]]{1,24}+|\S)"  # A word, a Chinese character or a mark.
_UNITS_BEFORE = regex.compile(rf"(?r)(?:{_UNIT}\s*+){{0,20}}", regex.V1)
_UNITS_AFTER = regex.compile(rf"(?:\s*+{_UNIT}){{0,20}}", regex.V1)
_WINDOW_WEIGHT = 0.5
# Their encoder was trained on whole sentences, so its vector of a window tells the topic well.
_WINDOW_WEIGHTS = dict.fromkeys(GERMAN_AND_ITALIAN, 1.5)


@dataclass(frozen=True, slots=True)
class Context:
    """A use as the encoder sees it. Uses with the same `key` look the same to it."""

    use: Use
    tokenized: TokenizedText
    key: bytes


def read_context(instance: Instance, headword: Headword, encoder: Encoder) -> Context:
    use = headword.use_in(instance)
    # A multilingual encoder would group the uses of a Russian noun by their case.
    form = use.target if headword.language in {CHINESE, ENGLISH} else headword.uninflected(use.target)
    parts = _units(_UNITS_BEFORE, use.before), form, _units(_UNITS_AFTER, use.after)
    before, target, after = (for_encoder(part, headword.language) for part in parts)
    window = before + target + after
    spans = [Span(len(before), len(before) + len(target)), Span(0, len(window))]
    try:
        tokenized = encoder.tokenize_spans(window, spans, context=0)
    except InvalidInputError:
        raise InvalidInputError(
            f"the target from {use.span.start} to {use.span.end} has no visible character. Mark the word itself."
        ) from None
    seen = [(row.ids.tolist(), [tuple(pool) for pool in row.pools]) for row in tokenized.windows]
    return Context(use, tokenized, hashlib.sha256(repr(seen).encode()).digest())


def distinct(contexts: Sequence[Context]) -> list[Context]:
    """One context for each key. Sorted by a hash, so that the first few are also a fair sample of all."""
    ordered = sorted(contexts, key=lambda context: (context.key, str(context.use.id)), reverse=True)
    return list({context.key: context for context in ordered}.values())


async def vectors_of(contexts: Sequence[Context], encoder: Encoder, language: str) -> Floats:
    """Give a unit vector for each use: its target's, and beside it its whole window's."""
    weights = np.array([[1], [_WINDOW_WEIGHTS.get(language, _WINDOW_WEIGHT)]], np.float32)
    parts = encoder.encode_in_slices([context.tokenized for context in contexts])
    return np.concatenate([await asyncio.to_thread(_joined, spans, weights) async for spans in parts])


def _joined(spans: list[Floats], weights: Floats) -> Floats:
    return unit((unit(np.stack(spans)) * weights).reshape(len(spans), -1))


def _units(pattern: regex.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""
