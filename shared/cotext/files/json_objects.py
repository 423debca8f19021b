"""The objects of JSON Lines, of a JSON array, or of one JSON object. Use it through `cotext.files.records`."""

import re
from collections.abc import Container
from typing import Any, NamedTuple

import msgspec

from cotext.files.faults import OnFault, refuse
from cotext.files.inputs import InputFile
from cotext.files.lines import numbered_lines
from cotext.files.rows import place_of
from cotext.locale import tr
from cotext.runtime.stopping import with_checkpoints

# No line of JSON can start like these.
_COMMENT_OR_FENCE = ("#", "//", "```")
_UNFINISHED = re.compile(r"\[.*|.*[{\[,]")


class JsonObjects(NamedTuple):
    unit: str
    """What the numbers count: `line` or `item`."""
    numbered: list[tuple[int, dict[str, Any]]]


def read_json_objects(
    file: InputFile, list_name: str | None = None, on_fault: OnFault = refuse, own_fields: Container[str] = ()
) -> JsonObjects:
    """An object that holds nothing but a list of objects, or has one under `list_name`, stands for that list.

    A list under one of a record's `own_fields` is a part of that record.
    """
    unit, values = "line", _values(file, on_fault)
    if len(values) == 1 and (items := _listed(values[0][1], list_name, own_fields)) is not None:
        unit, values = "item", list(enumerate(items, 1))
    for number, value in values:
        if not isinstance(value, dict):
            on_fault(file.error_at(place_of(unit, number), tr("this must be a JSON object with named fields.")))
    return JsonObjects(unit, [(number, value) for number, value in values if isinstance(value, dict)])


def _values(file: InputFile, on_fault: OnFault) -> list[tuple[int, Any]]:
    numbered = with_checkpoints(numbered_lines(file.text))
    lines = [(number, line) for number, line in numbered if not line.startswith(_COMMENT_OR_FENCE)]
    if lines and _UNFINISHED.fullmatch(lines[0][1]):
        lines = [(lines[0][0], "\n".join(line for _, line in lines))]
    values = []
    for number, line in with_checkpoints(lines):
        try:
            values.append((number, msgspec.json.decode(line)))
        except (msgspec.DecodeError, RecursionError) as error:
            remedy = tr("Write one whole JSON object a line, or one array of them.")
            if len(lines) == 1:
                raise file.error(tr("is not JSON: {cause}. {remedy}", cause=error, remedy=remedy)) from None
            on_fault(file.error_at(number, tr("this is not JSON: {cause}. {remedy}", cause=error, remedy=remedy)))
    return values


def _listed(value: Any, list_name: str | None, own_fields: Container[str]) -> list[Any] | None:
    if isinstance(value, dict):
        only = next(iter(value.values())) if len(value) == 1 and next(iter(value)) not in own_fields else None
        is_wrapper = isinstance(only, list) and all(isinstance(item, dict) for item in only)
        value = only if is_wrapper else value.get(list_name)
    return value if isinstance(value, list) else None
