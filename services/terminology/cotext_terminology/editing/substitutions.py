"""One noun term in place of another: the slots in which the old one stands, and the new one's form in each."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from cotext.language.german import nouns
from cotext.language.german.nouns import ANY_GENDER, FEMININE, MASCULINE, Gender, Noun, Pattern
from cotext.language.german.phrases import Case, Phrase, Slot, adjective_stem, phrase
from cotext.language.spelling import fold, letters
from cotext_terminology.editing.slots import AGREEING, ANY_SLOT, PLURAL, SINGULAR, Slots, slots_of
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.termbase import GERMAN, Term

_FEMININE_ENDING = re.compile(r"(?<=[a-zß])in(?:nen)?$|IN(?:NEN)?$|(?:frau(?:en)?)$")
_INCLUSIVE_ENDING = re.compile(r"(?:[:*_·]|/-?)(?:in|innen|[rnms])$|\(-?(?:in|innen|[rnms])\)$|(?<=[a-zß])In(?:nen)?$")
_AGENT_SUFFIXES = ("er", "or", "är", "ent", "ant", "ist", "eur", "ar")


class Form(NamedTuple):
    """A term's `words` in one slot, and the genders that it may have there, or "plural"."""

    words: tuple[str, ...]
    agreements: frozenset[str]


@dataclass(frozen=True, slots=True, eq=False)
class Substitution:
    """`for_woman` stands in the feminine slots of a noun such as Auszubildende. A `fixed` form never changes."""

    slots: Slots
    new: Phrase | None
    for_woman: Phrase | None = None
    has_sex: bool = False
    fixed: str | None = None
    keeps_gender: bool = True
    _forms: dict[Slot, Form | None] = field(default_factory=dict)

    def form(self, slot: Slot) -> Form | None:
        if slot not in self._forms:
            self._forms[slot] = self._declined(slot)
        return self._forms[slot]

    def _declined(self, slot: Slot) -> Form | None:
        if self.fixed:
            return Form((self.fixed,), frozenset({slot.agreement}))
        new = self.for_woman if self.has_sex and slot.agreement == Gender.FEMININE else self.new
        if new is None:
            return None
        own = list(new.slots(slot.case, slot.agreement == PLURAL, slot.determiner))
        forms = {tuple(new.declined(each) or ()) for each in own}
        if len(forms) != 1 or () in forms:
            return None
        return Form((*forms.pop(), *new.complement), frozenset(str(each.agreement) for each in own))


def phrase_of(term: Term, synonyms: Iterable[Term] = ()) -> Phrase | None:
    """None for a term that is no noun phrase. An abbreviation has the gender of the synonym that it shortens."""
    if not is_abbreviation(term):
        return phrase(term.text, term.gender) if term.language == GERMAN else _italian_phrase(term)
    full = [phrase_of(each) for each in synonyms if each.language == term.language and _shortens(term, each)]
    if full and not any(full) or (not full and term.language == GERMAN and term.text[0].islower() and " " in term.text):
        return None
    genders = frozenset().union(*(each.head.genders for each in full if each)) or ANY_GENDER
    if term.gender and term.language == GERMAN:
        genders = frozenset({Gender(term.gender[0])})
    plural = None if term.text.endswith(".") else term.text + "s"
    return Phrase((), Noun(term.text, Pattern.INVARIANT, genders, term.text, plural), ())


def _italian_phrase(term: Term) -> Phrase | None:
    """German writers mostly keep a feminine noun's gender."""
    head = term.text.split()[0].lower()
    if re.match(r"(?:d'|d’|(?:di|da|in|a|per|con|su|ex)$)", head):
        return None
    genders = FEMININE if head.endswith(("a", "à", "ione")) else ANY_GENDER - FEMININE
    return Phrase((), Noun(term.text, Pattern.INVARIANT, genders, term.text), ())


def _shortens(abbreviation: Term, full: Term) -> bool:
    short, remaining = letters(abbreviation.text).lower(), iter(full.text.lower())
    return not is_abbreviation(full) and short[0] == full.text[0].lower() and all(each in remaining for each in short)


def substitution(written: Sequence[str], old: Phrase, new: Phrase) -> Substitution:
    """`written` are the words of the text that are a form of `old`."""
    return replace(_by_form(written, old, new), keeps_gender=old.head.genders == new.head.genders)


