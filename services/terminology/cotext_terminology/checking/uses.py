"""Whether a German word that would be a fault is the legal term at all."""

from collections.abc import Sequence

from cotext.inference.encoder import Encoder
from cotext_terminology.checking.segments import SegmentCheck, Use
from cotext_terminology.matching.index import TermIndex


class UseClassifier:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    async def classify(self, index: TermIndex, checks: Sequence[SegmentCheck]) -> None:
        """Fill in the `uses` of each."""
        for check in checks:
            check.uses = dict.fromkeys(check.matches, Use.DOUBTFUL)
