"""Documents from text and Word files, which hold one, and from tables and JSON, which hold many."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import get_args

from cotext.api.errors import InvalidInputError
from cotext.api.review import NewDocument, Split
from cotext.files.faults import OnFault, refuse
from cotext.files.prose import read_prose
from cotext.files.tables import has_header, is_workbook, read_tables
from cotext.files.text import ZIP, decode
from cotext_boundary.formats.records import Record, field_name, json_records, table_records
from cotext_boundary.review.fields import source_link

_TEXT = ("text", "full text", "transcript", "content", "body", "speech", "sentences")
_TITLE = ("title", "name", "id")
_SOURCE = ("source url", "source link", "url", "link", "source")
_SPLITS: dict[str, Split] = {split: split for split in get_args(Split)} | {"validation": "dev"}


def read_documents(content: bytes, name: str, on_fault: OnFault = refuse) -> list[tuple[str, NewDocument]]:
    """Each document, with its place in the file."""
    records = json_records(content, name, "documents")
    if records is None and _is_table(content, name):
        records = _rows(content, name)
    elif records is None:
        return [(name, NewDocument(read_prose(content, name), PurePath(name).stem))]
    if not records:
        raise InvalidInputError(f"{name} has no documents.", code="empty_file")
    documents = []
    for record in records:
        try:
            documents.append((record.place, _document(record)))
        except InvalidInputError as fault:
            on_fault(fault)
    return documents


def _is_table(content: bytes, name: str) -> bool:
    if content.startswith(ZIP):
        return is_workbook(content)
    is_named_so = name.lower().endswith((".csv", ".tsv", ".tab"))
    return is_named_so or has_header(decode(content, name), lambda cells: _header_score(cells) > 1)


def _rows(content: bytes, name: str) -> list[Record]:
    tables = [table for table in read_tables(content, name, _header_score) if table.header]
    if not tables:
        raise InvalidInputError(f"{name} has no column 'text'. Its header must name one.", code="missing_column")
    for table in tables:
        if row := next(filter(table.overflows, table.rows), None):
            raise InvalidInputError(
                f"{name}, {table.place(row)} has more cells than the header. Put each text in quotation marks.",
                code="unreadable_file",
            )
    return [record for table in tables for record in table_records(table, name)]


def _header_score(cells: Sequence[str]) -> int:
    names = {field_name(cell) for cell in cells if len(cell) < 40}
    return len(names & {*_TEXT, *_TITLE, *_SOURCE, "split"}) if names & set(_TEXT) else 0


def _document(record: Record) -> NewDocument:
    # A list of sentences gets a paragraph for each, so that none is joined to the next.
    text = "\n\n".join(next(filter(None, (record.values([name]) for name in _TEXT)), []))
    if not text:
        raise InvalidInputError(f"{record.place} has no text. Fill in `text`, or take the record out.")
    split = record.value(["split"]).strip().lower()
    if split and split not in _SPLITS:
        raise InvalidInputError(f"{record.place}: the split {split[:40]!r} is unknown. Write train, dev or test.")
    title = record.value(_TITLE).strip() or PurePath(record.place).name
    return NewDocument(text, title[:500], source_link(record.value(_SOURCE), record.place), _SPLITS.get(split))
