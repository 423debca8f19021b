"""Replacements that fit their sentence.

The found words and those before them leave a few cases and numbers open. A replacement is inflected only where all
of these give the same form; otherwise it stays as the termbase has it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cotext.api.terminology import Edit
from cotext.language.german import nouns
from cotext.language.german.phrases import (
    BARE_SLOTS,
    CONTRACTIONS,
    DETERMINERS,
    PREPOSITIONS,
    Case,
    Determiner,
    Phrase,
    Slot,
    adjective_ending,
    adjective_stem,
    phrase,
)
from cotext.language.spelling import capitalised, fold, letters
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import GERMAN, Term

_WINDOW = 80
_NOT_IN_A_PHRASE = re.compile(r"[.,;:!?()]|\n\s*\n")
_NOT_ADJECTIVES = frozenset({"oder", "sowie", "aber", "wie", "sie", "er", "es", "dessen", "deren"})
_FEMININE_ENDING = re.compile(r"(?:[:*_·]|/-?)in(?:nen)?$|\(in(?:nen)?\)$|(?<=[a-zß])In(?:nen)?$|in(?:nen)?$")
SENTENCE_START = re.compile(r"""(?:^|[.!?]\s|\n\s*\n|^[#*>\s-]+)[\s"„“«*_]*$""")
_SENTENCE_END = re.compile(r"\s*$|[^\S\n]*\n\s*\n|\s+(?:Der|Die|Das|Er|Sie|Es|Ein|Eine|Diese[rs]?|In|Im|Für)\b")


class Replacements(NamedTuple):
    """`terms` as the termbase has them, their `forms` for this place, and the `edits` that apply the first, if sure."""

    terms: list[str]
    forms: list[str]
    changes_gender: bool
    edits: list[Edit]


class LeftContext(NamedTuple):
    """What precedes a term in its phrase, as far as it tells the case: "mit", "dem", and the "en" of "neuen"."""

    preposition: str = ""
    determiner: str = ""
    endings: tuple[str, ...] = ()
    opens_clause: bool = False


def replacements_for(text: str, match: Match, found: Term, wanted: Sequence[Term]) -> Replacements:
    if not wanted:
        return Replacements([], [], changes_gender=False, edits=[])
    written, before = text[match.start : match.end], text[max(match.start - _WINDOW, 0) : match.start]
    if match.elliptic:
        forms, changes_gender = [term.text for term in wanted], False
    else:
        forms, changes_gender = _fitted(written, found, tuple(wanted), left_context_of(before))
    if written.isupper() and not is_abbreviation(found):
        forms = [form.upper() for form in forms]
    elif written[0].isupper() and _needs_capital(forms, found, before):
        forms = [form if is_abbreviation(term) else capitalised(form) for form, term in zip(forms, wanted, strict=True)]
    if written.endswith(".") and _SENTENCE_END.match(text, match.end):  # The dot was the full stop too.
        forms = [form.removesuffix(".") + "." for form in forms]
    elif not written.endswith(".") and text.startswith(".", match.end):
        forms = [form.removesuffix(".") for form in forms]
    terms = list(dict.fromkeys(term.text for term in wanted))
    return Replacements(terms, list(dict.fromkeys(forms)), changes_gender, [])


def _needs_capital(forms: list[str], found: Term, before: str) -> bool:
    if not any(form[0].islower() for form in forms):
        return False
    return found.text[0].islower() or SENTENCE_START.search(before) is not None


@lru_cache(maxsize=20_000)
def _fitted(written: str, found: Term, wanted: tuple[Term, ...], left: LeftContext) -> tuple[list[str], bool]:
    """The forms of `wanted`, and whether the first of them needs another article."""
    words, slots = Tokens(written).words, slots_after(left)
    old = phrase_of(found) if found.language == GERMAN else None
    if old is None or len(words) <= len(old.attributes):
        return [_in_any(term, slots) for term in wanted], False
    words = words[: len(old.attributes) + 1]
    shown = matching_slots(old, slots, words) or matching_slots(old, BARE_SLOTS, words)
    forms = [_gendered(term, old, words[-1]) or _in_any(term, shown) for term in wanted]
    return forms, _changes_gender(old, phrase_of(wanted[0]), slots)


def phrase_of(term: Term) -> Phrase | None:
    return None if is_abbreviation(term) else phrase(term.text, term.gender)


def left_context_of(before: str) -> LeftContext:
    words = _NOT_IN_A_PHRASE.split(before)[-1].split()
    endings: list[str] = []
    while words and is_attribute(words[-1]):
        word = words.pop()
        endings.append(word[len(adjective_stem(word)) :])
    earlier, last = (word.lower() for word in ["", "", *words][-2:])
    if last in CONTRACTIONS:
        return LeftContext(*CONTRACTIONS[last], tuple(endings))
    if last in DETERMINERS:
        return LeftContext(earlier if earlier in PREPOSITIONS else "", last, tuple(endings), opens_clause=not earlier)
    # With neither a preposition nor a determiner, what looked like an adjective may be a verb.
    return LeftContext(last, "", tuple(endings)) if last in PREPOSITIONS else LeftContext()


def is_attribute(word: str) -> bool:
    if not word.islower() or word in DETERMINERS or word in PREPOSITIONS or word in _NOT_ADJECTIVES:
        return False
    return adjective_stem(word) != word


@lru_cache(maxsize=2_000)
def slots_after(left: LeftContext) -> list[Slot]:
    slots = DETERMINERS.get(left.determiner, BARE_SLOTS)
    cases = PREPOSITIONS.get(left.preposition, tuple(Case))
    if left.opens_clause:  # A genitive follows what it belongs to.
        cases = (Case.NOMINATIVE, Case.ACCUSATIVE, Case.DATIVE)
    slots = [slot for slot in slots if slot.case in cases] or slots
    return [slot for slot in slots if all(ending == adjective_ending(slot) for ending in left.endings)] or slots


def matching_slots(old: Phrase, slots: list[Slot], written: list[str]) -> list[Slot]:
    """The slots in which the found term looks as it is written."""
    *attributes, head = map(fold, written)
    plain = fold(old.head.lemma)
    heads = (head, plain + "s") if head == plain + "es" else (head,)
    agreements = {"plural", *old.head.genders, *(["f"] if old.head.pattern is nouns.Pattern.ADJECTIVAL else [])}
    possible = (slot for slot in slots if slot.agreement in agreements)
    declined = ((slot, list(map(fold, old.declined(slot) or [""]))) for slot in possible)
    return [slot for slot, words in declined if words[:-1] == attributes and words[-1] in heads]


def _in_any(term: Term, slots: list[Slot]) -> str:
    """The form that a term has in all of `slots`, whatever their gender."""
    new = phrase_of(term)
    if new is None:
        return term.text
    forms = {tuple(new.declined(own) or ()) for slot in slots for own in _own_slots(new, slot)}
    if len(forms) != 1 or () in forms:
        return term.text
    return " ".join((*forms.pop(), *new.complement))


def _own_slots(new: Phrase, slot: Slot) -> Iterator[Slot]:
    return new.slots(slot.case, slot.agreement == "plural", slot.determiner)


def _gendered(term: Term, old: Phrase, head: str) -> str | None:
    """Fürsprecherin becomes Rechtsanwältin, and Fürsprecher:innen becomes Rechtsanwält:innen."""
    ending = _FEMININE_ENDING.search(head)
    if ending is None or " " in term.text or letters(old.head.lemma).endswith("in") or is_abbreviation(term):
        return None
    feminine = nouns.feminine(term.text)
    return feminine.removesuffix("in") + ending[0] if feminine and feminine.endswith("in") else None


def _changes_gender(old: Phrase | None, new: Phrase | None, slots: list[Slot]) -> bool:
    if old is None or new is None or not old.head.genders.isdisjoint(new.head.genders):
        return False
    return any(slot.determiner is not Determiner.NONE and slot.agreement in old.head.genders for slot in slots)
