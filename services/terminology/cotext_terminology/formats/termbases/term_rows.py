"""The table layout with one row a term, which is also IATE's."""

from collections.abc import Iterator, Sequence

from cotext.files.rows import Row
from cotext.files.tables import Table
from cotext_terminology.formats.termbases.cells import cell_fields
from cotext_terminology.formats.termbases.columns import Column
from cotext_terminology.formats.termbases.concepts import id_in
from cotext_terminology.formats.termbases.entries import Designation, Entry, ImportState, Section
from cotext_terminology.formats.termbases.vocabulary import FieldRole
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import System

REQUIRED = (FieldRole.CONCEPT, FieldRole.LANGUAGE, FieldRole.TERM)

_IATE_TERM = "T_TERM"


def read_term_rows(table: Table, columns: Sequence[Column], rows: Iterator[Row], state: ImportState) -> Iterator[Entry]:
    required = [next(c.position for c in columns if c.role is role and not c.language) for role in REQUIRED]
    details = [column for column in columns if column.position not in required]
    if columns[required[-1]].name == _IATE_TERM and state.default_system is System.ST:
        reading = tr(
            "IATE's German terms count as South Tyrolean. To mark them as the EU's, make EU the default system."
        )
        state.notice(tr("column {name}", name=excerpt(_IATE_TERM)), reading)
    for row in rows:
        where = table.place(row)
        concept_id, tag, term = map(row.cell, required)
        if not (concept_id := id_in(concept_id)):
            state.skip(where, tr("The row names no concept. Repeat the concept's id in each of its rows."))
        elif not tag:
            state.skip(where, tr("The row names no language. Give a tag such as de or it in each row."))
        elif not (language := state.language(tag)):
            reason = tr(
                "The language {tag} is unknown. Use a tag such as de or it, or map it to one.", tag=excerpt(tag)
            )
            state.skip(where, reason)
        else:
            designation = Designation(term, where, [])
            entry = Entry(concept_id, where, [Section(language, [designation], [])], [])
            for column in details:
                if cell := row.cell(column.position):
                    fields = entry.fields if column.role is FieldRole.CONCEPT_NOTES else designation.fields
                    fields += cell_fields(column.name, None if column.role in REQUIRED else column.role, cell, state)
            yield entry
