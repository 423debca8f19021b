"""A system's scores on one set of rated items, beside the baselines'."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from msgspec import Struct

from cotext.evaluation.estimates import Estimate
from cotext.evaluation.tables import ReportTable
from cotext_concreteness.evaluation.agreement import SystemScores, score
from cotext_concreteness.evaluation.examples import EncodedExample, RatedExample, encode
from cotext_concreteness.rating.encoder import WordEncoder
from cotext_concreteness.rating.head import CUES, MIDDLE, Head, Probes


class AgreementReport(Struct, omit_defaults=True):
    name: str
    language: str
    fitted_items: int
    """How many of the items the head had seen. Its scores on those are too high."""
    systems: dict[str, SystemScores]
    leads: dict[str, Estimate] = {}
    """In a comparison: cotext's Spearman correlation less each other system's."""

    def tables(self) -> Iterator[ReportTable]:
        rows: list[list[object]] = [
            [system, subset, of.items, of.spearman, of.pearson, of.euclidean, of.rmse, of.score_range]
            for system, scores in self.systems.items()
            for subset, of in scores.subsets.items()
        ]
        columns = ["System", "Items", "n", "Spearman", "Pearson", "Euclidean", "RMSE", "Range"]
        yield ReportTable(f"{self.name} ({self.language}), with 95% intervals", columns, rows)
        if self.systems["cotext"].sense_pairs.pairs:
            rows = [[system, of.sense_pairs.pairs, of.sense_pairs.share] for system, of in self.systems.items()]
            yield ReportTable(
                "Uses of one word, 2 or more points apart", ["System", "Pairs", "In the right order"], rows
            )
        if self.leads:
            yield ReportTable(
                "Difference in Spearman's correlation", ["System", "cotext's lead"], [*self.leads.items()]
            )


def head_scores(head: Head, encoded: Iterable[EncodedExample]) -> list[float]:
    """Score examples as the service does."""
    projection = head.projection()
    return [
        fmean(head.scores(example.context, vectors @ projection, pieces, example.language))
        for example, vectors, pieces in encoded
    ]


async def report_on_head(
    name: str, encoder: WordEncoder, head: Head, examples: Sequence[RatedExample]
) -> AgreementReport:
    scores = head_scores(head, await encode(encoder, examples))
    report = await report_on_scores(name, encoder, head.probes, list(zip(examples, scores, strict=True)))
    fitted = set(head.provenance.fitted_items)
    report.fitted_items = sum(example.checksum in fitted for example in examples)
    return report


async def report_on_scores(
    name: str, encoder: WordEncoder, probes: Probes, scored: Sequence[tuple[RatedExample, float]]
) -> AgreementReport:
    examples = [example for example, _ in scored]
    alone = await encode(encoder, [example.out_of_context() for example in examples])
    mean = fmean(example.rating for example in examples)
    systems = {
        "cotext": [example.judged(value) for example, value in scored],
        "word alone": [each.example.judged(round(MIDDLE + each.cues(probes)[CUES.index("word")], 3)) for each in alone],
        "mean rating": [example.judged(mean) for example in examples],
    }
    return AgreementReport(name, examples[0].language, 0, {system: score(judged) for system, judged in systems.items()})


async def report_by_language(
    name: str, encoder: WordEncoder, probes: Probes, examples: Sequence[RatedExample], scores: Iterable[float]
) -> list[AgreementReport]:
    scored = list(zip(examples, scores, strict=True))
    return [
        await report_on_scores(name, encoder, probes, [each for each in scored if each[0].language == language])
        for language in sorted({example.language for example in examples})
    ]
