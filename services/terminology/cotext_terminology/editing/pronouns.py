"""The pronouns that refer to a term, and their forms when the term's gender changes."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from cotext.api.terminology import Edit
from cotext.language.german.phrases import Case, Slot, determiner_for
from cotext_terminology.editing.cases import GENITIVE, NOMINATIVE, likely_slots
from cotext_terminology.editing.clauses import PERSONAL_PRONOUNS, Clause, Order, Sentence, agrees, is_relative
from cotext_terminology.editing.doubt import UnsureError, only
from cotext_terminology.editing.noun_phrases import NounPhrase
from cotext_terminology.editing.passages import Passage
from cotext_terminology.editing.slots import AFTER_DETERMINER, AGREEING, PLURAL, SINGULAR
from cotext_terminology.editing.words import Kind, is_plural_verb

_POSSESSIVES = {"m": "sein", "n": "sein", "f": "ihr"}
_GENITIVES = {"m": "dessen", "n": "dessen", "f": "deren"}
_POSSESSIVE = re.compile(r"(sein|ihr)(e[mnrs]?|erseits)?")
_DEMONSTRATIVE = re.compile(r"(?:dies|jen|d\w\w(?:selb|jenig))e[mnrs]?")
_IMPERSONAL_VERBS = frozenset({"geben", "handeln", "bedürfen", "fehlen", "gehen", "kommen", "ankommen", "heißen"})


class Role(Enum):
    RELATIVE = auto()
    PERSONAL = auto()
    POSSESSIVE = auto()
    DEMONSTRATIVE = auto()
    ELLIPSIS = auto()
    """A phrase that leaves its noun out: der neue, als solcher."""


class Referrers:
    """The words that can refer to the term in its own sentence and the next, while it has the gender `old`."""

    def __init__(self, passage: Passage, own: NounPhrase, sentence: Sentence, old: str) -> None:
        self._passage, self._words, self._own, self._old = passage, passage.words, own, old
        self._sentences = [sentence]
        if (following := sentence.indexes.stop + 1) < len(passage.words) - 1:
            self._sentences.append(Sentence(passage, passage.sentence(following), own))

    def edits(self, new: str) -> Iterator[Edit]:
        for sentence in self._sentences:
            for index in sentence.indexes:
                if index > self._own.head and self._repeats_term(index):
                    return
                role = self._role(sentence, index) if index > self._own.head or self._may_anticipate(index) else None
                if role and self._may_change(index, new) and self._refers(sentence, index, role):
                    yield from self._passage.edit(index, self._form(sentence, index, role, new))

    def _repeats_term(self, index: int) -> bool:
        """What follows is the next finding's to change."""
        term, token = self._passage.tokens[self._own.head], self._passage.tokens[index]
        return token in (term, term + "s", term + "es", term.removesuffix("s"), term.removesuffix("es"))

    def _may_anticipate(self, index: int) -> bool:
        """Zu seiner Gültigkeit bedarf der Vertrag der Schriftform."""
        clause = self._sentences[0].clause_of[self._own.head]
        is_possessive = self._words[index].text.startswith(_POSSESSIVES[self._old]) and index != self._own.determiner
        return is_possessive and index in clause.indexes and _is_prominent(self._sentences[0], self._own)

    def _role(self, sentence: Sentence, index: int) -> Role | None:
        word, phrase, clause = self._words[index], sentence.phrases.get(index), sentence.clause_of.get(index)
        if clause is None or word.kind is Kind.NOUN or self._passage.is_polite(index):
            return None
        if is_relative(word) and clause.is_subordinate and _opens(sentence, clause, index):
            return Role.RELATIVE if self._has_old_gender(word.text) else None
        if word.text == _GENITIVES[self._old]:
            return Role.DEMONSTRATIVE
        if word.text.startswith("solche") and self._words[index - 1].text == "als":
            return Role.ELLIPSIS if self._words[index + 1].kind not in (Kind.NOUN, Kind.ADJECTIVE) else None
        if phrase is None:
            possessive = _POSSESSIVE.fullmatch(word.text)
            is_verb = word.text == "sein" and index in clause.verbs
            return Role.POSSESSIVE if possessive and possessive[1] == _POSSESSIVES[self._old] and not is_verb else None
        if not agrees(phrase, self._old):
            return None
        if word.text in PERSONAL_PRONOUNS[self._old]:
            return None if word.text == "es" and _is_impersonal(sentence, clause) else Role.PERSONAL
        if word.kind is Kind.DETERMINER and _leaves_out_noun(sentence, index):
            return Role.ELLIPSIS
        return Role.DEMONSTRATIVE if _DEMONSTRATIVE.fullmatch(word.text) else None

    def _has_old_gender(self, relative: str) -> bool:
        slots = AFTER_DETERMINER.get(relative, frozenset()) - GENITIVE
        return relative == _GENITIVES[self._old] or not slots.isdisjoint(AGREEING[self._old])

    def _may_change(self, index: int, new: str) -> bool:
        text = self._words[index].text
        is_shared = text.startswith("sein") or text.endswith("em") or text in ("ihm", "dessen")
        return not (is_shared and {self._old, new} == {"m", "n"})

    def _refers(self, sentence: Sentence, index: int, role: Role) -> bool:
        """Whether a word refers to the term. It does if no other noun can be meant."""
        own_sentence, own = self._sentences[0], self._own
        numbers = self._agreements(sentence, index, role)
        if self._old not in numbers or self._is_coargument(sentence, index, role):
            return False
        rivals = [
            (each, phrase)
            for each in self._sentences
            for phrase in each.phrases.values()
            if phrase.head < index and phrase.head != own.head and self._competes(each, phrase, index, role, numbers)
        ]
        if role in (Role.RELATIVE, Role.DEMONSTRATIVE, Role.ELLIPSIS):
            return self._is_nearest(sentence, index, role, [phrase for _, phrase in rivals])
        is_prominent = _is_prominent(own_sentence, own)
        prominent = [phrase for each, phrase in rivals if _is_prominent(each, phrase)]
        if not rivals and index > own.head and (is_prominent or not self._has_earlier_rival()):
            return True
        if prominent and (
            not is_prominent
            or role is Role.POSSESSIVE
            and any(phrase.head in sentence.clause_of[index].indexes for phrase in prominent)
            and sentence.clause_of[index] is not own_sentence.clause_of[own.head]
        ):
            return False
        if is_prominent and not prominent and index > own.head and self._continues_topic(sentence, index, role):
            return True
        raise UnsureError

    def _continues_topic(self, sentence: Sentence, index: int, role: Role) -> bool:
        """A subject is what the next sentence's first word refers to."""
        is_subject = likely_slots(self._sentences[0], self._own) <= NOMINATIVE
        return is_subject and sentence is not self._sentences[0] and index == sentence.indexes[0]

    def _has_earlier_rival(self) -> bool:
        """The subject of the sentence before may still be what the text is about."""
        last = self._sentences[0].indexes.start - 2
        if last < 1 or self._words[last].kind is Kind.STOP:
            return False
        earlier = Sentence(self._passage, self._passage.sentence(last), self._own)
        return any(agrees(each, self._old) and _is_prominent(earlier, each) for each in earlier.phrases.values())

    def _agreements(self, sentence: Sentence, index: int, role: Role) -> set[str]:
        """What the word may refer to: "sie" and "die" are plural too, unless they are a singular verb's subject."""
        phrase, text = sentence.phrases.get(index), self._words[index].text
        if phrase is None or text in _GENITIVES.values():
            return {"f", PLURAL} if self._old == "f" else {"m", "n"}
        slots = likely_slots(sentence, phrase) if role is not Role.ELLIPSIS else phrase.slots
        return {slot.agreement for slot in slots if not (role is Role.RELATIVE and slot.case is Case.GENITIVE)}

    def _is_coargument(self, sentence: Sentence, index: int, role: Role) -> bool:
        """In the term's own clause, a pronoun for it would be "sich"."""
        return (
            role is Role.PERSONAL
            and self._own.head in sentence.clause_of[index].indexes
            and (
                _is_prominent(sentence, self._own)
                or bool(
                    sentence.phrases[index].slots <= NOMINATIVE | sentence.phrases[index].slots
                    and not sentence.phrases[index].preposition
                    and likely_slots(sentence, sentence.phrases[index]) <= NOMINATIVE
                )
            )
        )

    def _competes(self, sentence: Sentence, phrase: NounPhrase, index: int, role: Role, numbers: set[str]) -> bool:
        word = self._words[phrase.head]
        if not any(agrees(phrase, each) for each in numbers) or self._repeats_term(phrase.head):
            return False
        if word.kind is not Kind.NOUN:  # A pronoun before the term stands for something else.
            is_personal = (
                word.text in (*PERSONAL_PRONOUNS[self._old], "wer", "jemand", "derjenige") and word.text != "es"
            )
            return is_personal and phrase.head < self._own.head and role in (Role.PERSONAL, Role.POSSESSIVE)
        if phrase.preposition and not phrase.determiner and role is not Role.RELATIVE:  # in Kraft, auf Antrag
            return PLURAL in numbers and not phrase.slots & SINGULAR
        return not (
            role is Role.PERSONAL
            and index in sentence.clause_of[phrase.head].indexes
            and _is_prominent(sentence, phrase)
        )

    def _is_nearest(self, sentence: Sentence, index: int, role: Role, rivals: list[NounPhrase]) -> bool:
        own = self._own
        if role is Role.RELATIVE:
            host = _host(sentence.clause_of[index])
            if host is None or own.head not in host.indexes:
                return False
            rivals = [phrase for phrase in rivals if phrase.head in host.indexes]
            if index not in sentence.phrases and self._words[index].text not in _GENITIVES.values():
                raise UnsureError  # It may be the article of the noun after it.
        later = [phrase for phrase in rivals if phrase.head > own.head]
        if later:
            if role is Role.RELATIVE and all(_is_attribute_of(sentence, phrase, own) for phrase in later):
                raise UnsureError
            return False
        if role is Role.ELLIPSIS or any(_is_attribute_of(self._sentences[0], own, phrase) for phrase in rivals):
            raise UnsureError
        return True

    def _form(self, sentence: Sentence, index: int, role: Role, new: str) -> str:
        text = self._words[index].text
        if role is Role.POSSESSIVE:
            return _POSSESSIVES[new] + text.removeprefix(_POSSESSIVES[self._old])
        if text in _GENITIVES.values():
            return _GENITIVES[new]
        phrase = sentence.phrases[index]
        slots = phrase.slots & AGREEING[self._old]
        slots = likely_slots(sentence, phrase._replace(slots=slots - GENITIVE if role is Role.RELATIVE else slots))
        if role is Role.PERSONAL:
            if phrase.preposition and new == "n":  # German says "dafür", not "für es".
                raise UnsureError
            return only(PERSONAL_PRONOUNS[new][slot.case] for slot in slots)
        return only(determiner_for(text, Slot(slot.case, new, slot.determiner)) for slot in slots)


