"""Documents from text and Word files, which hold one, and from tables and JSON, which hold many."""

from pathlib import PurePath
from typing import get_args

from cotext.api.errors import InvalidInputError
from cotext.api.review import NewDocument, Split
from cotext.files.faults import OnFault, refuse
from cotext.files.formats import RECORD_FORMATS, format_of
from cotext.files.inputs import InputFile
from cotext.files.prose import read_prose
from cotext.files.records import Record, Schema, read_records
from cotext_boundary.review.fields import source_link

_TEXT = ("text", "full text", "transcript", "content", "body", "speech", "sentences")
_SCHEMA = Schema(
    {name: [name] for name in (*_TEXT, "split")}
    | {"title": ["title", "name", "id"], "source": ["source url", "source link", "url", "link", "source"]},
    required=[_TEXT],
    list_name="documents",
)
_SPLITS: dict[str, Split] = {split: split for split in get_args(Split)} | {"validation": "dev"}


def holds_records(file: InputFile) -> bool:
    return format_of(file, _SCHEMA.is_header) in RECORD_FORMATS


def read_documents(file: InputFile, on_fault: OnFault = refuse) -> list[tuple[str, NewDocument]]:
    """Each document, with its place in the file."""
    if not holds_records(file):
        return [(file.name, NewDocument(read_prose(file), PurePath(file.name).stem))]
    return read_records(file, _SCHEMA, lambda record: _document(record, f"{file.name}, {record.place}"), on_fault)


def _document(record: Record, place: str) -> tuple[str, NewDocument]:
    # A list of sentences gets a paragraph for each, so that none is joined to the next.
    text = "\n\n".join(next(filter(None, map(record.texts, _TEXT)), []))
    if not text:
        raise InvalidInputError("the record has no text. Fill in `text`, or take the record out.")
    split = record.text("split").strip().lower()
    if split and split not in _SPLITS:
        raise InvalidInputError(f"the split {split[:40]!r} is unknown. Write train, dev or test.")
    title = next(iter(record.texts("title")), PurePath(place).name).strip()
    source = source_link(next(iter(record.texts("source")), None), "source")
    return place, NewDocument(text, title[:500], source, _SPLITS.get(split))
