"""The formats that a termbase is written in, and among them the table with one row a term."""

from collections.abc import Iterator

from cotext.api.termbases import ExportFormat
from cotext.files.formulas import write_csv
from cotext_terminology.formats.termbases.cells import definitions_by_language, join_notes, join_values
from cotext_terminology.formats.termbases.concepts import written_id
from cotext_terminology.formats.termbases.engine_glossary import write_engine_glossary
from cotext_terminology.formats.termbases.tbx_export import write_tbx
from cotext_terminology.formats.termbases.vocabulary import MARKED_STATUSES, FieldRole
from cotext_terminology.formats.termbases.workbook import write_workbook
from cotext_terminology.termbase import Termbase

_COLUMNS = [role for role in FieldRole if role not in (*MARKED_STATUSES, FieldRole.FLAGS, FieldRole.NOTE)]


def write_termbase(termbase: Termbase, file_format: ExportFormat) -> bytes:
    """All formats but `glossary` read back as the same concepts."""
    match file_format:
        case "tbx" | "tbx2":
            return write_tbx(termbase, 3 if file_format == "tbx" else 2)
        case "csv" | "tsv":
            return write_csv(_table(termbase), "," if file_format == "csv" else "\t")
        case "xlsx":
            return write_workbook(termbase.concepts)
        case "glossary":
            return write_engine_glossary(termbase.concepts)


def _table(termbase: Termbase) -> Iterator[list[str]]:
    yield [column.value for column in _COLUMNS]
    for concept in termbase.concepts:
        definitions = definitions_by_language(concept)
        of_concept = {
            FieldRole.DOMAIN: "|".join(concept.domains),
            FieldRole.CONCEPT_DEFINITION: join_values(definitions.get(None, ())),
            FieldRole.CONCEPT_NOTES: join_notes(concept.notes),
        }
        for term in concept.terms:
            row = of_concept | {
                FieldRole.CONCEPT: written_id(concept.id),
                FieldRole.LANGUAGE: term.language,
                FieldRole.TERM: term.text,
                FieldRole.SYSTEM: "|".join(term.systems),
                FieldRole.STATUS: term.status or "",
                FieldRole.CONTEXT: join_values(term.contexts),
                FieldRole.ORIGINAL_STATUS: term.original_status or "",
                FieldRole.DEFINITION: join_values(definitions.pop(term.language, ())),
                FieldRole.TERM_TYPE: "abbreviation" if term.abbreviation else "",
                FieldRole.PART_OF_SPEECH: term.part_of_speech or "",
                FieldRole.GENDER: term.gender or "",
                FieldRole.TERM_NOTES: join_notes(term.notes),
            }
            yield [row.get(column, "") for column in _COLUMNS]
            of_concept = {}
