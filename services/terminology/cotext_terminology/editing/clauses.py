"""The clauses of a sentence, as commas and conjunctions show them, with their verbs and noun phrases."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby

from cotext.language.german.phrases import Case, Determiner, Slot
from cotext_terminology.editing.noun_phrases import NounPhrase, other_noun_phrase
from cotext_terminology.editing.passages import Passage
from cotext_terminology.editing.slots import AFTER_DETERMINER, AFTER_PREPOSITION, AGREEING, IN_CASE, PLURAL, Slots
from cotext_terminology.editing.words import AUXILIARIES, Kind, Word, is_zu_infinitive

PERSONAL_PRONOUNS = {"m": ("er", "ihn", "ihm"), "f": ("sie", "sie", "ihr"), "n": ("es", "es", "ihm")}
_OTHER_PRONOUNS = {
    "m": ("ich du man wer jemand niemand jedermann", "mich dich wen jemanden niemanden", "mir dir wem jemandem"),
    "n": ("was dies etwas nichts", "was dies etwas nichts", ""),
    PLURAL: ("sie wir", "sie", "ihnen denen"),
}
_RELATIVE = frozenset("der die das den dem dessen deren denen welcher welche welches welchen welchem".split())


def _pronoun_slots() -> dict[str, Slots]:
    slots: dict[str, Slots] = {}
    for agreement, forms in (*PERSONAL_PRONOUNS.items(), *_OTHER_PRONOUNS.items()):
        for case, words in zip(Case, forms, strict=False):
            for word in words.split():
                slots[word] = slots.get(word, frozenset()) | {Slot(case, agreement, Determiner.DEFINITE)}
    return slots | {"dessen": AFTER_DETERMINER["des"], "deren": AFTER_DETERMINER["der"] & IN_CASE[Case.GENITIVE]}


_PRONOUN_SLOTS = _pronoun_slots()


class Order(Enum):
    """Where a clause has its finite verb."""

    FIRST = auto()
    SECOND = auto()
    LAST = auto()
    INFINITIVE = auto()
    VERBLESS = auto()


@dataclass(slots=True, eq=False)
class Clause:
    """`indexes` are its words. Other clauses may interrupt it."""

    indexes: list[int]
    verbs: list[int]
    is_subordinate: bool
    follows_conjunction: bool = False
    is_free_relative: bool = False
    previous: "Clause | None" = None
    order: Order = Order.VERBLESS
    finite: int = 0
    phrases: list[NounPhrase] = field(default_factory=list)


class Sentence:
    """The `phrases` are noun phrases and pronouns, by their last word. `own` is the term's phrase."""

    def __init__(self, passage: Passage, indexes: range, own: NounPhrase) -> None:
        self.passage, self.words, self.indexes = passage, passage.words, indexes
        self.phrases = {phrase.head: phrase for phrase in reversed(list(self._phrases(own)))}
        self._attributes = {index for phrase in self.phrases.values() for index in range(phrase.start, phrase.head)}
        self.clauses = self._clauses()
        self.clause_of = {index: clause for clause in self.clauses for index in clause.indexes}

    def _phrases(self, own: NounPhrase) -> Iterator[NounPhrase]:
        """From right to left, so that a noun claims its determiner before that can pass for a pronoun."""
        claimed: set[int] = set()
        for index in reversed(self.indexes):
            word = self.words[index]
            if index in claimed:
                continue
            if word.kind is Kind.NOUN:
                phrase = own if index == own.head else other_noun_phrase(self.passage, index)
                claimed.update((phrase.determiner, *phrase.adjectives))
                yield phrase
            elif word.kind in (Kind.PRONOUN, Kind.DETERMINER) and (slots := self._pronoun_slots(index)):
                preposition = self.words[index - 1].text
                governed = slots & AFTER_PREPOSITION.get(preposition, frozenset())
                yield (
                    NounPhrase(index - 1, index, governed, preposition) if governed else NounPhrase(index, index, slots)
                )

    def _pronoun_slots(self, index: int) -> Slots:
        text = self.words[index].text
        if text in _PRONOUN_SLOTS or text in ("ein", "sein") or self.words[index].kind is Kind.PRONOUN:
            return _PRONOUN_SLOTS.get(text, frozenset())
        return AFTER_DETERMINER[text]

    def _clauses(self) -> list[Clause]:
        clauses: list[Clause] = []
        unfinished: list[Clause] = []
        for part in self._parts():
            if self.words[part.indexes[0] - 1].kind is Kind.COLON:
                unfinished.clear()
            if unfinished and self._continues(part, unfinished[-1], clauses[-1]):
                unfinished[-1].indexes += part.indexes
                unfinished[-1].verbs += part.verbs
                if part.verbs:
                    unfinished.pop()
                continue
            part.previous = clauses[-1] if clauses else None
            clauses.append(part)
            if not part.verbs:
                unfinished.append(part)
        for clause in clauses:
            clause.phrases = [self.phrases[index] for index in clause.indexes if index in self.phrases]
            self._find_finite_verb(clause)
        return clauses

    def _continues(self, part: Clause, unfinished: Clause, last: Clause) -> bool:
        if part.is_subordinate:
            return False
        is_infinitive = bool(part.verbs) and self._has_zu(part.verbs[0]) and unfinished.previous is None
        return not is_infinitive or (unfinished is last and self.words[part.indexes[0]].kind is not Kind.PREPOSITION)

    def _parts(self) -> Iterator[Clause]:
        def is_mark(index: int) -> bool:
            return self.words[index].kind in (Kind.COMMA, Kind.COLON) and index not in self._attributes

        for are_marks, run in groupby(self.indexes, is_mark):
            for indexes in () if are_marks else self._cut_at_conjunctions(list(run)):
                opens = self.words[indexes[0]].kind is Kind.CONJUNCTION and len(indexes) > 1
                verbs = list(filter(self._is_verb, indexes))
                is_free = self.words[indexes[0]].text in ("wer", "was")
                yield Clause(indexes, verbs, self._is_subordinate(indexes[opens:], verbs), opens, is_free)

    def _cut_at_conjunctions(self, indexes: list[int]) -> Iterator[list[int]]:
        start = 0
        for place, index in enumerate(indexes):
            if self.words[index].kind is Kind.CONJUNCTION and self._joins_clauses(
                indexes[start:place], indexes[place:]
            ):
                yield indexes[start:place]
                start = place
        yield indexes[start:]

    def _joins_clauses(self, left: list[int], right: list[int]) -> bool:
        if right[0] in self._attributes or not any(map(self._is_verb, left)) or not any(map(self._is_verb, right)):
            return False
        if self._is_verb(left[-1]) and self._is_verb(right[1]) and self._is_verb(right[-1]) and len(right) < 5:
            return False  # geprüft und genehmigt wird
        if self._is_verb(left[-1]) or self._is_verb(right[1]) or left[-1] not in self.phrases:
            return True
        until = next((place for place in range(1, len(right)) if self.words[right[place]].kind is Kind.CONJUNCTION), 0)
        return any(
            self._is_verb(index) and not self._is_verb(index + 1)
            for index in right[1 : until or None][:-1]
            if index + 1 in self.phrases
            or index + 1 in self._attributes
            or self.words[index].kind is Kind.VERB
            and not self.words[index].text.endswith("n")
        )

    def _is_verb(self, index: int) -> bool:
        return bool(self.words[index].verb) and index not in self._attributes

    def _has_zu(self, verb: int) -> bool:
        return self.words[verb - 1].text == "zu" or is_zu_infinitive(self.words[verb])

    def _is_subordinate(self, indexes: list[int], verbs: list[int]) -> bool:
        first = self.words[indexes[0]]
        if first.kind is Kind.SUBJUNCTION or first.text in ("wer", "was", "wem", "wen"):
            return True
        if first.text in ("da", "damit", "als", "wie", "bis", "seit", "während") and indexes[0] not in self._attributes:
            return bool(verbs) and verbs[0] > indexes[0] + 1 and self._ends_with_finite_verb(indexes)
        opening = indexes[0] + (first.kind is Kind.PREPOSITION)
        if self.words[opening].text not in _RELATIVE or self.passage.opens_sentence(indexes[0]):
            return False
        return opening in self.phrases or (self._ends_with_finite_verb(indexes) and self._has_one_verb_group(verbs))

    def _ends_with_finite_verb(self, indexes: list[int]) -> bool:
        return self._is_verb(indexes[-1]) and not self._has_zu(indexes[-1])

    def _has_one_verb_group(self, verbs: list[int]) -> bool:
        return not any(self.words[verb].verb in AUXILIARIES and not self._is_verb(verb + 1) for verb in verbs[:-1])

    def _find_finite_verb(self, clause: Clause) -> None:
        plain = [verb for verb in clause.verbs if not self._has_zu(verb)]
        previous = clause.previous
        ends_with_verb = bool(plain) and plain[-1] == clause.indexes[-1]
        if clause.verbs and self._has_zu(clause.verbs[-1]) and not any(self._is_finite(verb, clause) for verb in plain):
            clause.order = Order.INFINITIVE
        elif plain and (
            clause.is_subordinate
            or (clause.follows_conjunction and ends_with_verb and previous and previous.order is Order.LAST)
        ):
            clause.order, clause.finite = Order.LAST, plain[-1]
        elif plain:
            clause.finite = next(
                (verb for verb in plain if self.words[verb].kind is Kind.VERB and self._is_finite(verb, clause)),
                plain[0],
            )
            is_first = clause.finite == clause.indexes[clause.follows_conjunction]
            clause.order = Order.FIRST if is_first else Order.SECOND

    def _is_finite(self, verb: int, clause: Clause) -> bool:
        """Whether a verb stands apart from those that end its clause."""
        word = self.words[verb]
        if word.kind is Kind.VERB and word.verb in AUXILIARIES and word.text != word.verb:
            return True
        return any(index > verb for index in clause.indexes if index in self.phrases)


def agrees(phrase: NounPhrase, agreement: str) -> bool:
    return not phrase.slots.isdisjoint(AGREEING[agreement])


def is_relative(word: Word) -> bool:
    return word.text in _RELATIVE
