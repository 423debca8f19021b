"""Termbases: importing, listing, searching, editing, exporting and restoring them."""

from datetime import datetime
from enum import StrEnum
from types import NoneType
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from cotext.api.envelope import LEFT_OUT, Endpoint, Input, Role

TERMBASES_PATH = "/v1/terminology/termbases"

ImportFormat = Literal["tbx", "multiterm", "csv", "tsv", "xlsx", "json"]
ExportFormat = Literal["tbx", "tbx2", "csv", "tsv", "xlsx", "glossary"]
ImportMode = Literal["replace", "merge"]
Origin = Literal["imported", "merged", "edited", "undone", "restored", "shipped"]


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


class Changes(Struct, kw_only=True):
    """Numbers of concepts."""

    before: int
    after: int
    added: int
    updated: int
    removed: int


class VersionChanges(Changes, kw_only=True):
    """How a version differs from the one that was in use before it. Each list has at most its first ten items."""

    previous_version: int | None
    concept_ids: list[str]
    ignored_added: list[str]
    ignored_removed: list[str]
    undoes: int | None = None


class ImportReport(Counts, kw_only=True, omit_defaults=True):
    """`version` is null after a dry run. `unmapped_fields` are the fields that checks make no use of."""

    name: str
    version: int | None
    format: ImportFormat
    unmapped_fields: list[str]
    skipped: list[Skipped]
    changes: Changes
    notices: list[Skipped] = []
    """How things were read that could be meant otherwise, such as a cell that was split into several terms."""
    previous_version: int | None = None
    """The one that was in use. Send a dry run's as `If-Match`, so that the import changes only what was shown."""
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
    changes: VersionChanges | None = None
    """Null for an edition of `starter` that was never in use, and for versions that the first release stored."""


class TermbaseList(Struct):
    """The version in use of each termbase, and the names of deleted ones that can be restored."""

    termbases: list[TermbaseVersion]
    deleted: list[str]


class VersionList(Struct):
    """Newest first."""

    versions: list[TermbaseVersion]


class RestoreRequest(Input):
    version: Annotated[int, Meta(examples=[1])]


class UndoRequest(Input):
    version: Annotated[int, Meta(examples=[2])]


class NoteEntry(Struct):
    field: str
    text: str


class DefinitionEntry(Struct):
    text: str
    language: str | None = None


class TermEntry(Struct):
    text: str
    language: str
    systems: list[System] = []
    status: Status | None = None
    original_status: str | None = None
    contexts: list[str] = []
    abbreviation: bool = False
    part_of_speech: str | None = None
    gender: str | None = None
    notes: list[NoteEntry] = []


class ConceptEntry(Struct):
    id: str
    terms: list[TermEntry]
    domains: list[str] = []
    definitions: list[DefinitionEntry] = []
    notes: list[NoteEntry] = []


class DefinitionInput(DefinitionEntry, Input, forbid_unknown_fields=True):
    pass


class TermInput(TermEntry, Input, forbid_unknown_fields=True):
    """A German term with no `systems` is South Tyrolean."""


_SAMPLE_TERMS = [{"text": "sportello unico", "language": "it"}, {"text": "Einheitsschalter", "language": "de"}]


class ConceptInput(Input):
    """A concept as it is read, with defaults for all but the terms. It is cleaned as an imported one is."""

    terms: Annotated[list[TermInput], Meta(examples=[_SAMPLE_TERMS])]
    id: Annotated[str | None, LEFT_OUT] = None
    domains: Annotated[list[str], Meta(examples=[[]])] = field(default_factory=list)
    definitions: Annotated[list[DefinitionInput], Meta(examples=[[]])] = field(default_factory=list)
    notes: Annotated[list[NoteEntry], Meta(examples=[[]])] = field(default_factory=list)


class AcceptRequest(Input):
    term: Annotated[str, Meta(examples=["Gemeindevorstand"])]


class ConceptChange(Struct):
    """The concept as it is stored, or null once deleted. Only a request that `changed` something made `version`."""

    name: str
    version: int
    changed: bool
    concept: ConceptEntry | None
    etag: str | None


class IgnoredList(Struct):
    """Words and phrases that are never flagged. `changed` is true where this request made `version`."""

    name: str
    version: int
    ignored: list[str]
    changed: bool = False


class IgnoredChangeRequest(Input):
    add: Annotated[list[str], Meta(examples=[["Gemeindevorstand von Lienz"]])] = field(default_factory=list)
    remove: Annotated[list[str], Meta(examples=[[]])] = field(default_factory=list)


class IgnoredListRequest(Input):
    ignored: Annotated[list[str], Meta(examples=[["Gemeindevorstand von Lienz"]])]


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
UPLOAD = Endpoint(
    _TERMBASE, bytes, ImportReport, method="PUT", role=Role.ADMIN, is_streamed=True, body_limit="max_termbase_bytes"
)
RESTORE = Endpoint(f"{_TERMBASE}/restore", RestoreRequest, TermbaseVersion, role=Role.ADMIN)
DELETE = Endpoint(_TERMBASE, NoneType, NoneType, method="DELETE", role=Role.ADMIN)
UNDO = Endpoint(f"{_TERMBASE}/undo", UndoRequest, TermbaseVersion, role=Role.ADMIN)

# The server decodes `id` twice, since a path cannot hold every id: "a//b" and ".." would not arrive.
# So percent-encode it, dots too, and then again: "a/b" is a%252Fb. Most ids also work when encoded once.
_CONCEPT = f"{_TERMBASE}/concepts/{{id}}"

GET_CONCEPT = Endpoint(_CONCEPT, NoneType, ConceptEntry, method="GET", is_repeatable=True)
ADD_CONCEPT = Endpoint(CONCEPTS.path, ConceptInput, ConceptChange, role=Role.ADMIN)
PUT_CONCEPT = Endpoint(_CONCEPT, ConceptInput, ConceptChange, method="PUT", role=Role.ADMIN)
DELETE_CONCEPT = Endpoint(_CONCEPT, NoneType, ConceptChange, method="DELETE", role=Role.ADMIN)
ACCEPT = Endpoint(f"{_CONCEPT}/accept", AcceptRequest, ConceptChange, role=Role.ADMIN)

GET_IGNORED = Endpoint(f"{_TERMBASE}/ignored", NoneType, IgnoredList, method="GET", is_repeatable=True)
CHANGE_IGNORED = Endpoint(GET_IGNORED.path, IgnoredChangeRequest, IgnoredList, role=Role.ADMIN)
PUT_IGNORED = Endpoint(GET_IGNORED.path, IgnoredListRequest, IgnoredList, method="PUT", role=Role.ADMIN)
