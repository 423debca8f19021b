"""Parting the concepts, so that no term of a test concept is ever trained on."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from scipy.cluster.hierarchy import DisjointSet

from cotext.language.spelling import fold
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept

Split = Literal["train", "test"]


def hash_fraction(seed: int, *names: str) -> float:
    """A pseudo-random number from 0 to 1 that depends on neither a file's order nor the Python version."""
    return int.from_bytes(hashlib.sha256(repr((seed, *names)).encode()).digest()[:6]) / 2**48


def families(concepts: Sequence[Concept]) -> list[list[str]]:
    """The ids of concepts that are joined by a shared term, in either language."""
    groups = DisjointSet(concept.id for concept in concepts)
    owners: dict[tuple[str, str], str] = {}
    for concept in concepts:
        for term in concept.terms:
            if term.language in (GERMAN, ITALIAN):
                groups.merge(concept.id, owners.setdefault((term.language, fold(term.text)), concept.id))
    return [sorted(group) for group in groups.subsets()]


def split_concepts(concepts: Sequence[Concept], test_share: float, seed: int) -> dict[str, Split]:
    """Whole families go to the test part, in the order of their hashes, as long as they fit."""
    room = round(test_share * len(concepts))
    splits: dict[str, Split] = {}
    for family in sorted(families(concepts), key=lambda family: hash_fraction(seed, "split", family[0])):
        fits = len(family) <= room
        room -= len(family) if fits else 0
        splits |= dict.fromkeys(family, "test" if fits else "train")
    return splits
