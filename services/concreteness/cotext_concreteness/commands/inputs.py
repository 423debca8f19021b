"""What the commands share in reading their files."""

from collections.abc import Iterable

import click

from cotext.cli.output import printable
from cotext_concreteness.formats.items import RatedItem, read_items
from cotext_concreteness.words.languages import primary_language, recognize_language

language_option = click.option("-l", "--language", help="en or it. Default: told from each file's function words.")


def language_of(texts: Iterable[str], name: str, given: str | None) -> str:
    return primary_language(given) if given else recognize_language(texts, name)


def items_of(content: bytes, name: str, *, rated: bool = False) -> list[RatedItem]:
    """Read a table, and say on standard error what was doubtful or put right."""
    items = read_items(content, name, rated=rated)
    for item in items:
        if item.note:
            click.echo(printable(f"{name}, {item.place}: {item.note}"), err=True)
    return items
