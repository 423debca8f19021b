"""Reading a termbase file. A reader turns its format into entries, and `concepts` gives those their meaning."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cotext.api.errors import InvalidInputError
from cotext.api.termbases import ImportFormat, Skipped
from cotext.files.formats import ascii_start, format_of
from cotext.files.inputs import InputFile
from cotext.files.xml import root_name
from cotext_terminology.formats.termbases.concepts import build_concepts
from cotext_terminology.formats.termbases.entries import THE_FILE, Entry, ImportState
from cotext_terminology.formats.termbases.gaps import advice_on_gaps
from cotext_terminology.formats.termbases.multiterm import read_multiterm
from cotext_terminology.formats.termbases.table import read_table
from cotext_terminology.formats.termbases.tbx import read_tbx
from cotext_terminology.formats.termbases.term_details import with_details
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import Concept, System, Termbase

_XML_ROOTS: dict[str, ImportFormat] = {"mtf": "multiterm", "martif": "tbx", "tbx": "tbx"}
_XML_FORMATS = frozenset(_XML_ROOTS.values())


@dataclass(frozen=True)
class TermbaseFile:
    """What a file holds, and what of it was not understood. Ids that are not in `own_ids` were made up for it."""

    format: ImportFormat
    concepts: tuple[Concept, ...]
    description: str
    unmapped_fields: list[str]
    skipped: list[Skipped]
    guessed_encoding: str | None = None
    own_ids: frozenset[str] = frozenset()
    notices: list[Skipped] = field(default_factory=list)

    def termbase(self, name: str, version: int = 1) -> Termbase:
        return Termbase(name, version, self.concepts, self.description)


def read_termbase(
    content: bytes,
    file_format: ImportFormat | None = None,
    *,
    default_system: System = System.ST,
    mapping: dict[str, str] | None = None,
    encoding: str | None = None,
) -> TermbaseFile:
    """Read a termbase of at least one concept. Without `file_format`, the content decides."""
    state = ImportState(mapping or {}, default_system)
    file = InputFile(tr(THE_FILE), content, encoding)
    file_format = _import_format(file, file_format)
    entries = list(_entries(file, file_format, state))
    concepts = with_details(build_concepts(entries, state), state)
    if not concepts:
        causes = " ".join(f"{item.where}: {item.reason}" for item in state.skipped()[:3])
        detail = tr("The termbase holds no concept."), causes or tr("It has no entry and no row of data.")
        raise InvalidInputError(" ".join(detail), code="no_concepts")
    gaps = [Skipped(tr("the whole file"), advice) for advice in advice_on_gaps(concepts, entries, state)]
    return TermbaseFile(
        file_format,
        concepts,
        state.description,
        sorted(state.unmapped_fields),
        gaps + state.skipped(),
        file.guessed_encoding,
        frozenset(entry.id for entry in entries) & {concept.id for concept in concepts},
        state.notices(),
    )


def _entries(file: InputFile, file_format: ImportFormat, state: ImportState) -> Iterable[Entry]:
    match file_format:
        case "tbx":
            return map(state.within_limits, read_tbx(file, state))
        case "multiterm":
            return map(state.within_limits, read_multiterm(file, state))
        case _:
            return read_table(file, state)


def _import_format(file: InputFile, declared: ImportFormat | None) -> ImportFormat:
    if not file.content.strip():
        detail = tr("The termbase is empty. Send the file as the body of the request.")
        raise InvalidInputError(detail, code="empty_file")
    kind, start = format_of(file), ascii_start(file)
    if declared not in _XML_FORMATS and kind in ("workbook", "json"):
        return "xlsx" if kind == "workbook" else "json"
    if declared not in _XML_FORMATS and not (start.startswith(b"<?xml") if declared else kind == "xml"):
        return declared or ("tsv" if b"\t" in start else "csv")
    root = root_name(file)
    found = _XML_ROOTS.get(root.lower())
    if found is None:
        detail = tr(
            "The termbase is XML with the root {root}. Send TBX (tbx or martif), a MultiTerm export (mtf), CSV, TSV, "
            "xlsx or JSON.",
            root=excerpt(root),
        )
        raise InvalidInputError(detail, code="wrong_format")
    if declared not in (None, found):
        detail = tr("format: the file is {found}, not {declared}. Send format={found}.", found=found, declared=declared)
        raise InvalidInputError(detail, code="wrong_format")
    return found
