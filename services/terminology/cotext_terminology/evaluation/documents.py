"""How well whole documents are aligned and checked, on LegISTyr's sentences joined into documents."""

import math
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from cotext.api.terminology import Finding, Severity
from cotext.evaluation.estimates import bootstrap
from cotext.runtime.threads import off_loop
from cotext_terminology.alignment.aligner import Aligner, align_as_one
from cotext_terminology.alignment.beads import beads_of
from cotext_terminology.alignment.sentences import sentences_of
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.evaluation.checker import Measure, is_held_out
from cotext_terminology.evaluation.composed import Change, Document, Translation, compose
from cotext_terminology.evaluation.systems import GoldSentence, Share, Trial, share
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.termbase import GERMAN, ITALIAN

_SENTENCES = 20
_CHANGED = 0.4
# An answer whose length is further from its source's is a refusal, a fragment or a commentary.
_LENGTH_RATIO = 1.7
_AS_ONE, _BY_LENGTHS = "one pair", "lengths alone"


class _Batch(NamedTuple):
    """The translations of one document. They follow each other in LegISTyr, so many of them share their term."""

    name: str
    is_held_out: bool
    translations: list[Translation]


class _OnePairAligner(Aligner):
    async def align(self, checks: Sequence[SegmentCheck], source_language: str = ITALIAN) -> None:
        await off_loop(map(align_as_one, checks))


class _LengthAligner(Aligner):
    async def align(self, checks: Sequence[SegmentCheck], source_language: str = ITALIAN) -> None:
        await off_loop(step for check in checks for step in _align_by_lengths(check))


def _align_by_lengths(check: SegmentCheck) -> Iterator[None]:
    source, text = (
        [sentence._replace(cues=frozenset(), size=0) for sentence in sentences_of(side, language)]
        for side, language in ((check.source or "", ITALIAN), (check.text, GERMAN))
    )
    check.alignment = [bead.spans() for bead in (yield from beads_of(source, text, {}))]


class DocumentEvaluation:
    """Each sentence has the translation of a system drawn at random. Intervals resample whole documents."""

    def __init__(self, checker: Checker, index: TermIndex, items: Sequence[GoldSentence]) -> None:
        self._checker, self._index = checker, index
        self._baselines = {
            _AS_ONE: Checker(checker.encoder, _OnePairAligner(checker.encoder)),
            _BY_LENGTHS: Checker(checker.encoder, _LengthAligner(checker.encoder)),
        }
        self._batches = list(_batches(items))

    async def measures(self) -> list[Measure]:
        return [*await self.errors(), *await self.alignments(), *await self.mismatches()]

    async def errors(self) -> list[Measure]:
        """The errors in documents whose paragraphs differ, against those in the same sentences one by one."""
        documents = self._documents(changed=0)
        expected = []
        for batch, document in zip(self._batches, documents, strict=True):
            checks = await self._checked(self._checker, batch.translations)
            starts = (
                (passage.source.start, passage.text.start)
                for passage in document.passages
                if passage.source and passage.text
            )
            expected.append(
                sum((_errors(check, *at) for check, at in zip(checks, starts, strict=True)), Counter[Hashable]())
            )

        async def counts(checker: Checker) -> NDArray[np.int_]:
            found = map(_errors, await self._checked(checker, documents))
            return np.array(
                [
                    [(ours & theirs).total(), ours.total(), theirs.total()]
                    for ours, theirs in zip(found, expected, strict=True)
                ]
            )

        ours, held_out = await counts(self._checker), [batch.is_held_out for batch in self._batches]
        measures = []
        for name, checker in self._baselines.items():
            theirs = await counts(checker)
            shares = _f1(ours, theirs), _f1(ours[held_out], theirs[held_out])
            measures.append(Measure("F1 of a document's errors", name, *shares))
        return measures

    async def alignments(self) -> list[Measure]:
        documents = self._documents(_CHANGED)
        ours, theirs = [await self._checked(each, documents) for each in (self._checker, self._baselines[_BY_LENGTHS])]
        trials: dict[Change, list[Trial]] = {change: [] for change in Change}
        for batch, document, *checks in zip(self._batches, documents, ours, theirs, strict=True):
            for passage in document.passages:
                trials[passage.change].append(
                    Trial(batch.name, *(passage.is_aligned_in(each.alignment) for each in checks))
                )
        return [self._measure(f"Aligned rightly: {change}", _BY_LENGTHS, each) for change, each in trials.items()]

    async def mismatches(self) -> list[Measure]:
        """How often two texts are said to be no translation. The baseline says so where their lengths don't fit."""
        measures = []
        for name, pairs_of in _PAIRINGS.items():
            trials = []
            for batch, other in zip(self._batches, self._batches[2:] + self._batches[:2], strict=True):
                for check in await self._checked(self._checker, pairs_of(batch.translations, other.translations)):
                    misfit = not _lengths_fit(check.source or "", check.text)
                    trials.append(Trial(batch.name, check.is_translation is False, misfit))
            measures.append(self._measure(f"Called no translation: {name}", _BY_LENGTHS, trials))
        return measures

    def _documents(self, changed: float) -> list[Document]:
        return [compose(batch.translations, changed, random.Random(batch.name)) for batch in self._batches]

    async def _checked(self, checker: Checker, pairs: Sequence[Translation | Document]) -> list[SegmentCheck]:
        checks = [SegmentCheck(pair.text, pair.source) for pair in pairs]
        await checker.check(self._index, checks)
        return checks

    def _measure(self, name: str, baseline: str, trials: list[Trial]) -> Measure:
        held_out = {batch.name for batch in self._batches if batch.is_held_out}
        return Measure(name, baseline, share(trials), share([trial for trial in trials if trial.term in held_out]))


