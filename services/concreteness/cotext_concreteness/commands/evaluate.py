"""`cotext eval concreteness`. It loads the encoder itself, and needs no server."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cotext.cli.offline import data_option, public_data
from cotext.cli.options import FILE, encoding_option, json_option, name_of, read_file
from cotext.cli.output import print_json, print_table
from cotext.language.tags import require_language_code
from cotext_concreteness.commands.concreteness import language_option

if TYPE_CHECKING:
    from cotext_concreteness.evaluation.reports import AgreementReport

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
    if compare and data is None:
        raise click.UsageError("The systems are fitted on the task's trial items. Name the public data with --data.")

    from cotext_concreteness.evaluation import jobs
    from cotext_concreteness.training.sources import Sources

    named = [(name_of(file), jobs.read_examples(read_file(file, encoding), language)) for file in files]
    if compare:
        norm_files = [read_file(file, encoding) for file in norms]
        reports = asyncio.run(jobs.compare(named, norm_files, public_data(data, "concreteness"), wordnet))
    elif files:
        reports = asyncio.run(jobs.score_files(named))
    else:
        reports = asyncio.run(jobs.cross_validate(Sources(public_data(data, "concreteness"), wordnet)))
    if language and not files:
        reports = [report for report in reports if report.language == require_language_code(language)]
    for report in reports:
        print_json(report) if as_json else print_report(report)


def print_report(report: "AgreementReport") -> None:
    for table in report.tables():
        print_table(*table)
    if report.fitted_items:
        click.echo(f"The head was fitted on {report.fitted_items} of these items, so expect less on new ones.\n")
