"""The options and the tables that `build` and `audit` both show."""

from collections.abc import Iterable

import click

from cotext.api.corpus import MAX_CONTEXT_WORDS
from cotext.cli.output import print_table

seed_option = click.option("--seed", type=click.IntRange(-(2**53), 2**53), default=0, help="Decides each random draw.")
context_words_option = click.option(
    "--context-words", type=click.IntRange(1, 1000), default=MAX_CONTEXT_WORDS, help="The most words of a context."
)


def print_figures(title: str, rows: Iterable[tuple[str, float | None]]) -> None:
    print_table(title, ["Data", "Total"], [(label, _figure(value)) for label, value in rows])


def _figure(value: float | None) -> str:
    return "none" if value is None else f"{round(value, 3):,}"
