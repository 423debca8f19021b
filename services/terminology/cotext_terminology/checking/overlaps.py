"""Edits of different findings never overlap, so a client can apply any of them together."""

from collections.abc import Iterable

from cotext.api.terminology import Finding
from cotext_terminology.checking.messages import with_rewording


def drop_overlapping_edits(findings: Iterable[Finding]) -> None:
    """Of two findings that would edit the same words, the later one needs rewording."""
    edited: set[int] = set()
    for finding in findings:
        if finding.edits:
            characters = {index for edit in finding.edits for index in range(edit.start, max(edit.end, edit.start + 1))}
            if edited.isdisjoint(characters):
                edited |= characters
            else:
                finding.edits, finding.needs_rewording = [], True
                finding.message = with_rewording(finding.message)
