"""Whether a German word that would be a fault is the legal term at all. Grammar decides first, then the encoder."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import starmap
from typing import NamedTuple

from cotext.runtime.threads import off_loop
from cotext_terminology.checking.examples import Embedded, ExampleEncoder
from cotext_terminology.checking.legal_prose import PROSE_EXAMPLES
from cotext_terminology.checking.segments import SegmentCheck, Use
from cotext_terminology.checking.uses import ambiguity
from cotext_terminology.checking.uses.ambiguity import Ambiguity
from cotext_terminology.checking.uses.faulty_words import FaultyWord, faulty_word
from cotext_terminology.checking.uses.jurisdictions import Jurisdiction, Jurisdictions
from cotext_terminology.checking.uses.proper_names import (
    abbreviates_other_words,
    is_attribute,
    is_legal_form,
    is_set_off,
    is_surname,
)
from cotext_terminology.grammar.sentences import sentence_around
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import GERMAN

FEWEST_WORDS = 4
"""A shorter sentence, such as a heading, gives the encoder nothing to go by."""
MOST_COMMON_FAULTS = 100
"""A termbase that faults more everyday words would have the encoder read almost every sentence."""

_Words = dict[int, FaultyWord | None]


class _Candidate(NamedTuple):
    check: SegmentCheck
    match: Match
    word: FaultyWord
    jurisdiction: Jurisdiction

    def record(self, use: Use) -> None:
        """A termbase that forbids a word wants to hear of every use of it."""
        if self.word.is_forbidden and use is not Use.LEGAL:
            use = Use.LEGAL if use is Use.DOUBTFUL and not self.match.part else Use.DOUBTFUL
        self.check.uses[self.match] = Use.DOUBTFUL if use is Use.LEGAL and self._may_be_right() else use

    def _may_be_right(self) -> bool:
        """Whether the term may be right here even in its legal sense, or is too short to be sure of."""
        return (
            self.jurisdiction is Jurisdiction.PERHAPS_FOREIGN
            or (self.word.is_of_foreign_state and self.jurisdiction is not Jurisdiction.LOCAL)
            or (bool(self.word.abbreviation) and self.word.ambiguity is Ambiguity.HIGH)
            or is_set_off(self.check.text, self.match)
        )


class UseClassifier:
    def __init__(self, encoder: ExampleEncoder) -> None:
        self._encoder = encoder

    async def classify(self, index: TermIndex, checks: Sequence[SegmentCheck]) -> None:
        """Fill in the `uses` of each, for the matches that are a fault for some concept."""
        words: _Words = {}
        steps = await off_loop(step for check in checks for step in _classify_by_grammar(check, index, words))
        if not (undecided := list(filter(None, steps))):
            return
        concepts = {concept.id: concept for candidate, _ in undecided for concept, _ in candidate.match.entries}
        examples = {text for concept in concepts.values() for text in ambiguity.description_of(concept)}
        examples.update(PROSE_EXAMPLES)
        vectors = await self._encoder.embed(index, examples, {sentence for _, sentence in undecided})
        await off_loop(starmap(partial(_classify_by_sentence, vectors), undecided))


def _classify_by_grammar(
    check: SegmentCheck, index: TermIndex, words: _Words
) -> Iterator[tuple[_Candidate, str] | None]:
    """Give what stays undecided, with its sentence. None marks a step of the work."""
    redefined: set[str] = set()
    for candidate in _candidates(check, words):
        _, match, word, jurisdiction = candidate
        sentence = None
        if word.abbreviation and word.ambiguity is not Ambiguity.NONE and abbreviates_other_words(check.text, match):
            redefined.add(word.abbreviation)
        if jurisdiction is Jurisdiction.FOREIGN:
            candidate.record(Use.FOREIGN_NAME)
        elif not word.is_only_wrong:
            check.uses[match] = Use.DOUBTFUL
        elif word.abbreviation in redefined or _is_another_word(candidate):
            candidate.record(Use.EVERYDAY)
        elif not (sentence := _sentence_to_encode(candidate, index)):
            candidate.record(Use.DOUBTFUL if word.ambiguity is Ambiguity.HIGH else Use.LEGAL)
        yield (candidate, sentence) if sentence else None


def _candidates(check: SegmentCheck, words: _Words) -> Iterator[_Candidate]:
    jurisdictions = Jurisdictions(check.text)
    for match in check.matches:
        if (key := id(match.entries)) not in words:  # All matches of one term share their list of entries.
            words[key] = faulty_word(match.entries)
        if word := words[key]:
            yield _Candidate(check, match, word, jurisdictions.of(match))


def _is_another_word(candidate: _Candidate) -> bool:
    check, match, word, _ = candidate
    if word.ambiguity is not Ambiguity.NONE and is_attribute(check.text, match):
        return True
    if word.abbreviation:
        return is_legal_form(check.text, match)
    return word.ambiguity is Ambiguity.HIGH and is_surname(check.text, match)


def _sentence_to_encode(candidate: _Candidate, index: TermIndex) -> str | None:
    """The sentence to ask the encoder about, if it can add anything.

    Without examples, the encoder is too unsure to overrule a termbase that forbids the word.
    """
    check, match, word, jurisdiction = candidate
    is_local_body = word.abbreviation and jurisdiction is Jurisdiction.LOCAL
    has_no_excuse = word.is_forbidden and not word.has_examples
    is_one_of_many = index.common_faults > MOST_COMMON_FAULTS and not word.has_domain
    if is_one_of_many or word.ambiguity is Ambiguity.NONE or is_local_body or has_no_excuse:
        return None
    sentence = sentence_around(check.text, match.start, match.end, GERMAN)
    return sentence if sum(piece[0].isalpha() for piece in sentence.split()) >= FEWEST_WORDS else None


def _classify_by_sentence(vectors: Embedded, candidate: _Candidate, sentence: str) -> None:
    concepts = [concept for concept, _ in candidate.match.entries]
    candidate.record(ambiguity.use_in(sentence, concepts, candidate.word.ambiguity, vectors))
