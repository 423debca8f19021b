"""What the commands share in reading their files."""

import click

from cotext.cli import options
from cotext.cli.output import printable
from cotext.files.inputs import InputFile
from cotext_concreteness.formats.items import RatedItem, read_items

language_option = options.language_option("en or it. Default: told from each file's words.")


def items_of(file: InputFile, *, rated: bool = False) -> list[RatedItem]:
    """Read items, and say on standard error what was doubtful or put right."""
    items = read_items(file, rated=rated)
    for item in items:
        if item.note:
            click.echo(printable(f"{file.name}, {item.place}: {item.note}"), err=True)
    return items
