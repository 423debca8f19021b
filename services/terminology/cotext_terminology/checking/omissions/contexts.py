"""An omission with the words around it, in both languages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from cotext.language.italian import stem
from cotext.language.spelling import fold
from cotext_terminology.checking.assessments import valid_entries
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.matching.german import German
from cotext_terminology.matching.matches import longest
from cotext_terminology.termbase import Concept, Term

REACH = 100
"""Of a very long sentence, this many words are read on each side of the term's place."""
_SHORTEST_ROOT, _ROOT = 4, 7


class _Terms:
    """The German words of a sentence that belong to terms, and the concepts that they are right for."""

    def __init__(self, sentence: PairedSentence) -> None:
        whole = (match for match in longest(sentence.matches) if not match.part)
        self.known = {index: match for match in whole for index in sentence.german_words(match)}
        self.concepts = {concept.id: concept for match in sentence.matches for concept, _ in valid_entries(match)}
        self.mentioned = {index for mention in sentence.mentions for index in sentence.italian_words(mention)}
        self.paired = {
            index: sentence.italian_words(pairing.mention)
            for pairing in sentence.pairings
            if not (pairing.fits and pairing.match.part)
            for index in sentence.german_words(pairing.match)
        }


@dataclass(eq=False)
class OmissionContext:
    """`wanted` has the terms that would be right, for each likely sense."""

    check: SegmentCheck
    sentence: PairedSentence
    mention: SourceTerm
    wanted: list[list[Term]]
    _terms: _Terms

    @cached_property
    def terms(self) -> list[Term]:
        return [term for each in self.wanted for term in each]

    @cached_property
    def own_words(self) -> range:
        """The mention's words in the Italian sentence. A concept that only the request names has none."""
        return self.sentence.italian_words(self.mention)

    @cached_property
    def spare_words(self) -> list[int]:
        """The German content words that are not the term for something else in the source."""
        words = self.sentence.german.words
        place = int(self.sentence.relative_position(self.mention) * len(words))
        near = range(max(place - REACH, 0), min(place + REACH, len(words)))
        return [index for index in near if self._is_spare(index) and fold(words[index]) not in German.function_words]

    @cached_property
    def same_root_count(self) -> int:
        """How many other Italian words have the term's root. In l'acquirente acquista, kauft is for the verb."""
        italian, own = self.sentence.italian, self.own_words
        root = stem(italian.word(own.start))[:_ROOT] if len(own) == 1 else ""
        near = (index for index in range(own.start - REACH, own.start + REACH) if index not in self._terms.mentioned)
        return sum(italian.word(index).startswith(root) for index in near) if len(root) >= _SHORTEST_ROOT else 0

    @property
    def rendered_concepts(self) -> Iterable[Concept]:
        return self._terms.concepts.values()

    def is_in_term(self, index: int) -> bool:
        """Whether a German word belongs to a term of any concept."""
        return index in self._terms.known

    def is_one_term(self, first: int, last: int) -> bool:
        """Whether two German words belong to the same term, as in Rat der Gemeinden."""
        return self.is_in_term(first) and self._terms.known[first] is self._terms.known.get(last)

    def quote(self, first: int, last: int) -> str:
        german = self.sentence.german
        return " ".join(german.text[german.start(first) : german.end(last)].split())

    def _is_spare(self, index: int) -> bool:
        """One compound can render two terms in a row: Gemeindesekretär, for il segretario del Comune."""
        other, own = self._terms.paired.get(index), self.own_words
        return other is None or 0 <= own.start - other.stop <= 1 or other.start == own.stop


def contexts_in(check: SegmentCheck) -> Iterator[OmissionContext]:
    terms: dict[PairedSentence, _Terms] = {}
    for mention, wanted, sentence in check.omissions:
        if sentence not in terms:
            terms[sentence] = _Terms(sentence)
        yield OmissionContext(check, sentence, mention, wanted, terms[sentence])
