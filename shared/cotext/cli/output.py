"""What commands print: tables for people, JSON for programs, CSV for spreadsheets."""

import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence

import click
import msgspec
from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from cotext.files.formulas import write_csv

FAILED = 2
"""The exit status of a command that could not do all its work. 1 is for a check that ran and found errors."""

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_PIPED_WIDTH = 160
_PADDING = (0, 1)


def printable(text: str) -> str:
    """Keep a user's text from steering the terminal."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text.replace("\r", ""))


def open_console() -> Console:
    console = Console()
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    return console


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table whose cells are never read as markup. Floats get three decimals, and None an empty cell."""
    table = Table(
        title=Text(printable(title)), title_justify="left", title_style="bold", box=box.SIMPLE_HEAD, padding=0
    )
    for column in columns:
        table.add_column(_cell(column), overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    console = open_console()
    with console.capture() as capture:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in capture.get().split("\n")), nl=False, color=True)


def print_line(text: str) -> None:
    click.echo(printable(text))


def print_json(value: object) -> None:
    """Print one line, so that the output for several files is JSON Lines."""
    click.echo(msgspec.json.encode(value))


def print_csv(rows: Iterable[Sequence[object]], header: Sequence[str] | None) -> None:
    """Print rows in which no text is a formula. Without a header, they go on from earlier ones."""
    content = write_csv([header, *rows] if header else rows)
    if sys.stdout.isatty():
        click.echo(printable(content.decode("utf-8-sig")), nl=False)
    else:
        click.echo(content if header else content.removeprefix(BOM_UTF8), nl=False)


def _cell(value: object) -> "Padding | _Line":
    if isinstance(value, Text):
        return Padding(value, _PADDING)
    text = "" if value is None else f"{value:.3f}" if isinstance(value, float) else printable(str(value))
    return _Line(text) if text.strip() and text.isprintable() else Padding(Text(text), _PADDING)


class _Line:
    """A cell of one plain line. To wrap and pad those that fit anyway would be most of a long table's time."""

    def __init__(self, text: str) -> None:
        self._text, self._width = text, cell_len(f" {text} ")

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(0, self._width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Segment(f" {self._text}") if self._width <= options.max_width else Padding(Text(self._text), _PADDING)
