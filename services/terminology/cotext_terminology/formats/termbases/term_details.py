"""The second sheet of an exported workbook. It adds to the terms of the first, which decides what terms there are."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from cotext_terminology.formats.termbases.entries import Designation, ImportState
from cotext_terminology.formats.termbases.languages import language_order
from cotext_terminology.formats.termbases.terms import Usage, build_term, by_field
from cotext_terminology.formats.termbases.vocabulary import FieldRole, clean, key
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import GERMAN, Concept, Term
from cotext_terminology.verdicts import valid_terms

DETAILS_OF = ("Details of the term", "Details zur Benennung", "Dettagli del termine")

_KEYS = frozenset(map(key, DETAILS_OF))

_Rows = dict[tuple[str, str], Designation]


def names_details(heading: str) -> bool:
    return key(heading) in _KEYS


def term_names(concept: Concept) -> list[tuple[str, str]]:
    """Each term's language and text, with its status where the concept has the text twice."""
    counts = Counter((term.language, term.text) for term in concept.terms)
    return [
        (
            term.language,
            f"{term.text} ({term.status})" if term.status and counts[term.language, term.text] > 1 else term.text,
        )
        for term in concept.terms
    ]


def with_details(concepts: tuple[Concept, ...], state: ImportState) -> tuple[Concept, ...]:
    if not state.details:
        return concepts
    rows: dict[str, _Rows] = defaultdict(dict)
    for entry in state.details:
        [section] = entry.sections
        [row] = section.designations
        first = rows[entry.id].setdefault((section.language.code, clean(row.text)), row)
        first.fields += row.fields if first is not row else []
    detailed = tuple(_detailed(concept, rows.get(concept.id, {}), state) for concept in concepts)
    for row in (row for left in rows.values() for row in left.values() if _has_details(row)):
        reason = tr(
            "The first sheet does not have the term {term} in this concept, so its details are left out.",
            term=excerpt(row.text),
        )
        state.skip(row.where, reason)
    return detailed


def _has_details(row: Designation) -> bool:
    """Whoever deletes a term means its status to go with it."""
    return any(field.role is not FieldRole.ORIGINAL_STATUS for field in row.fields)


def _detailed(concept: Concept, rows: _Rows, state: ImportState) -> Concept:
    """Takes the rows that it uses out of `rows`."""
    order = {name: position for position, name in enumerate(rows)}
    names = term_names(concept)
    terms = [
        _with_row(term, rows.pop(name), state) if name in rows else term
        for term, name in zip(concept.terms, names, strict=True)
    ]
    # Columns cannot keep the order of terms of different systems. A new order of preference is the editor's.
    placed = sorted(
        zip(names, terms, strict=True), key=lambda each: (language_order(each[0][0]), order.get(each[0], len(order)))
    )
    as_listed, as_exported = (
        replace(concept, terms=tuple(terms)),
        replace(concept, terms=tuple(term for _, term in placed)),
    )
    return as_exported if _preferred(as_exported) == _preferred(as_listed) else as_listed


def _with_row(term: Term, row: Designation, state: ImportState) -> Term:
    details = build_term(row, term.language, Usage(), state)
    return replace(
        term,
        original_status=details.original_status or term.original_status,
        contexts=tuple(dict.fromkeys(term.contexts + details.contexts)),
        abbreviation=term.abbreviation or details.abbreviation,
        part_of_speech=term.part_of_speech or details.part_of_speech,
        gender=term.gender or details.gender,
        notes=by_field(term.notes + details.notes),
    )


def _preferred(concept: Concept) -> Sequence[tuple[str, str]]:
    terms = [*valid_terms(concept), *(term for term in concept.terms if term.language != GERMAN)]
    return list(dict.fromkeys((term.language, term.text) for term in terms))