def _opens(sentence: Sentence, clause: Clause, index: int) -> bool:
    kinds = (Kind.CONJUNCTION, Kind.PREPOSITION)
    return all(sentence.words[before].kind in kinds for before in range(clause.indexes[0], index))


def _host(relative: Clause) -> Clause | None:
    """The clause that has a relative clause's noun. Joined relative clauses share it."""
    host = relative.previous
    while host and relative.follows_conjunction and host.order is Order.LAST and not relative.previous is None:
        relative, host = host, host.previous
    return host


def _is_attribute_of(sentence: Sentence, attribute: NounPhrase, noun: NounPhrase) -> bool:
    """Whether only genitives and prepositional phrases lead from the noun to the attribute."""
    phrase: NounPhrase | None = attribute
    while phrase and phrase.head > noun.head and (phrase.preposition or phrase.slots & GENITIVE):
        phrase = sentence.phrases.get(phrase.start - 1)
    return phrase is not None and phrase.head == noun.head != attribute.head


def _is_prominent(sentence: Sentence, phrase: NounPhrase) -> bool:
    """Whether a phrase is a subject or an object, as the noun that a pronoun stands for mostly is."""
    follows_noun = sentence.words[phrase.start - 1].kind is Kind.NOUN
    return not phrase.preposition and not (
        follows_noun and phrase.slots & GENITIVE and not phrase.slots & NOMINATIVE & SINGULAR
    )


def _leaves_out_noun(sentence: Sentence, index: int) -> bool:
    after = index + 1
    while sentence.words[after].kind is Kind.ADJECTIVE:
        after += 1
    return after > index + 1 and sentence.words[after].kind is not Kind.NOUN


def _is_impersonal(sentence: Sentence, clause: Clause) -> bool:
    """Es stands for nothing in "es gibt" and "es sei denn", before a subject, or in place of a clause."""
    words = sentence.words
    if not clause.finite or words[clause.finite].verb in _IMPERSONAL_VERBS or words[clause.finite].text == "sei":
        return True
    following = next((each for each in sentence.clauses if each.previous is clause), None)
    if following and (following.order is Order.INFINITIVE or words[following.indexes[0]].text in ("dass", "daß", "ob")):
        return True
    opens = words[clause.indexes[0]].text == "es"
    subjects = (each for each in clause.phrases if words[each.head].kind is Kind.NOUN and _is_prominent(sentence, each))
    if opens and (
        is_plural_verb(words[clause.finite]) or any(each.slots & NOMINATIVE & AGREEING["m"] for each in subjects)
    ):
        return True
    return False
