"""A concordance in a spreadsheet: one row an instance, with the column `text`."""

from collections.abc import Iterator, Sequence

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance
from cotext.files.faults import OnFault
from cotext.files.tables import Row, Table, column_key, read_tables, whole_number
from cotext_wsi.formats.lexelts import Lexelt, unreadable

_COLUMNS = {
    "text": ("text", "sentence", "context", "句子", "例句"),
    "word": ("word", "lemma", "target", "词", "词语"),
    "id": ("id", "编号"),
    "language": ("language",),
    "senses": ("senses",),
    "start": ("start",),
    "end": ("end",),
    "sense": ("sense", "义项"),
}


def is_header(cells: Sequence[str]) -> bool:
    return _score(cells) > 1


def read_table(
    content: bytes, name: str, word: str | None, encodings: tuple[str, ...], on_fault: OnFault
) -> Iterator[Lexelt]:
    tables = [table for table in read_tables(content, name, _score, encodings) if table.header]
    if not tables:
        raise InvalidInputError(f"{name} needs a header that names the columns word and text.", code="missing_column")
    for table in tables:
        columns = {field: table.column(*names) for field, names in _COLUMNS.items()}
        if columns["word"] is None and not word:
            raise InvalidInputError(f"{name} has no column word. Add it, or use --word.", code="missing_column")
        for row in table.data_rows():
            try:
                yield _lexelt(table, row, {field: row.cell(column) for field, column in columns.items()}, word)
            except InvalidInputError as error:
                on_fault(unreadable(name, table.place(row), error.detail))


def _score(cells: Sequence[str]) -> int:
    keys = set(map(column_key, cells))
    fields = {field for field, names in _COLUMNS.items() if keys.intersection(names)}
    return len(fields) if "text" in fields else 0


def _lexelt(table: Table, row: Row, cells: dict[str, str], word: str | None) -> Lexelt:
    if table.overflows(row):
        raise InvalidInputError("the row has more cells than the header. Put quotation marks around the text.")
    if not (named := cells["word"] or word) or not cells["text"]:
        raise InvalidInputError("the row needs a word and a text.")
    senses, start, end = (
        whole_number(cells[field], field) if cells[field] else None for field in ("senses", "start", "end")
    )
    lexelt = Lexelt(named, cells["language"] or None, senses)
    lexelt.add(Instance(cells["id"] or str(row.number), cells["text"], start, end), cells["sense"])
    return lexelt
