"""The clauses of a sentence, as commas and conjunctions show them, with their verbs and noun phrases."""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from cotext.language.german.function_words import AMBIGUOUS_SUBORDINATORS, AUXILIARIES, RELATIVE_PRONOUNS
from cotext_terminology.editing.persons import names_actor
from cotext_terminology.editing.syntax.noun_phrases import NounPhrase, add_preposition, other_noun_phrase
from cotext_terminology.editing.syntax.slots import AS_PRONOUN
from cotext_terminology.editing.syntax.windows import TokenWindow
from cotext_terminology.editing.syntax.words import (
    ADVERB,
    COLON,
    COMMA,
    CONJUNCTION,
    NOUN,
    PREPOSITION,
    SUBORDINATOR,
    VERB,
)

_FREE_RELATIVES = ("wer", "was", "wem", "wen")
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
    may_be_relative: bool
    """Whether it opens with a relative pronoun, or with an article that could be one: Mieter, die Miete zahlen."""
    previous: "Clause | None" = None
    order: Order = Order.VERBLESS
    finite: int = 0

    @property
    def follows_conjunction(self) -> bool:
        return self.opening != self.indexes[0]


class ParsedSentence:
    """The `phrases` are noun phrases and pronouns, by their last word. `own` is the term's phrase."""

    def __init__(self, window: TokenWindow, indexes: range, own: NounPhrase) -> None:
        self.window, self.words, self.indexes = window, window.words, indexes
        self.phrases: dict[int, NounPhrase] = {}
        self.inside: set[int] = set()
        """The words of each phrase before its last."""
        self._find_phrases(own)
        self._verbs = {index for index in indexes if self.words[index].verb} - self.inside
        self.clauses = self._clauses()
        self._clause_by_index = {index: clause for clause in self.clauses for index in clause.indexes}

    def clause_of(self, index: int) -> Clause:
        return self._clause_by_index[index]

    def phrases_in(self, clause: Clause) -> list[NounPhrase]:
        return [self.phrases[index] for index in clause.indexes if index in self.phrases]

    def is_actor(self, phrase: NounPhrase) -> bool:
        return names_actor(self.window.tokens[phrase.head])

    def _find_phrases(self, own: NounPhrase) -> None:
        """From right to left, so that a noun claims its determiner before that can pass for a pronoun."""
        claimed: set[int] = set()
        for index in reversed(self.indexes):
            word = self.words[index]
            if (word.kind is not NOUN and word.text not in AS_PRONOUN) or index in claimed:
                continue
            if word.kind is NOUN:
                phrase = own if index == own.head else other_noun_phrase(self.window, index)
                claimed.update(phrase.adjectives, (phrase.determiner,))
            else:
                phrase = add_preposition(self.words, NounPhrase(index, index, AS_PRONOUN[word.text]))
            self.phrases[index] = phrase
            self.inside.update(range(phrase.start, index))

    def _clauses(self) -> list[Clause]:
        """A part without a verb waits for the part that has it: "der Vertrag, der gilt, endet"."""
        clauses: list[Clause] = []
        waiting: list[Clause] = []
        latest = None
        for part in self._parts():
            if self.words[part.indexes[0] - 1].kind is COLON:
                waiting.clear()
            if waiting and self._continues(part, waiting[-1]):
                latest = waiting.pop() if part.verbs else waiting[-1]
                latest.indexes += part.indexes
                latest.verbs += part.verbs
            else:
                part.previous, latest = latest, part
                clauses.append(part)
                waiting += [] if part.verbs else [part]
        for clause in clauses:
            self._find_finite_verb(clause)
        return clauses

    def _continues(self, part: Clause, waiting: Clause) -> bool:
        """An infinitive only ends a clause that could be one: not "das Recht, ihn zu kündigen"."""
        if part.is_subordinate:
            return waiting.is_subordinate and part.may_be_relative and part.opening in self.inside
        if self.words[part.opening].text in ("so", "dann", "sei"):
            return False
        if not self._is_infinitive(part):
            return not part.follows_conjunction or self.words[part.indexes[0] - 1].kind is COMMA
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
        verbs = [index for index in indexes if index in self._verbs]
        opening = start + (self.words[start].kind is CONJUNCTION and len(indexes) > 1)
        ends_with_verb = stop - 1 in self._verbs and not self.has_zu(stop - 1)
        is_relative = self._may_be_relative(opening, verbs, ends_with_verb)
        is_subordinate = is_relative or self._has_subordinator(opening, ends_with_verb and verbs[0] > opening + 1)
        return Clause(indexes, verbs, opening, is_subordinate, is_relative)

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
        is_singular = self.words[verb].kind is VERB and not self.words[verb].is_plural_verb
        return is_singular or not self.phrases.keys().isdisjoint(range(verb, indexes.stop))

    def has_zu(self, verb: int) -> bool:
        return self.words[verb - 1].text == "zu" or self.words[verb].has_infixed_zu

    def _has_subordinator(self, opening: int, is_verb_final: bool) -> bool:
        """An adverb may stand before it: selbst wenn."""
        first = self.words[opening]
        if first.text in AMBIGUOUS_SUBORDINATORS and opening not in self.inside:
            return is_verb_final
        return self.words[opening + (first.kind is ADVERB)].kind is SUBORDINATOR or first.text in _FREE_RELATIVES

    def _may_be_relative(self, opening: int, verbs: list[int], ends_with_verb: bool) -> bool:
        pronoun, mark = opening + (self.words[opening].kind is PREPOSITION), self.words[opening - 1].kind
        if self.words[pronoun].text not in RELATIVE_PRONOUNS or mark not in (COMMA, CONJUNCTION):
            return False
        if pronoun in self.phrases:
            return (
                ends_with_verb or (not verbs and not self.window.lacks_noun(pronoun)) or (mark is COMMA and bool(verbs))
            )
        # Only a main clause has a verb before its last ones.
        is_main = any(self._is_auxiliary(verb) and verb + 1 not in verbs for verb in verbs[:-1])
        return mark is COMMA and ends_with_verb and not is_main

    def _find_finite_verb(self, clause: Clause) -> None:
        plain = [verb for verb in clause.verbs if not self.has_zu(verb)]
        continues_subordinate = clause.follows_conjunction and clause.previous and clause.previous.order is Order.LAST
        if self._is_infinitive(clause):
            clause.order = Order.INFINITIVE
        elif plain and (clause.is_subordinate or (continues_subordinate and plain[-1] == clause.indexes[-1])):
            clause.order, clause.finite = Order.LAST, plain[-1]
        elif plain:
            clause.finite = next(filter(self._is_auxiliary, plain), plain[0])
            clause.order = Order.FIRST if clause.finite == clause.opening else Order.SECOND

    def _is_infinitive(self, clause: Clause) -> bool:
        """Whether it ends with one, and has no finite verb that stands apart from it."""
        if not clause.verbs or not self.has_zu(clause.verbs[-1]):
            return False
        last = max((index for index in clause.indexes if index in self.phrases), default=0)
        return not any(self._is_auxiliary(verb) or verb < last for verb in clause.verbs if not self.has_zu(verb))

    def _is_auxiliary(self, verb: int) -> bool:
        """In a form that is no infinitive."""
        word = self.words[verb]
        return word.verb in AUXILIARIES and word.text != word.verb and not word.text.startswith("ge")
