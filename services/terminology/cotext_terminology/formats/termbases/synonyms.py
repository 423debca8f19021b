"""Rows with one Italian term: which are further terms of a concept, and which are further senses.

Two senses that nothing tells apart make every use of their terms a warning, and so does a row that only forbids.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from cotext_terminology.formats.termbases.entries import Entry, ImportState
from cotext_terminology.formats.termbases.languages import language_order
from cotext_terminology.formats.termbases.terms import by_field, merge_terms
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Status, System
from cotext_terminology.verdicts import valid_terms

_BEST = (Status.STANDARDISED, Status.RECOMMENDED, Status.PREFERRED)


class Draft(NamedTuple):
    """A concept that may still lack its id."""

    entry: Entry
    concept: Concept


def join_synonyms(drafts: list[Draft], state: ImportState) -> list[Draft]:
    if not any(draft.entry.is_row for draft in drafts):
        return drafts
    by_term: dict[str, list[int]] = defaultdict(list)
    for position, draft in enumerate(drafts):
        for text in {term.text.casefold() for term in draft.concept.terms_in(ITALIAN)}:
            by_term[text].append(position)
    shared = sorted({position for positions in by_term.values() if len(positions) > 1 for position in positions})
    hosts = _hosts({position: drafts[position] for position in shared}, state.lists_variants)
    joined: dict[int, list[Concept]] = defaultdict(list)
    for position, host in sorted(hosts.items()):
        joined[host].append(drafts[position].concept)
        reading = tr(
            "It has the Italian term of {place}, and is added to that concept. A sense of its own needs a domain.",
            place=drafts[host].entry.where,
        )
        state.notice(drafts[position].entry.where, reading)
    return [
        Draft(draft.entry, _union([draft.concept, *joined[position]])) if position in joined else draft
        for position, draft in enumerate(drafts)
        if position not in hosts
    ]


def _hosts(drafts: dict[int, Draft], lists_variants: bool) -> dict[int, int]:
    """For each row that joins another, the position of that one."""
    leading = {position: draft for position, draft in drafts.items() if _may_lead(draft.concept)}
    hosts = {} if lists_variants else _equals(leading)
    nearest: dict[Hashable, int] = {}
    for position in reversed(leading):
        nearest |= dict.fromkeys(_keys(drafts[position].concept), hosts.get(position, position))
    for position, (entry, concept) in drafts.items():
        if position not in leading and entry.is_row and (not entry.id or _only_forbids(concept)):
            host = next((nearest[key] for key in _wanted_keys(concept) if key in nearest), None)
            if host is not None:
                hosts[position] = host
                continue
        for key in _keys(concept):
            if position in leading or key not in nearest:
                nearest[key] = hosts.get(position, position)
    return hosts


def _may_lead(concept: Concept) -> bool:
    """Whether a row can be a sense by itself: it has a South Tyrolean term that is more than admitted."""
    return any(term.status in (None, *_BEST) for term in valid_terms(concept))


def _only_forbids(concept: Concept) -> bool:
    return {term.status for term in concept.terms_in(GERMAN)} == {Status.DEPRECATED}


def _equals(rows: dict[int, Draft]) -> dict[int, int]:
    """Rows that agree in all that could tell senses apart. A concept has one best term, so two mean two senses."""
    hosts = {}
    first: dict[Hashable, int] = {}
    best: dict[int, str] = {}
    for position, (entry, concept) in rows.items():
        if entry.id or not entry.is_row:
            continue
        italian = frozenset(term.text for term in concept.terms_in(ITALIAN))
        foreign = frozenset(term.text for term in concept.terms_in(GERMAN) if System.ST not in term.systems)
        contexts = frozenset(context for term in concept.terms for context in term.contexts)
        host = first.setdefault((italian, foreign, contexts, concept.domains, concept.definitions), position)
        term = valid_terms(concept)[0]
        if (term.status not in _BEST or best.setdefault(host, term.text) == term.text) and host != position:
            hosts[position] = host
    return hosts


def _keys(concept: Concept) -> list[Hashable]:
    """Each Italian term, with the concept's domains and with any."""
    return [(term.text.casefold(), each) for each in (concept.domains, None) for term in concept.terms_in(ITALIAN)]


def _wanted_keys(concept: Concept) -> list[Hashable]:
    keys = _keys(concept)
    return keys[: len(keys) // 2] if concept.domains and not _only_forbids(concept) else keys


def _union(concepts: Sequence[Concept]) -> Concept:
    terms = (term for concept in concepts for term in concept.terms)
    definitions = dict.fromkeys(definition for concept in concepts for definition in concept.definitions)
    return Concept(
        concepts[0].id,
        tuple(merge_terms(sorted(terms, key=lambda term: language_order(term.language)))),
        tuple(dict.fromkeys(domain for concept in concepts for domain in concept.domains)),
        tuple(sorted(definitions, key=lambda definition: language_order(definition.language))),
        by_field(note for concept in concepts for note in concept.notes),
    )
