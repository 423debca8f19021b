"""How much of its source or reference a text says: the cosine of each sentence pair, less its faults."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.api.terminology import Finding, SentencePair, Severity, Verdict
from cotext.inference.encoder import Encoder
from cotext.inference.vectors import cosine
from cotext.runtime.threads import off_loop

# What an error leaves of its sentence's similarity. A warning leaves the square root of that.
_FACTORS = {Verdict.NUMBER: 0.75, Verdict.NEGATION: 0.75, Verdict.MODALITY: 0.85, Verdict.UNTRANSLATED: 0.25}
# German and Italian sentences that say the same are rarely further apart in length than this.
_LENGTH_RATIO = 0.6
_SPARE_LETTERS = 6
_LETTERS_AN_INITIAL = 8

_LETTERS = re.compile(r"[^\W_]+")
_INITIALS = re.compile(r"\b(?:[A-Z]{2,6}\b|(?:[^\W\d]{1,3}\.){2,6})")


class TermSpan(NamedTuple):
    """The encoder knows few legal abbreviations, so it reads the `full_form` of one instead."""

    start: int
    end: int
    full_form: str | None


class Comparison(NamedTuple):
    """A `text`, aligned with its `anchor`, which is its reference or else its source, and the terms of each."""

    text: str
    anchor: str
    alignment: list[SentencePair]
    faults: list[Finding]
    text_terms: list[TermSpan]
    anchor_terms: list[TermSpan]


class _Pair(NamedTuple):
    """A side is empty for a sentence that has no counterpart."""

    text: str
    anchor: str
    factor: float

    @property
    def weight(self) -> int:
        return max(len(self.text), len(self.anchor))


async def similarities(encoder: Encoder, comparisons: Sequence[Comparison | None]) -> list[float | None]:
    """From 0 to 1. A longer sentence counts for more."""
    steps = await off_loop((at, pair) for at, each in enumerate(comparisons) if each for pair in _pairs(each))
    alike = await pair_cosines(encoder, [(pair.text, pair.anchor) for _, pair in steps])
    totals, weights = [0.0] * len(comparisons), [0] * len(comparisons)
    for (at, pair), likeness in zip(steps, alike, strict=True):
        totals[at] += likeness * pair.factor * pair.weight
        weights[at] += pair.weight
    return [round(total / weight, 4) if weight else None for total, weight in zip(totals, weights, strict=True)]


async def pair_cosines(encoder: Encoder, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """From 0 to 1, and 0 where a side is empty."""
    vectors = iter(await encoder.embed(text for pair in pairs if all(pair) for text in pair))
    # Rounded past the last digits, which differ with the padding of a batch.
    return await off_loop(
        round(max(cosine(next(vectors), next(vectors)), 0.0), 4) if all(pair) else 0.0 for pair in pairs
    )


def _pairs(comparison: Comparison) -> Iterator[_Pair]:
    text, anchor = _Side(comparison.text, comparison.text_terms), _Side(comparison.anchor, comparison.anchor_terms)
    factors = _factors(comparison)
    for at, spans in enumerate(comparison.alignment):
        factor = 0.0
        if spans.source and spans.text:
            factor = prod(factors.get(at, {}).values()) * _length_factor(
                text.lengths(spans.text), anchor.lengths(spans.source)
            )
        yield _Pair(text.wording(spans.text), anchor.wording(spans.source), factor)


def _factors(comparison: Comparison) -> dict[int, dict[Verdict, float]]:
    """By the number of the sentence pair. Faults of one kind count once in it, as a wrong date may have three."""
    in_text = [(pair.text.start, at) for at, pair in enumerate(comparison.alignment) if pair.text]
    in_anchor = [(pair.source.start, at) for at, pair in enumerate(comparison.alignment) if pair.source]
    factors: dict[int, dict[Verdict, float]] = {}
    for fault in comparison.faults:
        starts, span = (
            (in_anchor, fault.source_span) if fault.source_span else (in_text, Span(fault.start or 0, fault.end or 0))
        )
        if fault.verdict is Verdict.UNTRANSLATED and fault.text is None:
            continue  # What was left out is counted by its length.
        factor = _FACTORS.get(fault.verdict, 1) ** (1 if fault.severity is Severity.ERROR else 0.5)
        for _, at in starts[max(bisect_left(starts, (span.start + 1,)) - 1, 0) : bisect_left(starts, (span.end,))]:
            known = factors.setdefault(at, {})
            known[fault.verdict] = min(factor, known.get(fault.verdict, 1))
    return factors


class _Side:
    def __init__(self, text: str, terms: list[TermSpan]) -> None:
        self._written_out, beside_terms = list(text), list(text)
        for start, end, full_form in terms:
            beside_terms[start:end] = " " * (end - start)
            if full_form:
                self._written_out[start:end] = [full_form, *[""] * (end - start - 1)]
        self._beside_terms = "".join(beside_terms)

    def wording(self, span: Span | None) -> str:
        return " ".join("".join(self._written_out[span.start : span.end]).split()) if span else ""

    def lengths(self, span: Span) -> tuple[int, int]:
        """Of what a sentence says besides its terms: as it stands, and with its abbreviations written out."""
        letters = _letters(self._beside_terms[span.start : span.end]) + _SPARE_LETTERS
        initials = _letters("".join(_INITIALS.findall(self._beside_terms, span.start, span.end)))
        return letters, letters + initials * _LETTERS_AN_INITIAL


def _letters(text: str) -> int:
    return sum(map(len, _LETTERS.findall(text)))


def _length_factor(ours: tuple[int, int], theirs: tuple[int, int]) -> float:
    """A sentence vector overlooks that a text has nothing but the terms."""
    (_, shorter), (longer, _) = sorted((ours, theirs))
    return min(1, shorter / longer / _LENGTH_RATIO)
