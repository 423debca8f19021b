"""Sets of slots. A slot is a case, a gender or the plural, and a kind of determiner, which together decide all endings.

Each word of a noun phrase allows some slots, and the phrase can be in those that all its words allow.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product

from cotext.language.german import nouns
from cotext.language.german.forms import ADJECTIVE_ENDINGS
from cotext.language.german.function_words import PERSONAL_PRONOUNS
from cotext.language.german.nouns import Gender, Pattern
from cotext.language.german.phrases import (
    CONTRACTIONS,
    DETERMINERS,
    PREPOSITIONS,
    Case,
    Determiner,
    Slot,
    TermPhrase,
    adjective_ending,
    adjective_stem,
)
from cotext.language.spelling import fold, letters

Slots = frozenset[Slot]

_AGREEMENTS = (*map(str, Gender), "plural")
NO_SLOT: Slots = frozenset()
ANY_SLOT: Slots = frozenset(Slot(*each) for each in product(Case, _AGREEMENTS, Determiner))


def _having(feature: Callable[[Slot], object], values: Iterable[object]) -> Slots:
    wanted = set(values)
    return frozenset(slot for slot in ANY_SLOT if feature(slot) in wanted)


def in_cases(cases: Iterable[Case]) -> Slots:
    return _having(lambda slot: slot.case, cases)


def agreeing(agreements: Iterable[str]) -> Slots:
    return _having(lambda slot: slot.agreement, agreements)


@lru_cache(maxsize=2**10)
def in_same_cases(slots: Slots) -> Slots:
    return in_cases(slot.case for slot in slots)


NOMINATIVE, ACCUSATIVE, DATIVE, GENITIVE = IN_CASE = [in_cases([case]) for case in Case]
AGREEING = {each: agreeing([each]) for each in _AGREEMENTS}
PLURAL = AGREEING["plural"]
SINGULAR = ANY_SLOT - PLURAL
BARE = _having(lambda slot: slot.determiner, [Determiner.NONE])
INDEFINITE = _having(lambda slot: slot.determiner, [Determiner.INDEFINITE])
WITH_ENDING = {ending: _having(adjective_ending, [ending]) for ending in ADJECTIVE_ENDINGS}
AFTER_PREPOSITION = {word: in_cases(cases) for word, cases in PREPOSITIONS.items()}
AFTER_DETERMINER = {word: _having(lambda slot: slot, slots) for word, slots in DETERMINERS.items()}
AFTER_DETERMINER |= {
    word: AFTER_PREPOSITION[preposition] & AFTER_DETERMINER[article]
    for word, (preposition, article) in CONTRACTIONS.items()
}

_OTHER_PRONOUNS = {
    "m": (
        "ich du man wer jemand jedermann niemand einer keiner",
        "mich dich wen jemanden niemanden",
        "mir dir wem",
        "dessen",
    ),
    "f": ("", "", "", "deren"),
    "n": ("was dies etwas nichts", "was dies etwas nichts", "", "dessen"),
    "plural": ("sie wir", "sie", "ihnen denen", "deren"),
}


def _pronoun_slots() -> dict[str, Slots]:
    """A determiner with no noun is a pronoun too, except ein, which is then a verb's particle, and the verb sein."""
    slots = {word: AFTER_DETERMINER[word] for word in DETERMINERS if word not in ("ein", "sein")}
    for agreement, forms in (*PERSONAL_PRONOUNS.items(), *_OTHER_PRONOUNS.items()):
        for case, words in zip(Case, forms, strict=False):
            for word in words.split():
                slots[word] = slots.get(word, NO_SLOT) | {Slot(case, agreement, Determiner.DEFINITE)}
    return slots


AS_PRONOUN = _pronoun_slots()


def slots_of(phrase: TermPhrase, written: Sequence[str]) -> Slots:
    """The slots in which a phrase's attributes and head look as they are written."""
    *attributes, head = map(fold, written)
    plain = fold(phrase.head.lemma)
    genitives = {plain + "s", plain + "es"}
    sexes = ["f"] if phrase.head.pattern is Pattern.ADJECTIVAL else []

    def fits(slot: Slot) -> bool:
        *own_attributes, own_head = map(fold, phrase.declined(slot) or [""])
        is_old_dative = slot.case is Case.DATIVE and slot.agreement in "mn" and head == own_head + "e"  # dem Kinde
        return own_attributes == attributes and (own_head == head or {own_head, head} == genitives or is_old_dative)

    return frozenset(filter(fits, agreeing(["plural", *phrase.head.genders, *sexes])))


@lru_cache(maxsize=2**15)
def noun_slots(written: str) -> Slots:
    """For any noun of the text, whose lemma the dictionary has to tell."""
    word = letters(written.rpartition("-")[2])
    if not word.istitle():
        return ANY_SLOT
    singular, adjectival = nouns.singular(word), adjective_stem(word) + "er"
    lemmas = {singular or word}
    if not word.endswith("s"):  # Rechte and Posten are lemmas as well as forms.
        lemmas.add(word)
    if adjective_stem(word) != word and nouns.is_adjectival(adjectival):
        lemmas.add(adjectival)
    return NO_SLOT.union(*(slots_of(TermPhrase((), nouns.noun(lemma), ()), [word]) for lemma in lemmas)) or ANY_SLOT
