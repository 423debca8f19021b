"""Raters' scores: from a sheet as people keep it, or the JSON that the endpoint takes."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from cotext.api.corpus import SheetOptions, SheetReading
from cotext.api.errors import InvalidInputError
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.json_objects import read_json_objects
from cotext.files.rows import HEADER_WITHIN, decimal_number
from cotext.files.tables import Table, read_tables
from cotext.runtime.stopping import with_checkpoints
from cotext_corpus.formats.ratings.header import LABEL_ROLES
from cotext_corpus.formats.ratings.layout import read_layout, scored_twice
from cotext_corpus.formats.ratings.lines import Cell, Decisions, Layout, Line
from cotext_corpus.formats.ratings.names import role_of
from cotext_corpus.formats.ratings.summaries import without_summaries

Ratings = dict[str, dict[str, float | None]]

_MAYBE_THOUSANDS = re.compile(r"[+−-]?[1-9]\d{0,2}([.,])\d{3}")
# A row or a column takes far more memory than its text.
_CHARACTERS_A_LINE, _CHARACTERS_A_CELL = 20, 5


class RatingSheet(NamedTuple):
    ratings: Ratings
    reading: SheetReading


def read_ratings(file: InputFile, options: SheetOptions | None = None) -> RatingSheet:
    """Where the sheet can be read in two ways, the error has the code `ambiguous_sheet`, and `options` answer it."""
    file_format = format_of(file)
    if file_format == "json" and (by_rater := _by_rater(file)):
        return RatingSheet(by_rater, SheetReading(None, list(by_rater), []))
    decisions = Decisions(file.name, options or SheetOptions())
    table = _sheet_with_scores(file, decisions)
    layout = without_summaries(read_layout(table, decisions), decisions)
    decisions.check_wishes()
    if not (ratings := _scores(layout, file, stores_numbers=file_format in ("workbook", "json"))):
        raise _no_scores(file)
    return RatingSheet(ratings, SheetReading(layout.raters_in, list(ratings), decisions.left_out))


def _by_rater(file: InputFile) -> Ratings | None:
    """None where the JSON holds records, as a table does."""
    objects = [fields for _, fields in read_json_objects(file).numbered]
    if len(objects) != 1 or not any(isinstance(value, dict) for value in objects[0].values()):
        return None
    try:
        return msgspec.convert(objects[0]["ratings"] if objects[0].keys() == {"ratings"} else objects[0], Ratings)
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"{file.name}: {error}. Write {{rater: {{item: number}}}}.") from None


def _numbers_in(cells: Sequence[str]) -> int:
    return sum(decimal_number(cell) is not None for cell in with_checkpoints(cells) if cell)


def _sheet_with_scores(file: InputFile, decisions: Decisions) -> Table:
    """The first that has a known heading, or else the one with most numbers."""

    def rank(table: Table) -> tuple[bool, int]:
        top = [table.header, *(row.cells for row in [*table.above_header, *table.rows[:HEADER_WITHIN]])]
        numbers = sum(map(_numbers_in, top))
        has_heading = any(role_of(cell) in LABEL_ROLES for cells in top for cell in cells[:HEADER_WITHIN])
        return (True, 1) if has_heading and numbers > 2 else (False, numbers)

    # The right separator is the one that reveals most numbers.
    tables = read_tables(file, lambda cells: 1 + _numbers_in(cells))
    sheets = [(table, Line(0, "", f'sheet "{table.sheet}"')) for table in tables]
    chosen = max((table for table, line in sheets if decisions.wish(line) is not False), key=rank, default=None)
    if chosen is None or not rank(chosen)[1]:
        raise _no_scores(file)
    for table, line in sheets:
        if table is not chosen:
            decisions.leave_out(line, "another sheet")
    widths = [len(chosen.header), *(len(row.cells) for row in [*chosen.above_header, *chosen.rows])]
    if limit := file.max_characters:
        lines, cells = limit // _CHARACTERS_A_LINE, limit // _CHARACTERS_A_CELL
        if max(len(widths), *widths) > lines or sum(widths) > cells:
            raise file.too_large(f"has over {lines:,} rows or {cells:,} cells. Use `cotext corpus audit --ratings`.")
    return chosen


def _no_scores(file: InputFile) -> InvalidInputError:
    remedy = "Give a column of numbers for each rater, with tabs, semicolons or commas between the columns."
    return file.error(f"has no scores yet. {remedy}", "empty_file")


def _scores(layout: Layout, file: InputFile, stores_numbers: bool) -> Ratings:
    items = {item.key: item.name or str(number) for number, item in enumerate(layout.items, 1)}
    cells = (cell.text for rater in layout.raters for key, cell in rater.cells.items() if key in items)
    # "1.250" may be one or a thousand, unless the format stores numbers or other scores have a decimal point.
    has_points = stores_numbers or any("." in text and not _MAYBE_THOUSANDS.fullmatch(text) for text in cells)
    ratings: Ratings = {}
    for rater in layout.raters:
        if (name := rater.name or rater.place) in ratings:
            raise file.error(f'has two raters named "{name[:60]}". Give each their own name.', "invalid_input")
        scores = ratings[name] = {}
        for key, cell in with_checkpoints(rater.cells.items()):
            if key in items and scores.setdefault(items[key], score := _number(cell, file, has_points)) != score:
                raise scored_twice(name, items[key], f"{file.name}, {cell.place}")
    return {rater: scores for rater, scores in ratings.items() if scores}


def _number(cell: Cell, file: InputFile, has_points: bool) -> float:
    text = unicodedata.normalize("NFKC", cell.text)
    if cell.number is None:
        fault = f"{cell.text[:30]!r} is no score. Write a number, or leave the cell empty."
    elif _MAYBE_THOUSANDS.fullmatch(text) and ("," in text or not has_points):
        fault = f"{cell.text!r} may have thousands or decimals. Write 1250 or 1.25."
    else:
        return cell.number
    raise InvalidInputError(f"{file.name}, {cell.place}: {fault}")
