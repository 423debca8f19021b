"""Tables and JSON. A record is one instance with its `word`, or a word with its `instances`."""

from itertools import count
from typing import Any

from msgspec import Struct

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance, InstanceId
from cotext.files.faults import OnFault
from cotext.files.inputs import InputFile
from cotext.files.records import Record, Schema, read_records
from cotext_wsi.formats.lexelts import Lexelt

_NAMES = {
    "text": ["text", "sentence", "context", "句子", "例句"],
    "word": ["word", "lemma", "target", "词", "词语"],
    "id": ["id", "编号"],
    "sense": ["sense", "义项"],
} | {name: [name] for name in ("language", "senses", "start", "end", "group", "instances")}
SCHEMA = Schema(_NAMES, required=[["text", "instances"]])
_SCHEMA_WITH_WORD = Schema(_NAMES, required=[*SCHEMA.required, ["word"]])


class _Use(Struct):
    id: InstanceId | None = None
    text: str | None = None
    start: int | None = None
    end: int | None = None
    sense: str | int | None = None
    group: Any = None


class _Entry(_Use):
    word: str | None = None
    language: str | None = None
    senses: int | None = None
    instances: list[_Use] | None = None


def read_word_records(file: InputFile, word: str | None, on_fault: OnFault) -> list[Lexelt]:
    """An instance without an id gets the number of its row, or in JSON its position in the file, from 1."""
    positions = count(1)

    def lexelt_of(record: Record) -> Lexelt:
        entry = record.convert(_Entry)
        if not (named := (entry.word or word or "").strip()):
            raise InvalidInputError("the word is missing. Add it, or use --word.")
        lexelt = Lexelt(named, entry.language, entry.senses)
        for use in [entry] if entry.instances is None else entry.instances:
            number = next(positions) if record.row is None else str(record.row)
            if use.text is not None:
                group = next((str(each) for each in (use.group, entry.group) if each not in (None, "")), None)
                key = number if use.id is None else use.id
                lexelt.add(Instance(key, use.text, use.start, use.end, group), use.sense)
            elif use is entry:
                raise InvalidInputError("the instance has no text.")
            else:
                on_fault(file.error_at(record.place, "each instance needs the field text."))
        return lexelt

    try:
        return read_records(file, SCHEMA if word else _SCHEMA_WITH_WORD, lexelt_of, on_fault)
    except InvalidInputError as error:
        if error.code == "missing_column" and not word:
            error.detail += " --word names one word for the whole file."
        raise
