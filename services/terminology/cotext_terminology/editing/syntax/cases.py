"""A noun phrase's case where its own words leave two open, as "die Verordnung" and "der Verordnung" do."""

from msgspec.structs import replace

from cotext.language.german.phrases import PREPOSITIONS, Case
from cotext_terminology.editing.syntax.arguments import (
    follows_noun,
    is_heading,
    is_intransitive,
    is_nominative,
    is_passive,
    is_surely_nominative,
    other_arguments,
    subject_slots,
)
from cotext_terminology.editing.syntax.clauses import Clause, Order, ParsedSentence
from cotext_terminology.editing.syntax.government import Government, governments
from cotext_terminology.editing.syntax.noun_phrases import NounPhrase
from cotext_terminology.editing.syntax.slots import (
    ACCUSATIVE,
    DATIVE,
    GENITIVE,
    IN_CASE,
    INDEFINITE,
    NO_SLOT,
    NOMINATIVE,
    Slots,
    in_same_cases,
)
from cotext_terminology.editing.syntax.words import INVARIANT, JOINS

_POSTPOSITIONS = frozenset({"gegenüber", "zufolge", "zuliebe", "zuwider", "entsprechend", "gemäß", "entgegen"})
_PARTICLES = frozenset({"auch", "also", "insbesondere", "als", "nicht", "noch", "aber"})
_OBLIQUE = DATIVE | GENITIVE


def governed_slots(phrase: NounPhrase) -> Slots:
    """After a preposition. Both cases of "in" are as likely, but the dative after "wegen" is not."""
    cases = PREPOSITIONS[phrase.preposition]
    return phrase.slots & IN_CASE[cases[0]] or phrase.slots if Case.GENITIVE in cases else phrase.slots


def likely_slots(sentence: ParsedSentence, phrase: NounPhrase) -> Slots:
    """Those of the phrase's slots that its place in the sentence leaves."""
    if phrase.preposition:
        return governed_slots(phrase)
    if phrase.head in sentence.inside:  # The object of a participle: die den Vertrag begleitenden Umstände.
        phrase = replace(phrase, slots=phrase.slots - NOMINATIVE or phrase.slots)
    clause = sentence.clause_of(phrase.head)
    if shared := _slots_as_conjunct(sentence, clause, phrase):
        return shared
    if phrase.may_be(GENITIVE) and not phrase.must_be(GENITIVE):
        phrase = replace(phrase, slots=_genitive_or_not(sentence, clause, phrase) or phrase.slots)
    if phrase.may_be(GENITIVE):
        return phrase.slots
    if not phrase.may_be(NOMINATIVE):
        is_open = phrase.may_be(ACCUSATIVE) and phrase.may_be(DATIVE) and phrase.determiner
        return _object_slots(sentence, clause, phrase) or phrase.slots if is_open else phrase.slots
    is_subject = phrase.must_be(NOMINATIVE) or is_nominative(sentence, clause, phrase)
    if is_subject:
        return subject_slots(sentence, clause, phrase) or phrase.slots & NOMINATIVE
    # A noun with no article is hardly ever an indirect object.
    slots = phrase.slots - DATIVE if phrase.is_noun_alone else phrase.slots
    return slots if is_subject is None else slots - NOMINATIVE or phrase.slots


def _slots_as_conjunct(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase) -> Slots:
    """After "und" or a list's comma, it has the case of the nearest phrase, or of the noun that this one follows."""
    index, slots = _before_conjunction(sentence, phrase), NO_SLOT
    if index not in clause.indexes and clause.order is not Order.VERBLESS:
        return slots
    has_plural_verb = sentence.words[clause.finite].is_plural_verb
    while other := sentence.phrases.get(index):
        slots |= phrase.slots & in_same_cases(likely_slots(sentence, other))
        # What follows "der Antrag auf eine Hilfe und" may be a second subject.
        is_settled = slots and not (has_plural_verb and phrase.may_be(NOMINATIVE))
        if is_settled or not follows_noun(sentence, other) or not (other.preposition or other.may_be(GENITIVE)):
            break
        index = other.start - 1
    return slots


