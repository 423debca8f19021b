"""The one reader of records with known fields: from CSV, TSV, xlsx, JSON Lines, a JSON array or a JSON object."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import FieldInfo

from cotext.api.errors import InvalidInputError
from cotext.files.faults import OnFault, refuse
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.json_objects import read_json_objects
from cotext.files.rows import column_key, whole_number
from cotext.files.tables import OVERFLOW, read_tables

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

_struct_fields = cache(msgspec.structs.fields)


@dataclass(frozen=True)
class Schema:
    names: Mapping[str, Sequence[str]]
    """For each field, what a column or a JSON key may call it, with the best name first."""
    required: Sequence[Sequence[str]]
    """A file must have one field of each of these groups."""
    list_name: str | None = None
    """The key under which the body of a request has such records."""
    repeated: str | None = None
    """A field that may have several columns: numbered ones, and those past the header's end."""
    max_sheets: int | None = None

    @classmethod
    def of(cls, kind: type[Struct]) -> "Schema":
        fields = _struct_fields(kind)
        return cls({each.name: [each.name] for each in fields}, [[each.name] for each in fields if each.required])

    def columns(self, header: Sequence[str]) -> dict[str, list[int]]:
        """The positions of each field that the header has."""
        keys = [column_key(cell[:200]) for cell in header]
        columns = {}
        for field, names in self.names.items():
            own = [key.rstrip("0123456789 ") for key in keys] if field == self.repeated else keys
            if positions := [at for name in map(column_key, names) for at, key in enumerate(own) if key == name]:
                columns[field] = positions
        return columns

    def missing(self, header: Sequence[str]) -> list[Sequence[str]]:
        columns = self.columns(header)
        return [group for group in self.required if columns.keys().isdisjoint(group)]

    def is_header(self, cells: Sequence[str]) -> bool:
        """One name alone may be a word of running text."""
        return len(self.columns(cells)) > 1 and not self.missing(cells)

    def header_score(self, cells: Sequence[str]) -> int:
        return len(self.columns(cells)) + (0 if self.missing(cells) else len(self.names))


@dataclass(frozen=True)
class Record:
    place: str
    """The line, the sheet and row, or the item of an array."""
    fields: dict[str, list[Any]]
    """The values under each of a field's names that the record has, with the best name first."""
    row: int | None = None
    """The row's number, if the record is from a table. Its values are then texts without the space around them."""

    def text(self, field: str) -> str:
        """The value under the field's best name; empty where there is none."""
        return _as_text(next(iter(self.fields.get(field, [])), None), field)

    def texts(self, field: str) -> list[str]:
        """The values under all of the field's names, and the items of those that are lists. Blanks are left out."""
        values = self.fields.get(field, [])
        items = (item for value in values for item in (value if isinstance(value, list) else [value]))
        return [text for item in items if (text := _as_text(item, field)).strip()]

    def convert(self, kind: type[S]) -> S:
        """In a table, an empty cell leaves a field at its default, and a list or a mapping is written as JSON."""
        values = {}
        for field in _struct_fields(kind):
            for value in self.fields.get(field.name, [])[:1]:
                if self.row is None:
                    values[field.encode_name] = value
                elif value or field.required:
                    values[field.encode_name] = _cell_value(value, field)
        try:
            return msgspec.convert(values, kind, strict=False)
        except msgspec.ValidationError as error:
            raise InvalidInputError(f"{error}.") from None


def read_records(file: InputFile, schema: Schema, parse: Callable[[Record], T], on_fault: OnFault = refuse) -> list[T]:
    """`parse` each record. Its InvalidInputError is a fault, and gets the file's name and the record's place."""
    read = _json_records if format_of(file) == "json" else _table_records
    parsed = []
    for record in read(file, schema, on_fault):
        try:
            parsed.append(parse(record))
        except InvalidInputError as error:
            on_fault(file.error_at(record.place, error.detail))
    return parsed


def read_structs(file: InputFile, kind: type[S]) -> list[S]:
    """Records that are named and typed as the fields of `kind` are. One fault refuses the file."""
    return read_records(file, Schema.of(kind), lambda record: record.convert(kind))


def _json_records(file: InputFile, schema: Schema, on_fault: OnFault) -> Iterator[Record]:
    unit, objects = read_json_objects(file, schema.list_name, on_fault, schema.names)
    if not objects:
        raise file.error("has no records.", "empty_file")
    if missing := schema.missing(list({key for _, fields in objects for key in fields})):
        raise _lacking(file, "field", missing)
    columns_of = cache(schema.columns)
    for number, fields in objects:
        values, columns = list(fields.values()), columns_of(tuple(fields))
        yield Record(f"{unit} {number}", {field: [values[at] for at in columns[field]] for field in columns})


def _table_records(file: InputFile, schema: Schema, on_fault: OnFault) -> Iterator[Record]:
    """A sheet without the required columns, such as a cover sheet, is passed over."""
    sheets = read_tables(file, schema.header_score)
    if not (tables := [table for table in sheets if not schema.missing(table.header)]):
        raise _lacking(file, "column", min((schema.missing(table.header) for table in sheets), key=len))
    if not any(table.rows for table in tables):
        raise file.error("has no rows below its header.", "empty_file")
    for table in tables[: schema.max_sheets]:
        columns = schema.columns(table.header)
        for row in table.data_rows():
            fields = {field: [row.cell(at) for at in positions] for field, positions in columns.items()}
            if schema.repeated:
                fields.setdefault(schema.repeated, []).extend(map(str.strip, row.cells[len(table.header) :]))
            elif table.overflows(row):
                on_fault(file.error_at(table.place(row), OVERFLOW))
                continue
            yield Record(table.place(row), fields, row.number)


def _lacking(file: InputFile, kind: str, missing: list[Sequence[str]]) -> InvalidInputError:
    names = ", and no ".join(" or ".join(map(repr, group)) for group in missing)
    remedy = "It needs a header row with such names." if kind == "column" else "Add it to each record."
    return file.error(f"has no {kind} {names}. {remedy}", "missing_column")


def _as_text(value: Any, field: str) -> str:
    if isinstance(value, dict | list):
        raise InvalidInputError(f"{field} must be text.")
    return "" if value is None else str(value)


def _cell_value(cell: str, field: FieldInfo) -> Any:
    if field.type in (int, int | None):
        return whole_number(cell, field.name)
    takes_text = field.type is str or (get_origin(field.type) in (Union, UnionType) and str in get_args(field.type))
    if not takes_text and cell.startswith(("[", "{")):
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(cell)
    return cell
