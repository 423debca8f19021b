"""Merging a file into a termbase: which stored concept each of the file's concepts is, and what becomes of that one."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import product

from msgspec.structs import replace

from cotext.api.termbases import Skipped
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.difference import by_id
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.store.concept_updates import Column, columns_of, key_of, update_concept
from cotext_terminology.store.edits import free_id
from cotext_terminology.termbase import Concept

_MOST_SENSES = 50


class Merge:
    """`remarks` say what was taken from a stored concept, and where the file's concept may be meant otherwise."""

    def __init__(self, stored: Sequence[Concept], incoming: Sequence[Concept], own_ids: Container[str]) -> None:
        self.remarks: list[Skipped] = []
        self._concepts = by_id(stored)
        self._senses: dict[tuple[str, str], list[Concept]] = defaultdict(list)
        for concept in with_checkpoints(stored):
            for key in _keys(concept):
                self._senses[key].append(concept)
        targets = self._targets([concept for concept in incoming if concept.id not in own_ids])
        updates: dict[str, list[Concept]] = defaultdict(list)
        added = []
        for concept in incoming:
            target = concept.id if concept.id in own_ids else targets.get(concept.id)
            if target in self._concepts:
                updates[target].append(concept)
            else:
                added.append(concept)
        for target, sources in with_checkpoints(updates.items()):
            self._update(self._concepts[target], sources, is_named=target in own_ids)
        self._add(added)

    @property
    def concepts(self) -> tuple[Concept, ...]:
        return tuple(self._concepts.values())

    def _targets(self, unnamed: Sequence[Concept]) -> dict[str, str]:
        """Two translations of one Italian term are two senses, so only a stored German term can place them."""
        in_file = Counter(claim for concept in with_checkpoints(unnamed) for claim in _claims(concept))
        keys = cache(lambda concept_id: _keys(self._concepts[concept_id]))
        targets = {}
        for concept in with_checkpoints(unnamed):
            translations = _keys(concept) - _naming_keys(concept)
            senses = list(by_id(self._senses_of(concept)).values())
            translated = [each for each in senses if not translations.isdisjoint(keys(each.id))]
            in_domain = [each for each in senses if _domains(each) & _domains(concept)]
            if translated:
                ranks = [
                    (each in in_domain, len(_keys(concept) & keys(each.id)), each.id == concept.id)
                    for each in translated
                ]
                targets[concept.id] = translated[ranks.index(max(ranks))].id
            elif all(in_file[claim] == 1 for claim in _claims(concept)):
                possible = in_domain or [each for each in senses if not (each.domains and concept.domains)]
                if len(possible) == 1:
                    targets[concept.id] = possible[0].id
        return targets

    def _senses_of(self, concept: Concept) -> Iterator[Concept]:
        for key in sorted(_naming_keys(concept)):
            yield from self._senses.get(key, [])[:_MOST_SENSES]

    def _update(self, stored: Concept, sources: list[Concept], *, is_named: bool) -> None:
        self._concepts[stored.id], remarks = update_concept(stored, sources, is_named=is_named)
        self.remarks += (_remark(stored.id, remark) for remark in remarks)

    def _add(self, added: list[Concept]) -> None:
        taken = {*self._concepts, *(concept.id for concept in added)}
        for concept in with_checkpoints(added):
            concept_id = free_id(concept.id, taken) if concept.id in self._concepts else concept.id
            taken.add(concept_id)
            self._concepts[concept_id] = replace(concept, id=concept_id)
            if other := next(self._senses_of(concept), None):
                remark = tr(
                    "It is added as another sense beside {other}. To change a stored concept, give the file its id.",
                    other=excerpt(other.id),
                )
                self.remarks.append(_remark(concept_id, remark))


def _keys(concept: Concept) -> set[tuple[str, str]]:
    return set(map(key_of, concept.terms))


def _naming_keys(concept: Concept) -> set[tuple[str, str]]:
    """Its Italian terms, which come first. A concept that has none is known by its first language."""
    return set(map(key_of, concept.terms_in(concept.terms[0].language)))


def _claims(concept: Concept) -> set[tuple[tuple[str, str], Column]]:
    """Each Italian term, with each column that the concept has a translation in."""
    translations = (term for term in concept.terms if term.language != concept.terms[0].language)
    columns = {column for term in translations for column in columns_of(term) if not column.is_discouraged}
    return set(product(_naming_keys(concept), columns))


def _domains(concept: Concept) -> set[str]:
    return set(map(str.casefold, concept.domains))


def _remark(concept_id: str, remark: str) -> Skipped:
    return Skipped(tr("concept {id}", id=excerpt(concept_id)), remark)
