"""A corpus, as JSON or as a table."""

import re
from dataclasses import replace
from typing import NamedTuple

from msgspec import Struct

from cotext.api.corpus import Item
from cotext.files.inputs import InputFile
from cotext.files.records import Record, Schema, read_records

COLUMNS = ("sentence", "keywords", "context")
_BETWEEN_KEYWORDS = re.compile(r"[;|\n]|(?<!\d),|,(?!\d)")


class _Fields(Struct):
    sentence: str
    keywords: list[str] | str
    context: str | None


class CorpusRow(NamedTuple):
    place: str
    item: Item


def read_corpus(file: InputFile) -> list[CorpusRow]:
    """Other fields and columns are passed over."""
    return read_records(file, replace(Schema.of(_Fields), list_name="items"), _entry)


def running_text(context: str, sentence: str) -> str:
    """A row as it is read: the context leads into the sentence."""
    return " ".join(f"{context} {sentence}".split())


def _entry(record: Record) -> CorpusRow:
    fields = record.convert(_Fields)
    return CorpusRow(record.place, Item(fields.sentence, _keywords(fields.keywords), fields.context or ""))


def _keywords(cell: list[str] | str) -> list[str]:
    """Take "a, b, c", "a b c", "a|b|c", or a list as Python prints it."""
    if isinstance(cell, str):
        cell = _BETWEEN_KEYWORDS.split(cell) if _BETWEEN_KEYWORDS.search(cell) else cell.split()
    return [keyword for part in cell if (keyword := part.strip().strip("[]'\" "))]
