"""The clauses of a sentence, as commas and conjunctions show them, with their verbs and noun phrases."""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from cotext_terminology.editing.noun_phrases import NounPhrase, add_preposition, other_noun_phrase
from cotext_terminology.editing.passages import Passage
from cotext_terminology.editing.slots import AS_PRONOUN
from cotext_terminology.editing.words import (
    AUXILIARIES,
    COLON,
    COMMA,
    CONJUNCTION,
    NOUN,
    PREPOSITION,
    SUBJUNCTION,
    VERB,
)

RELATIVE_PRONOUNS = frozenset(
    {
        "der",
        "die",
        "das",
        "den",
        "dem",
        "dessen",
        "deren",
        "denen",
        "welcher",
        "welche",
        "welches",
        "welchen",
        "welchem",
    }
)
_FREE_RELATIVES = ("wer", "was", "wem", "wen")
_ADVERBS_AND_SUBJUNCTIONS = ("da", "damit", "als", "wie", "bis", "seit", "während", "insofern", "insoweit")
_MARKS = frozenset({COMMA, COLON, CONJUNCTION})


class Order(Enum):
    """Where a clause has its finite verb."""

    FIRST = auto()
    SECOND = auto()
    LAST = auto()
    INFINITIVE = auto()
    VERBLESS = auto()


class Clause(Struct, eq=False):
    """`indexes` are its words, which other clauses may interrupt. `opening` is the first after any conjunction."""

    indexes: list[int]
    verbs: list[int]
    opening: int
    is_subordinate: bool
    previous: "Clause | None" = None
    order: Order = Order.VERBLESS
    finite: int = 0

    @property
    def follows_conjunction(self) -> bool:
        return self.opening != self.indexes[0]


