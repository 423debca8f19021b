"""A document with its findings, each at its place in the file."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from cotext.api.envelope import Failure, Span
from cotext.api.termbases import Skipped
from cotext.api.terminology import (
    DocumentFinding,
    DocumentSegment,
    Edit,
    Finding,
    SegmentResult,
    Severity,
    SourceSpan,
    Summary,
    TermbaseUsed,
)
from cotext.runtime.stopping import checkpoint
from cotext_terminology.checking.summary import summarise
from cotext_terminology.documents.passages import AlignedPassage, passages_of
from cotext_terminology.documents.submission import Comparison, Submission
from cotext_terminology.documents.wording import severity_name
from cotext_terminology.formats.documents import open_document
from cotext_terminology.formats.documents.document import CorrectedFile, Correction
from cotext_terminology.locale import tr


class CheckedSegment(NamedTuple):
    segment: DocumentSegment
    findings: list[DocumentFinding]

    @property
    def problems(self) -> list[DocumentFinding]:
        return [finding for finding in self.findings if finding.severity is not Severity.OK]


class CheckedDocument:
    """`results` answer the submission's segments. `skipped` is all that was not checked, for whatever reason."""

    def __init__(
        self, submission: Submission, results: Sequence[SegmentResult | Failure], termbase: TermbaseUsed
    ) -> None:
        self.submission, self.termbase = submission, termbase
        self.name = submission.file.name
        self.segments: list[CheckedSegment] = []
        self.corrections: list[Correction] = []
        parts = (submission, submission.source) if submission.source else (submission,)
        self.skipped = [each for part in parts for each in part.skipped]
        self.skipped += [Skipped(self.name, fault.detail) for part in parts for fault in part.faults]
        for comparison, result in zip(submission.comparisons, results, strict=True):
            if isinstance(result, Failure):
                self.skipped.append(Skipped(comparison.german.place(0), result.error.detail))
                continue
            for passage in passages_of(result) if submission.source else [_as_one(comparison, result)]:
                self._add(comparison, passage)
        self.corrections.sort(key=lambda correction: (correction.unit, correction.start))

    @property
    def findings(self) -> Iterator[DocumentFinding]:
        return (finding for each in self.segments for finding in each.findings)

    @cached_property
    def summary(self) -> Summary:
        return summarise([each.findings for each in self.segments])

    def corrected(self) -> CorrectedFile:
        return open_document(self.submission.file, self.submission.format).corrected(self.corrections)

    def _add(self, comparison: Comparison, passage: AlignedPassage) -> None:
        checkpoint()
        german, text, span = comparison.german, passage.text, passage.source
        place = german.place(text.start)
        if self.submission.source and span and text.start == text.end:
            place = tr("source {place}", place=self.submission.source.whole.place(span.start))
        source = comparison.source[span.start : span.end] if comparison.source and span else None
        findings = [
            _within(passage, each, place if each.start is None else german.place(each.start), len(self.segments))
            for each in passage.findings
        ]
        self.segments.append(
            CheckedSegment(DocumentSegment(place, german.text[text.start : text.end], source), findings)
        )
        problems = (finding for finding in passage.findings if finding.severity is not Severity.OK)
        self.corrections += (_correction(comparison, passage, finding) for finding in problems)


def _as_one(comparison: Comparison, result: SegmentResult) -> AlignedPassage:
    source = Span(0, len(comparison.source)) if comparison.source else None
    return AlignedPassage(Span(0, len(comparison.german.text)), source, result.findings)


def _within(passage: AlignedPassage, finding: Finding, place: str, segment: int) -> DocumentFinding:
    """With offsets into the passage. A finding on a run of sentences is marked in the first."""
    checkpoint()
    placed = DocumentFinding(**structs.asdict(finding), place=place, segment=segment)
    text, source, words = passage.text, passage.source, finding.source_span
    if finding.start is not None and finding.end is not None:
        placed.start, placed.end = max(finding.start - text.start, 0), min(finding.end, text.end) - text.start
    placed.edits = _moved(finding.edits, text.start)
    placed.source_span = None
    if words and source and source.start <= words.start < source.end:
        placed.source_span = SourceSpan(
            words.start - source.start, min(words.end, source.end) - source.start, words.text
        )
    return placed


def _correction(comparison: Comparison, passage: AlignedPassage, finding: Finding) -> Correction:
    """Only an error's edits are sure: a warning's words may be right as they are."""
    checkpoint()
    start = passage.text.start if finding.start is None else finding.start
    end = passage.text.end if finding.end is None else finding.end
    position, unit = comparison.german.unit_at(start)
    is_inside = all(unit.start <= edit.start and edit.end <= unit.stop for edit in finding.edits)
    edits = _moved(finding.edits, unit.start) if is_inside and finding.severity is Severity.ERROR else []
    note = f"{severity_name(finding.severity)}: {finding.message}"
    return Correction(position, min(start, unit.stop) - unit.start, min(end, unit.stop) - unit.start, edits, note)


def _moved(edits: Sequence[Edit], origin: int) -> list[Edit]:
    return [Edit(edit.start - origin, edit.end - origin, edit.text) for edit in edits]
