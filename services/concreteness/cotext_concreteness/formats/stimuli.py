"""Stimulus files: word lists, and tables of words or of targets in sentences. Every row and column is kept."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import msgspec

from cotext.api.concreteness import TargetItem
from cotext.api.errors import InvalidInputError
from cotext.files.delimited import has_header
from cotext.files.faults import OnFault, refuse
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.json_objects import read_json_objects
from cotext.files.lines import numbered_lines
from cotext.files.prose import read_prose
from cotext.files.records import Record
from cotext.files.rows import Row, is_missing
from cotext.files.tables import OVERFLOW, Table, read_tables
from cotext_concreteness.formats.columns import ColumnChoice, is_number, only_column_of_words
from cotext_concreteness.formats.items import read_item
from cotext_concreteness.formats.word_lists import WordList, read_word_list

_QUOTED_CHARACTERS = 40
_QUOTED_NAMES = 12
_SAMPLED_CHARACTERS = 20_000
_SAMPLED_ROWS = 50


@dataclass(frozen=True)
class Stimulus:
    place: str
    cells: Sequence[Any]
    """One for each of the table's columns. Those of JSON keep their types."""
    query: TargetItem | str | None
    """A target in its sentence, or a word alone. None if the row is faulty."""
    note: str = ""
    """The row's fault, or what was doubtful in it."""


@dataclass(frozen=True)
class StimulusTable:
    header: Sequence[str]
    rows: list[Stimulus]
    has_sentences: bool = False
    sheet: str | None = None
    notes: list[str] = field(default_factory=list)
    """What was left out."""

    def unread_sentences(self) -> str | None:
        """The name of a column that seems to have the sentences of words that are rated alone."""
        rows = [(row.query.lower(), row.cells) for row in self.rows[:_SAMPLED_ROWS] if isinstance(row.query, str)]
        for at, name in enumerate(self.header):
            texts = ((word, str(cells[at]).lower()) for word, cells in rows)
            if (
                sum(word[:4] in text and len(text.split()) > len(word.split()) + 1 for word, text in texts)
                > len(rows) / 2
            ):
                return name
        return None


def read_stimuli(file: InputFile, choice: ColumnChoice, on_fault: OnFault = refuse) -> list[StimulusTable]:
    """Give a table for each sheet, or none if the file is running text. `on_fault` gets what is no record at all."""
    kind = format_of(file, choice.is_header)
    if kind == "json":
        return [_of_json(file, choice, on_fault)]
    if kind == "workbook" or choice.word or choice.text or format_of(file) == "table":
        return _of_tables(file, choice)
    if kind == "table" or (kind == "text" and has_header(file.text, _has_number)):
        # Prose, and a list with commas, may have a line that looks like a header or a row.
        with suppress(InvalidInputError):
            return _of_tables(file, choice, is_sure=False)
    text = read_prose(file)
    if kind == "text" and not choice.alone and _has_columns_of_words(text[:_SAMPLED_CHARACTERS]):
        return _of_tables(file, choice)
    if not choice.alone and not read_word_list(numbered_lines(text[:_SAMPLED_CHARACTERS])).is_plausible:
        return _of_tables(file, choice) if kind == "table" else []
    listed = read_word_list(numbered_lines(text))
    if choice.alone and len(listed.entries) == 1 and len((only := listed.entries[0])[1].split()) > 2:
        listed = listed._replace(entries=[(only[0], word) for word in only[1].split()])
    if not listed.entries:
        raise file.error("has no words below its headings.", "empty_file")
    return [_of_list(listed, Table([], []))]


def _has_columns_of_words(text: str) -> bool:
    """Only one of them may be the stimuli, and another their categories."""
    rows = [line.strip().split("\t") for _, line in numbered_lines(text) if line.strip()][:_SAMPLED_ROWS]
    are_words = all(cell.strip().isalpha() for row in rows for cell in row)
    return len(rows) > 1 and are_words and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1