class Sentence:
    """The `phrases` are noun phrases and pronouns, by their last word. `own` is the term's phrase."""

    def __init__(self, passage: Passage, indexes: range, own: NounPhrase) -> None:
        self.passage, self.words, self.indexes = passage, passage.words, indexes
        self.phrases: dict[int, NounPhrase] = {}
        self.inside: set[int] = set()
        """The words of each phrase before its last."""
        self._find_phrases(own)
        self._verbs = {index for index in indexes if self.words[index].verb} - self.inside
        self.clauses = self._clauses()

    def clause_of(self, index: int) -> Clause:
        return next(clause for clause in self.clauses if index in clause.indexes)

    def phrases_in(self, clause: Clause) -> list[NounPhrase]:
        return [self.phrases[index] for index in clause.indexes if index in self.phrases]

    def _find_phrases(self, own: NounPhrase) -> None:
        """From right to left, so that a noun claims its determiner before that can pass for a pronoun."""
        claimed: set[int] = set()
        for index in reversed(self.indexes):
            word = self.words[index]
            if (word.kind is not NOUN and word.text not in AS_PRONOUN) or index in claimed:
                continue
            if word.kind is NOUN:
                phrase = own if index == own.head else other_noun_phrase(self.passage, index)
                claimed.update(phrase.adjectives, (phrase.determiner,))
            else:
                phrase = add_preposition(self.words, NounPhrase(index, index, AS_PRONOUN[word.text]))
            self.phrases[index] = phrase
            self.inside.update(range(phrase.start, index))

    def _clauses(self) -> list[Clause]:
        """A part without a verb waits for the part that has it: "der Vertrag, der gilt, endet"."""
        clauses: list[Clause] = []
        waiting: list[Clause] = []
        for part in self._parts():
            if self.words[part.indexes[0] - 1].kind is COLON:
                waiting.clear()
            if waiting and self._continues(part, waiting[-1]):
                host = waiting.pop() if part.verbs else waiting[-1]
                host.indexes += part.indexes
                host.verbs += part.verbs
            else:
                part.previous = clauses[-1] if clauses else None
                clauses.append(part)
                waiting += [] if part.verbs else [part]
        for clause in clauses:
            self._find_finite_verb(clause)
        return clauses

    def _continues(self, part: Clause, waiting: Clause) -> bool:
        """An infinitive only ends a clause that could be one: not "das Recht, ihn zu kündigen"."""
        if part.is_subordinate or not part.verbs or not all(map(self._has_zu, part.verbs[-1:])):
            return not part.is_subordinate
        if any(self._is_finite(verb, part) for verb in part.verbs if not self._has_zu(verb)):
            return True
        opens_infinitive = self.words[waiting.opening].text in ("um", "ohne", "anstatt")
        return opens_infinitive or (waiting.previous is not None and not waiting.is_subordinate)

    def _parts(self) -> Iterator[Clause]:
        words, start = self.words, self.indexes.start
        marks = [index for index in self.indexes if words[index].kind in _MARKS and index not in self.inside]
        for mark, following in zip([*marks, self.indexes.stop], [*marks[1:], self.indexes.stop, 0], strict=False):
            if words[mark].kind is CONJUNCTION and not self._joins_clauses(start, mark, following):
                continue
            if mark > start:
                yield self._part(start, mark)
            start = mark + (words[mark].kind is not CONJUNCTION)

    def _part(self, start: int, stop: int) -> Clause:
        indexes = list(range(start, stop))
        verbs = sorted(self._verbs.intersection(indexes))
        opening = start + (self.words[start].kind is CONJUNCTION and len(indexes) > 1)
        return Clause(indexes, verbs, opening, self._is_subordinate(opening, stop - 1, verbs))

    def _joins_clauses(self, start: int, conjunction: int, next_mark: int) -> bool:
        """It joins phrases or participles instead in "A und B geprüft" and "geprüft und genehmigt wird"."""
        verbs, right = self._verbs, range(conjunction + 1, next_mark)
        if verbs.isdisjoint(range(start, conjunction)):
            return False
        if conjunction - 1 not in self.phrases or conjunction + 1 in verbs:
            has_own_words = not verbs.issuperset(right) or conjunction - 1 not in verbs
            return has_own_words and (conjunction - 1 in verbs or not verbs.isdisjoint(right))
        return any(self._stands_apart(verb, right) for verb in verbs.intersection(right))

    def _stands_apart(self, verb: int, indexes: range) -> bool:
        word = self.words[verb]
        return (word.kind is VERB and not word.is_plural_verb) or any(
            each in self.phrases for each in range(verb, indexes.stop)
        )

    def _has_zu(self, verb: int) -> bool:
        return self.words[verb - 1].text == "zu" or self.words[verb].has_infixed_zu

    def _is_subordinate(self, opening: int, last: int, verbs: list[int]) -> bool:
        first = self.words[opening]
        if first.kind is SUBJUNCTION or first.text in _FREE_RELATIVES:
            return True
        ends_with_verb = last in self._verbs and not self._has_zu(last)
        if first.text in _ADVERBS_AND_SUBJUNCTIONS and opening not in self.inside:
            return ends_with_verb and verbs[0] > opening + 1
        pronoun = opening + (first.kind is PREPOSITION)
        if self.words[pronoun].text not in RELATIVE_PRONOUNS or self.words[opening - 1].kind not in (
            COMMA,
            CONJUNCTION,
        ):
            return False
        if pronoun in self.phrases:
            return bool(verbs) or not self.passage.lacks_noun(pronoun)
        # A noun has claimed it, as in "Mieter, die Miete zahlen". Only a main clause has a verb before its last ones.
        return ends_with_verb and not any(self._is_auxiliary(verb) and verb + 1 not in verbs for verb in verbs[:-1])

    def _find_finite_verb(self, clause: Clause) -> None:
        plain = [verb for verb in clause.verbs if not self._has_zu(verb)]
        finite = next((verb for verb in plain if self._is_finite(verb, clause)), 0)
        continues_subordinate = clause.follows_conjunction and clause.previous and clause.previous.order is Order.LAST
        if clause.verbs and not finite and self._has_zu(clause.verbs[-1]):
            clause.order = Order.INFINITIVE
        elif plain and (clause.is_subordinate or (continues_subordinate and plain[-1] == clause.indexes[-1])):
            clause.order, clause.finite = Order.LAST, plain[-1]
        elif plain:
            clause.finite = next(filter(self._is_auxiliary, plain), finite or plain[0])
            clause.order = Order.FIRST if clause.finite == clause.opening else Order.SECOND

    def _is_auxiliary(self, verb: int) -> bool:
        """In a form that is no infinitive."""
        word = self.words[verb]
        return word.verb in AUXILIARIES and word.text != word.verb and not word.text.startswith("ge")

    def _is_finite(self, verb: int, clause: Clause) -> bool:
        """Whether a verb stands apart from those that end its clause."""
        return self._is_auxiliary(verb) or any(index > verb and index in self.phrases for index in clause.indexes)
