"""From a table to its raters and items: in columns, in rows, or with a row for each score."""

import re
from collections.abc import Callable, Sequence

from cotext.api.corpus import RatersIn
from cotext.api.errors import InvalidInputError
from cotext.files.rows import Row, column_key, decimal_number, is_missing
from cotext.files.tables import Table
from cotext.runtime.stopping import with_checkpoints
from cotext_corpus.formats.ratings.columns import refuse_unnamed_list, score_columns
from cotext_corpus.formats.ratings.header import find_header
from cotext_corpus.formats.ratings.lines import Cell, Decisions, Layout, Line
from cotext_corpus.formats.ratings.names import is_of_a_form

_SAMPLE_LINES = 200
_MOST_NAMED_RATERS = 6


def read_layout(table: Table, decisions: Decisions) -> Layout:
    """`table` may have any row as its header: which one names the columns is decided here."""
    header, rows = _header_and_rows(table, decisions)
    width = max(len(header), *(len(row.cells) for row in rows), 0)
    columns = [Line(at, header[at] if at < len(header) else "", f"column {at + 1}") for at in range(width)]
    lines = []
    for key, row in enumerate(with_checkpoints(rows)):
        lines.append(line := Line(key, "", table.place(row)))
        for at, text in enumerate(map(str.strip, row.cells)):
            if text and not is_missing(text):
                columns[at].cells[key] = line.cells[at] = Cell(text, decimal_number(text), line.place)
    if not decisions.options.raters_in:
        if layout := _of_list(columns, lines, rows, decisions):
            return layout
        refuse_unnamed_list(columns, decisions)
    scores, label = score_columns(columns, decisions)
    lines = _score_rows(lines, rows, scores, label, decisions)
    if (decisions.options.raters_in or _raters_in(scores, lines, label, columns, decisions)) == "rows":
        return Layout(lines, scores, "rows")
    return Layout(scores, lines, "columns")


def _header_and_rows(table: Table, decisions: Decisions) -> tuple[list[str], list[Row]]:
    if table.header_row is None and table.header:  # The keys of JSON.
        return table.header, table.rows
    rows = [*table.above_header, *filter(None, [table.header_row]), *table.rows]
    if (position := find_header(rows, table, decisions)) is None:
        return [], rows
    for row in rows[:position]:
        decisions.leave_out(Line(0, " ".join(row.cells).strip(), table.place(row)), "above the header")
    table = Table([cell.strip() for cell in rows[position].cells], rows[position + 1 :], table.sheet, table.unit)
    if long := next(filter(table.overflows, table.rows), None):
        remedy = "Name each column, quote a text that holds the separator, and write 7.5, not 7,5."
        raise InvalidInputError(f"{decisions.file_name}, {table.place(long)}: more cells than columns. {remedy}")
    return table.header, list(table.data_rows())


def _of_list(columns: list[Line], lines: list[Line], rows: list[Row], decisions: Decisions) -> Layout | None:
    """None unless the columns' names say that each row has one score."""

    def named(*roles: str) -> list[Line]:
        return [each for role in roles for each in columns if each.role == role and decisions.wish(each) is not False]

    items, raters = named("item", "id", "text"), named("rater")
    scores = [each for each in named("score") if each.numbers]
    if not raters or not (scores or named("item", "text")):
        return None
    if not _repeats(raters[0]) and sum(bool(each.numbers) and not each.role for each in columns) > 1:
        return None  # A row for each rater, and a rated word such as "value".
    if len(scores) > 1:
        raise decisions.question_about(scores[1], f'So may "{scores[0].name}", and only one column of scores is read.')
    if not scores or not items:
        lacking = "score" if not scores else "item"
        detail = f"has a column of raters, and none named '{lacking}'. Name the column of the {lacking}s so."
        raise InvalidInputError(f"{decisions.file_name} {detail}", code="missing_column")
    item, rater, score = next(filter(_repeats, items), items[0]), raters[0], scores[0]
    for column in columns:
        if column.cells and column not in (item, rater, score):
            decisions.leave_out(column, "not the item, the rater or the score")
    return _pivoted(score, rater, item, lines, rows, decisions)


