"""Finding the phrases of a termbase's ignored list, as terms are found: in any case, spacing and inflected form."""

from collections.abc import Iterator, Sequence

from cotext.language.spelling import fold
from cotext_terminology.matching.filed_concepts import FiledConcepts
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.scanner import Scanner
from cotext_terminology.matching.tokens import Tokens, pieces
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Term

_NO_BRACKETS = str.maketrans("()", "  ")


class IgnoredPhrases:
    """The list names no language, so each phrase is inflected as German and as Italian."""

    def __init__(self, phrases: Sequence[str], earlier: "IgnoredPhrases | None" = None) -> None:
        self._folded = frozenset(map(fold, phrases))
        concepts = [Concept(phrase, (_term(phrase, GERMAN), _term(phrase, ITALIAN))) for phrase in phrases]
        self.filed: FiledConcepts = FiledConcepts(concepts, earlier.filed if earlier else None)

    def __bool__(self) -> bool:
        return bool(self._folded)

    def __contains__(self, written: str) -> bool:
        return fold(written) in self._folded

    def scan(self, text: str) -> Iterator[list[Match]]:
        for offset, piece in pieces(text):
            tokens = Tokens(piece.translate(_NO_BRACKETS))
            yield [match for trie in self.filed.tries.values() for match in Scanner(trie).scan(tokens, offset)]


def _term(phrase: str, language: str) -> Term:
    """In a term, words in brackets are a remark. Here they are a part of the phrase."""
    return Term(phrase.translate(_NO_BRACKETS).strip(), language)
