"""Two terms that have changed places. Grammar finds the candidates, and the words around them decide."""

from collections.abc import Iterator, Sequence

import numpy as np

from cotext.api.terminology import Verdict
from cotext.inference.rows import Floats
from cotext.language.german.derivation import infinitive
from cotext.language.german.function_words import AUXILIARIES
from cotext_terminology.checking.crossings import FUNCTION_WORDS, Crossing, Side, crossings_in, is_right_for
from cotext_terminology.checking.paired_sentences import PairedSentence, Pairing
from cotext_terminology.checking.roles import Role
from cotext_terminology.checking.verdicts import Assessment
from cotext_terminology.matching.matches import Match

# Similarities of word vectors. Unlike terms trade roles rightly where the verb is turned round: "il TFR spetta al
# lavoratore" is "der Arbeitnehmer erhält die Abfertigung".
LIKE_TERMS = 0.2
LIKE_VERBS = 0.5
SAME_VERBS = 0.7
# By how much the two terms' surroundings, together, are closer crosswise than straight.
LIKELY_MARGIN = 0.25
SURE_MARGIN = 0.45
NOISE = 0.05


def may_have_swaps(sentence: PairedSentence) -> bool:
    return next(crossings_in(sentence), None) is not None


def swaps_in(sentence: PairedSentence) -> Iterator[Pairing]:
    """Each swapped term, paired with the mention in whose place it stands. No term is in two swaps."""
    if sentence.words is None:
        return
    judged = [_Evidence(crossing, sentence.words.similarities) for crossing in crossings_in(sentence)]
    taken: set[Match] = set()
    for evidence in sorted(judged, key=lambda each: (each.crossing.misplaced, each.likeness), reverse=True):
        first, second = evidence.crossing.first, evidence.crossing.second
        if taken.isdisjoint((first.match, second.match)) and (is_sure := evidence.is_sure()) is not None:
            taken.update((first.match, second.match))
            for wrong, right in ((first, second), (second, first)):
                if not is_right_for(wrong, right):
                    yield _in_place_of(wrong, right, is_sure)


def _in_place_of(wrong: Pairing, right: Pairing, is_sure: bool) -> Pairing:
    concept, term = right.assessment.entry
    assessment = Assessment(Verdict.SWAPPED, wrong.assessment.entry, [concept], preferred=term)
    return Pairing(right.mention, wrong.match, assessment, is_sure)


class _Evidence:
    def __init__(self, crossing: Crossing, similarities: Floats) -> None:
        self.crossing, self._similarities = crossing, similarities
        italian, german = ([each.occurrence.words for each in side] for side in (crossing.italian, crossing.german))
        self.likeness = float(np.mean([self._best(*words) for words in zip(italian, german[::-1], strict=True)]))

    def is_sure(self) -> bool | None:
        """None where the terms have not changed places."""
        return self._by_roles() if self.crossing.changes_subject else self._by_surroundings()

    def _by_roles(self) -> bool | None:
        crossing, is_alike = self.crossing, self.likeness >= LIKE_TERMS
        if self.likeness < 0 or sum(self._margins()) < -LIKELY_MARGIN:
            return None
        if not crossing.roles_correspond:
            return False if is_alike and self._verbs() >= SAME_VERBS else None
        if crossing.is_repeated or not crossing.german.is_inverted:
            return True if is_alike and self._verbs() >= LIKE_VERBS else None
        return is_alike and (crossing.roles_are_equal or self._verbs() >= LIKE_VERBS)

    def _by_surroundings(self) -> bool | None:
        margins = self._margins()
        least = LIKELY_MARGIN if self.crossing.is_repeated else -NOISE
        if not margins or self.likeness < LIKE_TERMS or min(margins) < least or sum(margins) < LIKELY_MARGIN:
            return None
        return sum(margins) >= SURE_MARGIN and min(margins) >= NOISE

    def _margins(self) -> list[float]:
        """For each Italian term, how much better its surroundings suit the other's translation than its own."""
        sides = (self.crossing.italian, self.crossing.german)
        by_governor = all(side.is_one_clause and all(Role.GENITIVE in each.role for each in side) for side in sides)
        italian, german = (_surroundings(side, by_governor) for side in sides)
        if not all(italian + german):
            return []
        return [
            self._overlap(rows, crosswise) - self._overlap(rows, straight)
            for rows, straight, crosswise in zip(italian, german, german[::-1], strict=True)
        ]

    def _verbs(self) -> float:
        """How close a full verb in the German terms' clauses is to any word in the Italian ones'."""
        italian, german = (
            [index for each in side for index in _content(side, each.occurrence.clause)]
            for side in (self.crossing.italian, self.crossing.german)
        )
        words = self.crossing.german.first.occurrence.sentence.words
        return self._best(italian, [index for index in german if _is_full_verb(words[index])])

    def _best(self, rows: Sequence[int], columns: Sequence[int]) -> float:
        return float(self._similarities[np.ix_(rows, columns)].max(initial=-1))

    def _overlap(self, rows: list[int], columns: list[int]) -> float:
        similarities = self._similarities[np.ix_(rows, columns)]
        return float(similarities.max(axis=0).mean() + similarities.max(axis=1).mean()) / 2


def _is_full_verb(word: str) -> bool:
    return word.islower() and infinitive(word) not in (None, *AUXILIARIES)


def _surroundings(side: Side, by_governor: bool) -> list[list[int]]:
    """The words that go with each term: its clause, or in a shared clause those before it, or only the last of them."""
    if not side.is_one_clause:
        return [_content(side, each.occurrence.clause) for each in side]
    earlier, later = (each.occurrence for each in (reversed(side) if side.is_inverted else side))
    stop = later.words.start if by_governor else later.clause.stop
    parts = [
        _content(side, range(earlier.clause.start, earlier.words.start)),
        _content(side, range(earlier.words.stop, stop)),
    ]
    parts = [part[-1:] for part in parts] if by_governor else parts
    return parts[::-1] if side.is_inverted else parts


def _content(side: Side, words: range) -> list[int]:
    """Those of some words that are neither function words nor the terms themselves."""
    sentence = side.first.occurrence.sentence
    own = {index for each in side for index in each.occurrence.words}
    return [index for index in words if index not in own and sentence.word(index) not in FUNCTION_WORDS]
