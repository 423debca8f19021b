"""A source and its text, aligned first by their words, and then by the encoder where those leave a doubt."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import groupby

from cotext.api.terminology import SentencePair
from cotext_terminology.alignment.bands import band_of
from cotext_terminology.alignment.evidence import ALONE, SHAPES, Vectors, bead_scores, evidence
from cotext_terminology.alignment.search import Bead, best_path
from cotext_terminology.alignment.sentences import Sentence, span_of

Group = tuple[Sequence[Sentence], Sequence[Sentence]]

_FEW_WORDS = 4
_MANY_SENTENCES = 30
# Evidence, as log-likelihood ratios.
_SURE = 2.0
_LIKELY = 0.0
_UNLIKELY = -5.5
# Shares of the shorter text.
_HALF = 0.5
_LITTLE = 0.25


class Bitext:
    def __init__(self, source: Sequence[Sentence], text: Sequence[Sentence]) -> None:
        self.source, self.text = source, text
        self.is_translation: bool | None = None
        self._groups: list[tuple[Group, float]] = []
        self._doubts: list[range] = []

    def align(self) -> Iterator[None]:
        """Yields between short steps."""
        self._groups = yield from _aligned(self.source, self.text, {})
        if not self.text:
            return
        if self._share(_SURE) >= _HALF:
            self.is_translation = True
            self._doubts = self._doubtful_runs()
        elif min(len(self.source), len(self.text)) >= _MANY_SENTENCES and self._share(_UNLIKELY) < _LITTLE:
            self.is_translation = False
        elif not self._is_short():
            self._doubts = [range(len(self._groups))]

    def doubtful(self) -> Group:
        return _joined([self._groups[number][0] for run in self._doubts for number in run])

    def realign(self, vectors: Vectors) -> Iterator[None]:
        """`vectors` are those of the doubtful sentences."""
        for run in reversed(self._doubts):
            source, text = _joined([group for group, _ in self._groups[run.start : run.stop]])
            self._groups[run.start : run.stop] = yield from _aligned(source, text, vectors)
        if self._doubts and self.is_translation is None:
            if self._share(_LIKELY) >= _HALF:
                self.is_translation = True
            elif self._share(_UNLIKELY) < _LITTLE:
                self.is_translation = False

    def pairs(self) -> list[SentencePair]:
        groups = [group for group, _ in self._groups]
        if self.is_translation is False:
            groups = [*(([each], []) for each in self.source), *(([], [each]) for each in self.text)]
        return [SentencePair(span_of(source), span_of(text)) for source, text in groups]

    def _is_short(self) -> bool:
        return any(sum(sentence.size for sentence in side) <= _FEW_WORDS for side in (self.source, self.text))

    def _share(self, least: float) -> float:
        """How much of the shorter text is paired with at least this evidence. The rest may be yet to translate."""
        paired = _joined([group for group, score in self._groups if all(group) and score >= least])
        return max(_length(part) / _length(whole) for part, whole in zip(paired, (self.source, self.text), strict=True))

    def _doubtful_runs(self) -> list[range]:
        """A sentence without a sure counterpart may belong to a neighbour, so a run takes in both neighbours."""
        doubts = {number for number, group in enumerate(self._groups) if _is_doubtful(*group)}
        numbers = groupby(range(len(self._groups)), lambda at: not doubts.isdisjoint((at - 1, at, at + 1)))
        runs = (list(run) for is_doubtful, run in numbers if is_doubtful)
        return [range(run[0], run[-1] + 1) for run in runs]


def _is_doubtful(group: Group, score: float) -> bool:
    source, text = group
    return len(source) != 1 or len(text) != 1 or score < -2


def _aligned(
    source: Sequence[Sentence], text: Sequence[Sentence], vectors: Vectors
) -> Generator[None, None, list[tuple[Group, float]]]:
    if len(source) == len(text) == 1:
        beads = [Bead(range(1), range(1))]
    elif not source or not text:
        return [*((([each], []), ALONE) for each in source), *((([], [each]), ALONE) for each in text)]
    else:
        band = yield from band_of(source, text)
        beads = yield from best_path(band, SHAPES, partial(bead_scores, source, text, vectors), ALONE)
    groups = []
    for bead in beads:
        group = source[bead.source.start : bead.source.stop], text[bead.text.start : bead.text.stop]
        groups.append((group, evidence(*group, vectors) if all(group) else ALONE))
        yield
    return groups


def _joined(groups: Sequence[Group]) -> Group:
    return [each for source, _ in groups for each in source], [each for _, text in groups for each in text]


def _length(sentences: Sequence[Sentence]) -> int:
    return sum(sentence.length for sentence in sentences)
