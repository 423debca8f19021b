"""A stored concept, updated by a file. What the file gives replaces what is stored, and the rest stays."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from cotext_terminology.formats.termbases.languages import language_order
from cotext_terminology.formats.termbases.terms import merge_terms
from cotext_terminology.formats.termbases.vocabulary import status_name
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.store.edits import in_language_order
from cotext_terminology.termbase import Concept, Note, Status, System, Term
from cotext_terminology.verdicts import valid_terms

T = TypeVar("T")


class Column(NamedTuple):
    """The terms that one column of a glossary would hold."""

    language: str
    system: System | None
    is_discouraged: bool


def key_of(term: Term) -> tuple[str, str]:
    return term.language, term.text.lower().replace("’", "'")


def update_concept(stored: Concept, sources: Sequence[Concept], *, is_named: bool) -> tuple[Concept, list[str]]:
    """Also gives remarks on what the concept loses. `is_named` says that the file has the concept's id."""
    given = [term for source in sources for term in source.terms]
    columns = {column for term in given for column in columns_of(term)}
    if not is_named:  # The Italian term only says which concept is meant, and a forbidden term is one more.
        columns = {each for each in columns if each.language != given[0].language and not each.is_discouraged}
    restated = {(key_of(term), column.system) for term in given for column in columns_of(term)}
    twins: dict[tuple[str, str], list[Term]] = defaultdict(list)
    kept, remarks = [], []
    if set(map(key_of, given)).isdisjoint(map(key_of, stored.terms)):
        remarks.append(tr("The file's concept of this id has none of its terms. If it is another one, undo the merge."))
    for term in stored.terms:
        twins[key_of(term)].append(term)
        unspoken = [column for column in columns_of(term) if (key_of(term), column.system) not in restated]
        if left := [column for column in unspoken if column not in columns]:
            kept.append(replace(term, systems=tuple(column.system for column in left if column.system)))
        if lost := [column.system or column.language for column in unspoken if column in columns]:
            where = ", ".join(lost)
            remarks.append(tr("The file's terms replace {term} ({where}).", term=excerpt(term.text), where=where))
    completed = [_completed(term, twins[key_of(term)], remarks, is_named=is_named) for term in given]
    definitions = (each for source in sources for each in source.definitions)
    updated = Concept(
        stored.id,
        in_language_order(merge_terms(completed + kept)),
        tuple(dict.fromkeys(each for source in sources for each in source.domains)) or stored.domains,
        _replaced(stored.definitions, definitions, lambda each: language_order(each.language)),
        _notes(stored.notes, (each for source in sources for each in source.notes)),
    )
    if set(updated.terms) == set(stored.terms) and (not is_named or valid_terms(updated) == valid_terms(stored)):
        updated = replace(updated, terms=stored.terms)
    return updated, remarks


def columns_of(term: Term) -> Iterator[Column]:
    return (Column(term.language, system, _is_discouraged(term)) for system in term.systems or (None,))


def _is_discouraged(term: Term) -> bool:
    return term.status in (Status.OBSOLETE, Status.DEPRECATED)


def _completed(term: Term, twins: list[Term], remarks: list[str], *, is_named: bool) -> Term:
    """The file's term, with what only the stored one says."""
    if not twins:
        return term
    twin = max(twins, key=lambda each: (_overlap(term, each), each.text == term.text, each.status is term.status))
    if _overlap(term, twin) and term.status in (None, twin.status):
        if term.status is None and twin.status and _is_discouraged(twin) and (is_named or term.systems):
            remark = tr(
                "{term} is no longer {status}: the file has no such mark.",
                term=excerpt(term.text),
                status=status_name(twin.status),
            )
            remarks.append(remark)
        else:
            term = replace(term, status=twin.status, original_status=twin.original_status or term.original_status)
    return replace(
        term,
        text=term.text if is_named else twin.text,
        contexts=term.contexts or twin.contexts,
        abbreviation=term.abbreviation or twin.abbreviation,
        part_of_speech=term.part_of_speech or twin.part_of_speech,
        gender=term.gender or twin.gender,
        notes=_notes(twin.notes, term.notes),
    )


def _overlap(term: Term, other: Term) -> bool:
    return not term.systems or not set(term.systems).isdisjoint(other.systems)


def _notes(stored: Iterable[Note], given: Iterable[Note]) -> tuple[Note, ...]:
    return _replaced(stored, given, lambda note: (note.field,))


def _replaced(stored: Iterable[T], given: Iterable[T], kind: Callable[[T], tuple[bool | str, ...]]) -> tuple[T, ...]:
    """The given ones, and the stored ones of other kinds."""
    new = dict.fromkeys(given)
    kinds = set(map(kind, new))
    return tuple(sorted([*new, *(each for each in stored if kind(each) not in kinds)], key=kind))
