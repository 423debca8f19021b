"""`cotext wsi --corpus`: from running text to senses."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import astuple

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import UsesResponse
from cotext.cli.job import Job
from cotext.cli.options import note_guessed_encoding
from cotext.cli.output import print_line
from cotext.files.compressed import unpacked
from cotext.files.inputs import InputFile
from cotext_wsi.commands.answers import Answer
from cotext_wsi.commands.display import (
    show_comparison,
    show_concordance,
    show_search,
    show_senses,
    sides_of,
    summary_of,
)
from cotext_wsi.formats.corpora import read_corpus
from cotext_wsi.search.search import Search

_COLUMNS = "word id file line group sense name weight share share_low share_high before target after".split()


def find_uses(job: Job, files: Sequence[Path], search: Search) -> UsesResponse | None:
    """Give None, and report why, if there is nothing to send."""

    def add(given: InputFile) -> None:
        if (file := unpacked(given)) is not given:
            note_guessed_encoding(file)
        search.add(read_corpus(file, job.report_fault))

    searched = sum(1 for _ in job.parse(files, add))
    if not searched:
        return None
    uses = search.result()
    for warning in uses.warnings:
        job.note(warning)
    if not uses.found:
        raise InvalidInputError(f"{summary_of(uses)} Give the word in its dictionary form.", code="target_not_found")
    return uses


def write_senses(job: Job, answer: Answer, uses: UsesResponse, lines: int) -> None:
    def show() -> None:
        show_search(uses)
        show_senses(answer, with_examples=False)
        if len(answer.response.groups or ()) > 1 and len(uses.instances) < uses.found:
            print_line("Each group was sampled apart, so these are not the shares in the corpora together.\n")
        show_comparison(answer)
        show_concordance(answer, uses, lines)

    if job.format != "table":
        job.note(summary_of(uses))
    value = {"word": answer.word, **to_builtins(answer.response), "corpus": uses}
    job.write(value, _COLUMNS, _rows(answer, uses), show)


def _rows(answer: Answer, uses: UsesResponse) -> Iterator[list[object]]:
    for position, found in answer.assigned:
        use, place = uses.instances[position], uses.places[position]
        sense = [found.sense, answer.names.get(found.sense, ""), found.weights[found.sense]]
        share = astuple(answer.share_of(found.sense, use.group))
        yield [answer.word, use.id, place.file, place.line, use.group or "", *sense, *share, *sides_of(use)]
