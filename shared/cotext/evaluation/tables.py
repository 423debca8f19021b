"""Tables of scores, for the terminal and for model cards."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

_ESCAPES = {ord(mark): f"\\{mark}" for mark in "\\|<[`"}


class ReportTable(NamedTuple):
    """`print_table(*table)` shows it in a terminal."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def markdown(self) -> str:
        return f"### {escaped(self.title)}\n\n{markdown_table(self.columns, self.rows)}"


def escaped(text: str) -> str:
    """Keep a user's text, such as a file's name, from becoming markup."""
    return " ".join(text.split()).translate(_ESCAPES)


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Cells are text. Floats get three decimals, and None an empty cell."""
    header, *lines = (f"| {' | '.join(map(_cell, row))} |" for row in [columns, *rows])
    return "\n".join([header, "|---" * len(columns) + "|", *lines])


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else escaped(str(value))
