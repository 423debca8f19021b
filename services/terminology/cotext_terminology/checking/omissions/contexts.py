"""An omission with the words around it, in both languages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cotext.language.spelling import fold
from cotext_terminology.checking.mentions import SourceTerm
from cotext_terminology.checking.paired_sentences import PairedSentence
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.matching.german import German
from cotext_terminology.termbase import Term

REACH = 100
"""Of a very long sentence, this many words are read on each side of the term's place."""


class _Terms:
    """The German words of a sentence that belong to terms. All its omissions share them."""

    def __init__(self, sentence: PairedSentence) -> None:
        self.known = {index for match in sentence.matches if not match.part for index in sentence.german_words(match)}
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
        place = int(self.sentence.place_of(self.mention) * len(words))
        near = range(max(place - REACH, 0), min(place + REACH, len(words)))
        return [index for index in near if self._is_spare(index) and fold(words[index]) not in German.function_words]

    def is_in_term(self, index: int) -> bool:
        """Whether a German word belongs to a term of any concept."""
        return index in self._terms.known

    def quote(self, first: int, last: int) -> str:
        german = self.sentence.german
        return " ".join(german.text[german.start(first) : german.end(last)].split())

    def _is_spare(self, index: int) -> bool:
        """One compound can render two terms in a row: Gemeindesekretär, for il segretario del Comune."""
        italian = self._terms.paired.get(index)
        return italian is None or 0 <= self.own_words.start - italian.stop <= 1


def contexts_in(check: SegmentCheck) -> Iterator[OmissionContext]:
    terms: dict[PairedSentence, _Terms] = {}
    for mention, wanted, sentence in check.omissions:
        if sentence not in terms:
            terms[sentence] = _Terms(sentence)
        yield OmissionContext(check, sentence, mention, wanted, terms[sentence])
