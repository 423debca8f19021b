"""Checking a whole document against a source in another file."""

from bisect import bisect_right
from typing import NamedTuple

from cotext.api.envelope import Failure
from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Finding, Segment, SegmentResult, SentencePair, TermbaseUsed
from cotext.cli.job import Job, reason_of


class CheckedTranslation(NamedTuple):
    result: SegmentResult
    termbase: TermbaseUsed

    def findings_by_pair(self) -> list[tuple[SentencePair, list[Finding]]]:
        """A finding with no German words goes with the pair that has its Italian ones."""
        pairs: list[tuple[SentencePair, list[Finding]]] = [(pair, []) for pair in self.result.alignment]
        by_text = [(pair.text.start, findings) for pair, findings in pairs if pair.text]
        by_source = [(pair.source.start, findings) for pair, findings in pairs if pair.source]
        for finding in self.result.findings:
            side, offset = by_text, finding.start
            if offset is None:
                side, offset = by_source, finding.source_span.start if finding.source_span else 0
            side[max(bisect_right(side, offset, key=lambda each: each[0]) - 1, 0)][1].append(finding)
        return pairs


def check_translation(job: Job, text: str, source: str, termbase: str, domain: str | None) -> CheckedTranslation:
    response = job.client.terminology.findings([Segment(text, source)], termbase, domain, on_error="item")
    [result] = response.results
    if isinstance(result, Failure):
        raise InvalidInputError(reason_of(result))
    return CheckedTranslation(result, response.termbase)
