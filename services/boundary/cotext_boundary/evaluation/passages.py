"""How well the passages about the default topics match a text's paragraphs, when its breaks are taken out."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import get_args

import numpy as np

from cotext.api.boundary import Decision, Passage, PassagesRequest
from cotext.api.errors import InvalidInputError
from cotext.evaluation.estimates import mean
from cotext_boundary.detector import Detector
from cotext_boundary.evaluation.report import BoundaryReport
from cotext_boundary.formats.sections import LabelledText, Level
from cotext_boundary.passages.finder import PassageFinder


async def score_passages(detector: Detector, name: str, texts: Sequence[LabelledText]) -> BoundaryReport:
    """Overlap is the intersection over union, in sentences, of a passage and its root's paragraph."""
    rows: dict[str, list[tuple[float, int]]] = {}
    for text in texts:
        edges = [0, *text.boundaries(Level.PARAGRAPH), len(text.sentences)]
        for system, root, found in await _answers(detector, text.sentences):
            at = bisect_right(edges, root)
            paragraph = set(range(edges[at - 1], edges[at]))
            overlap = len(paragraph.intersection(found)) / len(paragraph.union(found))
            rows.setdefault(system, []).append((overlap, len(found)))
    if not rows:
        raise InvalidInputError(f"{name} mentions none of the default topics, so it has no passage to score.")
    systems: dict[str, dict[str, float | None]] = {}
    for system, measured in rows.items():
        overlaps, lengths = np.transpose(measured)
        means = np.mean([overlaps, lengths == 1, lengths], axis=1).tolist()
        systems[system] = dict(zip(("overlap", "one_sentence", "sentences"), means, strict=True))
    ours = [overlap for overlap, _ in rows["learned"]]
    return BoundaryReport(name, len(ours), systems, mean(ours))


async def _answers(detector: Detector, sentences: Sequence[str]) -> list[tuple[str, int, range]]:
    """Each system's passages, each with its root, as numbers of the labelled sentences."""
    starts = list(accumulate((len(sentence) + 1 for sentence in sentences), initial=0))

    def numbered(passage: Passage) -> tuple[int, range]:
        inside = [sentence for sentence in passage.sentences if sentence.role != "outside"]
        offsets = passage.match.start, inside[0].start, inside[-1].end - 1
        root, first, last = (bisect_right(starts, offset) - 1 for offset in offsets)
        return root, range(first, last + 1)

    answers = []
    for decision in get_args(Decision):
        request = PassagesRequest(" ".join(sentences), decision=decision, explain=False)
        answers += [(decision, *numbered(each)) for each in await PassageFinder(detector, decision).answer(request)]
    roots = [root for system, root, _ in answers if system == "learned"]
    near = (("the root and its neighbours", at, range(max(0, at - 1), min(len(sentences), at + 2))) for at in roots)
    return [*answers, *near]
