"""One noun term in place of another: the slots in which the old one stands, and the new one's form in each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from cotext.language.german import nouns
from cotext.language.german.nouns import ANY_GENDER, Gender, Noun, Pattern
from cotext.language.german.phrases import Slot, TermPhrase
from cotext.language.spelling import fold
from cotext_terminology.editing.persons import (
    FEMININE_ENDING,
    INCLUSIVE_ENDING,
    for_woman,
    inclusive,
    names_woman,
    woman,
)
from cotext_terminology.editing.syntax.slots import (
    AGREEING,
    ANY_SLOT,
    BARE,
    GENITIVE,
    NO_SLOT,
    NOMINATIVE,
    PLURAL,
    SINGULAR,
    Slots,
    agreeing,
    slots_of,
)

_GENITIVE_IN_S = GENITIVE & SINGULAR - AGREEING["f"]
_BARE_OBJECT = BARE & SINGULAR - NOMINATIVE


@dataclass(frozen=True, eq=False)
class Substitution:
    """`new` is None if it has no form for this place. A `fixed` form takes any slot, and changes no other word."""

    slots: Slots
    new: TermPhrase | None
    fixed: str | None = None
    shows_sex: bool = False
    """Whether a feminine slot means a woman, as that of Auszubildende does."""
    impossible: Slots = NO_SLOT
    """Where the new term cannot stand, since it needs an article that the old one lacks, or the other way round."""

    @cached_property
    def only_form(self) -> str | None:
        """The one that it has wherever the old term can stand, if it has only one."""
        return self.form(self.slots)

    @cached_property
    def keeps_gender(self) -> bool:
        return self.gender_changes(self.slots) == frozenset()

    def form(self, slots: Slots) -> str | None:
        """The one that it has in all of the old term's `slots`."""
        return self.fixed or _form(self, slots)

    def readings(self, slots: Slots) -> Slots | None:
        """The slots of the new term that those of the old one become. None if one becomes none."""
        return _readings(self, slots)

    def gender_changes(self, slots: Slots) -> frozenset[tuple[str, str]] | None:
        """Each old gender with the new one, where they differ. None if that depends on the number."""
        return _gender_changes(self, slots)

    def outcomes(self, slot: Slot) -> list[tuple[Slot, TermPhrase | None]]:
        new = for_woman(self.new) if self.new and self.shows_sex and slot.agreement == Gender.FEMININE else self.new
        if new is None or slot in self.impossible:
            return [(slot, None)]
        return [(own, new) for own in new.slots(slot.case, slot.agreement == "plural", slot.determiner)]


@lru_cache(maxsize=2**16)
def _form(change: Substitution, slots: Slots) -> str | None:
    outcomes = (outcome for slot in slots for outcome in change.outcomes(slot))
    forms = {new and (words := new.declined(own)) and " ".join([*words, *new.complement]) for own, new in outcomes}
    return (forms.pop() or None) if len(forms) == 1 else None


@lru_cache(maxsize=2**16)
def _readings(change: Substitution, slots: Slots) -> Slots | None:
    outcomes = [outcome for slot in slots for outcome in change.outcomes(slot)]
    return frozenset(own for own, _ in outcomes) if change.fixed or all(new for _, new in outcomes) else None


@lru_cache(maxsize=2**16)
def _gender_changes(change: Substitution, slots: Slots) -> frozenset[tuple[str, str]] | None:
    pairs = {(slot.agreement, str(own.agreement)) for slot in slots for own, _ in change.outcomes(slot)}
    changes = frozenset((old, new) for old, new in pairs if old != new)
    return None if changes and ("plural", "plural") in pairs else changes


def substitution(written: Sequence[str], old: TermPhrase, new: TermPhrase) -> Substitution:
    """`written` are the words of the text that are a form of `old`."""
    if old.head.pattern is Pattern.INVARIANT:
        return _of_invariant(" ".join(written), old.head, new)
    words = written[: len(old.attributes) + 1]
    if len(words) <= len(old.attributes) or (old.head.pattern is Pattern.ADJECTIVAL and words[-1].islower()):
        return Substitution(NO_SLOT, None)
    if ending := INCLUSIVE_ENDING.search(words[-1]):
        is_plural = "nen" in ending[0]
        fixed = inclusive(ending[0], new)
        return Substitution(PLURAL if is_plural else SINGULAR, new if is_plural and not fixed else None, fixed)
    if slots := slots_of(old, words):
        shows_sex = old.head.pattern is Pattern.ADJECTIVAL or names_woman(old.head)
        if old.head.pattern is Pattern.ADJECTIVAL:  # With no article, "für Auszubildende" is a plural.
            slots = slots - _BARE_OBJECT or slots
        keeps_number = new.head.is_plural or not old.head.is_plural
        return Substitution(
            slots, new if keeps_number else None, None, shows_sex, _article_mismatch(old.head, new.head)
        )
    return _of_other_form(words, old, new)


def _article_mismatch(old: Noun, new: Noun) -> Slots:
    """A place's name has no plural and no article, and the noun for it needs one: in Südtirol, in der Provinz."""
    is_old_name, is_new_name = nouns.is_place_name(old.lemma), nouns.is_place_name(new.lemma)
    if is_old_name == is_new_name:
        return NO_SLOT
    return BARE if is_old_name else (ANY_SLOT - BARE) | PLURAL


def _of_other_form(words: Sequence[str], old: TermPhrase, new: TermPhrase) -> Substitution:
    """A woman's, a singular of a term that is listed in the plural, or a form that the rules did not foresee."""
    written = words[-1]
    if FEMININE_ENDING.search(written) and not FEMININE_ENDING.search(old.head.lemma):
        lemma = re.sub("(?<=in)nen$|(?<=frau)en$", "", written.capitalize())
        return Substitution(slots_of(replace(old, head=woman(lemma)), words), for_woman(new))
    if old.head.is_plural and (singular := nouns.singular(old.head.lemma)):
        return Substitution(slots_of(replace(old, head=nouns.noun(singular)), words), new)
    if fold(written) == fold(old.head.lemma):
        return Substitution(ANY_SLOT, new)
    if old.head.is_plural and len(written) < len(old.head.lemma):  # A singular that the dictionary lacks.
        return Substitution(NO_SLOT, None)
    return Substitution(PLURAL | (_GENITIVE_IN_S if written.lower().endswith("s") else NO_SLOT), new)


def _of_invariant(written: str, old: Noun, new: TermPhrase) -> Substitution:
    """Of an abbreviation or an Italian term. Its -s may be a genitive or a plural."""
    slots, head = agreeing(old.genders), new.head
    if fold(written) != fold(old.lemma):
        return Substitution(PLURAL | (slots & _GENITIVE_IN_S if written.endswith("s") else NO_SLOT), new)
    # Two abbreviations with one last letter end in the same word: BGB and ZGB.
    is_alike = head.pattern is Pattern.INVARIANT and head.genders == ANY_GENDER and head.lemma[-1] == old.lemma[-1]
    if is_alike:
        return Substitution(slots, None, head.lemma)
    return Substitution(slots, new, impossible=BARE if new.attributes else _article_mismatch(old, head))
