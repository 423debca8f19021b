"""Term accuracy of translation systems: by each sentence's expected term (LegISTyr's format), or by a termbase."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, astuple

from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Severity
from cotext.evaluation.estimates import Estimate, proportion
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.ranking.terms import compare_terms
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, System, Term, Termbase
from cotext_terminology.verdicts import valid_terms

EXPECTED = "expected"


class Sentence(Struct, kw_only=True):
    """A line of a user's file, whose expected term may be left to a termbase."""

    source: str
    translations: dict[str, str | None]
    it_term: str = ""
    st_term: str = ""
    domain: str | None = None
    st_variants: list[str] = []
    foreign_terms: list[str] = []

    def __post_init__(self) -> None:
        if bool(self.it_term) != bool(self.st_term):
            raise ValueError("Give both it_term and st_term, or neither")

    def labelled(self) -> "GoldSentence":
        return GoldSentence(**asdict(self))


class GoldSentence(Struct):
    """An Italian sentence, what its term must and must not become, and each system's translation."""

    source: str
    it_term: str
    st_term: str
    translations: dict[str, str | None]
    domain: str | None = None
    subset: str = ""
    st_variants: list[str] = []
    foreign_terms: list[str] = []
    wrong_senses: list[str] = []

    def concept(self) -> Concept:
        local = [self.st_term, *self.st_variants]
        terms = [Term(self.it_term, ITALIAN), *(Term(text, GERMAN, (System.ST,)) for text in local)]
        terms += [Term(text, GERMAN, (System.OTHER,)) for text in self.foreign_terms if text not in local]
        return Concept(EXPECTED, tuple(terms))


class Trial(NamedTuple):
    """One yes or no, with a baseline's. Trials on the same Italian `term` are not independent."""

    term: str
    success: bool
    baseline: bool


class Share(Estimate, kw_only=True):
    """The share of successes in `n` trials, and the baseline's share."""

    n: int
    baseline: float


class Accuracy(Struct):
    """The baseline looks for the expected term, or a variant, as an exact string."""

    overall: Share
    systems: dict[str, Share]
    domains: dict[str, Share]
    systems_by_domain: dict[str, dict[str, Share]]


def index_of(concepts: Iterable[Concept]) -> TermIndex:
    return TermIndex(Termbase("evaluation", 1, tuple(concepts)))


def is_above(first: float | None, second: float | None) -> bool:
    return first is not None and second is not None and first > second


def share(trials: Sequence[Trial]) -> Share:
    """The interval resamples whole terms."""
    terms, successes, baseline = zip(*trials, strict=True)
    estimate = proportion(successes, [term.lower().replace(".", "") for term in terms])
    return Share(*astuple(estimate), n=len(trials), baseline=fmean(baseline))


async def term_accuracy(
    checker: Checker, items: Sequence[GoldSentence | Sentence], termbase: Termbase | None = None
) -> Accuracy:
    """`termbase` judges the sentences that have no expected term."""
    if not any(item.translations for item in items):
        raise InvalidInputError("translations: no line has any. Give each line a system's name and its translation.")
    cells: dict[str, dict[str, list[Trial]]] = defaultdict(lambda: defaultdict(list))
    for item in items:
        if termbase and not item.it_term:
            trials = await _by_termbase(checker, await checker.index(termbase), item)
        else:
            trials = await _by_label(checker, item.labelled() if isinstance(item, Sentence) else item)
        for system, trial in trials:
            cells[system][item.domain or "none"].append(trial)
    if not cells:
        raise InvalidInputError(
            "No source has a term of the termbase. Name another --termbase, or give each line it_term and st_term."
        )
    domains = sorted({domain for by_domain in cells.values() for domain in by_domain})
    return Accuracy(
        share([trial for by_domain in cells.values() for trials in by_domain.values() for trial in trials]),
        {system: share([trial for trials in cells[system].values() for trial in trials]) for system in sorted(cells)},
        {domain: share([trial for each in cells.values() for trial in each.get(domain, ())]) for domain in domains},
        {system: {name: share(trials) for name, trials in sorted(cells[system].items())} for system in sorted(cells)},
    )


async def _by_label(checker: Checker, item: GoldSentence) -> list[tuple[str, Trial]]:
    """A translation is right when it has a South Tyrolean term for the item's concept, and no wrong one."""
    concept = item.concept()
    checks = {system: SegmentCheck(text or "", item.source, [concept]) for system, text in item.translations.items()}
    await checker.check(index_of([concept]), list(checks.values()))
    trials = []
    for system, check in checks.items():
        right = {finding.severity for finding in check.findings if finding.concept} == {Severity.OK}
        exact = any(term in check.text for term in (item.st_term, *item.st_variants))
        trials.append((system, Trial(item.it_term, right, exact)))
    return trials


async def _by_termbase(checker: Checker, index: TermIndex, item: GoldSentence | Sentence) -> list[tuple[str, Trial]]:
    """A trial for each occurrence of a term, counted as `cotext rank` counts it."""
    checks = {system: SegmentCheck(text or "", item.source) for system, text in item.translations.items()}
    await checker.check(index, list(checks.values()), item.domain)
    trials = []
    for term in compare_terms({system: check.findings for system, check in checks.items()}):
        valid = valid_terms(index.concepts[term.concept])
        for system, each in term.translations.items():
            exact = any(local.text in checks[system].text for local in valid)
            trials += [(system, Trial(term.concept, at < each.right, exact)) for at in range(each.occurrences)]
    return trials
