"""How well the metric does on a benchmark's test concepts, beside chrF and the untuned encoder."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from sacrebleu.metrics.chrf import CHRF

from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Adequacy, MetricSegment, Parts
from cotext.evaluation.correlations import pearson
from cotext.evaluation.estimates import Estimate, bootstrap, proportion
from cotext.evaluation.tables import ReportTable
from cotext.inference.encoder import remembering_vectors
from cotext.training.progress import with_progress
from cotext_terminology.checking.checker import Checker
from cotext_terminology.evaluation.benchmark.exemplars import Kind
from cotext_terminology.evaluation.benchmark.folder import Benchmark, Exemplar, items_of
from cotext_terminology.evaluation.benchmark.splits import hash_fraction
from cotext_terminology.evaluation.systems import index_of, is_above
from cotext_terminology.metric.adequacy import Metric, combined, cosines, reference_or_source
from cotext_terminology.metric.trained_terms import term_digests
from cotext_terminology.termbase import Concept

MOST_ITEMS = 1_000
_ITEMS_A_STEP = 25


class Given(StrEnum):
    SOURCE = "source"
    BOTH = "source and reference"
    NOTHING = "the text alone"


_RIVALS = {
    Given.SOURCE: (
        Kind.FOREIGN,
        Kind.OBSOLETE,
        Kind.WRONG_SENSE,
        Kind.TRUNCATED,
        Kind.UNRELATED,
        Kind.TERM_LIST,
    ),
    Given.BOTH: (Kind.FOREIGN, Kind.WRONG_SENSE, Kind.UNRELATED, Kind.TERM_LIST),
    Given.NOTHING: (Kind.FOREIGN, Kind.OBSOLETE),
}


class Figure(Struct):
    """The share of pairs in which the authentic text scores above its `rival`. A tie is a miss.

    With no rival, it is Pearson's correlation with the benchmark's scores. The intervals resample whole concepts.
    """

    given: Given
    rival: Kind | None
    n: int
    concepts: int
    scorers: dict[str, Estimate]

    @property
    def title(self) -> str:
        measure = f"Authentic above {self.rival.replace('_', ' ')}" if self.rival else "Correlation with the scale"
        return f"{measure}, given {self.given}"


class _Scored(NamedTuple):
    given: Given
    exemplar: Exemplar
    scores: dict[str, float | None]


async def figures(checker: Checker, metric: Metric, benchmark: Benchmark) -> list[Figure]:
    items = _unseen_items(benchmark, metric)
    index = index_of(_without_contexts(benchmark.concepts, [exemplar for item in items for _, exemplar in item]))
    scored: list[_Scored] = []
    for start in with_progress("Scoring the test concepts", range(0, len(items), _ITEMS_A_STEP)):
        cases = [case for item in items[start : start + _ITEMS_A_STEP] for case in item]
        segments = [_segment(*case) for case in cases]
        with remembering_vectors():
            alike = await cosines(checker, segments)
            results = await metric.adequacy(checker, index, segments)
        scores = map(_scores, segments, results, alike)
        scored += (_Scored(*case, each) for case, each in zip(cases, scores, strict=True))
    pairs = (_preference(scored, given, rival) for given, rivals in _RIVALS.items() for rival in rivals)
    return list(filter(None, [*pairs, _correlation([each for each in scored if each.given is Given.SOURCE])]))


def figures_table(found: Sequence[Figure]) -> ReportTable:
    scorers = list(dict.fromkeys(name for figure in found for name in figure.scorers))
    rows = [[each.title, f"{each.n} ({each.concepts})", *map(each.scorers.get, scorers)] for each in found]
    return ReportTable(
        "The metric on the test concepts, with 95% intervals", ["Measure", "n (concepts)", *scorers], rows
    )


def _unseen_items(benchmark: Benchmark, metric: Metric) -> list[list[tuple[Given, Exemplar]]]:
    """A model from another benchmark may have been trained on this one's test concepts."""
    trained = set(metric.learned.heads.description.trained_terms) if metric.learned else set()
    unseen = {concept.id for concept in benchmark.concepts_of("test") if trained.isdisjoint(term_digests(concept))}
    items: dict[str, list[tuple[Given, Exemplar]]] = {}
    for given, exemplar in _cases(benchmark):
        if exemplar.concept in unseen:
            items.setdefault(exemplar.item, []).append((given, exemplar))
    if not items:
        raise InvalidInputError(
            "The benchmark has no test context of a concept that is new to the model. Raise its --test-share, or "
            "name the benchmark that the model was trained on.",
            code="nothing_to_test",
        )
    return [items[name] for name in sorted(items, key=lambda name: hash_fraction(0, name))[:MOST_ITEMS]]


