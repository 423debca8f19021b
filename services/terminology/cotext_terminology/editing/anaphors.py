"""The words of a window that can stand for a noun of a given gender, and their forms for another gender."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from cotext.language.german.function_words import PERSONAL_PRONOUNS, RELATIVE_PRONOUNS
from cotext.language.german.phrases import DETERMINERS, determiner_for
from cotext_terminology.editing.syntax.arguments import (
    is_intransitive,
    is_surely_nominative,
    other_arguments,
    subject_slots,
)
from cotext_terminology.editing.syntax.cases import likely_slots
from cotext_terminology.editing.syntax.clauses import Clause, Order, ParsedSentence
from cotext_terminology.editing.syntax.noun_phrases import NounPhrase, agrees
from cotext_terminology.editing.syntax.slots import AGREEING, AS_PRONOUN, GENITIVE, Slots, noun_slots
from cotext_terminology.editing.syntax.windows import TokenWindow
from cotext_terminology.editing.syntax.words import ADJECTIVE, ADVERB, COMMA, CONJUNCTION, DETERMINER, NOUN, PREPOSITION
from cotext_terminology.editing.unanimity import UnsureError, unanimous

POSSESSIVES = {"m": "sein", "n": "sein", "f": "ihr"}
_GENITIVES = {"m": "dessen", "n": "dessen", "f": "deren"}
_ENDINGS = {"m": ("er", "en", "em"), "f": ("e", "er"), "n": ("es", "em")}
_DEMONSTRATIVES = ("diese", "jene", "derselb", "dieselb", "dasselb", "denselb", "demselb", "desselb")
# With any other verb, es counts as a pronoun unless the clause shows otherwise, and may then ask for rewording.
_IMPERSONAL_VERBS = frozenset({"geben", "handeln", "bedürfen", "fehlen", "gehen", "kommen", "ankommen", "heißen"})


class AnaphorKind(Enum):
    RELATIVE = auto()
    PERSONAL = auto()
    POSSESSIVE = auto()
    DEMONSTRATIVE = auto()
    ELLIPSIS = auto()
    """A phrase that leaves its noun out: der neue, letzterer, als solcher."""


class Anaphor(NamedTuple):
    sentence: ParsedSentence
    position: int
    kind: AnaphorKind

    @property
    def clause(self) -> Clause:
        return self.sentence.clause_of(self.position)

    def agreements(self, gender: str) -> set[str]:
        """What it may refer to: "sie" and "die" are plural too, unless they are a singular verb's subject."""
        phrase = self.sentence.phrases.get(self.position)
        if self.kind is AnaphorKind.POSSESSIVE:
            return {"f", "plural"} if gender == "f" else {"m", "n"}
        if phrase is None or self.kind is AnaphorKind.ELLIPSIS:
            return {gender}
        return {slot.agreement for slot in (phrase.slots if phrase.must_be(GENITIVE) else self._likely(phrase))}

    def form(self, old: str, new: str) -> str:
        text, phrase = self.sentence.words[self.position].text, self.sentence.phrases.get(self.position)
        if self.kind is AnaphorKind.POSSESSIVE:
            return POSSESSIVES[new] + text.removeprefix(POSSESSIVES[old])
        if text == _GENITIVES[old]:
            return _GENITIVES[new]
        if (
            phrase is None or self.kind is AnaphorKind.ELLIPSIS
        ):  # A noun may have claimed a relative pronoun as its article.
            raise UnsureError
        slots = self._likely(replace(phrase, slots=phrase.slots & AGREEING[old]))
        if self.kind is not AnaphorKind.PERSONAL:
            return unanimous(determiner_for(text, slot._replace(agreement=new)) for slot in slots)
        if phrase.preposition and new == "n":  # German says "dafür", not "für es".
            raise UnsureError
        return unanimous(PERSONAL_PRONOUNS[new][slot.case] for slot in slots)

    def _likely(self, phrase: NounPhrase) -> Slots:
        is_relative = self.kind is AnaphorKind.RELATIVE  # Its genitives have forms of their own.
        return likely_slots(self.sentence, replace(phrase, slots=phrase.slots - GENITIVE) if is_relative else phrase)


def _changing_words(old: str, new: str) -> frozenset[str]:
    """Masculine and neuter share their dative and genitive."""
    words = {word for word, slots in AS_PRONOUN.items() if not slots.isdisjoint(AGREEING[old])}
    words &= {*DETERMINERS, *PERSONAL_PRONOUNS[old], _GENITIVES[old]}
    words |= {stem + ending for stem in ("letzter", "erster", "solch") for ending in _ENDINGS[old]}
    words -= {word for word in words if word.startswith(("sein", "ihr", "mein", "dein", "unser"))}
    if {old, new} == {"m", "n"}:
        return frozenset(word for word in words if not word.endswith("m") and not word.startswith("des"))
    return frozenset({*words, *(POSSESSIVES[old] + end for end in ("", "e", "em", "en", "er", "es", "erseits"))})


_CHANGING = {(old, new): _changing_words(old, new) for old in "mfn" for new in "mfn"}


