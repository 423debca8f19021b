"""How well the checker itself does, on LegISTyr's sentences and bistro's contexts."""

import hashlib
import random
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from cotext.api.terminology import Finding, MetricSegment, Severity, Verdict
from cotext.files.inputs import InputFile
from cotext.files.records import read_structs
from cotext.language.spelling import fold
from cotext_terminology.checking.checker import Checker, check_by_words
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.source.termhood import Termhood
from cotext_terminology.evaluation.systems import GoldSentence, Share, Trial, index_of, is_above, share
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.matching.index import Matcher
from cotext_terminology.metric.adequacy import Metric
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, System, Term


class BistroContext(Struct):
    text: str
    de_term: str
    it_term: str


class Measure(Struct):
    """`held_out` is the half of the Italian terms that no rule or threshold was developed on."""

    name: str
    baseline: str
    whole: Share
    held_out: Share


class Flag(Struct):
    source: str
    text: str
    finding: Finding


def is_held_out(italian: str) -> bool:
    return hashlib.sha256(italian.lower().replace(".", "").encode()).digest()[0] % 2 == 1


def measure_of(name: str, baseline: str, trials: Sequence[Trial]) -> Measure:
    return Measure(name, baseline, share(trials), share([trial for trial in trials if is_held_out(trial.term)]))


