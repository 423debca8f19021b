"""Putting another term in a term's place, with the article, the adjectives and the ending made to agree.

The words around a term leave some cases and genders open. A swap is made only where all of these give the same
sentence, since a negative that bad grammar gives away teaches nothing about terms.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cotext.language.german import nouns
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
    determiner_for,
)
from cotext.language.spelling import capitalised, fold
from cotext_terminology.editing.replacements import (
    SENTENCE_START,
    LeftContext,
    is_attribute,
    left_context_of,
    matching_slots,
    phrase_of,
    slots_after,
)
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.termbase import GERMAN, Term

_WORD = re.compile(r"\S+")
_CONTRACTED = {parts: word for word, parts in CONTRACTIONS.items() if word not in ("aufs", "durchs", "fürs", "ums")}
_RELATIVE_CLAUSE = re.compile(
    rf",\s+(?:(?:{'|'.join(PREPOSITIONS)})\s+)?(?:der|die|das|den|dem|dessen|deren|welche[mnrs]?)\b"
)
# A noun that is joined to the term shares its article: der Verwahrer oder Verwalter.
_SHARED_ARTICLE = re.compile(r"\s+(?:und|oder|bzw\.)\s+[A-ZÄÖÜ]|\s*/")


class Marked(NamedTuple):
    """A text, and the place of the term in it."""

    text: str
    start: int
    end: int

    @property
    def term(self) -> str:
        return self.text[self.start : self.end]

    def with_term(self, form: str, before: str | None = None) -> "Marked":
        before = self.text[: self.start] if before is None else before
        after = self.text[self.end :]
        if form[0].islower() and self.term[0].isupper() and SENTENCE_START.search(before):
            form = capitalised(form)
        if form.endswith("."):
            after = after.removeprefix(".")
        elif self.term.endswith(".") and not after.strip():
            after = "."
        return Marked(before + form + after, len(before), len(before) + len(form))


def swap(sentence: Marked, old: Term, new: Term) -> Marked | None:
    """The sentence with `new` in the place of `old`, or None where its grammar would be a guess."""
    if sentence.term.endswith("-") or sentence.text.startswith("-", sentence.end):
        return None
    if new.language != GERMAN or (is_abbreviation(old) and is_abbreviation(new)):
        return sentence.with_term(new.text)
    old_phrase, new_phrase = phrase_of(old), phrase_of(new)
    if old_phrase and new_phrase:
        outcomes = set(_noun_swaps(sentence, old_phrase, new_phrase))
        return outcomes.pop() if len(outcomes) == 1 else None
    if old_phrase or new_phrase:
        return _abbreviation_swap(sentence, old, new)
    if fold(sentence.term) == fold(old.text):
        return sentence.with_term(new.text)
    ending = sentence.term[len(old.text) :]
    is_adjective = " " not in old.text + new.text and adjective_stem(sentence.term).lower() == old.text.lower()
    return sentence.with_term(new.text + ending) if is_adjective else None


def _abbreviation_swap(sentence: Marked, old: Term, new: Term) -> Marked | None:
    """An abbreviation's gender is not known, so it changes places with a noun only where nothing agrees with it."""
    is_bare = left_context_of(sentence.text[: sentence.start]) == LeftContext() and not _follows_attribute(sentence)
    is_plain = fold(sentence.term) == fold(old.text) and " " not in (new.text if is_abbreviation(old) else "")
    fits = (is_abbreviation(old) or is_abbreviation(new)) and is_bare and is_plain
    return sentence.with_term(new.text) if fits else None


def _noun_swaps(sentence: Marked, old: Phrase, new: Phrase) -> Iterator[Marked | None]:
    """One outcome for each reading of the sentence."""
    left = left_context_of(sentence.text[: sentence.start])
    new_is_plural = nouns.singular(new.head.lemma) is not None
    for slot in _likeliest(_slots(sentence, old, left), sentence, left):
        plural = slot.agreement == "plural"
        if new_is_plural and not plural:  # The verb might have to change too.
            yield None
        declinable = replace(new, head=replace(new.head, plural=new.head.lemma)) if new_is_plural else new
        for own in declinable.slots(slot.case, plural, slot.determiner):
            yield _in_slot(sentence, left, slot, declinable, own)