def candidates(window: TokenWindow, sentence: range, stop: int, old: str, new: str) -> Iterator[int]:
    """The words from the term's `sentence` on that would change if they were anaphors. Most are plain articles."""
    words, changing, openers = window.words, _CHANGING[old, new], {COMMA}
    for index in [index for index in range(sentence.start, stop) if words[index].text in changing]:
        text, mark = words[index].text, words[index - 1 - (words[index - 1].kind is PREPOSITION)].kind
        if text in RELATIVE_PRONOUNS and mark in openers and window.term < index < sentence.stop:
            openers.add(CONJUNCTION)
            yield index
        elif text.startswith(POSSESSIVES[old]) or text not in DETERMINERS:
            yield from () if window.is_polite(index) else (index,)
        elif _is_elliptic(window, index) or (text.startswith(_DEMONSTRATIVES) and not _has_noun(window, index)):
            yield index


def _has_noun(window: TokenWindow, determiner: int) -> bool:
    following = window.words[determiner + 1]
    return following.kind is NOUN and agrees(window.words[determiner], noun_slots(following.text))


def _is_elliptic(window: TokenWindow, determiner: int) -> bool:
    """Der neue. Einer, der tagt. In derselben oder in anderer Weise."""
    text, following = window.words[determiner].text, window.words[determiner + 1].kind
    is_one = text.startswith(("eine", "keine")) and following is COMMA
    return is_one or (text.startswith(_DEMONSTRATIVES) and following is CONJUNCTION) or window.lacks_noun(determiner)


def anaphor_at(sentence: ParsedSentence, index: int, gender: str) -> Anaphor | None:
    kind = _kind(sentence, index, gender)
    return Anaphor(sentence, index, kind) if kind else None


def _kind(sentence: ParsedSentence, index: int, gender: str) -> AnaphorKind | None:
    words, text, clause = sentence.words, sentence.words[index].text, sentence.clause_of(index)
    if _opens_relative_clause(sentence, clause, index):
        return AnaphorKind.RELATIVE
    if index not in sentence.phrases:
        is_claimed = index in sentence.inside
        if text.startswith(POSSESSIVES[gender]) and (is_claimed or text.endswith("seits")):
            return AnaphorKind.POSSESSIVE
        # A distant noun may have claimed a demonstrative that stands alone.
        may_be_alone = text.startswith(_DEMONSTRATIVES) and words[index + 1].kind in (ADVERB, DETERMINER)
        return AnaphorKind.ELLIPSIS if may_be_alone or (words[index].kind is ADJECTIVE and not is_claimed) else None
    if text == _GENITIVES[gender] and words[index + 1].kind is COMMA:  # die Hälfte dessen, was
        return None
    if text in PERSONAL_PRONOUNS[gender]:
        return None if text == "es" and _is_impersonal(sentence, clause, index) else AnaphorKind.PERSONAL
    if text.startswith(POSSESSIVES[gender]) or (_is_elliptic(sentence.window, index) and index + 1 not in clause.verbs):
        return AnaphorKind.ELLIPSIS
    if text in RELATIVE_PRONOUNS and words[index - 1].kind is CONJUNCTION and text != _GENITIVES[gender]:
        raise UnsureError  # It may open a second relative clause.
    if text in ("dieses", "dasselbe") and not sentence.phrases[index].preposition:  # It may stand for what was said.
        if words[clause.finite].verb == "gelten":
            return None
        return (
            AnaphorKind.ELLIPSIS
            if text == "dasselbe" or is_intransitive(sentence, clause)
            else AnaphorKind.DEMONSTRATIVE
        )
    return AnaphorKind.DEMONSTRATIVE if text == _GENITIVES[gender] or text.startswith(_DEMONSTRATIVES) else None


def _opens_relative_clause(sentence: ParsedSentence, clause: Clause, index: int) -> bool:
    """After a conjunction, only if it is joined to another."""
    if not clause.may_be_relative or clause.order is Order.INFINITIVE:
        return False
    is_first = index == clause.opening + (sentence.words[clause.opening].kind is PREPOSITION)
    return is_first and (not clause.follows_conjunction or bool(clause.previous and clause.previous.may_be_relative))


def _is_impersonal(sentence: ParsedSentence, clause: Clause, index: int) -> bool:
    """Es stands for nothing in "es gibt" and "es sei denn", in place of a clause, or before a subject."""
    verb = sentence.words[clause.finite]
    if verb.verb in _IMPERSONAL_VERBS or verb.text == "sei":
        return True
    others = other_arguments(sentence, clause, sentence.phrases[index])
    subjects = [each for each in others if subject_slots(sentence, clause, each)]
    if _announces_clause(sentence, clause):
        if is_intransitive(sentence, clause):
            return True
        raise UnsureError  # Es genügt, dass. Es erfährt, dass.
    if index != clause.opening or clause.order is not Order.SECOND or not subjects:
        return False
    if verb.is_plural_verb or any(is_surely_nominative(sentence, each) for each in subjects):
        return True
    raise UnsureError  # Es gilt die Regel. Es prüft die Regel.


def _announces_clause(sentence: ParsedSentence, clause: Clause) -> bool:
    following = next((each for each in sentence.clauses if each.previous is clause), None)
    if following is None or (opening := sentence.words[following.opening].text) in ("um", "ohne"):
        return False
    return opening in ("dass", "daß", "ob") or following.order in (Order.INFINITIVE, Order.VERBLESS)
