"""A noun phrase's case where its own words leave two open, as "die Verordnung" and "der Verordnung" do."""

from msgspec.structs import replace

from cotext.language.german.phrases import PREPOSITIONS, Case
from cotext_terminology.editing.arguments import (
    follows_noun,
    is_heading,
    is_intransitive,
    is_nominative,
    other_arguments,
    subject_slots,
)
from cotext_terminology.editing.clauses import Clause, Order, Sentence
from cotext_terminology.editing.noun_phrases import NounPhrase
from cotext_terminology.editing.slots import (
    ACCUSATIVE,
    DATIVE,
    GENITIVE,
    IN_CASE,
    NOMINATIVE,
    Slots,
    in_same_cases,
)
from cotext_terminology.editing.words import INVARIANT, JOINS, NOUN

_POSTPOSITIONS = frozenset({"gegenüber", "zufolge", "zuliebe", "zuwider", "entsprechend", "gemäß", "nach", "entgegen"})
_PARTICLES = frozenset({"auch", "insbesondere", "als", "nicht", "noch", "aber"})
# The few verbs and adjectives that govern the genitive.
_WITH_GENITIVE = (
    "bedürfen gedenken entheben beschuldigen bezichtigen verdächtigen anklagen bedienen bemächtigen entledigen "
    "entbehren berauben schuldig verdächtig fähig unfähig würdig bewusst mächtig verlustig bedürftig"
)
# Verbs of giving and telling, and those with only a dative: their receiver may stand right after another noun.
_WITH_DATIVE = (
    "mitteilen vorlegen zustellen übermitteln melden anzeigen übergeben aushändigen zuleiten unterbreiten übertragen "
    "zuweisen überlassen zusenden übersenden zurückgeben herausgeben zustehen obliegen unterliegen entsprechen "
    "widersprechen zukommen beifügen beilegen unterstellen unterziehen unterwerfen vorbehalten gehören zusprechen"
)
_GOVERNED = dict.fromkeys(_WITH_GENITIVE.split(), Case.GENITIVE) | dict.fromkeys(_WITH_DATIVE.split(), Case.DATIVE)
_OBLIQUE = DATIVE | GENITIVE


def governed_slots(phrase: NounPhrase) -> Slots:
    """After a preposition. Both cases of "in" are as likely, but the dative after "wegen" is not."""
    cases = PREPOSITIONS[phrase.preposition]
    return phrase.slots & IN_CASE[cases[0]] or phrase.slots if Case.GENITIVE in cases else phrase.slots


def likely_slots(sentence: Sentence, phrase: NounPhrase) -> Slots:
    """Those of the phrase's slots that its place in the sentence leaves."""
    if phrase.preposition:
        return governed_slots(phrase)
    clause, slots = sentence.clause_of(phrase.head), phrase.slots
    if conjunct := _previous_conjunct(sentence, clause, phrase):
        return slots & in_same_cases(likely_slots(sentence, conjunct)) or slots
    if phrase.may_be(GENITIVE) and not phrase.must_be(GENITIVE):
        slots = _genitive_or_not(sentence, clause, phrase) or slots
    if not slots.isdisjoint(GENITIVE) or slots.isdisjoint(NOMINATIVE):
        return slots
    phrase = replace(phrase, slots=slots)
    if slots <= NOMINATIVE or (is_subject := is_nominative(sentence, clause, phrase)):
        return subject_slots(sentence, clause, phrase) or slots & NOMINATIVE
    if phrase.is_noun_alone:  # Such a noun is hardly ever an indirect object.
        slots -= DATIVE
    return slots if is_subject is None else slots - NOMINATIVE


def _previous_conjunct(sentence: Sentence, clause: Clause, phrase: NounPhrase) -> NounPhrase | None:
    """The phrase before "und" or a list's comma whose case this one shares: the nearest, or the noun that it follows."""
    index = _before_conjunction(sentence, phrase)
    if index not in clause.indexes and clause.order is not Order.VERBLESS:
        return None
    cases, found = in_same_cases(phrase.slots), None
    while other := sentence.phrases.get(index):
        is_attribute = follows_noun(sentence, other) and bool(other.preposition or other.may_be(GENITIVE))
        if other.may_be(cases if other.preposition or not is_attribute else cases & GENITIVE):
            if not (is_attribute and phrase.may_be(NOMINATIVE)):
                return other
            found = found or other  # What follows "der Antrag auf eine Hilfe und" may be a second subject.
        if not is_attribute:
            break
        index = other.start - 1
    return found


def _before_conjunction(sentence: Sentence, phrase: NounPhrase) -> int:
    """The word before those that join the phrase to another, or 0."""
    words, index = sentence.words, phrase.start - 1
    while words[index].text in _PARTICLES:
        index -= 1
    joined = {words[each].text for each in range(index + 1, phrase.start)}
    if words[index].kind not in JOINS and not (
        words[index].kind is NOUN and (joined >= {"als", "auch"} or "noch" in joined)
    ):
        return 0
    while words[index].kind in JOINS or words[index].kind is INVARIANT:
        index -= 1
    return index


def _genitive_or_not(sentence: Sentence, clause: Clause, phrase: NounPhrase) -> Slots:
    words, slots = sentence.words, phrase.slots
    if phrase.is_noun_alone and words[phrase.head].kind is NOUN:
        return slots - GENITIVE
    governed = {_GOVERNED.get(words[index].verb or words[index].text) for index in clause.indexes}
    if Case.GENITIVE in governed and phrase.must_be(_OBLIQUE):
        return slots & GENITIVE
    if (
        words[phrase.head + 1].text in _POSTPOSITIONS
        and phrase.head + 1 not in sentence.inside
        and phrase.may_be(DATIVE)
    ):
        return slots & DATIVE
    if not follows_noun(sentence, phrase):
        return slots if clause.order is Order.VERBLESS and not is_heading(sentence) else slots - GENITIVE
    if clause.order is Order.VERBLESS or (clause.order is Order.SECOND and phrase.head < clause.finite):
        return slots & GENITIVE
    if phrase.may_be(NOMINATIVE):
        return _subject_or_genitive(sentence, clause, phrase)
    return slots if Case.DATIVE in governed and _may_be_receiver(sentence, clause, phrase) else slots & GENITIVE


def _subject_or_genitive(sentence: Sentence, clause: Clause, phrase: NounPhrase) -> Slots:
    """After a noun, "der Mieter" is the subject only if the clause has no other."""
    subjects = [each for each in other_arguments(sentence, clause, phrase) if each.may_be(NOMINATIVE)]
    is_taken = any(is_intransitive(sentence, clause) or not each.may_be(ACCUSATIVE) for each in subjects)
    if is_taken or not subject_slots(sentence, clause, phrase) or clause.order is Order.INFINITIVE:
        return phrase.slots & GENITIVE
    return phrase.slots if subjects else phrase.slots - GENITIVE


def _may_be_receiver(sentence: Sentence, clause: Clause, phrase: NounPhrase) -> bool:
    """Not if the clause has another, nor after a bare noun that wants its attribute: auf Antrag der Partei."""
    before = sentence.phrases.get(phrase.start - 1)
    if before is None or (before.preposition and not before.determiner):
        return False
    return not any(each.must_be(_OBLIQUE) for each in other_arguments(sentence, clause, phrase))
