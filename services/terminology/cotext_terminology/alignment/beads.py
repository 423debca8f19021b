"""Pairing the sentences of a source and a text, in the order of both."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.api.terminology import SentencePair
from cotext_terminology.alignment.bands import band_of
from cotext_terminology.alignment.evidence import ALONE, MOST_JOINED, SHAPES, Vectors, bead_scores, evidence
from cotext_terminology.alignment.search import best_path
from cotext_terminology.alignment.sentences import Sentence

_FURTHEST_MOVE = 8
_LONG_GAP = 3
_BEADS_OF_A_REORDERING = 3
# The least evidence for a sentence that was moved. Neighbours change places often, so they need less, once the
# encoder has read them.
_MOVED_EVIDENCE = 0.5
_REORDERED_EVIDENCE = -4.0


class Bead(NamedTuple):
    """Gale and Church's term for sentences that belong together. One that has no counterpart is a bead by itself."""

    source: Sequence[Sentence]
    text: Sequence[Sentence]
    evidence: float = ALONE

    @property
    def is_paired(self) -> bool:
        return bool(self.source and self.text)

    def spans(self) -> SentencePair:
        return SentencePair(_span(self.source), _span(self.text))


def beads_of(
    source: Sequence[Sentence], text: Sequence[Sentence], vectors: Vectors, alone: float = ALONE
) -> Generator[None, None, list[Bead]]:
    """Yields between short steps. `alone` is the score of a sentence that stays without a counterpart."""
    if not source or not text:
        return unpaired(source, text)
    if len(source) == len(text) == 1:
        return [_paired(source, text, vectors)]
    band = yield from band_of(source, text)
    beads: list[Bead] = []
    for rows, columns in (yield from best_path(band, SHAPES, partial(bead_scores, source, text, vectors), alone)):
        bead = Bead(source[rows.start : rows.stop], text[columns.start : columns.stop])
        beads.append(_paired(bead.source, bead.text, vectors) if bead.is_paired else bead)
        _join_moved_sentence(beads, vectors)
        yield
    yield from _rejoin_strays(beads, vectors)
    return (yield from _with_long_lists_joined(beads, vectors))


def unpaired(source: Sequence[Sentence], text: Sequence[Sentence]) -> list[Bead]:
    return [*(Bead([sentence], []) for sentence in source), *(Bead([], [sentence]) for sentence in text)]


def sentences_in(beads: Iterable[Bead]) -> tuple[list[Sentence], list[Sentence]]:
    source: list[Sentence] = []
    text: list[Sentence] = []
    for bead in beads:
        source += bead.source
        text += bead.text
    return source, text


def _span(sentences: Sequence[Sentence]) -> Span | None:
    return Span(sentences[0].span.start, sentences[-1].span.end) if sentences else None


def _paired(source: Sequence[Sentence], text: Sequence[Sentence], vectors: Vectors) -> Bead:
    return Bead(source, text, evidence(source, text, vectors))


def _rejoin_strays(beads: list[Bead], vectors: Vectors) -> Iterator[None]:
    """Next to a passage that one side lacks, half of a split sentence may find a chance counterpart in that passage."""
    paired = [number for number, bead in enumerate(beads) if bead.is_paired]
    for first, last in reversed(list(pairwise(paired))):
        is_one_sided = not all(sentences_in(beads[first + 1 : last]))
        if last - first > _LONG_GAP and is_one_sided and beads[last].is_paired:
            beads[first : last + 1] = _with_ends_rejoined(beads[first : last + 1], vectors)
        yield


def _with_ends_rejoined(run: list[Bead], vectors: Vectors) -> list[Bead]:
    """One of the paired beads at the ends takes all of the side that the rest lack, if that fits better."""
    source, text = sentences_in(run)
    best, most = run, max(run[0].evidence, 0) + max(run[-1].evidence, 0) + _MOVED_EVIDENCE
    for end, rest in ((run[0], run[1:]), (run[-1], run[:-1])):
        rest_source, rest_text = sentences_in(rest)
        if run[1].source:
            bead, alone = _paired(end.source, text, vectors), unpaired(rest_source, [])
        else:
            bead, alone = _paired(source, end.text, vectors), unpaired([], rest_text)
        if bead.evidence > most:
            best, most = [bead, *alone] if end is run[0] else [*alone, bead], bead.evidence
    return best


def _with_long_lists_joined(beads: list[Bead], vectors: Vectors) -> Generator[None, None, list[Bead]]:
    """One long sentence may answer to more sentences than the search can pair with it, which it then leaves alone."""
    joined = []
    for is_uneven, group in groupby(beads, _is_uneven):
        run = list(group)
        source, text = sentences_in(run)
        fewer, more = sorted([len(source), len(text)])
        if is_uneven and 0 < fewer * MOST_JOINED < more:
            whole = _paired(source, text, vectors)
            if whole.evidence > max(0, *(bead.evidence for bead in run)):
                run = [whole]
        joined += run
        yield
    return joined


def _is_uneven(bead: Bead) -> bool:
    return not bead.is_paired or abs(len(bead.source) - len(bead.text)) >= MOST_JOINED // 2


def _join_moved_sentence(beads: list[Bead], vectors: Vectors) -> None:
    """If the last bead is the counterpart of a recent one, make one bead of the two and of what lies between."""
    if beads[-1].is_paired:
        return
    for first in reversed(range(max(len(beads) - _FURTHEST_MOVE, 0), len(beads) - 1)):
        source, text = sentences_in([beads[first], beads[-1]])
        least = _REORDERED_EVIDENCE if vectors and len(beads) - first == _BEADS_OF_A_REORDERING else _MOVED_EVIDENCE
        if len(source) == len(text) == 1 and evidence(source, text, vectors) >= least:
            beads[first:] = [_paired(*sentences_in(beads[first:]), vectors)]
            return
