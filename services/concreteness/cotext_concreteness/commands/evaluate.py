"""`cotext eval concreteness`. It loads the encoder itself, and needs no server."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cotext.api.errors import InvalidInputError
from cotext.cli.offline import data_option, public_data
from cotext.cli.options import FILE, encoding_option, json_option, name_of, read_file
from cotext.cli.output import print_json, print_table
from cotext.files.inputs import InputFile
from cotext.language.tags import require_language_code
from cotext_concreteness.commands.inputs import items_of, language_option
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.words.function_words import LANGUAGES
from cotext_concreteness.words.languages import file_language

if TYPE_CHECKING:
    from cotext_concreteness.evaluation.examples import Example
    from cotext_concreteness.evaluation.reports import AgreementReport
    from cotext_concreteness.training.sources import Sources

rated_files_argument = click.argument("files", nargs=-1, type=FILE)
wordnet_option = click.option(
    "--wordnet",
    envvar="WNSEARCHDIR",
    default="/usr/share/wordnet",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of WordNet 3.0, which is needed without FILES.",
)


@click.command()
@rated_files_argument
@language_option
@encoding_option
@data_option
@wordnet_option
@click.option("--compare", is_flag=True, help="Also run the six other systems of the task. This takes some minutes.")
@click.option(
    "--norms",
    multiple=True,
    type=FILE,
    help="A table of words and their concreteness, for --compare. Repeat it for the other language.",
)
@json_option
def evaluate(
    files: tuple[Path, ...],
    language: str | None,
    encoding: str | None,
    data: Path | None,
    wordnet: Path,
    compare: bool,
    norms: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Compare the head's scores with people's ratings, beside two baselines.

    FILES are tables in CONcreTEXT's format, with ratings under MEAN or AVG. Without any, the calibration is
    cross-validated by lemma on the task's trial items, in the folder of public data.
    """
    if compare != bool(norms):
        raise click.UsageError("--compare and --norms FILE go together: the other systems are built on word norms.")
    named = [(name_of(file), read_examples(read_file(file, encoding), language)) for file in files]
    if compare:
        reports = asyncio.run(_compare(named, [read_file(file, encoding) for file in norms], data, wordnet))
    else:
        reports = asyncio.run(_score_files(named) if files else _cross_validate(public_sources(data, wordnet)))
    if language and not files:
        reports = [report for report in reports if report.language == require_language_code(language)]
    for report in reports:
        print_json(report) if as_json else print_report(report)


def read_examples(file: InputFile, language: str | None) -> list["Example"]:
    from cotext_concreteness.evaluation.examples import from_items

    items = items_of(file, rated=True)
    if len(items) < 3:
        raise InvalidInputError(f"{file.name} has too few rows: a correlation takes at least 3.")
    return from_items(items, file_language((item.query.text for item in items), file.name, language))


def public_sources(data: Path | None, wordnet: Path) -> "Sources":
    from cotext_concreteness.training.sources import Sources

    return Sources(public_data(data, "concreteness"), wordnet)


async def _score_files(files: Sequence[tuple[str, list["Example"]]]) -> list["AgreementReport"]:
    from cotext_concreteness.evaluation.reports import report_on_head
    from cotext_concreteness.rating.rater import RatingModel, rated_language

    async with RatingModel.open(ConcretenessSettings.load()) as model:
        for _, examples in files:
            rated_language(model.head, examples[0].language)
        return [await report_on_head(name, model.encoder, model.head, examples) for name, examples in files]


async def _cross_validate(sources: "Sources") -> list["AgreementReport"]:
    from cotext_concreteness.rating.rater import RatingModel
    from cotext_concreteness.training.recipes import calibrate_on_trial

    async with RatingModel.open(ConcretenessSettings.load()) as model:
        return (await calibrate_on_trial(model.encoder, model.head.probes, sources))[1]


async def _compare(
    files: Sequence[tuple[str, list["Example"]]], norm_files: Sequence[InputFile], data: Path | None, wordnet: Path
) -> list["AgreementReport"]:
    from cotext_concreteness.formats.norms import read_norms
    from cotext_concreteness.rating.rater import RatingModel
    from cotext_concreteness.training.sources import read_trial

    if data is None:
        raise click.UsageError("The systems are fitted on the task's trial items. Name the public data with --data.")
    for name, examples in files:
        if examples[0].language not in LANGUAGES:
            raise InvalidInputError(f"{name} is not in a language of the task: {', '.join(LANGUAGES)}.")
    norms = [read_norms(file) for file in norm_files]
    for file, each in zip(norm_files, norms, strict=True):
        click.echo(f"{file.name} rates {len(each.ratings):,} words ({each.language})", err=True)

    # After the checks, since torch takes seconds to load.
    from cotext_concreteness.evaluation.comparison import SystemComparison

    settings = ConcretenessSettings.load()
    async with RatingModel.open(settings) as model:
        comparison = SystemComparison(model.encoder, model.head, norms, settings)
        if files:
            return await comparison.on_files(read_trial(public_data(data, "concreteness")), files)
        return await comparison.on_trial(public_sources(data, wordnet))


def print_report(report: "AgreementReport") -> None:
    for table in report.tables():
        print_table(*table)
    if report.fitted_items:
        click.echo(f"The head was fitted on {report.fitted_items} of these items, so these figures flatter it.\n")