def _pivoted(score: Line, rater: Line, item: Line, lines: list[Line], rows: list[Row], decisions: Decisions) -> Layout:
    by_rater: dict[str, Line] = {}
    by_item: dict[str, Line] = {}
    for key, cell in with_checkpoints(score.cells.items()):
        line, names = lines[key], [_label(rows[key].cell(column.key)) for column in (rater, item)]
        if not all(names):
            line.name = rows[key].cell(0) or "".join(names)
            if line.role != "statistic" and decisions.wish(line) is not False:
                detail = f"a score has no {'item' if names[0] else 'rater'}. Fill it in."
                raise InvalidInputError(f"{decisions.file_name}, {line.place}: {detail}")
            decisions.leave_out(line, "a statistic, by its name" if line.role == "statistic" else "as asked")
            continue
        who = by_rater.setdefault(names[0], Line(len(by_rater), names[0], f"rater {names[0][:60]}"))
        what = by_item.setdefault(names[1], Line(len(by_item), names[1], f"item {names[1][:60]}"))
        if who.cells.setdefault(what.key, cell).number != cell.number:
            raise scored_twice(who.name, what.name, f"{decisions.file_name}, {cell.place}")
        what.cells[who.key] = cell
    return Layout(list(by_rater.values()), list(by_item.values()), None)


def scored_twice(rater: str, item: str, place: str) -> InvalidInputError:
    return InvalidInputError(f'{place}: "{rater[:60]}" has scored the item "{item[:60]}" before. Keep one score.')


def _score_rows(
    lines: list[Line], rows: list[Row], scores: list[Line], label: Line | None, decisions: Decisions
) -> list[Line]:
    """Name the rows, and leave out the notes around them."""
    keys = {column.key for column in scores}
    has_names = label is not None and (label.role in ("item", "rater", "id") or not _repeats(label))
    with_numbers = [line.key for line in lines if line.numbers] or [0]
    kept = []
    for line, row in with_checkpoints(zip(lines, rows, strict=True)):
        first = next((cell.text for cell in line.cells.values() if cell.number is None), "")
        line.name = _label(row.cell(label.key)) if label and has_names else ""
        if not line.name and Line(0, first, "").role in ("statistic", "maybe_statistic", "extreme"):
            line.name = first
        is_note = not line.numbers and (len(line.cells) == 1 or not with_numbers[0] < line.key < with_numbers[-1])
        if is_note or keys.isdisjoint(line.cells):
            line.name = line.name or first
            decisions.leave_out(line, "no scores")
        else:
            kept.append(line)
    return kept


def _raters_in(
    columns: list[Line], rows: list[Line], label: Line | None, all_columns: list[Line], decisions: Decisions
) -> RatersIn:
    def most(lines: Sequence[Line], test: Callable[[Line], object]) -> bool:
        return 2 * sum(bool(test(line)) for line in lines[:_SAMPLE_LINES]) > len(lines[:_SAMPLE_LINES])

    if label and label.role in ("item", "text", "rater"):
        return "rows" if label.role == "rater" else "columns"
    for role, across, down in (("one_rater", "columns", "rows"), ("one_item", "rows", "columns")):
        for lines, answer in ((columns, across), (rows, down)):
            if 2 * sum(line.role == role for line in lines[:_SAMPLE_LINES]) >= len(lines[:_SAMPLE_LINES]) > 0:
                return "rows" if answer == "rows" else "columns"
    if len(columns) < 2 or not rows:
        return "columns"
    if not most(rows, _is_word) and not any(is_of_a_form(column.name) for column in all_columns):
        # Items get numbers, and usually outnumber the raters, who get names. Many names may be rated words.
        are_names = most(columns, _is_word) and sum(map(_is_word, columns)) <= _MOST_NAMED_RATERS
        if are_names and (len(rows) >= len(columns) or (label and label.role == "id")):
            return "columns"
        if not any(column.name for column in columns) and len(rows) >= 2 * len(columns):
            return "columns"
    raise decisions.question('is each column a rater, or each row? Set "raters in" to columns or rows.')


def _is_word(line: Line) -> bool:
    return bool(line.name) and not re.search(r"\d", line.name)


def _repeats(column: Line) -> bool:
    return len({column_key(cell.text) for cell in column.cells.values()}) < len(column.cells)


def _label(cell: str) -> str:
    return re.sub(r"^(\d+)[.,]0$", r"\1", cell)
