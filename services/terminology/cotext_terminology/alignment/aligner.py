"""Aligning each segment's text with its source."""

from collections.abc import Sequence

from cotext.api.terminology import SentencePair
from cotext.inference.encoder import Encoder
from cotext.language.paragraphs import trimmed
from cotext_terminology.checking.segments import SegmentCheck


class Aligner:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    async def align(self, checks: Sequence[SegmentCheck]) -> None:
        """Fill in the `alignment` and `is_translation` of each."""
        for check in checks:
            align_as_one(check)


def align_as_one(check: SegmentCheck) -> None:
    if check.source is not None:
        text = trimmed(check.text, 0, len(check.text)) if check.text.strip() else None
        check.alignment = [SentencePair(trimmed(check.source, 0, len(check.source)), text)]