def _cases(benchmark: Benchmark) -> Iterator[tuple[Given, Exemplar]]:
    for exemplar in benchmark.exemplars_of("translation", "test"):
        yield Given.SOURCE, exemplar
        if exemplar.reference and exemplar.kind in (Kind.AUTHENTIC, *_RIVALS[Given.BOTH]):
            yield Given.BOTH, exemplar
    for exemplar in benchmark.exemplars_of("drafting", "test"):
        if exemplar.kind in (Kind.AUTHENTIC, *_RIVALS[Given.NOTHING]):
            yield Given.NOTHING, exemplar


def _without_contexts(concepts: Iterable[Concept], tested: Sequence[Exemplar]) -> Iterator[Concept]:
    """The checker would settle a homonym by finding the very sentence among its contexts."""
    texts = {text for exemplar in tested for text in (exemplar.text, exemplar.source)}
    for concept in concepts:
        kept = ([text for text in term.contexts if " ".join(text.split()) not in texts] for term in concept.terms)
        terms = (replace(term, contexts=tuple(each)) for term, each in zip(concept.terms, kept, strict=True))
        yield replace(concept, terms=tuple(terms))


def _segment(given: Given, exemplar: Exemplar) -> MetricSegment:
    return MetricSegment(exemplar.text, exemplar.source, exemplar.reference if given is Given.BOTH else None)


def _scores(segment: MetricSegment, result: Adequacy, cosine: float | None) -> dict[str, float | None]:
    parts, other = result.parts, reference_or_source(segment)
    return {
        "score": None if parts.contrastive is None else result.score,
        "untrained score": combined(Parts(parts.terms, parts.similarity)),
        "contrastive": parts.contrastive,
        "regression": parts.regression,
        "untuned encoder": cosine,
        "chrF": CHRF().sentence_score(segment.text, [other]).score if other else None,
    }


def _scorers(scored: Sequence[_Scored]) -> list[str]:
    return [name for name in scored[0].scores if any(each.scores[name] is not None for each in scored)]


def _preference(scored: Sequence[_Scored], given: Given, rival: Kind) -> Figure | None:
    own = {each.exemplar: each for each in scored if each.given is given}
    pairs = [(own[right], own[wrong]) for right, others in items_of(own) for wrong in others if wrong.kind is rival]
    if not pairs:
        return None
    concepts = [right.exemplar.concept for right, _ in pairs]
    scorers = {
        name: proportion([is_above(right.scores[name], wrong.scores[name]) for right, wrong in pairs], concepts)
        for name in _scorers([right for right, _ in pairs])
    }
    return Figure(given, rival, len(pairs), len(set(concepts)), scorers)


def _correlation(scored: Sequence[_Scored]) -> Figure | None:
    concepts = [each.exemplar.concept for each in scored]
    if len(set(concepts)) < 2:
        return None
    scale = [each.exemplar.score for each in scored]
    scorers = {
        name: bootstrap(pearson(scale, [each.scores[name] or 0 for each in scored]), concepts)
        for name in _scorers(scored)
    }
    return Figure(Given.SOURCE, None, len(scored), len(set(concepts)), scorers)
