"""The slots that each word of a noun phrase allows. Those of the phrase are the ones that all allow."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product

from cotext.language.german import nouns
from cotext.language.german.forms import ADJECTIVE_ENDINGS
from cotext.language.german.nouns import Gender, Pattern
from cotext.language.german.phrases import (
    CONTRACTIONS,
    DETERMINERS,
    PREPOSITIONS,
    Case,
    Determiner,
    Phrase,
    Slot,
    adjective_ending,
    adjective_stem,
)
from cotext.language.spelling import fold, letters

Slots = frozenset[Slot]

PLURAL = "plural"
ANY_SLOT: Slots = frozenset(Slot(*each) for each in product(Case, (*map(str, Gender), PLURAL), Determiner))


def where(test: Callable[[Slot], bool]) -> Slots:
    return frozenset(filter(test, ANY_SLOT))


def in_cases(cases: Iterable[Case]) -> Slots:
    return frozenset().union(*(IN_CASE[case] for case in cases))


def cases_of(slots: Slots) -> frozenset[Case]:
    return frozenset(slot.case for slot in slots)


IN_CASE = {case: frozenset(slot for slot in ANY_SLOT if slot.case is case) for case in Case}
AGREEING = {each: frozenset(slot for slot in ANY_SLOT if slot.agreement == each) for each in (*Gender, PLURAL)}
SINGULAR = ANY_SLOT - AGREEING[PLURAL]
BARE = where(lambda slot: slot.determiner is Determiner.NONE)
WITH_ENDING = {end: frozenset(slot for slot in ANY_SLOT if adjective_ending(slot) == end) for end in ADJECTIVE_ENDINGS}
AFTER_PREPOSITION = {word: in_cases(cases) for word, cases in PREPOSITIONS.items()}
AFTER_DETERMINER = {word: frozenset(slots) for word, slots in DETERMINERS.items()}
AFTER_DETERMINER |= {
    word: AFTER_PREPOSITION[preposition] & AFTER_DETERMINER[article]
    for word, (preposition, article) in CONTRACTIONS.items()
}


def slots_of(phrase: Phrase, written: Sequence[str]) -> Slots:
    """The slots in which a phrase's attributes and head look as they are written."""
    *attributes, head = map(fold, written)
    plain = fold(phrase.head.lemma)
    heads = {head, *{plain + "es": [plain + "s"], plain + "s": [plain + "es"], plain + "e": [plain]}.get(head, ())}
    agreements = {PLURAL, *phrase.head.genders, *(["f"] if phrase.head.pattern is Pattern.ADJECTIVAL else [])}

    def fits(slot: Slot) -> bool:
        *own_attributes, own_head = map(fold, phrase.declined(slot) or [""])
        # Only the dative has the old ending of "dem Kinde".
        is_head = own_head == head or (own_head in heads and (own_head != plain or slot.case is Case.DATIVE))
        return is_head and own_attributes == attributes

    return where(lambda slot: slot.agreement in agreements and fits(slot))


@lru_cache(maxsize=2**14)
def noun_slots(written: str) -> Slots:
    """For any noun of the text, whose lemma the dictionary has to tell."""
    word = letters(written.rpartition("-")[2])
    if not word.istitle():
        return ANY_SLOT
    lemmas = {word, nouns.singular(word) or word, adjective_stem(word) + "er"}
    described = [
        nouns.noun(lemma) for lemma in lemmas if lemma == word or lemma.endswith("er") <= _declines(lemma, word)
    ]
    if len(described) > 1 and word.endswith("s"):  # A genitive is no lemma, though rules decline it as one.
        described = [noun for noun in described if noun.lemma != word]
    found = (slots_of(Phrase((), noun, ()), [word]) for noun in described)
    return frozenset().union(*found) or ANY_SLOT


def _declines(lemma: str, word: str) -> bool:
    return nouns.singular(word) == lemma or nouns.is_adjectival(lemma)
