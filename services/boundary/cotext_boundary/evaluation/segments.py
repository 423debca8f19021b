"""Pk and WindowDiff on documents that are given as plain sentences."""

from collections.abc import Sequence

import numpy as np

from cotext.api.boundary import Granularity
from cotext.evaluation.estimates import mean
from cotext_boundary.evaluation.report import BoundaryReport
from cotext_boundary.formats.sections import LabelledText, Level
from cotext_boundary.segmenter.scorer import GapScorer
from cotext_boundary.segments.document import Document

LEVELS: dict[Granularity, Level] = {"topic": Level.SECTION, "subtopic": Level.SUBSECTION, "paragraph": Level.PARAGRAPH}
OURS, NO_BOUNDARY = "cotext", "no boundary"


async def score_segments(
    scorer: GapScorer, name: str, texts: Sequence[LabelledText], granularity: Granularity
) -> BoundaryReport:
    truths = [text.boundaries(LEVELS[granularity]) for text in texts]
    usual = round(sum(len(text.sentences) for text in texts) / sum(len(truth) + 1 for truth in truths))
    errors: dict[str, list[tuple[float, float]]] = {}
    for text, truth in zip(texts, truths, strict=True):
        count, speech = len(text.sentences), Document.of_sentences(text.sentences).speech
        scores = await scorer.cut_scores(speech, None, granularity) if count > 1 else np.zeros(count)
        answers = {
            OURS: [gap for gap in range(1, count) if scores[gap] > 0],
            NO_BOUNDARY: [],
            "every gap": list(range(1, count)),
            f"every {usual} sentences": list(range(usual, count, usual)),
        }
        for system, boundaries in answers.items():
            errors.setdefault(system, []).append(_window_errors(boundaries, truth, count))
    systems: dict[str, dict[str, float | None]] = {
        system: dict(zip(("pk", "window_diff"), np.mean(rows, axis=0).tolist(), strict=True))
        for system, rows in errors.items()
    }
    return BoundaryReport(name, len(texts), systems, mean([pk for pk, _ in errors[OURS]]))


def _window_errors(found: list[int], gold: list[int], count: int) -> tuple[float, float]:
    """Pk (Beeferman et al. 1999) and WindowDiff (Pevzner and Hearst 2002), in windows of half a mean segment.

    They are segeval's figures, but its WindowDiff fails on a window of over 255 sentences.
    """
    size = max(2, round(count / (len(gold) + 1) / 2))
    if count <= size:
        return float(found != gold), float(found != gold)
    before = np.stack([np.isin(np.arange(count), cuts).cumsum() for cuts in (found, gold)])
    ours, true = before[:, size:] - before[:, :-size]
    return float(np.mean((ours > 0) != (true > 0))), float(np.mean(ours != true))