def _has_number(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and any(map(is_number, cells))


def _of_json(file: InputFile, choice: ColumnChoice, on_fault: OnFault) -> StimulusTable:
    with suppress(msgspec.DecodeError, RecursionError):
        listed = msgspec.json.decode(file.text)
        words = listed.get("words") if isinstance(listed, dict) else listed
        if words := msgspec.convert(words, list[str]):
            return _of_list(WordList(list(enumerate(words, 1)), []), Table([], [], unit="item"))
    unit, objects = read_json_objects(file, choice.schema.list_name, on_fault, choice.schema.names)
    if not objects:
        raise file.error("has no records.", "empty_file")
    header = list(dict.fromkeys(key for _, fields in objects for key in fields))
    if not (found := choice.fields(header)):
        raise _lacking(file, choice, header)
    # Records may spell a key in different ways.
    columns_of, rows = cache(choice.schema.columns), []
    for number, fields in objects:
        values, columns = list(fields.values()), columns_of(tuple(fields))
        record = Record(f"{unit} {number}", {name: [values[at] for at in columns[name]] for name in columns})
        rows.append(_stimulus(record, [fields.get(key) for key in header], "text" in found))
    return StimulusTable(header, rows, "text" in found)


def _of_tables(file: InputFile, choice: ColumnChoice, *, is_sure: bool = True) -> list[StimulusTable]:
    sheets = read_tables(file, choice.header_score)
    headed = [sheet for sheet in sheets if choice.fields(sheet.header) and not _is_found_among_data(sheet)]
    if any(sheet.rows for sheet in headed):
        tables = [_of_table(sheet, choice.fields(sheet.header)) for sheet in headed if sheet.rows]
    elif headed and (len(headed[0].header) < 3 or is_sure):
        raise file.error("has no rows below its header.", "empty_file")
    else:
        tables = [table for sheet in read_tables(file) if (table := _without_known_header(sheet, choice, is_sure))]
    if not tables:
        sheet = max(sheets, key=lambda each: len(each.rows))
        raise _lacking(file, choice, sheet.header or max((row.cells for row in sheet.rows[:5]), key=_width))
    read = {table.sheet for table in tables}
    tables[0].notes.extend(
        f'the sheet "{each.sheet}" is no table of words' for each in sheets if each.sheet not in read
    )
    return tables


def _is_found_among_data(table: Table) -> bool:
    """As where "target" is one of the words, or a cover sheet explains the columns."""
    width, above = _width(table.header), table.above_header
    return width < 2 or (not _has_sentence_header(table) and any(_width(row.cells) >= width for row in above))


def _has_sentence_header(table: Table) -> bool:
    """Two known names in one row are no chance."""
    return len(ColumnChoice().fields(table.header)) > 1


def _width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _without_known_header(table: Table, choice: ColumnChoice, is_sure: bool) -> StimulusTable | None:
    if choice.text:
        return None
    if is_sure and (len(table.rows) == 1 or all(_width(row.cells) == 1 for row in table.rows)):
        cells = [(row.number, cell.strip()) for row in table.rows for cell in row.cells if cell.strip()]
        is_headed = choice.word is not None and bool(choice.fields([cells[0][1]]))
        listed = WordList(cells[1:], cells[:1]) if is_headed else read_word_list(cells, separated=False)
        return (
            _of_list(listed, table) if listed.entries and (listed.is_plausible or is_headed or choice.alone) else None
        )
    first, *others = table.rows
    has_value = any(is_number(cell) or (cell and is_missing(cell)) for cell in first.cells)
    rows = table.rows if has_value or (choice.word or "").isdecimal() else others
    if choice.word:
        column = int(choice.word) - 1 if choice.word.isdecimal() and len(choice.word) < 6 else None
    else:
        column = only_column_of_words([row.cells for row in rows]) if others else None
    width = max(len(row.cells) for row in table.rows)
    if column is None or not 0 <= column < width:
        return None
    if not choice.word and not WordList([(row.number, row.cell(column)) for row in rows], []).is_plausible:
        return None
    header = [] if rows is table.rows else [cell.strip() for cell in first.cells]
    header += ["word" if at == column else f"column {at + 1}" for at in range(len(header), width)]
    return _of_table(replace(table, header=header, rows=rows), {"target": [column]})


def _of_table(table: Table, fields: dict[str, list[int]]) -> StimulusTable:
    data = list(table.data_rows())
    # A sheet may have a column with no name, and a text file may end each line in a separator.
    width = max(_filled_length(cells) for cells in [table.header, *(row.cells for row in data)])
    header, rows = (table.header + [""] * width)[:width], []
    for row in data:
        place, cells = table.place(row), [row.cell(at) for at in range(width)]
        if table.overflows(row):
            rows.append(Stimulus(place, cells, None, OVERFLOW))
            continue
        record = Record(place, {name: [row.cell(at) for at in positions] for name, positions in fields.items()})
        rows.append(_stimulus(record, cells, "text" in fields))
    titles = ((row.number, " ".join(filter(None, row.cells))) for row in table.above_header)
    return StimulusTable(header, rows, "text" in fields, table.sheet, _left_out(titles, table))


def _filled_length(cells: Sequence[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if cell.strip()), default=0)


def _stimulus(record: Record, cells: Sequence[Any], has_sentence: bool) -> Stimulus:
    try:
        if has_sentence:
            item = read_item(record)
            return Stimulus(record.place, cells, item.query, item.note)
        if word := record.text("target").strip():
            return Stimulus(record.place, cells, word)
    except InvalidInputError as error:
        return Stimulus(record.place, cells, None, error.detail)
    return Stimulus(record.place, cells, None, "the row has no word. Fill it in, or delete the row.")


def _of_list(listed: WordList, table: Table) -> StimulusTable:
    rows = [Stimulus(table.place(Row(number, [])), [entry], entry) for number, entry in listed.entries]
    return StimulusTable(["word"], rows, sheet=table.sheet, notes=_left_out(listed.headings, table))


def _left_out(headings: Iterable[tuple[int, str]], table: Table) -> list[str]:
    return [
        f'{table.place(Row(number, []))} ("{text[:_QUOTED_CHARACTERS]}") is taken for a heading'
        for number, text in headings
    ]


def _lacking(file: InputFile, choice: ColumnChoice, header: Sequence[str]) -> InvalidInputError:
    if choice.text and "text" not in choice.schema.columns(header):
        cause = f"has no column {choice.text!r}."
    elif choice.word:
        cause = f"has no column {choice.word!r}."
    else:
        cause = "has no column 'word' or 'target'. Name the column of words with --column."
    names = ", ".join(repr(cell[:_QUOTED_CHARACTERS]) for cell in header[:_QUOTED_NAMES] if cell.strip())
    return file.error(f"{cause} It starts with: {names}.", "missing_column")
