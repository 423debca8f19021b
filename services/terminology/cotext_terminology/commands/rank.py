"""`cotext rank`."""

import math
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click
from msgspec import Struct, structs

from cotext.api.envelope import Failure
from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Adequacy, SegmentResult, Severity, TermbaseUsed
from cotext.cli.job import Job, file_options, reason_of
from cotext.cli.options import FILE, read_file
from cotext.cli.output import print_line, print_table
from cotext.extras import needing_extra
from cotext_terminology.commands.options import domain_option, termbase_option
from cotext_terminology.documents.submission import Source, Submission
from cotext_terminology.ranking.passages import passages, shared_starts
from cotext_terminology.ranking.terms import TermComparison, compare_terms

if TYPE_CHECKING:
    from cotext_terminology.ranking.scores import RankedTranslation, Score

_NUMBERS = ("", "_low", "_high", "_difference", "_difference_low", "_difference_high")
_SCORE_COLUMNS = [score + number for score in ("term_accuracy", "adequacy") for number in _NUMBERS]
COLUMNS = ("rank", "file", *_SCORE_COLUMNS, "other_errors")
RENDERINGS_SHOWN = 3


class Translation(NamedTuple):
    text: str
    result: SegmentResult
    termbase: TermbaseUsed


class Ranking(Struct):
    """`other_errors` are those of each translation that are not about a term, such as a changed number."""

    translations: list["RankedTranslation"]
    other_errors: dict[str, int]
    terms: list[TermComparison]
    passages: int
    termbase: TermbaseUsed


@click.command()
@click.option("--source", "source_file", type=FILE, required=True, help="The Italian document.")
@termbase_option
@domain_option
@click.option("--terms", "terms_shown", type=click.IntRange(0), default=10, show_default=True, help="How many to list.")
@file_options
def rank(
    files: tuple[Path, ...], source_file: Path, termbase: str, domain: str | None, terms_shown: int, job: Job
) -> None:
    """Rank German translations of one source by their terms.

    Gives each file's term accuracy and adequacy, with 95% intervals, and the terms on which the files differ most. The
    files need not have the same lines or paragraphs, and no labels are needed.
    """
    # NumPy starts a thread for each core as it loads, and these spin. The scores multiply no matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with needing_extra("terminology"):
        from cotext_terminology.ranking import scores

    source = Source.read(read_file(source_file, job.encoding))
    translations = dict(_translations(job, files, source, termbase, domain))
    if not translations:
        return
    results = {name: translation.result for name, translation in translations.items()}
    adequacies = _adequacies(job, translations, source.whole.text, termbase)
    terms = compare_terms({name: result.findings for name, result in results.items()})
    ranking = Ranking(
        scores.rank(terms, adequacies),
        {name: _other_errors(result) for name, result in results.items()},
        sorted(terms, key=lambda term: term.spread, reverse=True),
        len(next(iter(adequacies.values()))),
        next(iter(translations.values())).termbase,
    )
    job.write(ranking, COLUMNS, _rows(ranking, _numbers), partial(_print_for_people, ranking, terms_shown))


def _translations(
    job: Job, files: Sequence[Path], source: Source, termbase: str, domain: str | None
) -> Iterator[tuple[str, Translation]]:
    for file in job.read(files):
        with job.attempt(file.name):
            submission = Submission.read(file, source)
            for fault in source.faults + submission.faults:
                job.report_fault(fault)
            response = job.client.terminology.findings(submission.segments, termbase, domain, on_error="item")
            [segment], [result] = submission.segments, response.results
            if isinstance(result, Failure):
                raise InvalidInputError(reason_of(result))
            if result.is_translation is False:
                raise file.error("is no translation of the source, and is not ranked. Check that it is the right file.")
            yield file.name, Translation(segment.text, result, response.termbase)


def _adequacies(job: Job, translations: dict[str, Translation], source: str, termbase: str) -> dict[str, list[float]]:
    """A passage's translations are sent together, so that the server encodes its source once."""
    starts = shared_starts([each.result.alignment for each in translations.values()])
    columns = [passages(text, source, result.alignment, starts) for text, result, _ in translations.values()]
    job.progress.begin("Adequacy")
    results = job.client.terminology.metric(list(chain(*zip(*columns, strict=True))), termbase).results
    scores = [result.score or 0 for result in results if isinstance(result, Adequacy)]
    return {name: scores[position :: len(columns)] for position, name in enumerate(translations)}


def _other_errors(result: SegmentResult) -> int:
    return sum(finding.concept is None and finding.severity is Severity.ERROR for finding in result.findings)


def _rows(ranking: Ranking, cells: Callable[["Score"], Sequence[object]]) -> Iterator[list[object]]:
    for position, each in enumerate(ranking.translations, 1):
        yield [position, each.name, *cells(each.term_accuracy), *cells(each.adequacy), ranking.other_errors[each.name]]


def _numbers(score: "Score") -> list[float | None]:
    difference = structs.astuple(score.difference) if score.difference else [math.nan] * 3
    numbers = *structs.astuple(score.estimate), *difference
    return [None if math.isnan(number) else round(number, 4) for number in numbers]


def _print_for_people(ranking: Ranking, terms_shown: int) -> None:
    columns = ["Rank", "File", "Term accuracy", "Against the first", "Adequacy", "Against the first", "Other errors"]
    print_table("Translations, with 95% intervals", columns, _rows(ranking, structs.astuple))
    differing = [term for term in ranking.terms if term.spread][:terms_shown]
    if differing:
        rows = (row for term in differing for row in _term_rows(term))
        print_table("Terms on which they differ most", ["Term", "Right", "Rendered as", "In"], rows)
    concepts, termbase = len(ranking.terms), ranking.termbase.name
    print_line(f"Compared: {ranking.passages} passages, and {concepts} concepts of the termbase {termbase}.")
    print_line("Where the interval of a difference includes 0, the difference may be chance.")


def _term_rows(term: TermComparison) -> Iterator[list[str]]:
    """The best first. Translations that render the term alike share a row."""
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, each in sorted(term.translations.items(), key=lambda item: item[1].occurrences - item[1].right):
        shown = list(each.terms.items())[:RENDERINGS_SHOWN]
        renderings = ", ".join(text if len(each.terms) == 1 else f"{text} ({count})" for text, count in shown)
        alike[f"{each.right} of {each.occurrences}", renderings].append(name)
    for position, (cells, names) in enumerate(alike.items()):
        yield ["" if position else term.term, *cells, ", ".join(names)]