def _by_form(written: Sequence[str], old: Phrase, new: Phrase) -> Substitution:
    words = list(written[: len(old.attributes) + 1])
    if _is_invariant(old.head):
        # Two abbreviations with one last letter end in the same word: BGB and ZGB.
        if _is_invariant(new.head) and new.head.genders == ANY_GENDER and new.head.lemma[-1] == old.head.lemma[-1]:
            return Substitution(_invariant_slots(" ".join(written), old), None, fixed=new.head.lemma)
        return Substitution(_invariant_slots(" ".join(written), old), new)
    if len(words) <= len(old.attributes):
        return Substitution(frozenset(), new)
    if inclusive := _INCLUSIVE_ENDING.search(words[-1]):
        return _inclusive(inclusive[0], old, new)
    if slots := slots_of(old, words):
        has_sex = old.head.pattern is Pattern.ADJECTIVAL or (_names_woman(old.head) and _for_woman(new) is not None)
        is_woman = has_sex and old.head.pattern is not Pattern.ADJECTIVAL
        return Substitution(slots, _for_woman(new) if is_woman else new, _for_woman(new), has_sex)
    if _FEMININE_ENDING.search(words[-1]):
        lemma = re.sub("(?<=in)nen$|(?<=frau)en$", "", words[-1].capitalize())
        return Substitution(slots_of(replace(old, head=_woman(lemma)), words), _for_woman(new))
    if old.head.is_plural and (singular := nouns.singular(old.head.lemma)):
        return Substitution(slots_of(replace(old, head=nouns.noun(singular)), words), new)
    return Substitution(_guessed_slots(words[-1], old.head), new)


def _is_invariant(noun: Noun) -> bool:
    return noun.pattern is Pattern.INVARIANT


def _invariant_slots(written: str, old: Phrase) -> Slots:
    """Of an abbreviation or an Italian term. Its -s may be a genitive or a plural."""
    singular = frozenset().union(*(AGREEING[gender] for gender in old.head.genders))
    if fold(written) == fold(old.head.lemma):
        return singular
    is_genitive = fold(written) == fold(old.head.lemma) + "s"
    genitives = frozenset(slot for slot in singular - AGREEING["f"] if is_genitive and slot.case is Case.GENITIVE)
    return AGREEING[PLURAL] | genitives


def _guessed_slots(written: str, old: Noun) -> Slots:
    """Where the dictionary lacks the form: only a plural, or a genitive in -s, differs from the lemma."""
    if fold(written) == fold(old.lemma):
        return ANY_SLOT
    genitives = frozenset(slot for slot in SINGULAR - AGREEING["f"] if slot.case is Case.GENITIVE)
    return AGREEING[PLURAL] | (genitives if written.lower().endswith("s") else frozenset())


def _inclusive(ending: str, old: Phrase, new: Phrase) -> Substitution:
    """Fürsprecher:innen becomes Rechtsanwält:innen. The words before it already agree with both sexes."""
    is_plural, woman = "nen" in ending, _for_woman(new)
    slots = AGREEING[PLURAL] if is_plural else SINGULAR
    if new.attributes or new.complement or woman is None:
        return Substitution(slots, new if is_plural else None)
    if "in" in ending.lower() and woman.head.lemma.endswith("in"):
        return Substitution(slots, None, fixed=woman.head.lemma.removesuffix("in") + ending)
    if "in" not in ending.lower() and new.head.pattern is Pattern.ADJECTIVAL:
        return Substitution(slots, None, fixed=adjective_stem(new.head.lemma) + "e" + ending)
    return Substitution(slots, new if is_plural and new.head.pattern is Pattern.ADJECTIVAL else None)


def _names_woman(noun: Noun) -> bool:
    return noun.genders == FEMININE and noun.plural in (noun.lemma + "nen", noun.lemma.removesuffix("frau") + "frauen")


def _woman(lemma: str) -> Noun:
    return Noun(lemma, Pattern.STRONG, FEMININE, lemma, lemma + ("nen" if lemma.endswith("in") else "en"))


@lru_cache(maxsize=2**12)
def _for_woman(term: Phrase) -> Phrase | None:
    """None if the term has no such form, as Lehrling has none."""
    head = term.head
    if head.genders == FEMININE:
        return term
    if feminine := nouns.feminine(head.lemma):
        return replace(term, head=_woman(feminine))
    if head.pattern is Pattern.ADJECTIVAL:
        return replace(term, head=replace(head, genders=FEMININE))
    is_agent = head.genders >= MASCULINE and head.lemma.endswith(_AGENT_SUFFIXES)
    return replace(term, head=_woman(head.lemma + "in")) if is_agent else None
