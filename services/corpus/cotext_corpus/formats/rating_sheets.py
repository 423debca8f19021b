"""Raters' scores: a column for each rater, a record for each score, or the JSON that the endpoint takes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import msgspec

from cotext.api.errors import InvalidInputError
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.json_objects import read_json_objects
from cotext.files.rows import Row, column_key, decimal_number, is_missing
from cotext.files.tables import Table, read_tables
from cotext_corpus.formats.corpora import COLUMNS

Ratings = dict[str, dict[str, float | None]]

_ITEM = ("item", "ítem", "id")
_RATER = ("rater", "annotator", "anotador", "evaluador")
_SCORE = ("score", "rating", "puntuación", "puntuacion", "calificación", "calificacion", "nota", "value", "valor")
_NO_RATERS = {*_ITEM, *COLUMNS, "comment", "comments", "note", "notes", "comentario", "comentarios", "notas", ""}
# A column that sums up the raters would agree with them all.
_NO_RATERS |= {"mean", "average", "avg", "median", "sum", "total", "sd", "std", "media", "promedio", "mediana", "suma"}
_MAYBE_THOUSANDS = re.compile(r"[+−-]?[1-9]\d{0,2}([.,])\d{3}")


def read_ratings(file: InputFile) -> Ratings:
    name, file_format = file.name, format_of(file)
    if file_format == "json" and (by_rater := _by_rater(file)):
        return by_rater
    table = next((table for table in read_tables(file, _header_score) if table.header), None)
    if table is None:
        layouts = "a column for each rater, or the columns rater and score"
        raise InvalidInputError(f"{name} has no column 'item'. It needs that, and {layouts}.", code="missing_column")
    cells = list(_cells(table, name))
    # "1.250" may be one or a thousand, unless the format stores numbers or other scores have a decimal point.
    has_points = file_format in ("workbook", "json")
    has_points |= any("." in c and not _MAYBE_THOUSANDS.fullmatch(c) for *_, c in cells)
    ratings: Ratings = {}
    for row, rater, item, cell in cells:
        place = f"{name}, {table.place(row)}"
        ratings.setdefault(rater, {})
        if (score := _number(cell, place, has_points)) is None:
            continue
        if not (rater and item):
            raise InvalidInputError(f"{place}: a score has no {'item' if rater else 'rater'}. Fill it in.")
        if ratings[rater].setdefault(item, score) != score:
            raise InvalidInputError(f'{place}: "{rater}" has scored the item "{item}" before. Keep one score.')
    if not any(ratings.values()):
        raise InvalidInputError(f"{name} has no scores yet.", code="empty_file")
    return {rater: scores for rater, scores in ratings.items() if scores}


def _by_rater(file: InputFile) -> Ratings | None:
    """None where the JSON holds records, as a table does."""
    objects = [fields for _, fields in read_json_objects(file).numbered]
    if len(objects) != 1 or _header_score(list(objects[0])):
        return None
    try:
        return msgspec.convert(objects[0]["ratings"] if objects[0].keys() == {"ratings"} else objects[0], Ratings)
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"{file.name}: {error}. Write {{rater: {{item: number}}}}.") from None


def _header_score(cells: Sequence[str]) -> int:
    return sum(map(bool, cells)) if any(column_key(cell) in _ITEM for cell in cells) else 0


def _cells(table: Table, name: str) -> Iterator[tuple[Row, str, str, str]]:
    item, rater, score = table.column(*_ITEM), table.column(*_RATER), table.column(*_SCORE)
    if rater is not None and score is None:
        raise InvalidInputError(f"{name} has a column of raters, and none named 'score'. Name the scores' column so.")
    raters = {column: title for column, title in enumerate(table.header) if column_key(title) not in _NO_RATERS}
    # A column with no number in it holds remarks.
    raters = {at: title for at, title in raters.items() if _has_numbers(table, at)}
    if len(set(raters.values())) < len(raters):
        raise InvalidInputError(f"{name} has two columns of one name. Give each rater their own.")
    for row in table.data_rows():
        if table.overflows(row):
            raise InvalidInputError(f"{name}, {table.place(row)}: more cells than columns. Write 7.5, not 7,5.")
        label = re.sub(r"^(\d+)[.,]0$", r"\1", row.cell(item))
        if rater is not None and score is not None:
            yield row, row.cell(rater), label, row.cell(score)
        else:
            yield from ((row, title, label, row.cell(column)) for column, title in raters.items())


def _has_numbers(table: Table, column: int) -> bool:
    return any(decimal_number(row.cell(column)) is not None for row in table.rows)


def _number(cell: str, place: str, has_points: bool) -> float | None:
    if is_missing(cell):
        return None
    if (score := decimal_number(cell)) is None:
        raise InvalidInputError(f"{place}: {cell[:30]!r} is no score. Write a number, or leave the cell empty.")
    if _MAYBE_THOUSANDS.fullmatch(text := unicodedata.normalize("NFKC", cell)) and ("," in text or not has_points):
        raise InvalidInputError(f"{place}: {cell!r} may have thousands or decimals. Write 1250 or 1.25.")
    return score
