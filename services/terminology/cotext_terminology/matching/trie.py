"""The terms of one language, filed word by word."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar
from weakref import proxy

from msgspec import Struct

from cotext.language.lexicon import LONGEST_WORD
from cotext.language.spelling import fold
from cotext_terminology.matching import abbreviations
from cotext_terminology.matching.paths import Edge, term_paths
from cotext_terminology.matching.rules import MatchingRules, TermWord, WordRole
from cotext_terminology.termbase import Concept, Term

_UNINFLECTED = (WordRole.ABBREVIATION, WordRole.LITERAL)


class ConceptTerm(NamedTuple):
    concept: Concept
    term: Term


class WordUse(Struct, frozen=True, gc=False):
    concept: Concept
    word: TermWord


FiledWords = dict[tuple[str, bool], list[WordUse]]
"""By a word's root or its folded form, and whether it is inflected."""
OfConcept = TypeVar("OfConcept", ConceptTerm, WordUse)


class Node:
    """The terms that end here, and the words that may come next, each with the punctuation before it."""

    __slots__ = ("children", "entries", "is_abbreviated", "word")

    def __init__(self, word: TermWord | None) -> None:
        self.word = word
        self.is_abbreviated = word is not None and word.role in _UNINFLECTED
        self.children: dict[Edge, Node] = {}
        self.entries: list[ConceptTerm] = []


class Trie:
    """Forms are not listed in advance: a word is filed under its root, and declined when a text first has that root.

    A trie never changes. `updated` gives another, which shares all the nodes that stay the same.
    """

    def __init__(self, language: MatchingRules, root: Node | None = None, words: FiledWords | None = None) -> None:
        self.language = language
        self.root = root or Node(None)
        self.words = words or {}
        # With a cycle through its caches, each replaced trie would stay until a full garbage collection.
        trie: Trie = proxy(self)
        self._candidates = lru_cache(maxsize=2**15)(lambda written: trie._look_up(written))
        self.openings = lru_cache(maxsize=2**15)(lambda written: trie.opened_by(trie.candidates(written)))

    def updated(self, removed: Sequence[Concept], added: Sequence[Concept], positions: Mapping[str, int]) -> "Trie":
        """Wherever concepts are listed, they stay in the order of their `positions` in the termbase."""
        revision = _Revision(self.root, {concept.id for concept in removed}, positions)
        uses: FiledWords = defaultdict(list)

        @cache  # So that equal edges and words are also one object.
        def filed(edge: Edge) -> tuple[Edge, list[WordUse] | None]:
            return edge, None if edge[1].role is WordRole.FUNCTION else uses[self._key(edge[1])]

        for concepts, is_added in ((removed, False), (added, True)):
            for entry, edges in self._entries(concepts):
                node = revision.root
                for edge, listed in map(filed, edges):
                    node = revision.child(node, edge)
                    if is_added and listed is not None:
                        listed.append(WordUse(entry.concept, edge[1]))
                # Two ways to write a term may lead to one node.
                if is_added and not (node.entries and node.entries[-1] is entry):
                    node.entries.append(entry)
        words = self.words | {key: revision.listed(self.words.get(key, []), new) for key, new in uses.items()}
        return Trie(self.language, revision.finished(), {key: listed for key, listed in words.items() if listed})

    def candidates(self, written: str) -> tuple[TermWord, ...]:
        """The words of terms that a word in a text can be."""
        return self._candidates(written) if len(written) <= LONGEST_WORD else ()

    def _look_up(self, written: str) -> tuple[TermWord, ...]:
        language, folded = self.language, fold(written)
        found = list(language.function_words.get(folded, ()))
        if "." not in written:
            found += [word for word in self._filed(language.root(folded), True) if language.fits(word, written, folded)]
        for key in abbreviations.keys(folded):
            for word in self._filed(key, False):
                if (
                    key == folded
                    if word.role is WordRole.LITERAL
                    else abbreviations.fits(word.text, written, language.code)
                ):
                    found.append(word)
        return tuple(found)

    def opened_by(self, words: tuple[TermWord, ...]) -> tuple[Node, ...]:
        """Where the terms that start with one of `words` go on."""
        return tuple(filter(None, (self.root.children.get(("", word)) for word in words))) if words else ()

    def _filed(self, key: str, is_inflected: bool) -> Iterable[TermWord]:
        return dict.fromkeys(use.word for use in self.words.get((key, is_inflected), ()))

    def _key(self, word: TermWord) -> tuple[str, bool]:
        folded = fold(word.text)
        return (folded, False) if word.role in _UNINFLECTED else (self.language.root(folded), True)

    def _entries(self, concepts: Iterable[Concept]) -> Iterator[tuple[ConceptTerm, list[Edge]]]:
        for concept in concepts:
            for term in concept.terms_in(self.language.code):
                entry = ConceptTerm(concept, term)
                for edges in filter(None, term_paths(term, self.language)):
                    yield entry, edges


class _Revision:
    """Copies each node that it passes, once. Until it has `finished`, a copy's entries are only those that come."""

    def __init__(self, root: Node, removed: set[str], positions: Mapping[str, int]) -> None:
        self._removed, self._positions = removed, positions
        self._originals: dict[Node, Node | None] = {}
        self.root = self._copy(root, None)

    def child(self, parent: Node, edge: Edge) -> Node:
        node = parent.children.get(edge)
        if node is None or node not in self._originals:
            node = parent.children[edge] = self._copy(node, edge[1])
        return node

    def finished(self) -> Node:
        # A node is copied after its parent, so this settles the children first.
        for node, original in reversed(self._originals.items()):
            if original:
                node.entries = self.listed(original.entries, node.entries)
                for edge in [edge for edge, child in node.children.items() if not (child.entries or child.children)]:
                    del node.children[edge]
        return self.root

    def _copy(self, original: Node | None, word: TermWord | None) -> Node:
        node = Node(word)
        if original:
            node.children = original.children.copy()
        self._originals[node] = original
        return node

    def listed(self, old: list[OfConcept], new: list[OfConcept]) -> list[OfConcept]:
        if not old:
            return new
        kept = [each for each in old if each.concept.id not in self._removed]
        return sorted(kept + new, key=lambda each: self._positions[each.concept.id])
