"""Whether a candidate's terms have changed places, by the encoder's vectors of them and of the words around them."""

from collections.abc import Iterator, Sequence

import numpy as np

from cotext.api.terminology import Severity, Verdict
from cotext.inference.rows import Floats
from cotext.language.german.derivation import infinitive
from cotext.language.german.function_words import AUXILIARIES
from cotext_terminology.checking.paired_sentences import PairedSentence, Pairing
from cotext_terminology.checking.swaps.actors import is_actor
from cotext_terminology.checking.swaps.candidates import (
    FUNCTION_WORDS,
    Candidate,
    TermPair,
    candidates_in,
    is_right_for,
)
from cotext_terminology.checking.swaps.roles import Role
from cotext_terminology.checking.verdicts import Assessment
from cotext_terminology.matching.matches import Match

# Similarities of word vectors. Unlike terms trade roles rightly where the verb is turned round: "il TFR spetta al
# lavoratore" is "der Arbeitnehmer erhält die Abfertigung".
LIKE_TERMS = 0.2
KINDRED_TERMS = 0.4
LIKE_VERBS = 0.5
SAME_VERBS = 0.7
# By how much the two terms' surroundings, together, are closer crosswise than straight.
LIKELY_MARGIN = 0.25
SURE_MARGIN = 0.45
NOISE = 0.05


def may_have_swaps(sentence: PairedSentence) -> bool:
    return next(candidates_in(sentence), None) is not None


def swaps_in(sentence: PairedSentence) -> Iterator[Pairing]:
    """Each swapped term, paired with the mention in whose place it stands. No term is in two swaps."""
    if sentence.words is None:
        return
    judged = [_Evidence(candidate, sentence.words.similarities) for candidate in candidates_in(sentence)]
    taken: set[Match] = set()
    for evidence in sorted(judged, key=lambda each: (each.candidate.misplaced, each.likeness), reverse=True):
        first, second = evidence.candidate.first, evidence.candidate.second
        if taken.isdisjoint((first.match, second.match)) and (severity := evidence.severity()):
            taken.update((first.match, second.match))
            for wrong, right in ((first, second), (second, first)):
                if not is_right_for(wrong, right):
                    yield _in_place_of(wrong, right, severity is Severity.ERROR)


def _in_place_of(wrong: Pairing, right: Pairing, is_sure: bool) -> Pairing:
    concept, term = right.assessment.entry
    assessment = Assessment(Verdict.SWAPPED, wrong.assessment.entry, [concept], preferred=term)
    return Pairing(right.mention, wrong.match, assessment, is_sure)


class _Evidence:
    def __init__(self, candidate: Candidate, similarities: Floats) -> None:
        self.candidate, self._similarities = candidate, similarities
        italian, german = ([each.term.words for each in side] for side in (candidate.italian, candidate.german))
        self.likeness = float(np.mean([self._best(*words) for words in zip(italian, german[::-1], strict=True)]))

    def severity(self) -> Severity | None:
        """None where the terms have not changed places."""
        return self._by_roles() if self.candidate.changes_subject else self._by_surroundings()

    def _by_roles(self) -> Severity | None:
        candidate, is_alike = self.candidate, self.likeness >= LIKE_TERMS
        if self.likeness < 0 or sum(self._margins()) < -LIKELY_MARGIN:
            return None
        actors = sum(is_actor(each.assessment.entry.term) for each in (candidate.first, candidate.second))
        if actors < 2 and all(each.hides_case for each in candidate.german):
            return self._of_things() if actors == 0 else None
        if not candidate.roles_correspond or (actors < 2 and not candidate.roles_are_equal):
            return Severity.WARNING if is_alike and self._verbs() >= SAME_VERBS else None
        if candidate.is_repeated or not candidate.german.is_inverted:
            return Severity.ERROR if is_alike and self._verbs() >= LIKE_VERBS else None
        is_sure = is_alike and (candidate.roles_are_equal or self._verbs() >= LIKE_VERBS)
        return Severity.ERROR if is_sure else Severity.WARNING

    def _of_things(self) -> Severity | None:
        """With no case to show it, the object may come first. A reader only takes it for the subject if it is alike."""
        if self.likeness < LIKE_TERMS or not self.candidate.german.is_inverted:
            return None
        return Severity.ERROR if self.likeness >= KINDRED_TERMS else Severity.WARNING

    def _by_surroundings(self) -> Severity | None:
        margins = self._margins()
        least = LIKELY_MARGIN if self.candidate.is_repeated else -NOISE
        if not margins or self.likeness < LIKE_TERMS or min(margins) < least or sum(margins) < LIKELY_MARGIN:
            return None
        return Severity.ERROR if sum(margins) >= SURE_MARGIN and min(margins) >= NOISE else Severity.WARNING

    def _margins(self) -> list[float]:
        """For each Italian term, how much better its surroundings suit the other's translation than its own."""
        sides = (self.candidate.italian, self.candidate.german)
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
            [index for each in side for index in _content(side, each.term.clause)]
            for side in (self.candidate.italian, self.candidate.german)
        )
        words = self.candidate.german.first.term.sentence.words
        return self._best(italian, [index for index in german if _is_full_verb(words[index])])

    def _best(self, rows: Sequence[int], columns: Sequence[int]) -> float:
        return float(self._similarities[np.ix_(rows, columns)].max(initial=-1))

    def _overlap(self, rows: list[int], columns: list[int]) -> float:
        similarities = self._similarities[np.ix_(rows, columns)]
        return float(similarities.max(axis=0).mean() + similarities.max(axis=1).mean()) / 2


def _is_full_verb(word: str) -> bool:
    return word.islower() and infinitive(word) not in (None, *AUXILIARIES)


def _surroundings(side: TermPair, by_governor: bool) -> list[list[int]]:
    """The words that go with each term: its clause, or in a shared clause those before it, or only the last of them."""
    if not side.is_one_clause:
        return [_content(side, each.term.clause) for each in side]
    earlier, later = (each.term for each in (reversed(side) if side.is_inverted else side))
    stop = later.words.start if by_governor else later.clause.stop
    parts = [
        _content(side, range(earlier.clause.start, earlier.words.start)),
        _content(side, range(earlier.words.stop, stop)),
    ]
    parts = [part[-1:] for part in parts] if by_governor else parts
    return parts[::-1] if side.is_inverted else parts


def _content(side: TermPair, words: range) -> list[int]:
    """Those of some words that are neither function words nor the terms themselves."""
    sentence = side.first.term.sentence
    own = {index for each in side for index in each.term.words}
    return [index for index in words if index not in own and sentence.word(index) not in FUNCTION_WORDS]