class CheckerEvaluation:
    def __init__(self, checker: Checker, folder: Path) -> None:
        self._checker = checker
        self.items = read_structs(InputFile.read(folder / "legistyr_dev.jsonl"), GoldSentence)
        self.contexts = read_structs(InputFile.read(folder / "bistro_contexts_dev.jsonl"), BistroContext)
        self.index = index_of(read_termbase((folder / "concepts_dev.tsv").read_bytes()).concepts)

    async def measures(self) -> list[Measure]:
        by_metric, by_terms = await self.minimal_pairs()
        false_errors, any_errors = await self.errors()
        trials = [
            ("German term found", "exact string", self.german_found()),
            ("Italian term found", "exact string", self.italian_found()),
            ("Right above foreign twin, by the metric", "similarity alone", by_metric),
            ("Right above foreign twin, by terms alone", "similarity alone", by_terms),
            ("False error on the expected term", "exact strings", false_errors),
            ("Any error beside the expected term, true or false", "exact strings", any_errors),
            ("Homonym sense", "first sense", await self.senses()),
        ]
        return [measure_of(*each) for each in trials]

    def german_found(self) -> list[Trial]:
        trials = []
        for context in self.contexts:
            index = index_of([Concept("1", (Term(context.de_term, GERMAN, (System.ST,)),))])
            check = check_by_words(Matcher(index), SegmentCheck(context.text))
            trials.append(Trial(context.it_term, bool(check.findings), _has(context.text, context.de_term)))
        return trials

    def italian_found(self) -> list[Trial]:
        """A term counts only if it is also read as the legal term, so that its translation is looked for."""
        trials = []
        for item in self.items:
            check = check_by_words(Matcher(index_of([item.concept()])), SegmentCheck("", item.source))
            is_found = any(mention.termhood >= Termhood.LIKELY for mention in check.mentions)
            trials.append(Trial(item.it_term, is_found, _has(item.source.lower(), item.it_term.lower())))
        return trials

    async def minimal_pairs(self) -> tuple[list[Trial], list[Trial]]:
        """For each sentence and foreign term, the first translation that has the expected term, and its twin."""
        pairs = [
            (item, right, _whole(item.st_term).sub(foreign, right))
            for item in self.items
            for right in self._with_expected_term(item)[:1]
            for foreign in item.foreign_terms
            if foreign not in (item.st_term, *item.st_variants)
        ]
        segments = [MetricSegment(text, item.source) for item, *texts in pairs for text in texts]
        scores = await Metric().adequacy(self._checker, self.index, segments)
        by_metric, by_terms = [], []
        for (item, *_), right, twin in zip(pairs, scores[::2], scores[1::2], strict=True):
            baseline = is_above(right.parts.similarity, twin.parts.similarity)
            by_metric.append(Trial(item.it_term, is_above(right.score, twin.score), baseline))
            by_terms.append(Trial(item.it_term, is_above(right.parts.terms, twin.parts.terms), baseline))
        return by_metric, by_terms

    async def errors(self) -> tuple[list[Trial], list[Trial]]:
        """The labels say what is false only for the sentence's own term. Errors on its other terms are often true."""
        false, every = [], []
        for item in self.items:
            checks = [SegmentCheck(text, item.source) for text in self._with_expected_term(item)]
            await self._checker.check(self.index, checks)
            required = self._required_by_exact_strings(item.source.lower())
            for check in checks:
                errors = [finding for finding in check.findings if finding.severity is Severity.ERROR]
                unmet = [italian for italian, terms in required.items() if not any(map(check.text.__contains__, terms))]
                is_false = any(self._contradicts(item, error) for error in errors)
                false.append(Trial(item.it_term, is_false, item.it_term.lower() in unmet))
                every.append(Trial(item.it_term, bool(errors), bool(unmet)))
        return false, every

    async def senses(self) -> list[Trial]:
        """Each sentence is left out of the contexts in turn. An unsettled sense counts as wrong."""
        homonyms: dict[str, list[GoldSentence]] = defaultdict(list)
        for item in self.items:
            if item.subset == "homonyms":
                homonyms[item.it_term].append(item)
        trials = []
        for italian, items in homonyms.items():
            for item in items:
                index = index_of(_senses(italian, [other for other in items if other is not item]))
                check = SegmentCheck("", item.source)
                await self._checker.check(index, [check])
                right = any(mention.meant == [index.concepts[item.st_term]] for mention in check.mentions)
                trials.append(Trial(italian, right, item.st_term == items[0].st_term))
        return trials

    async def flags(self, count: int, seed: int) -> list[Flag]:
        """Errors drawn at random from those in all the machine translations, for someone to judge."""
        checks = [SegmentCheck(text, item.source) for item in self.items for text in item.translations.values() if text]
        await self._checker.check(self.index, checks)
        flags = [
            Flag(check.source or "", check.text, finding)
            for check in checks
            for finding in check.findings
            if finding.severity is Severity.ERROR
        ]
        return random.Random(seed).sample(flags, min(count, len(flags)))

    def _contradicts(self, item: GoldSentence, error: Finding) -> bool:
        """Whether an error is on the item's term, and for anything but a listed foreign term or leftover Italian."""
        if error.concept is None:
            return False
        italian = {fold(term.text) for term in self.index.concepts[error.concept].terms_in(ITALIAN)}
        is_listed = error.verdict is Verdict.UNTRANSLATED or error.term in item.foreign_terms
        return error.term == item.st_term or (fold(item.it_term) in italian and not is_listed)

    def _with_expected_term(self, item: GoldSentence) -> list[str]:
        return [text for text in item.translations.values() if text and _has(text, item.st_term)]

    def _required_by_exact_strings(self, source: str) -> dict[str, list[str]]:
        required: dict[str, list[str]] = defaultdict(list)
        for concept in self.index.concepts.values():
            for italian in (term.text.lower() for term in concept.terms_in(ITALIAN)):
                if italian in source and _has(source, italian):
                    required[italian] += [term.text for term in concept.terms if System.ST in term.systems]
        return required


def _whole(term: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(term)}(?![\w-])")


def _has(text: str, term: str) -> bool:
    return _whole(term).search(text) is not None


def _senses(italian: str, items: Sequence[GoldSentence]) -> list[Concept]:
    return [
        Concept(
            german,
            (
                Term(italian, ITALIAN, contexts=tuple(item.source for item in items if item.st_term == german)),
                Term(german, GERMAN, (System.ST,)),
            ),
        )
        for german in dict.fromkeys(item.st_term for item in items)
    ]