def _batches(items: Sequence[GoldSentence]) -> Iterator[_Batch]:
    for held_out in (False, True):
        draw, translations = random.Random(0), []
        for item in items:
            texts = [text.strip() for text in item.translations.values() if text and _lengths_fit(item.source, text)]
            if texts and is_held_out(item.it_term) is held_out:
                translations.append(Translation(item.source.strip(), draw.choice(texts)))
        for start in range(0, len(translations), _SENTENCES):
            yield _Batch(f"{held_out} {start}", held_out, translations[start : start + _SENTENCES])


def _lengths_fit(source: str, text: str) -> bool:
    return 1 / _LENGTH_RATIO < len(text) / len(source) < _LENGTH_RATIO


def _crossed(sources: Sequence[Translation], texts: Sequence[Translation]) -> list[Translation]:
    return [Translation(first.source, second.text) for first, second in zip(sources, texts, strict=False)]


def _joined(translations: Sequence[Translation]) -> list[Translation]:
    return [Translation(*map(" ".join, zip(*translations, strict=True)))] if translations else []


_PAIRINGS: dict[str, Callable[[list[Translation], list[Translation]], list[Translation]]] = {
    "a sentence's own translation": lambda own, _: own,
    "the next row's, mostly with the same term": lambda own, _: _crossed(own, own[1:]),
    "an unrelated row's": _crossed,
    "a document's own translation": lambda own, _: _joined(own),
    "a document with the same terms": lambda own, _: _joined(_crossed(own[::2], own[1::2])),
    "an unrelated document": lambda own, other: _joined(_crossed(own, other)),
}


def _errors(check: SegmentCheck, source_start: int = 0, text_start: int = 0) -> Counter[Hashable]:
    """Each error by its verdict and its place in a document, in which the segment has these starts."""

    def place(error: Finding) -> tuple[str, int] | None:
        if error.start is not None:
            return GERMAN, text_start + error.start
        return (ITALIAN, source_start + error.source_span.start) if error.source_span else None

    return Counter(
        (each.verdict, each.concept, place(each)) for each in check.findings if each.severity is Severity.ERROR
    )


def _f1(ours: NDArray[np.int_], baseline: NDArray[np.int_]) -> Share:
    """Each line counts one document's errors: those that agree, those that it has, and those that are expected."""

    def f1(counts: NDArray[np.int_]) -> float:
        agreed, found, expected = counts.sum(axis=0).tolist()
        return 2 * agreed / (found + expected) if found + expected else math.nan

    estimate = bootstrap(lambda drawn: f1(ours[drawn]), range(len(ours)))
    return Share(*astuple(estimate), n=int(ours[:, 2].sum()), baseline=f1(baseline))
