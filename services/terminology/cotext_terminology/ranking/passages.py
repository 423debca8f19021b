"""Passages of the source in which translations can be compared, however each of them divides its sentences."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from cotext.api.terminology import MetricSegment, SentencePair


def shared_starts(alignments: Sequence[Sequence[SentencePair]]) -> list[int]:
    """The places in the source where a pair starts in every alignment."""
    starts = ({pair.source.start for pair in alignment if pair.source} for alignment in alignments)
    return sorted(set.intersection(*starts))


def passages(text: str, source: str, alignment: Sequence[SentencePair], starts: Sequence[int]) -> list[MetricSegment]:
    """One for each start. A sentence that the translation adds goes with the passage before it."""
    sentences: list[list[str]] = [[] for _ in starts]
    position = 0
    for pair in alignment:
        if pair.source:
            position = bisect_right(starts, pair.source.start) - 1
        if pair.text:
            sentences[position].append(text[pair.text.start : pair.text.end])
    sources = (source[start:end].strip() for start, end in pairwise([*starts, len(source)]))
    return [MetricSegment(" ".join(german), italian) for german, italian in zip(sentences, sources, strict=True)]
