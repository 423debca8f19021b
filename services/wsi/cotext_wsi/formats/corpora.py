"""A file of running text: plain text, a Word document, or a table or JSON with a text in each record."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Place
from cotext.files.delimited import has_header
from cotext.files.faults import OnFault
from cotext.files.formats import RECORD_FORMATS, FileFormat, format_of
from cotext.files.inputs import InputFile
from cotext.files.prose import read_prose
from cotext.files.records import Record, Schema, read_records
from cotext.language.spelling import INVISIBLE
from cotext.runtime.stopping import with_checkpoints

_TEXT_NAMES = (
    "text texts sentence sentences content body paragraph paragraphs sections context "
    "satz inhalt testo frase texto 句子 例句 文本 正文"
).split()
_SCHEMA = Schema({"text": _TEXT_NAMES, "group": ["group"]}, required=[["text"]])
_LONGEST_COLUMN_NAME = 3
_DEEPEST = 8
_SEPARATOR = "\n\n"
_COMPRESSED = re.compile(r"\.(?:gz|bz2|xz)$", re.IGNORECASE)
# Persian and Indian scripts spell with the two joiners.
_REPLACEMENTS = [("\r\n", "\n"), ("\r", "\n"), *((each, "") for each in INVISIBLE if each not in "\u200c\u200d")]


class _Entry(NamedTuple):
    text: str
    place: str
    group: str


@dataclass(frozen=True)
class Corpus:
    """`text` is composed, and its lines end in LF. Records are joined by blank lines, to be searched at once."""

    name: str
    text: str
    starts: Sequence[int] = ()
    """Where each record starts. `places` and `groups` have one entry for each."""
    places: Sequence[str] = ()
    groups: Sequence[str] = ()

    def group_at(self, offset: int) -> str:
        return self.groups[bisect_right(self.starts, offset) - 1] if self.starts else ""

    def places_at(self, offsets: Iterable[int]) -> Iterator[Place]:
        """The offsets are in order."""
        line, counted = 1, 0
        for offset in offsets:
            if self.starts:
                sheet, _, row = self.places[bisect_right(self.starts, offset) - 1].rpartition(", ")
                yield Place(f"{self.name}, {sheet}" if sheet else self.name, int(row.split()[-1]))
            else:
                line, counted = line + self.text.count("\n", counted, offset), offset
                yield Place(self.name, line)


def corpus_format(file: InputFile) -> FileFormat:
    """`file` is unpacked, and may still be named for its compression."""
    inner = _COMPRESSED.sub("", file.name)
    kind = format_of(file, _is_header)
    # Corpora of one sentence a line, such as Leipzig's and Tatoeba's, have tabs and no header.
    if kind == "table" and file.suffix != ".csv" and not has_header(file.text, _names_text):
        return "text"
    return "table" if kind == "text" and inner.lower().endswith(".csv") else kind


def read_corpus(file: InputFile, on_fault: OnFault) -> Corpus:
    if corpus_format(file) not in RECORD_FORMATS:
        return Corpus(file.name, _normalised(read_prose(file)))
    entries = read_records(file, _SCHEMA, _entry, on_fault)
    starts = list(accumulate((len(entry.text) + len(_SEPARATOR) for entry in entries[:-1]), initial=0))
    text = _SEPARATOR.join(entry.text for entry in entries)
    if not text.strip():
        raise file.error("has no text in its records.", "empty_file")
    return Corpus(file.name, text, starts, [entry.place for entry in entries], [entry.group for entry in entries])


def _names_text(cells: Sequence[str]) -> bool:
    return not _SCHEMA.missing(cells)


def _is_header(cells: Sequence[str]) -> bool:
    """A line of prose may have the word "text" between two commas."""
    return len(cells) > 1 and _names_text(cells) and all(len(cell.split()) <= _LONGEST_COLUMN_NAME for cell in cells)


def _entry(record: Record) -> _Entry:
    if "text" not in record.fields:
        raise InvalidInputError("the record has no field text.")
    texts = (_SEPARATOR.join(_texts(value, _DEEPEST)) for value in record.fields["text"])
    return _Entry(_normalised(next(filter(None, texts), "")), record.place, record.text("group").strip())


def _texts(value: Any, depth: int) -> Iterator[str]:
    """A document may be a list of sentences, or of sections with their paragraphs."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        if not depth:
            raise InvalidInputError("the text is nested too deeply. Give it as a string, or a list of strings.")
        inner = (
            value if isinstance(value, list) else (each for key, each in value.items() if key.lower() in _TEXT_NAMES)
        )
        for each in inner:
            yield from _texts(each, depth - 1)


def _normalised(text: str) -> str:
    for written, plain in with_checkpoints(_REPLACEMENTS):
        text = text.replace(written, plain)
    return unicodedata.normalize("NFC", text)
