"""Several values in one cell of a table: joined by `|`, with a backslash before a `|` or `\\` that is meant as such."""

import re
from collections.abc import Iterable

from cotext_terminology.formats.termbases.entries import Field, ImportState
from cotext_terminology.formats.termbases.vocabulary import FieldRole
from cotext_terminology.termbase import Concept, Note

_VALUE = re.compile(r"(?:\\[\\|]|[^|])++")
_IATE_DOMAINS = "E_DOMAINS"
_LISTS = (FieldRole.CONTEXT, FieldRole.DEFINITION, FieldRole.CONCEPT_DEFINITION)


def join_values(values: Iterable[str], separator: str = "|") -> str:
    return separator.join(value.replace("\\", "\\\\").replace("|", "\\|") for value in values)


def join_notes(notes: Iterable[Note], separator: str = "|") -> str:
    return join_values((f"{note.field}: {note.text}" for note in notes), separator)


def definitions_by_language(concept: Concept) -> dict[str | None, list[str]]:
    by_language: dict[str | None, list[str]] = {}
    for definition in concept.definitions:
        by_language.setdefault(definition.language, []).append(definition.text)
    return by_language


def cell_fields(name: str, role: FieldRole | None, cell: str, state: ImportState) -> list[Field]:
    if role in _LISTS:
        return [field for value in _split_values(cell) for field in state.field(name, value, role)]
    if role in (FieldRole.TERM_NOTES, FieldRole.CONCEPT_NOTES):
        return [field for value in _split_values(cell) for field in _note(value, state)]
    if role is FieldRole.DOMAIN and name == _IATE_DOMAINS:
        cell = cell.replace(";", "|")
    if role is None:
        state.unmapped_fields.add(name)
    return state.field(name, cell, role or FieldRole.NOTE)


def _split_values(cell: str) -> list[str]:
    if "\\" not in cell:
        return cell.split("|")
    return [re.sub(r"\\([\\|])", r"\1", value) for value in _VALUE.findall(cell)]


def _note(value: str, state: ImportState) -> list[Field]:
    name, colon, text = value.partition(": ")
    return state.field(name, text, FieldRole.NOTE) if colon else state.field("note", value, FieldRole.NOTE)
