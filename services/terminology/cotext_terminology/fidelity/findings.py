"""Findings on what a translation says, whatever its terms."""

from collections.abc import Iterator

from cotext.api.terminology import Finding, Severity, SourceSpan, Verdict
from cotext_terminology.checking.segments import SegmentCheck


def judge_fidelity(check: SegmentCheck) -> Iterator[Finding | None]:
    """None marks a step of the work that has no finding."""
    for pair in check.alignment:
        if pair.text is None and pair.source and check.source:
            source = SourceSpan(pair.source.start, pair.source.end, check.source[pair.source.start : pair.source.end])
            message = "The source has no translation."
            yield Finding(
                None,
                None,
                None,
                None,
                None,
                Verdict.UNTRANSLATED,
                Severity.ERROR,
                True,
                (),
                [],
                [],
                True,
                message,
                source,
            )
