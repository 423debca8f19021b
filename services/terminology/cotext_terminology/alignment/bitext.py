"""A source and its text, aligned first by their words, and then with the encoder where those leave a doubt."""

from collections.abc import Generator, Iterator, Sequence
from itertools import groupby, islice

from cotext.api.terminology import SentencePair
from cotext_terminology.alignment.beads import Bead, beads_of, sentences_in, unpaired
from cotext_terminology.alignment.evidence import ALONE, SURE_PAIR, Vectors
from cotext_terminology.alignment.lines import with_lone_lines_apart
from cotext_terminology.alignment.sentences import Sentence, common_words, cues_of

_FEW_WORDS = 2
_MANY_WORDS = 6
_ALONE_IN_REPLACED_PASSAGE = 2
_MANY_SENTENCES = 30
# Evidence, as log-likelihood ratios.
_TRANSLATION = 1.0
_NO_TRANSLATION = -6.0
_NO_TRANSLATION_A_SENTENCE = -1.2
_POOR_PAIR = -2.0
_ALONE_MARGIN = 1.5
# How much of the shorter text is in likely pairs, at least and at most.
_SHARE_IN_TRANSLATION = 0.55
_SHARE_BY_CHANCE = 0.35


class Bitext:
    """Its long steps yield often, so that they can be stopped."""

    def __init__(self, source: Sequence[Sentence], text: Sequence[Sentence], source_language: str) -> None:
        self.is_translation: bool | None = None
        self._sides = source, text
        self._source_language = source_language
        self._beads: list[Bead] = []
        self._doubts: list[slice] = []

    def align(self) -> Iterator[None]:
        self._beads = yield from beads_of(*self._sides, {})
        if not all(self._sides):
            return
        is_translation = _is_translation(self._beads)
        if is_translation is False and min(map(len, self._sides)) >= _MANY_SENTENCES:
            self.is_translation = False
        elif is_translation or self._has_few_words():
            self.is_translation = is_translation or None
            for run in _irregular_runs(self._beads):
                if not (yield from _is_stable(self._beads[run])):
                    self._doubts.append(run)
        else:
            self._doubts = [slice(None)]

    def doubtful_sentences(self) -> list[Sentence]:
        source, text = sentences_in(bead for run in self._doubts for bead in self._beads[run])
        return source + text

    def realign(self, vectors: Vectors) -> Iterator[None]:
        """`vectors` are those of the doubtful sentences."""
        for run in reversed(self._doubts):
            self._beads[run] = yield from beads_of(*sentences_in(self._beads[run]), vectors)
        if self._doubts and self.is_translation is None and not self._has_few_words():
            self.is_translation = _is_translation(self._beads)

    def pairs(self) -> list[SentencePair]:
        """Nothing is paired in a text, or a passage, that is no translation."""
        beads = unpaired(*self._sides) if self.is_translation is False else _without_chance_pairs(self._beads)
        return [each.spans() for bead in beads for each in with_lone_lines_apart(bead)]

    def _has_few_words(self) -> bool:
        """Rare words and acronyms don't count in the source: neither the dictionary nor the encoder knows them."""
        source, text = self._sides
        known = len(list(islice(common_words(source, self._source_language), _MANY_WORDS)))
        if sum(sentence.size for sentence in text) > _FEW_WORDS:
            return known <= _FEW_WORDS
        return known < _MANY_WORDS or bool(cues_of(source) & cues_of(text))


def _is_translation(beads: list[Bead]) -> bool | None:
    """It goes by the shorter side, since the longer one may be translated only in part."""
    sides, likely = sentences_in(beads), sentences_in(bead for bead in beads if bead.evidence > 0)
    share = max(_length(part) / _length(whole) for part, whole in zip(likely, sides, strict=True))
    total = sum(bead.evidence for bead in beads if bead.is_paired) + 2 * ALONE * _alone_on_both_sides(beads)
    if share >= _SHARE_IN_TRANSLATION and total >= _TRANSLATION:
        return True
    is_low = total <= min(_NO_TRANSLATION, _NO_TRANSLATION_A_SENTENCE * min(map(len, sides)))
    return False if is_low and share < _SHARE_BY_CHANCE else None


def _without_chance_pairs(beads: list[Bead]) -> Iterator[Bead]:
    """Where a passage was replaced by another, some of their sentences resemble each other by chance."""
    for _, group in groupby(beads, lambda bead: bead.evidence >= SURE_PAIR):
        passage = list(group)
        is_replaced = _alone_on_both_sides(passage) >= _ALONE_IN_REPLACED_PASSAGE and _is_translation(passage) is False
        yield from unpaired(*sentences_in(passage)) if is_replaced else passage


def _alone_on_both_sides(beads: list[Bead]) -> int:
    return min(map(len, sentences_in(bead for bead in beads if not bead.is_paired)))


def _irregular_runs(beads: list[Bead]) -> Iterator[slice]:
    """The beads that are no plain pair of two sentences, with the neighbours to which they may belong."""
    irregular = {number for number in range(len(beads)) if _is_irregular(beads, number)}
    for is_near, run in groupby(range(len(beads)), lambda at: not irregular.isdisjoint((at - 1, at, at + 1))):
        if is_near:
            numbers = list(run)
            yield slice(numbers[0], numbers[-1] + 1)


def _is_irregular(beads: list[Bead], number: int) -> bool:
    """A sentence without a counterpart counts only if the other side has a sentence near it, to which it may belong."""
    bead = beads[number]
    if not bead.is_paired:
        return all(sentences_in(beads[max(number - 2, 0) : number + 3]))
    return not len(bead.source) == len(bead.text) == 1 or bead.evidence < _POOR_PAIR


def _is_stable(beads: list[Bead]) -> Generator[None, None, bool]:
    """Whether the beads stay the same when it costs somewhat more, or less, to leave a sentence alone."""
    if _alone_on_both_sides(beads):  # They may have changed places.
        return False
    for alone in (ALONE - _ALONE_MARGIN, ALONE + _ALONE_MARGIN):
        if (yield from beads_of(*sentences_in(beads), {}, alone)) != beads:
            return False
    return True


def _length(sentences: Sequence[Sentence]) -> int:
    return sum(sentence.length for sentence in sentences)
