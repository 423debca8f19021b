"""`cotext train concreteness`."""

import asyncio
from pathlib import Path

import click

from cotext.cli.offline import data_option, public_data, refuse_to_replace
from cotext.cli.options import encoding_option, json_option, output_option, read_file
from cotext.cli.output import print_json, print_table
from cotext_concreteness.commands.concreteness import language_option
from cotext_concreteness.commands.evaluate import (
    print_report,
    rated_files_argument,
    wordnet_option,
)

_DEFAULT_OUTPUT = Path("concreteness-head.safetensors")


@click.command()
@rated_files_argument
@output_option(f"The head to write, with its model card beside it. Default, without FILES: {_DEFAULT_OUTPUT}.")
@language_option
@encoding_option
@data_option
@wordnet_option
@json_option
def train(
    files: tuple[Path, ...],
    output: Path | None,
    language: str | None,
    encoding: str | None,
    data: Path | None,
    wordnet: Path,
    as_json: bool,
) -> None:
    """Fit a head like the shipped one on the public data, or fit one on your own ratings.

    FILES are tables in CONcreTEXT's format, with ratings from 1 to 7 under MEAN or AVG. Serve the new head by
    naming it in COTEXT_CONCRETENESS_HEAD.
    """
    from cotext_concreteness.evaluation.jobs import read_examples
    from cotext_concreteness.training.card import model_card
    from cotext_concreteness.training.recipes import adapt_served_head, fit_new_head
    from cotext_concreteness.training.sources import Sources
    from cotext_concreteness.training.validation import checks_table

    if files and not output:
        raise click.UsageError("Name the new head with --output, such as --output head.safetensors.")
    if output is None:
        output = _DEFAULT_OUTPUT
        refuse_to_replace(output)
    if output.suffix != _DEFAULT_OUTPUT.suffix:
        raise click.UsageError(f"The name of the head must end in {_DEFAULT_OUTPUT.suffix}.")
    output.parent.mkdir(parents=True, exist_ok=True)
    if files:
        examples = [each for file in files for each in read_examples(read_file(file, encoding), language)]
        fitted = asyncio.run(adapt_served_head(examples))
    else:
        fitted = asyncio.run(fit_new_head(Sources(public_data(data, "concreteness"), wordnet)))
    fitted.head.save(output)
    card = output.with_suffix(".card.md")
    card.write_text(model_card(fitted, [click.format_filename(file.name) for file in files]), "utf-8")

    if as_json:
        print_json({"head": str(output), "card": str(card), "reports": fitted.reports, "checks": fitted.checks})
        return
    for report in fitted.reports:
        print_report(report)
    if fitted.checks:
        print_table(*checks_table(fitted.checks))
    click.echo(f"Wrote {output} and {card}. To serve it, set COTEXT_CONCRETENESS_HEAD={output.resolve()}", err=True)
