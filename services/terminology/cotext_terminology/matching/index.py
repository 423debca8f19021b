"""A termbase made ready for matching, and one request's use of it."""

from collections.abc import Iterator

from cotext.language.lexicon import is_ordinary_word, zipf
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.addresses import without_addresses
from cotext_terminology.matching.compounds import CompoundIndex
from cotext_terminology.matching.german import German
from cotext_terminology.matching.italian import Italian
from cotext_terminology.matching.italian_phrases import scan_source
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.scanner import Scanner
from cotext_terminology.matching.tokens import Tokens, pieces
from cotext_terminology.matching.trie import ConceptTerm, Trie
from cotext_terminology.termbase import GERMAN, ITALIAN, Termbase
from cotext_terminology.verdicts import VALID, verdict_of


class TermIndex:
    def __init__(self, termbase: Termbase) -> None:
        # Not the termbase itself: it is the weak key under which this index is kept.
        self.name, self.version = termbase.name, termbase.version
        self.concepts = {concept.id: concept for concept in termbase.concepts}
        self.tries = {GERMAN: Trie(German()), ITALIAN: Trie(Italian())}
        for concept in termbase.concepts:
            for term in concept.terms:
                if term.language in self.tries:
                    self.tries[term.language].add(ConceptTerm(concept, term))
        self.compounds = CompoundIndex(self.tries[GERMAN])
        self.common_faults = _count_common_faults(termbase)


class Matcher:
    """Finds terms for one request. A long text comes piece by piece, so that the work can be stopped."""

    def __init__(self, index: TermIndex) -> None:
        self._german = Scanner(index.tries[GERMAN])
        self._italian = Scanner(index.tries[ITALIAN])
        self._compounds = index.compounds

    def in_source(self, source: str) -> Iterator[list[Match]]:
        for offset, piece in pieces(source):
            yield scan_source(self._italian, Tokens(without_addresses(piece)), offset)

    def in_text(self, text: str) -> Iterator[list[Match]]:
        """The German terms, and the Italian ones that were left among them."""
        for offset, piece in pieces(text):
            tokens = Tokens(without_addresses(piece))
            left = [match for match in self._italian.scan(tokens, offset) if _is_no_german(match, text)]
            yield self._german.scan(tokens, offset) + self._compounds.scan(tokens, offset) + left


def _count_common_faults(termbase: Termbase) -> int:
    """How many words of the general language are a fault for a concept that names no domain."""
    terms = (term for concept in termbase.concepts if not concept.domains for term in concept.terms_in(GERMAN))
    return len({term.text for term in terms if zipf(term.text, GERMAN) and verdict_of(term) not in VALID})


def _is_no_german(match: Match, text: str) -> bool:
    """Firma, Termine and Rate are words of both languages."""
    written = text[match.start : match.end]
    if is_abbreviation(match.entries[0].term) and not written.islower():
        return True
    return not match.elliptic and not all(is_ordinary_word(word, GERMAN) for word in written.split())
