"""JSON Lines: each line is a word with its `instances`, or one instance with its `word`. A JSON array is read too."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct

from cotext.api.wsi import Instance, InstanceId, Inventory
from cotext.files.faults import OnFault, refuse
from cotext_wsi.formats.lexelts import Lexelt, numbered_lines, unreadable

T = TypeVar("T")


class _Row(Struct):
    id: InstanceId | None = None
    text: str | None = None
    start: int | None = None
    end: int | None = None
    sense: str | int | None = None


class _Line(_Row):
    word: str | None = None
    language: str | None = None
    senses: int | None = None
    instances: list[_Row] | None = None


class _Induced(Struct):
    inventory: Inventory


def read_json_lines(text: str, name: str, word: str | None, on_fault: OnFault) -> Iterator[Lexelt]:
    """An instance without an id gets its position in the file, from 1."""
    numbers = count(1)
    for place, line in _decoded(text, name, _Line, on_fault):
        if not (named := (line.word or word or "").strip()):
            on_fault(unreadable(name, place, "the field word is missing. Add it, or use --word."))
            continue
        lexelt = Lexelt(named, line.language or None, line.senses)
        for row in [line] if line.instances is None else line.instances:
            number = next(numbers)
            if row.text is None:
                on_fault(unreadable(name, place, "each instance needs the field text."))
            else:
                lexelt.add(Instance(number if row.id is None else row.id, row.text, row.start, row.end), row.sense)
        yield lexelt


def read_inventories(text: str, name: str) -> dict[str, Inventory]:
    """Read what `cotext wsi --json` wrote."""
    return {line.inventory.word: line.inventory for _, line in _decoded(text, name, _Induced, refuse)}


def _decoded(text: str, name: str, kind: type[T], on_fault: OnFault) -> Iterator[tuple[int | str, T]]:
    for place, line in _records(text):
        try:
            yield place, msgspec.json.decode(line, type=kind, strict=False)
        except msgspec.ValidationError as error:
            on_fault(unreadable(name, place, f"{error}."))
        except (msgspec.DecodeError, RecursionError) as error:
            fault = unreadable(name, place, f"{error}. Each line must be one whole JSON object.")
            # In one damaged document over many lines, each of them would be a fault.
            (refuse if line in ("{", "[") else on_fault)(fault)


def _records(text: str) -> Iterable[tuple[int | str, str | Raw]]:
    """Give the items of an array, or one object over many lines, or else the lines, each with its place."""
    with suppress(msgspec.DecodeError, RecursionError):
        return [(f"item {number}", item) for number, item in enumerate(msgspec.json.decode(text, type=list[Raw]), 1)]
    with suppress(msgspec.DecodeError, RecursionError):
        return [(1, msgspec.json.decode(text, type=Raw))]
    return numbered_lines(text)
