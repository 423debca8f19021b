"""A termbase made ready for matching, and one request's use of it."""

from collections.abc import Iterator
from functools import lru_cache

from cotext.language.lexicon import is_ordinary_word, zipf
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.addresses import without_addresses
from cotext_terminology.matching.compounds import CompoundIndex
from cotext_terminology.matching.filed_concepts import FiledConcepts
from cotext_terminology.matching.ignored import IgnoredPhrases
from cotext_terminology.matching.italian_phrases import scan_source
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.scanner import Scanner
from cotext_terminology.matching.tokens import Tokens, pieces
from cotext_terminology.termbase import GERMAN, ITALIAN, Lineage, Termbase
from cotext_terminology.verdicts import VALID, verdict_of


class TermIndex:
    """With an `earlier` version's index, only the concepts that differ are filed. That index stays as it is."""

    def __init__(self, termbase: Termbase, earlier: "TermIndex | None" = None) -> None:
        # Not the termbase itself: it is the weak key under which this index is kept.
        self.name, self.version = termbase.name, termbase.version
        self.filed: FiledConcepts = FiledConcepts(termbase.concepts, earlier.filed if earlier else None)
        self.concepts, self.tries = self.filed.concepts, self.filed.tries
        self.ignored: IgnoredPhrases = IgnoredPhrases(termbase.ignored, earlier.ignored if earlier else None)
        self.compounds = CompoundIndex(self.tries[GERMAN])
        self.common_faults = _count_common_faults(termbase)
        self.lineage: Lineage = earlier.lineage if earlier and self.filed.is_update else Lineage()


class Matcher:
    """Finds terms for one request. A long text comes piece by piece, so that the work can be stopped."""

    def __init__(self, index: TermIndex) -> None:
        self._german = Scanner(index.tries[GERMAN])
        self._italian = Scanner(index.tries[ITALIAN])
        self._compounds = index.compounds
        self.ignored = index.ignored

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
    return sum(map(_is_common, {term.text for term in terms if verdict_of(term) not in VALID}))


@lru_cache(maxsize=2**17)
def _is_common(term: str) -> bool:
    return zipf(term, GERMAN) > 0


def _is_no_german(match: Match, text: str) -> bool:
    """Firma, Termine and Rate are words of both languages."""
    written = text[match.start : match.end]
    if is_abbreviation(match.entries[0].term) and not written.islower():
        return True
    return not match.elliptic and not all(is_ordinary_word(word, GERMAN) for word in written.split())
