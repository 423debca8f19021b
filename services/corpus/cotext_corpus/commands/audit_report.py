"""What can be said of a whole corpus, from a server's answers."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from cotext.api.corpus import BiasResponse, Checked, RatingsResponse, SheetReading
from cotext.api.envelope import Failure
from cotext.cli.job import reason_of
from cotext.client import Client
from cotext_corpus.formats.corpora import CorpusRow
from cotext_corpus.spanish.words import lowered, words_of
from cotext_corpus.statistics.summary import CorpusSummary, summarise


class RowFinding(Struct):
    """`code` is one of `check`'s, or `needs_cleaning`, `duplicate` or `unreadable`."""

    place: str
    sentence: str
    code: str
    message: str


class Audit(Struct):
    summary: CorpusSummary
    valid: int
    problems: dict[str, int]
    findings: list[RowFinding]
    sample_size: int
    bias: BiasResponse | None = None
    ratings: RatingsResponse | None = None
    ratings_reading: SheetReading | None = None


def audit_corpus(entries: Sequence[CorpusRow], client: Client, max_words: int) -> Audit:
    items = [entry.item for entry in entries]
    results = client.corpus.check(items, max_words=max_words, on_error="item").results
    findings: list[RowFinding] = []
    first_places: dict[str, str] = {}
    valid = 0
    for (place, item), result in zip(entries, results, strict=True):
        problems = _problems(item.context, result)
        if (first := first_places.setdefault(" ".join(words_of(item.sentence)), place)) != place:
            problems.append(("duplicate", f"The sentence is also at {first}."))
        findings += [RowFinding(place, item.sentence, code, message) for code, message in problems]
        valid += not problems
    counts = Counter(code for _, code in dict.fromkeys((finding.place, finding.code) for finding in findings))
    size = client.corpus.sample_size(len(items)).size
    return Audit(summarise(items), valid, dict(counts.most_common()), findings, size)


def _problems(context: str, result: Checked | Failure) -> list[tuple[str, str]]:
    if isinstance(result, Failure):
        return [("unreadable", reason_of(result))]
    problems: list[tuple[str, str]] = [(problem.code, problem.message) for problem in result.problems]
    if lowered(result.cleaned).split() != lowered(context).split():
        problems.append(("needs_cleaning", f"The context holds more than this: {result.cleaned}"))
    return problems
