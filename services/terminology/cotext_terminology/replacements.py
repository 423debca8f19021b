"""Replacements that fit their sentence.

The found words and those before them leave a few cases and numbers open. A replacement is inflected only where all
of these give the same form; otherwise it stays as the termbase has it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cotext_terminology.grammar import nouns
from cotext_terminology.grammar.phrases import (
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
from cotext_terminology.grammar.spelling import capitalised, fold, letters
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import GERMAN, Term

_REACH = 80
_FEMININE_ENDING = re.compile(r"(?:[:*_·]|/-?)in(?:nen)?$|\(in(?:nen)?\)$|(?<=[a-zß])In(?:nen)?$|in(?:nen)?$")
_SENTENCE_START = re.compile(r"""(?:^|[.!?]\s|\n\s*\n|^[#*>\s-]+)[\s"„“«*_]*$""")
_SENTENCE_END = re.compile(r"\s*$|[^\S\n]*\n\s*\n|\s+(?:Der|Die|Das|Er|Sie|Es|Ein|Eine|Diese[rs]?|In|Im|Für)\b")


class Replacements(NamedTuple):
    """`terms` as the termbase has them, and their `forms` for this place."""

    terms: list[str]
    forms: list[str]
    changes_gender: bool


def replacements_for(text: str, match: Match, found: Term, wanted: Sequence[Term]) -> Replacements:
    if not wanted:
        return Replacements([], [], changes_gender=False)
    written, before = text[match.start : match.end], text[max(match.start - _REACH, 0) : match.start]
    words = Tokens(written).words
    old = None if found.language != GERMAN or match.elliptic else _phrase(found)
    slots = _slots_after(before)
    if old and len(words) > len(old.attributes):
        forms = [_inflected(term, old, words[: len(old.attributes) + 1], slots) for term in wanted]
    else:
        forms = [_in_any(term, [slot for slot in slots if not match.elliptic]) for term in wanted]
    if written.isupper() and not is_abbreviation(found):
        forms = [form.upper() for form in forms]
    elif written[0].isupper() and (found.text[0].islower() or _SENTENCE_START.search(before)):
        forms = [form if is_abbreviation(term) else capitalised(form) for form, term in zip(forms, wanted, strict=True)]
    if written.endswith(".") and _SENTENCE_END.match(text, match.end):  # The dot was the full stop too.
        forms = [form.removesuffix(".") + "." for form in forms]
    terms = list(dict.fromkeys(term.text for term in wanted))
    return Replacements(terms, list(dict.fromkeys(forms)), _changes_gender(old, _phrase(wanted[0]), slots))


def _phrase(term: Term) -> Phrase | None:
    return None if is_abbreviation(term) else phrase(term.text, term.gender)


def _slots_after(before: str) -> list[Slot]:
    """The slots that the preposition, determiner and adjectives before a phrase allow."""
    tokens = Tokens(before)
    index = len(tokens.words)
    endings = []
    while _is_attribute(word := tokens.word_before(index), tokens, index - 1):
        endings.append(word[len(adjective_stem(word)) :])
        index -= 1
    if word in CONTRACTIONS:
        preposition, slots = CONTRACTIONS[word][0], DETERMINERS[CONTRACTIONS[word][1]]
    elif word in DETERMINERS:
        preposition, slots = tokens.word_before(index - 1), DETERMINERS[word]
        if not preposition:  # A genitive follows what it belongs to, so a clause that opens with "der" has none.
            slots = [slot for slot in slots if slot.case is not Case.GENITIVE] or slots
    else:
        preposition, slots = word, BARE_SLOTS
    governed = [slot for slot in slots if slot.case in PREPOSITIONS.get(preposition, tuple(Case))] or slots
    if slots is BARE_SLOTS and preposition not in PREPOSITIONS:
        return governed  # What looked like an adjective may be a verb.
    return [slot for slot in governed if all(ending == adjective_ending(slot) for ending in endings)] or governed


def _is_attribute(word: str, tokens: Tokens, index: int) -> bool:
    if word in DETERMINERS or word in PREPOSITIONS or word in ("oder", "sowie", "aber", "wie", "sie"):
        return False
    return adjective_stem(word) != word and tokens.words[index].islower()


def _inflected(term: Term, old: Phrase, written: list[str], slots: list[Slot]) -> str:
    if gendered := _gendered(term, old, written[-1]):
        return gendered
    shown = [slot for slot in slots if _shows(old, slot, written)]
    return _in_any(term, shown or [slot for slot in BARE_SLOTS if _shows(old, slot, written)])


def _shows(old: Phrase, slot: Slot, written: list[str]) -> bool:
    """Whether the found words are how their term looks in that slot."""
    if slot.agreement != "plural" and slot.agreement not in old.head.genders:
        return False
    expected = old.declined(slot)
    if expected is None:
        return False
    *attributes, head = map(fold, written)
    listed, plain = fold(expected[-1]), fold(old.head.lemma)
    long_genitive = listed == plain + "s" and head == plain + "es"
    return attributes == list(map(fold, expected[:-1])) and (head == listed or long_genitive)


def _in_any(term: Term, slots: list[Slot]) -> str:
    """The form that a term has in all of `slots`, whatever their gender."""
    new = _phrase(term)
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
