"""A system's scores on one set of rated items, beside the baselines'."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from msgspec import Struct

from cotext_concreteness.evaluation.agreement import Agreement, Estimate, PairOrder, Scores, score
from cotext_concreteness.evaluation.examples import Encoded, Example, encode
from cotext_concreteness.rating.encoder import WordEncoder
from cotext_concreteness.rating.head import CUES, MIDDLE, Head, Probes

AGREEMENT_COLUMNS = ["System", "Items", "n", "Spearman", "Pearson", "Euclidean", "RMSE", "Range"]
LEAD_COLUMNS = ["System", "cotext's lead"]
PAIR_COLUMNS = ["System", "Pairs", "In the right order"]


class Report(Struct, omit_defaults=True):
    name: str
    language: str
    fitted_items: int
    """How many of the items the head had seen. Its scores on those flatter it."""
    systems: dict[str, Scores]
    leads: dict[str, Estimate] = {}
    """In a comparison: cotext's Spearman correlation less each other system's."""

    def agreement_rows(self) -> list[list[str]]:
        return [
            [system, subset, *_agreement_cells(each)]
            for system, scores in self.systems.items()
            for subset, each in scores.subsets.items()
        ]

    def lead_rows(self) -> list[list[str]]:
        return [[system, shown(estimate)] for system, estimate in self.leads.items()]

    def pair_rows(self) -> list[list[str]]:
        return [[system, *_pair_cells(scores.sense_pairs)] for system, scores in self.systems.items()]


def head_scores(head: Head, encoded: Iterable[Encoded]) -> list[float]:
    """Score examples as the service does."""
    projection = head.projection()
    return [
        fmean(head.scores(example.passage, vectors @ projection, pieces, example.language))
        for example, vectors, pieces in encoded
    ]


async def report_on_head(name: str, encoder: WordEncoder, head: Head, examples: Sequence[Example]) -> Report:
    scores = head_scores(head, await encode(encoder, examples))
    report = await report_on_scores(name, encoder, head.probes, list(zip(examples, scores, strict=True)))
    fitted = set(head.provenance.fitted_items)
    report.fitted_items = sum(example.checksum in fitted for example in examples)
    return report


async def report_on_scores(
    name: str, encoder: WordEncoder, probes: Probes, scored: Sequence[tuple[Example, float]]
) -> Report:
    examples = [example for example, _ in scored]
    alone = await encode(encoder, [example.out_of_context() for example in examples])
    mean = fmean(example.rating for example in examples)
    systems = {
        "cotext": [example.judged(value) for example, value in scored],
        "word alone": [each.example.judged(round(MIDDLE + each.cues(probes)[CUES.index("word")], 3)) for each in alone],
        "mean rating": [example.judged(mean) for example in examples],
    }
    return Report(name, examples[0].language, 0, {system: score(judged) for system, judged in systems.items()})


async def report_by_language(
    name: str, encoder: WordEncoder, probes: Probes, examples: Sequence[Example], scores: Iterable[float]
) -> list[Report]:
    scored = list(zip(examples, scores, strict=True))
    return [
        await report_on_scores(name, encoder, probes, [each for each in scored if each[0].language == language])
        for language in sorted({example.language for example in examples})
    ]


def shown(estimate: Estimate) -> str:
    if estimate.value is None:
        return ""
    interval = "" if estimate.low is None else f" ({estimate.low:.2f} to {estimate.high:.2f})"
    return f"{estimate.value:.3f}{interval}"


def _agreement_cells(of: Agreement) -> list[str]:
    estimates = map(shown, (of.spearman, of.pearson, of.euclidean, of.rmse))
    return [str(of.items), *estimates, f"{of.lowest_score:.1f} to {of.highest_score:.1f}"]


def _pair_cells(order: PairOrder) -> list[str]:
    return [str(order.pairs), shown(order.share)]
