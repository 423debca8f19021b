"""Looking a word up in a termbase."""

import unicodedata

import msgspec

from cotext.api.termbases import ConceptEntry, ConceptPage
from cotext_terminology.formats.termbases.vocabulary import clean
from cotext_terminology.termbase import Concept, Termbase

_APOSTROPHES = str.maketrans("’ʼ", "''")


def search(termbase: Termbase, query: str, offset: int, limit: int) -> ConceptPage:
    """Concepts whose id is `query` or that have it in a term: whole terms first, then beginnings, then the rest."""
    found = list(termbase.concepts)
    if folded := _fold(clean(query)):
        ranked = [(rank, concept) for concept in found if (rank := _rank(concept, folded))]
        found = [concept for _, concept in sorted(ranked, key=lambda pair: -pair[0])]
    page = msgspec.convert(found[offset : offset + limit], list[ConceptEntry], from_attributes=True)
    return ConceptPage(termbase.name, termbase.version, len(found), page)


def _fold(text: str) -> str:
    """Without case or accents, as people type into a search box."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _rank(concept: Concept, query: str) -> int:
    texts = [_fold(term.text) for term in concept.terms]
    if query in texts or query == _fold(concept.id):
        return 3
    return max(2 if text.startswith(query) else query in text for text in texts)
