"""Whether a candidate's terms have changed places, by the encoder's vectors of them and of the words around them."""

from collections.abc import Iterator, Sequence

import numpy as np

from cotext.api.terminology import Severity, Verdict
from cotext.inference.rows import Floats
from cotext.language.german.derivation import infinitive
from cotext.language.german.function_words import AUXILIARIES
from cotext.language.german.phrases import adjective_stem, is_adjective
from cotext_terminology.checking.assessments import Assessment
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence, Pairing
from cotext_terminology.checking.swaps.actors import is_actor
from cotext_terminology.checking.swaps.candidates import (
    FUNCTION_WORDS,
    Candidate,
    TermPair,
    candidates_in,
    is_right_for,
)
from cotext_terminology.checking.swaps.roles import Role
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
                    yield _in_place_of(wrong, right, severity is Severity.ERROR and first.is_sure and second.is_sure)


def _in_place_of(wrong: Pairing, right: Pairing, is_sure: bool) -> Pairing:
    concept, term = right.assessment.entry
    assessment = Assessment(Verdict.SWAPPED, wrong.assessment.entry, [concept], preferred=term)
    return Pairing(right.mention, wrong.match, assessment, is_sure)


class _Evidence:
    def __init__(self, candidate: Candidate, similarities: Floats) -> None:
        self.candidate, self._similarities = candidate, similarities
        italian, german = ([each.term.words for each in side] for side in (candidate.italian, candidate.german))
        self._actors = sum(is_actor(each.assessment.entry.concept) for each in (candidate.first, candidate.second))
        self.likeness = float(np.mean([self._best(*words) for words in zip(italian, german[::-1], strict=True)]))

    def severity(self) -> Severity | None:
        """None where the terms have not changed places."""
        if not self.candidate.changes_subject and _is_in_attribute(self.candidate.german):
            return None
        if not self.candidate.changes_subject:
            return self._by_surroundings() or self._by_complements()
        return self._by_roles() or (self._by_surroundings() if self.candidate.is_in_two_clauses else None)

    def _by_complements(self) -> Severity | None:
        """The languages often choose different prepositions, so it is never sure."""
        is_alike = self._actors == 2 or self.likeness >= KINDRED_TERMS
        return Severity.WARNING if is_alike and self.candidate.trades_roles and not self.candidate.is_repeated else None

    def _by_roles(self) -> Severity | None:
        if (self.likeness < 0 and self._actors < 2) or sum(self._margins()) < -LIKELY_MARGIN:
            return None
        if self._actors == 2 or (self._actors == 1 and self._is_other_an_actor()):
            return self._of_actors()
        if self._actors == 0:
            return self._of_things()
        is_shown = self.candidate.roles_correspond and not self.candidate.german.hides_case
        return Severity.WARNING if is_shown and self._verbs() >= SAME_VERBS else None

    def _is_other_an_actor(self) -> bool:
        """A noun so like an actor's is one too, though the dictionary does not know it as a person."""
        return (
            self.likeness >= KINDRED_TERMS and self.candidate.roles_are_equal and not self.candidate.german.hides_case
        )

    def _of_actors(self) -> Severity | None:
        """Other roles may come from a converse verb: "riceve dal locatore" is "der Vermieter übergibt"."""
        candidate, verbs = self.candidate, self._verbs()
        if not candidate.roles_correspond:
            has_origin = any(Role.ORIGIN in italian | german for italian, german in candidate.exchanged_roles)
            return Severity.WARNING if verbs >= (SAME_VERBS if has_origin else LIKE_VERBS) else None
        if verbs >= LIKE_VERBS:
            return Severity.ERROR
        if candidate.is_repeated:
            return None
        return Severity.ERROR if candidate.german.is_inverted and candidate.roles_are_equal else Severity.WARNING

    def _of_things(self) -> Severity | None:
        """Where no case shows it, the object may come first, and only a kindred one is then read as the subject."""
        candidate = self.candidate
        is_plain = candidate.german.is_inverted and not candidate.is_repeated
        if not candidate.roles_correspond or not (is_plain or self._verbs() >= SAME_VERBS):
            return None
        least = KINDRED_TERMS if candidate.german.hides_case else LIKE_TERMS
        return Severity.ERROR if candidate.roles_are_equal and self.likeness >= least else Severity.WARNING

    def _by_surroundings(self) -> Severity | None:
        """Within one clause, adverbials about things change their order too freely to tell."""
        candidate, margins = self.candidate, self._margins()
        is_bound = not candidate.german.is_one_clause or candidate.are_attributes
        is_alike = self._actors == 2 or (is_bound and self.likeness >= LIKE_TERMS)
        if (
            self._actors == 2
            and candidate.is_in_two_clauses
            and not candidate.is_repeated
            and sum(margins) >= SURE_MARGIN
        ):
            return Severity.ERROR  # One actor has the other's verb, even if the second verb is too vague to tell.
        least = LIKELY_MARGIN if candidate.is_repeated else -NOISE
        if not margins or not is_alike or min(margins) < least or sum(margins) < LIKELY_MARGIN:
            return None
        return Severity.ERROR if sum(margins) >= SURE_MARGIN and min(margins) >= NOISE else Severity.WARNING

    def _margins(self) -> list[float]:
        """For each Italian term, how much better its surroundings suit the other's translation than its own."""
        sides = (self.candidate.italian, self.candidate.german)
        italian, german = (_surroundings(side, self.candidate.are_attributes) for side in sides)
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


def _is_in_attribute(german: TermPair) -> bool:
    """German puts before a noun what Italian puts after it: die in der Gemeinde ansässigen Notare."""
    return bool(german.between) and all(
        word not in FUNCTION_WORDS and adjective_stem(word) != word and is_adjective(adjective_stem(word))
        for word in german.between
    )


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
