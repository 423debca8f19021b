"""The findings on a whole text, sorted into the pairs of sentences that were compared."""

from bisect import bisect_right
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.api.terminology import Finding, SegmentResult


class AlignedPassage(NamedTuple):
    """Where German is lacking, `text` is the empty span at which it would stand."""

    text: Span
    source: Span | None
    findings: list[Finding]


def passages_of(result: SegmentResult) -> list[AlignedPassage]:
    """One for each pair. Where an edit reaches into a neighbouring pair, as for a pronoun, the two are one passage."""
    passages: list[AlignedPassage] = []
    for passage in _by_pair(result):
        while passages and (_edits_past_end(passages[-1]) or _edits_before_start(passage)):
            passage = _joined(passages.pop(), passage)
        passages.append(passage)
    return passages


def _edits_past_end(passage: AlignedPassage) -> bool:
    return any(edit.end > passage.text.end for finding in passage.findings for edit in finding.edits)


def _edits_before_start(passage: AlignedPassage) -> bool:
    return any(edit.start < passage.text.start for finding in passage.findings for edit in finding.edits)


def _by_pair(result: SegmentResult) -> list[AlignedPassage]:
    """A finding with no German words goes with the pair that has its Italian ones."""
    pairs: list[AlignedPassage] = []
    end = 0
    for pair in result.alignment:
        pairs.append(AlignedPassage(pair.text or Span(end, end), pair.source, []))
        end = pairs[-1].text.end
    by_text = [(pair.text.start, pair) for pair in pairs if pair.text.end > pair.text.start]
    by_source = [(pair.source.start, pair) for pair in pairs if pair.source]
    for finding in result.findings:
        side, offset = by_text, finding.start
        if offset is None:
            side, offset = by_source, finding.source_span.start if finding.source_span else 0
        side[max(bisect_right(side, offset, key=lambda each: each[0]) - 1, 0)][1].findings.append(finding)
    return pairs


def _joined(first: AlignedPassage, second: AlignedPassage) -> AlignedPassage:
    sources = [span for span in (first.source, second.source) if span]
    source = Span(sources[0].start, sources[-1].end) if sources else None
    return AlignedPassage(Span(first.text.start, second.text.end), source, first.findings + second.findings)
