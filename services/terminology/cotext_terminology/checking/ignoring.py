"""Dropping the findings that a termbase's ignored list covers."""

from collections.abc import Iterator

from cotext.api.terminology import Finding, Severity, Verdict
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.matching.ignored import IgnoredPhrases

# These are about what a sentence says: a name on the list must not hide a wrong number in it.
_NEVER_IGNORED = (Verdict.NUMBER, Verdict.NEGATION, Verdict.MODALITY)


def drop_ignored(check: SegmentCheck, ignored: IgnoredPhrases) -> Iterator[None]:
    """A finding with no place in the German, such as a missing term, goes by its Italian words."""
    if not ignored or not any(map(_may_be_ignored, check.findings)):
        return
    german, italian = _Coverage(check.text), _Coverage(check.source or "")
    yield from german.find(ignored)
    yield from italian.find(ignored)

    def is_ignored(finding: Finding) -> bool:
        if finding.start is not None and finding.end is not None and finding.text:
            return (
                german.covers(finding.start, finding.end) or finding.text in ignored or (finding.term or "") in ignored
            )
        span = finding.source_span
        return span is not None and (italian.covers(span.start, span.end) or span.text in ignored)

    check.findings = [finding for finding in check.findings if not (_may_be_ignored(finding) and is_ignored(finding))]


def _may_be_ignored(finding: Finding) -> bool:
    return finding.severity is not Severity.OK and finding.verdict not in _NEVER_IGNORED


class _Coverage:
    """Which characters of a text are in an ignored phrase."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._is_covered = bytearray(len(text))

    def find(self, ignored: IgnoredPhrases) -> Iterator[None]:
        for matches in ignored.scan(self._text):
            for match in matches:
                self._is_covered[match.start : match.end] = b"\1" * len(match)
            yield

    def covers(self, start: int, end: int) -> bool:
        """A finding may take in punctuation around the phrase."""
        letters = [self._is_covered[index] for index in range(start, end) if self._text[index].isalnum()]
        return bool(letters) and all(letters)
