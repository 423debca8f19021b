"""Which row of a sheet names its columns, if any does."""

from collections.abc import Sequence
from itertools import pairwise

from cotext.files.rows import HEADER_WITHIN, Row, decimal_number, is_missing
from cotext.files.tables import Table
from cotext_corpus.formats.ratings.lines import Decisions
from cotext_corpus.formats.ratings.names import role_of

LABEL_ROLES = ("item", "id", "text", "rater")
_MOST_TITLES_WITH_NUMBERS = 2


def find_header(rows: Sequence[Row], table: Table, decisions: Decisions) -> int | None:
    """The header's position. It is the row that names most of the columns that have numbers."""
    if (wish := decisions.options.header) == "no":
        return None
    top = rows[:HEADER_WITHIN]
    with_numbers = {at for row in rows[: 10 * HEADER_WITHIN] for at, _ in _numbers(row)}
    columns = (with_numbers - {0}) or with_numbers
    ranks, numbered = [], []
    for position, row in enumerate(top):
        filled = [cell for at in columns if not is_missing(cell := row.cell(at))]
        names = sum(decimal_number(cell) is None for cell in filled)
        has_label = role_of(next(filter(None, map(str.strip, row.cells)), "")) in LABEL_ROLES
        if names > len(_numbers(row)) or (has_label and 2 * len(filled) > len(columns)):
            ranks.append((len(filled) + has_label, has_label, position))
        elif 2 * (len(filled) - names) > len(columns):
            numbered.append(position)
            if len(numbered) > _MOST_TITLES_WITH_NUMBERS or (ranks and max(ranks)[0] >= len(filled)):
                break
    if ranks:
        return max(ranks)[-1]
    if numbered and (wish == "yes" or _has_numbers_for_names(rows[numbered[0] :], table, decisions)):
        return numbered[0]
    return None


def counts_up(numbers: Sequence[float]) -> bool:
    return all(first.is_integer() and second == first + 1 for first, second in pairwise(numbers))


def _has_numbers_for_names(rows: Sequence[Row], table: Table, decisions: Decisions) -> bool:
    first, numbers = rows[0], [number for at, number in _numbers(rows[0]) if at]
    if len(numbers) < 2 or len(rows) < 2 or not counts_up(numbers):
        return False
    corner, below = first.cell(0), rows[1].cell(0)
    if (below and not corner) or (decimal_number(corner) is None and decimal_number(below) is not None):
        return True
    if len(numbers) > 2 or (len(first.cells) == 3 and corner == "1" and below != "2" and numbers[0] == 2):
        text = 'do these numbers name the columns, or are they scores? Set "header" to yes or no.'
        raise decisions.question(text, table.place(first))
    return False


def _numbers(row: Row) -> list[tuple[int, float]]:
    return [(at, number) for at, cell in enumerate(row.cells) if cell and (number := decimal_number(cell)) is not None]
