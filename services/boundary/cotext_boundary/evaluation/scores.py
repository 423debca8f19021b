"""Scores on labelled data, each beside its baselines."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from cotext.api.boundary import Granularity
from cotext.evaluation.estimates import bootstrap, proportion
from cotext.files.inputs import InputFile
from cotext.files.records import read_structs
from cotext.inference.rows import Floats
from cotext.language.sentences import split_sentences
from cotext_boundary.coreference.mentions import CorefMention
from cotext_boundary.detector import Detector
from cotext_boundary.evaluation.passages import score_passages
from cotext_boundary.evaluation.report import BoundaryReport
from cotext_boundary.evaluation.segments import LEVELS, score_segments
from cotext_boundary.formats.documents import holds_records
from cotext_boundary.formats.labelled import LabelledPair, LabelledPronoun, SectionedDocument, kind_of
from cotext_boundary.formats.sections import Level, read_labelled_texts, uncompressed
from cotext_boundary.pairs import links_of, published_logic
from cotext_boundary.transcript import Excerpt


async def evaluate(
    detector: Detector, file: InputFile, granularity: Granularity | Literal["passage"]
) -> BoundaryReport:
    name, file = Path(file.name).name, uncompressed(file)
    kind = kind_of(file) if holds_records(file) else SectionedDocument
    if kind is LabelledPronoun:
        return await _pronouns(detector, name, read_structs(file, LabelledPronoun))
    if granularity == "passage":
        return await score_passages(detector, f"{name}, passages", list(read_labelled_texts(file, Level.PARAGRAPH)))
    if kind is not LabelledPair:
        texts = list(read_labelled_texts(file, LEVELS[granularity]))
        return await score_segments(detector.scorer, f"{name}, {granularity}", texts, granularity)
    return await _pairs(detector, name, read_structs(file, LabelledPair))


async def _pairs(detector: Detector, name: str, pairs: list[LabelledPair]) -> BoundaryReport:
    truth = np.array([pair.continues for pair in pairs])
    judged = await detector.judge([Excerpt.of_pair(pair.first, pair.second) for pair in pairs])
    published = [published_logic(judgement.rules) for judgement in judged]
    answers = {
        "learned": [(judgement.continues, judgement.probability) for judgement in judged],
        "published logic": [(probability >= 0.5, probability) for probability in published],
    }
    for judgement in judged:
        for rule, link in links_of(judgement.rules).items():
            answers.setdefault(f"{rule} alone", []).append((link.linked, link.score))
    answers["majority class"] = [(truth.mean() >= 0.5, 0.5)] * len(pairs)

    def measures(decisions: Sequence[bool], scores: Sequence[float]) -> dict[str, float | None]:
        auc = float(roc_auc_score(truth, scores)) if 0 < truth.mean() < 1 else None
        return {"accuracy": float(np.mean(truth == decisions)), "auc": auc}

    systems = {system: measures(*zip(*given, strict=True)) for system, given in answers.items()}
    is_right = truth == [judgement.continues for judgement in judged]
    return BoundaryReport(name, len(pairs), systems, proportion(is_right))


async def _pronouns(detector: Detector, name: str, cases: list[LabelledPronoun]) -> BoundaryReport:
    """The resolver sees the text alone, and not which two names GAP asks about."""
    spans = [list(split_sentences(case.text, "en")) for case in cases]
    texts = [[case.text[span.start : span.end] for span in found] for case, found in zip(cases, spans, strict=True)]
    parsed = await detector.analyser.parser.parse(text for sentences in texts for text in sentences)
    resolved = []
    for case, found, sentences in zip(cases, spans, texts, strict=True):
        starts = [span.start for span in found]
        references = detector.analyser.resolver([parsed[text] for text in sentences])
        links = {starts[ref.anaphor.sentence] + ref.anaphor.head.start: ref.antecedent for ref in references}
        referent = next((m for m in _chain(links, starts, case.pronoun_offset) if not m.is_pronoun), None)
        resolved.append(
            [_names(referent, starts, *name) for name in ((case.a, case.a_offset), (case.b, case.b_offset))]
        )
    truth = np.array([[case.a_coref, case.b_coref] for case in cases])
    is_a_nearer = np.array([abs(c.a_offset - c.pronoun_offset) < abs(c.b_offset - c.pronoun_offset) for c in cases])
    answers = {"resolver": np.array(resolved), "the nearer name": np.stack([is_a_nearer, ~is_a_nearer], axis=1)}

    def f1(rows: Floats) -> float:
        return float(f1_score(rows[:, 0].ravel(), rows[:, 1].ravel(), zero_division=0))

    paired = {system: np.stack([truth, given], axis=1) for system, given in answers.items()}
    return BoundaryReport(
        name,
        len(cases),
        {system: {"f1": f1(rows)} for system, rows in paired.items()},
        bootstrap(lambda drawn: f1(paired["resolver"][drawn]), range(len(cases))),
    )


def _chain(links: dict[int, CorefMention], starts: list[int], offset: int) -> Iterator[CorefMention]:
    while mention := links.pop(offset, None):
        yield mention
        offset = starts[mention.sentence] + mention.head.start


def _names(mention: CorefMention | None, starts: list[int], name: str, offset: int) -> bool:
    """Whether a mention is the name at `offset`, or the same name elsewhere."""
    if mention is None:
        return False
    parts, head = set(name.lower().split()), starts[mention.sentence] + mention.head.start
    return offset <= head < offset + len(name) or bool(
        mention.names and (mention.names <= parts or parts <= mention.names)
    )
