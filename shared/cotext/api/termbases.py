"""Termbases: importing, listing, searching, exporting and restoring them."""

from datetime import datetime
from enum import StrEnum
from types import NoneType
from typing import Literal

from msgspec import Struct

from cotext.api.envelope import Endpoint, Input, Role

TERMBASES_PATH = "/v1/terminology/termbases"

ImportFormat = Literal["tbx", "multiterm", "csv", "tsv", "xlsx", "json"]
ExportFormat = Literal["tbx", "tbx2", "csv", "tsv"]
Origin = Literal["imported", "restored", "shipped"]


class System(StrEnum):
    """The legal system in which a German term is used."""

    ST = "ST"
    AT = "AT"
    DE = "DE"
    CH = "CH"
    EU = "EU"
    INT = "INT"
    OTHER = "OTHER"


class Status(StrEnum):
    """`standardised` and `recommended` are decisions of the Terminology Commission; the rest are the termbase's."""

    STANDARDISED = "standardised"
    RECOMMENDED = "recommended"
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    PROPOSED = "proposed"
    OBSOLETE = "obsolete"
    DEPRECATED = "deprecated"


class Counts(Struct, kw_only=True):
    """A term counts once in `terms` and `by_language`, and in `by_system` once for each of its systems."""

    concepts: int
    terms: int
    by_language: dict[str, int]
    by_system: dict[str, int]
    by_status: dict[str, int]


class Skipped(Struct, frozen=True):
    where: str
    reason: str


class ImportReport(Counts, kw_only=True, omit_defaults=True):
    """`version` is null after a dry run. `unmapped_fields` are the fields that checks make no use of."""

    name: str
    version: int | None
    format: ImportFormat
    unmapped_fields: list[str]
    skipped: list[Skipped]
    guessed_encoding: str | None = None
    """Of a text file that is not in Unicode. If accents come out wrong, import it again with `encoding`."""


class TermbaseVersion(Counts, kw_only=True):
    name: str
    version: int
    description: str
    created: datetime
    origin: Origin
    restored_from: int | None
    current: bool


class TermbaseList(Struct):
    """The version in use of each termbase, and the names of deleted ones that can be restored."""

    termbases: list[TermbaseVersion]
    deleted: list[str]


class VersionList(Struct):
    """Newest first."""

    versions: list[TermbaseVersion]


class RestoreRequest(Input):
    version: int


class NoteEntry(Struct):
    field: str
    text: str


class DefinitionEntry(Struct):
    text: str
    language: str | None


class TermEntry(Struct):
    text: str
    language: str
    systems: list[System]
    status: Status | None
    original_status: str | None
    contexts: list[str]
    abbreviation: bool
    part_of_speech: str | None
    gender: str | None
    notes: list[NoteEntry]


class ConceptEntry(Struct):
    id: str
    terms: list[TermEntry]
    domains: list[str]
    definitions: list[DefinitionEntry]
    notes: list[NoteEntry]


class ConceptPage(Struct):
    """`total` counts all matches, of which `concepts` holds those from `offset` up to `limit`."""

    name: str
    version: int
    total: int
    concepts: list[ConceptEntry]


_TERMBASE = f"{TERMBASES_PATH}/{{name}}"

LIST = Endpoint(TERMBASES_PATH, NoneType, TermbaseList, method="GET", is_repeatable=True)
GET = Endpoint(_TERMBASE, NoneType, TermbaseVersion, method="GET", is_repeatable=True)
CONCEPTS = Endpoint(f"{_TERMBASE}/concepts", NoneType, ConceptPage, method="GET", is_repeatable=True)
EXPORT = Endpoint(f"{_TERMBASE}/export", NoneType, bytes, method="GET", is_repeatable=True)
VERSIONS = Endpoint(f"{_TERMBASE}/versions", NoneType, VersionList, method="GET", is_repeatable=True)
UPLOAD = Endpoint(_TERMBASE, bytes, ImportReport, method="PUT", role=Role.ADMIN, is_streamed=True)
RESTORE = Endpoint(f"{_TERMBASE}/restore", RestoreRequest, TermbaseVersion, role=Role.ADMIN)
DELETE = Endpoint(_TERMBASE, NoneType, NoneType, method="DELETE", role=Role.ADMIN)
