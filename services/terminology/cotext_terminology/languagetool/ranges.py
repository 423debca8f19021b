"""What an editor underlines for a finding, also for one about something that the text lacks."""

from bisect import bisect_right

from cotext.api.envelope import Span
from cotext.api.terminology import Finding
from cotext_terminology.checking.segments import SegmentCheck

_LONGEST_WORD = 80


class FindingRanges:
    def __init__(self, check: SegmentCheck) -> None:
        self._text = check.text
        self._pairs = [(pair.source, pair.text) for pair in check.alignment if pair.source and pair.text]

    def of(self, finding: Finding) -> Span:
        """Its own words, or else the translation of its source's sentence, or else the word before the gap."""
        if finding.start is not None and finding.end is not None:
            return Span(finding.start, finding.end)
        if finding.source_span is None or not self._pairs:
            return Span(0, len(self._text))
        position = finding.source_span.start
        at = bisect_right(self._pairs, position, key=lambda pair: pair[0].start) - 1
        source, text = self._pairs[max(at, 0)]
        if position < source.start:
            first_word = self._text[text.start : text.end][:_LONGEST_WORD].partition(" ")[0]
            return Span(text.start, text.start + len(first_word))
        if position >= source.end:
            last_word = self._text[text.start : text.end][-_LONGEST_WORD:].rpartition(" ")[2]
            return Span(text.end - len(last_word), text.end)
        return text
