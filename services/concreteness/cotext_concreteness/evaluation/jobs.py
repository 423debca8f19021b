"""The three ways of `cotext eval concreteness`: on users' files, on the trial items, and beside the other systems."""

from collections.abc import Sequence
from pathlib import Path

import click

from cotext.api.errors import InvalidInputError
from cotext.cli.output import printable
from cotext.files.inputs import InputFile
from cotext_concreteness.evaluation.examples import RatedExample, from_items
from cotext_concreteness.evaluation.reports import AgreementReport, report_on_head
from cotext_concreteness.formats.items import read_items
from cotext_concreteness.formats.norms import read_norms
from cotext_concreteness.rating.rater import RatingModel, rated_language
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.training.recipes import calibrate_on_trial
from cotext_concreteness.training.sources import Sources, read_trial
from cotext_concreteness.words.languages import file_language
from cotext_concreteness.words.tokens import LANGUAGES

RatedFiles = Sequence[tuple[str, list[RatedExample]]]


def read_examples(file: InputFile, language: str | None) -> list[RatedExample]:
    """Standard error says what was doubtful or put right."""
    items = read_items(file, rated=True)
    for item in items:
        if item.note:
            click.echo(printable(f"{file.name}, {item.place}: {item.note}"), err=True)
    if len(items) < 3:
        raise InvalidInputError(f"{file.name} has too few rows: a correlation takes at least 3.")
    return from_items(items, file_language((item.query.text for item in items), file.name, language))


async def score_files(files: RatedFiles) -> list[AgreementReport]:
    async with RatingModel.open(ConcretenessSettings.load()) as model:
        for _, examples in files:
            rated_language(model.head, examples[0].language)
        return [await report_on_head(name, model.encoder, model.head, examples) for name, examples in files]


async def cross_validate(sources: Sources) -> list[AgreementReport]:
    async with RatingModel.open(ConcretenessSettings.load()) as model:
        return (await calibrate_on_trial(model.encoder, model.head.probes, sources))[1]


async def compare(
    files: RatedFiles, norm_files: Sequence[InputFile], data: Path, wordnet: Path
) -> list[AgreementReport]:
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
            return await comparison.on_files(read_trial(data), files)
        return await comparison.on_trial(Sources(data, wordnet))