def _before_conjunction(sentence: ParsedSentence, phrase: NounPhrase) -> int:
    """The word before those that join the phrase to another, or 0."""
    words, index = sentence.words, phrase.start - 1
    while words[index].text in _PARTICLES:
        index -= 1
    particles = [words[each].text for each in range(index + 1, phrase.start)]
    if words[index].kind not in JOINS and particles not in (["als", "auch"], ["noch"]):
        return 0
    while words[index].kind in JOINS or words[index].kind is INVARIANT:
        index -= 1
    return index


def _genitive_or_not(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase) -> Slots:
    slots, governed, after = phrase.slots, governments(sentence, clause), phrase.head + 1
    if Government.GENITIVE in governed and phrase.must_be(_OBLIQUE):
        return slots & GENITIVE
    is_postposition = sentence.words[after].text in _POSTPOSITIONS and after not in sentence.inside
    if is_postposition and phrase.may_be(DATIVE):
        return slots & DATIVE
    if not follows_noun(sentence, phrase):
        is_list_item = clause.order is Order.VERBLESS and not is_heading(sentence)
        return slots if is_list_item and phrase.must_be(_OBLIQUE) else slots - GENITIVE
    if clause.order is Order.VERBLESS or (clause.order is Order.SECOND and phrase.head < clause.finite):
        return slots & GENITIVE
    if phrase.may_be(NOMINATIVE):
        return _subject_or_genitive(sentence, clause, phrase)
    return slots if _may_be_indirect_object(sentence, clause, phrase, governed) else slots & GENITIVE


def _object_slots(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase) -> Slots:
    """Whether "den Auszubildenden" is an accusative singular or a dative plural."""
    if is_passive(sentence, clause):
        return phrase.slots & DATIVE
    is_simple = sentence.clauses == [clause] and not is_intransitive(sentence, clause)
    others = other_arguments(sentence, clause, phrase)
    is_only_object = len(others) == 1 and bool(subject_slots(sentence, clause, others[0]))
    return phrase.slots & ACCUSATIVE if is_simple and is_only_object and not governments(sentence, clause) else NO_SLOT


def _subject_or_genitive(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase) -> Slots:
    """After a noun, "der Mieter" is the subject only if the clause has no other."""
    subjects = [each for each in other_arguments(sentence, clause, phrase) if each.may_be(NOMINATIVE)]
    is_taken = any(is_intransitive(sentence, clause) or is_surely_nominative(sentence, each) for each in subjects)
    if is_taken or not subject_slots(sentence, clause, phrase) or clause.order is Order.INFINITIVE:
        return phrase.slots & GENITIVE
    may_share_subject = clause.follows_conjunction or (clause.previous and clause.order is Order.FIRST)
    return phrase.slots if subjects or may_share_subject else phrase.slots - GENITIVE


def _may_be_indirect_object(
    sentence: ParsedSentence, clause: Clause, phrase: NounPhrase, governed: set[Government]
) -> bool:
    """Whether "der Partei" after a noun may be a dative, and not that noun's genitive.

    It may with a verb that takes one, or between a subject and an object: bietet das Gericht der Partei Hilfe. It may
    not if the clause has another, nor after a bare noun that wants its attribute: auf Antrag der Partei.
    """
    before, others = sentence.phrases.get(phrase.start - 1), other_arguments(sentence, clause, phrase)
    if before is None or (before.preposition and not before.determiner):
        return False
    if any(each.must_be(_OBLIQUE) for each in others):
        return False
    if not sentence.is_actor(phrase):  # In "eine Kopie der Urkunde beilegen", a copy wants its attribute too.
        return Government.DATIVE in governed and not before.must_be(INDEFINITE)
    follows_subject = before.may_be(NOMINATIVE) and sentence.is_actor(before)
    return bool(governed) or (follows_subject and any(each.head > phrase.head for each in others))
