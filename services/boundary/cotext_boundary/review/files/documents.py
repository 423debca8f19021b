"""Documents from text and Word files, which hold one, and from tables and JSON, which hold many."""

import re
import zlib
from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePath
from typing import get_args
from zipfile import BadZipFile, ZipFile

from lxml import etree

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.api.review import NewDocument, Split
from cotext.files.tables import read_tables
from cotext.files.text import decode
from cotext.files.xml import local_name, read_xml
from cotext.settings import MIB
from cotext_boundary.review.fields import source_link
from cotext_boundary.review.files.records import Record, field_name, is_workbook, json_records, table_records

_TEXT = ("text", "full text", "transcript", "content", "body", "speech", "sentences")
_TITLE = ("title", "name", "id")
_SOURCE = ("source url", "source link", "url", "link", "source")
_SPLITS: dict[str, Split] = {split: split for split in get_args(Split)} | {"validation": "dev"}
_UNREAD = {b"%PDF": "a PDF", b"{\\rtf": "an RTF file", b"\xd0\xcf\x11\xe0": "an old or password-protected Office file"}
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)
_MOST_UNPACKED_BYTES = 256 * MIB
_WORD_CHARACTERS = {"p": "\n\n", "tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_documents(content: bytes, name: str) -> list[tuple[str, NewDocument]]:
    """Each document, with its place in the file."""
    for signature, kind in _UNREAD.items():
        if content.startswith(signature):
            raise _unreadable(name, f"is {kind}. Save it as docx, xlsx or text.")
    if is_workbook(content) or name.lower().endswith((".csv", ".tsv", ".tab")):
        records = _rows(content, name)
    elif (objects := json_records(content, name, "documents")) is not None:
        records = objects
    else:
        text = _word_text(content, name) if content.startswith(b"PK\x03\x04") else decode(content, name)
        if _MARKUP.match(text):
            raise _unreadable(name, "is HTML or XML. Save its text alone.")
        records = [Record(name, [("text", text), ("title", PurePath(name).stem)])] if text.strip() else []
    if not records:
        raise InvalidInputError(f"{name} has no text.", code="empty_file")
    return [(record.place, _document(record)) for record in records]


def _rows(content: bytes, name: str) -> list[Record]:
    tables = [table for table in read_tables(content, name, _header_score) if table.header]
    if not tables:
        raise InvalidInputError(f"{name} has no column 'text'. Its header must name one.", code="missing_column")
    for table in tables:
        for row in table.rows:
            if any(map(str.strip, row.cells[len(table.header) :])):
                raise _unreadable(
                    f"{name}, {table.place(row)}", "has more cells than the header. Put each text in quotation marks."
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


def _word_text(content: bytes, name: str) -> str:
    """The body as it reads with its tracked changes accepted."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            part = next(part for part in archive.infolist() if re.fullmatch(r"word/document\d*\.xml", part.filename))
            if part.file_size > _MOST_UNPACKED_BYTES:
                raise TooLargeError(f"{name} unpacks to more than {_MOST_UNPACKED_BYTES:,} bytes. Split it.")
            body = read_xml(archive.read(part), name)
    except (BadZipFile, StopIteration, RuntimeError, EOFError, zlib.error):
        raise _unreadable(name, "is no Word document, or a damaged one. Save it again as docx.") from None
    etree.strip_elements(body, "{*}del", "{*}moveFrom", "{*}txbxContent", "{*}pPr")
    named = ((local_name(element), element.text or "") for element in body.iter("{*}*"))
    return "".join(text if tag == "t" else _WORD_CHARACTERS.get(tag, "") for tag, text in named).strip()


def _unreadable(name: str, fault: str) -> InvalidInputError:
    return InvalidInputError(f"{name} {fault}", code="unreadable_file")
