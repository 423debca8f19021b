"""`cotext corpus audit`."""

import random
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import get_args

import click
from msgspec.structs import astuple

from cotext.api.corpus import (
    BiasRequest,
    BiasResponse,
    HasHeader,
    RatersIn,
    RatingsResponse,
    SheetOptions,
    SheetReading,
)
from cotext.api.errors import DeadlineError, InvalidInputError, TooLargeError
from cotext.cli.job import Job, file_options
from cotext.cli.options import FILE, OUTPUT_FILE, read_file, write_file
from cotext.cli.output import print_line, print_table
from cotext.files.formulas import write_csv
from cotext_corpus.commands.audit_report import Audit, audit_corpus
from cotext_corpus.commands.display import context_words_option, print_figures, seed_option
from cotext_corpus.formats.corpora import CorpusRow, read_corpus, running_text
from cotext_corpus.formats.plot import ratings_plot
from cotext_corpus.formats.rating_sheets import read_ratings

_SHOWN_FINDINGS, _SHOWN_WORDS = 20, 10
_SMALL_CORPUS_CHARACTERS = 1_000_000
_SHEET_RATERS = ("rater 1", "rater 2", "rater 3")


@click.command(context_settings={"show_default": True})
@click.option("--ratings", type=FILE, help="A sheet of raters' scores, such as a filled-in --sample.")
@click.option("--raters-in", type=click.Choice(get_args(RatersIn)), help="Of the ratings. Default: detected.")
@click.option("--header", type=click.Choice(get_args(HasHeader)), help="Whether the ratings have one.")
@click.option("--keep", multiple=True, metavar="NAME", help="A column or row of the ratings that holds scores.")
@click.option("--leave-out", multiple=True, metavar="NAME", help="One that does not, such as Gold or 'column 5'.")
@click.option("--plot", type=OUTPUT_FILE, help="The SVG picture of the ratings. Default: RATINGS.plot.svg.")
@click.option("--sample", type=OUTPUT_FILE, help="Write a random sample of the rows as a CSV sheet for raters.")
@context_words_option
@seed_option
@file_options
def audit(
    files: tuple[Path, ...],
    ratings: Path | None,
    raters_in: RatersIn | None,
    header: HasHeader | None,
    keep: tuple[str, ...],
    leave_out: tuple[str, ...],
    plot: Path | None,
    sample: Path | None,
    context_words: int,
    seed: int,
    job: Job,
) -> None:
    """Report on the corpus in FILES: its size, its faulty rows, its gender bias, and its ratings."""
    if plot and not (ratings and plot.suffix.lower() == ".svg"):
        raise click.UsageError("--plot names an .svg file, and needs --ratings.")
    if sample and sample.exists():
        raise click.UsageError(f"{sample} exists, and may hold scores. Name another file with --sample.")
    entries = _read(files, job)
    options = SheetOptions(raters_in, header, list(keep), list(leave_out))
    sheet = read_ratings(read_file(ratings, job.encoding), options) if ratings else None
    normalised = job.client.corpus.ratings(sheet.ratings) if sheet else None
    if ratings and normalised:
        plot = plot or ratings.with_suffix(".plot.svg")
        write_file(plot, ratings_plot(normalised))
        job.note(f"The plot is in {plot}.")
    job.progress.begin("Checking the contexts")
    report = audit_corpus(entries, job.client, context_words)
    report.ratings, report.ratings_reading = normalised, sheet.reading if sheet else None
    job.progress.begin("Measuring the gender bias")
    with job.attempt("The gender bias"):
        report.bias = _bias([running_text(item.context, item.sentence) for _, item in entries], job)
    if sample:
        write_file(sample, _sheet(entries, report.sample_size, seed))
        job.note(f"The sheet for raters is in {sample}.")
    job.write(report, ["place", "sentence", "code", "message"], map(astuple, report.findings), lambda: _show(report))


def _read(files: Sequence[Path], job: Job) -> list[CorpusRow]:
    entries: list[CorpusRow] = []
    for name, rows in job.parse(files, read_corpus):
        entries += [CorpusRow(f"{name}, {place}" if len(files) > 1 else place, item) for place, item in rows]
    if not entries:
        raise InvalidInputError("There is no row to audit.")
    return entries


def _bias(texts: list[str], job: Job) -> BiasResponse:
    """The server has its dictionary loaded. But the score cannot be split into requests, and here no limit applies."""
    if not find_spec("numpy"):  # The base install has none.
        return job.client.corpus.bias(texts)
    if sum(map(len, texts)) <= _SMALL_CORPUS_CHARACTERS:
        with suppress(TooLargeError, DeadlineError):
            return job.client.corpus.bias(texts)
    from cotext_corpus.statistics.bias import measure_bias

    return measure_bias(BiasRequest(texts))


def _sheet(entries: Sequence[CorpusRow], size: int, seed: int) -> bytes:
    drawn = random.Random(seed).sample(list(enumerate(entries, 1)), size)
    rows = [(number, item.context, item.sentence, *[None] * len(_SHEET_RATERS)) for number, (_, item) in drawn]
    return write_csv([("item", "context", "sentence", *_SHEET_RATERS), *rows])


def _show(report: Audit) -> None:
    print_figures("Summary", [*report.summary.rows(), ("Rows to sample (95%, ±5%)", report.sample_size)])
    print_figures("Checks", [("Rows with no problem", report.valid), *report.problems.items()])
    if report.findings:
        rows = [(finding.place, finding.sentence, finding.message) for finding in report.findings[:_SHOWN_FINDINGS]]
        print_table("Problems", ["Place", "Sentence", "Problem"], rows)
    if len(report.findings) > _SHOWN_FINDINGS:
        print_line(f"--csv and --json list all {len(report.findings):,} problems.\n")
    if report.bias:
        _show_bias(report.bias)
    if report.ratings:
        _show_ratings(report.ratings)
    if report.ratings_reading:
        _show_left_out(report.ratings_reading)


def _show_bias(bias: BiasResponse) -> None:
    figures = [("GenBit score", bias.score), ("With the genders shuffled", bias.chance_score)]
    figures += [("Female share", bias.female_share), ("Male share", bias.male_share)]
    figures += [("Gender words", bias.size.female_words + bias.size.male_words), ("Words read", bias.size.tokens)]
    print_figures("Gender bias", figures)
    if words := bias.words[:_SHOWN_WORDS]:
        rows = [(each.word, "male" if each.bias > 0 else "female", abs(each.bias)) for each in words]
        print_table("Words that drive the score", ["Word", "Leans", "Log ratio"], rows)


def _show_ratings(ratings: RatingsResponse) -> None:
    above = sum(mean > 0 for mean in ratings.item_means.values())
    figures = [("Items", len(ratings.item_means)), ("Above the mean", above), ("Agreement (α)", ratings.agreement)]
    print_figures("Ratings", figures)
    rows = [
        (name, rater.items, rater.mean, rater.deviation, "constant, left out" if rater.constant else rater.correlation)
        for name, rater in ratings.raters.items()
    ]
    print_table("Raters", ["Rater", "Items", "Mean", "Deviation", "Correlation with the others"], rows)


def _show_left_out(reading: SheetReading) -> None:
    if rows := [astuple(each) for each in reading.left_out[:_SHOWN_FINDINGS]]:
        print_table("Left out of the ratings", ["Place", "Name", "Reason"], rows)
    if len(reading.left_out) > _SHOWN_FINDINGS:
        print_line(f"--json lists all {len(reading.left_out):,}.\n")