def _slots(sentence: Marked, old: Phrase, left: LeftContext) -> list[Slot]:
    words = sentence.term.split()[: len(old.attributes) + 1]
    if len(words) <= len(old.attributes):
        return []
    slots = slots_after(left)
    if nouns.singular(old.head.lemma):
        old = replace(old, head=replace(old.head, plural=old.head.lemma))
        slots = [slot for slot in slots if slot.agreement == "plural"]
    return matching_slots(old, slots, words)


def _likeliest(slots: list[Slot], sentence: Marked, left: LeftContext) -> list[Slot]:
    """Word order settles two doubts: the subject opens a sentence, and der after a noun is a genitive."""
    if left.preposition or not left.determiner:
        return slots
    earlier = sentence.text[: sentence.start].split()[: -len(left.endings) - 1]
    if not earlier:
        return [slot for slot in slots if slot.case is Case.NOMINATIVE] or slots
    follows_noun = len(earlier) > 1 and earlier[-1].istitle() and earlier[-1].isalpha()
    if follows_noun and all(slot.case in (Case.DATIVE, Case.GENITIVE) for slot in slots):
        return [slot for slot in slots if slot.case is Case.GENITIVE] or slots
    return slots


def _in_slot(sentence: Marked, left: LeftContext, slot: Slot, new: Phrase, own: Slot) -> Marked | None:
    declined = new.declined(own)
    if declined is None:
        return None
    form = " ".join((*declined, *new.complement))
    is_inside = not left.determiner and not left.preposition and _follows_attribute(sentence)
    if own.agreement == slot.agreement:
        # In "die vom Gericht verfügte Trennung" the article is out of sight, and it decides an adjective's ending.
        return (
            None
            if is_inside and (new.attributes or new.head.pattern is nouns.Pattern.ADJECTIVAL)
            else (sentence.with_term(form))
        )
    after = sentence.text[sentence.end :]
    if is_inside or _RELATIVE_CLAUSE.match(after) or (left.determiner and _SHARED_ARTICLE.match(after)):
        return None
    if left.endings and slot.determiner is Determiner.NONE and _has_earlier_article(sentence, left):
        return None
    return sentence.with_term(form, _agreeing(sentence.text[: sentence.start], left, own))


def _follows_attribute(sentence: Marked) -> bool:
    return any(map(is_attribute, sentence.text[: sentence.start].split()[-1:]))


def _has_earlier_article(sentence: Marked, left: LeftContext) -> bool:
    """In "der von beiden verlangten Trennung" the preposition belongs to the participle."""
    earlier = sentence.text[: sentence.start].lower().split()[: -len(left.endings) - 1]
    return any(word in DETERMINERS for word in earlier[-1:])


def _agreeing(before: str, left: LeftContext, slot: Slot) -> str:
    """The text before the term, with its last words declined for `slot`."""
    words = list(_WORD.finditer(before))
    first = len(words) - len(left.endings)
    forms = [adjective_stem(word[0]) + adjective_ending(slot) for word in words[first:]]
    if left.determiner:
        first -= 1
        determiner = determiner_for(left.determiner, slot)
        if left.preposition:
            first -= words[first][0].lower().endswith(left.determiner)  # Not so in a contraction.
            determiner = _CONTRACTED.get((left.preposition, determiner), f"{left.preposition} {determiner}")
        forms.insert(0, determiner)
    if not forms:
        return before
    start = words[first].start() + len(re.sub(r"\w+$", "", words[first][0]))
    joined = " ".join(forms)
    return before[:start] + (capitalised(joined) if before[start].isupper() else joined) + " "
