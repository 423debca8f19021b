"""A noun phrase's case where its own words leave two open, as "die Verordnung" and "der Verordnung" do."""

from msgspec.structs import replace

from cotext.language.german.phrases import PREPOSITIONS, Case
from cotext_terminology.editing.persons import AGENT_SUFFIXES
from cotext_terminology.editing.syntax.arguments import (
    follows_noun,
    is_heading,
    is_intransitive,
    is_nominative,
    is_surely_nominative,
    other_arguments,
    subject_slots,
)
from cotext_terminology.editing.syntax.clauses import Clause, Order, ParsedSentence
from cotext_terminology.editing.syntax.noun_phrases import NounPhrase
from cotext_terminology.editing.syntax.slots import (
    DATIVE,
    GENITIVE,
    IN_CASE,
    NO_SLOT,
    NOMINATIVE,
    Slots,
    in_same_cases,
)
from cotext_terminology.editing.syntax.words import INVARIANT, JOINS

_POSTPOSITIONS = frozenset({"gegenüber", "zufolge", "zuliebe", "zuwider", "entsprechend", "gemäß", "entgegen"})
_PARTICLES = frozenset({"auch", "also", "insbesondere", "als", "nicht", "noch", "aber"})
# The few verbs and adjectives that govern the genitive.
_WITH_GENITIVE = (
    "bedürfen gedenken entheben beschuldigen bezichtigen verdächtigen anklagen bedienen bemächtigen entledigen "
    "entbehren berauben schuldig verdächtig fähig unfähig würdig bewusst mächtig verlustig bedürftig"
)
# Verbs of giving and telling, and those with only a dative: their indirect object may stand right after another noun.
# With one of them, such a phrase gets no edits. With any other verb it is read as that noun's genitive.
_WITH_DATIVE = (
    "mitteilen vorlegen zustellen übermitteln melden anzeigen übergeben aushändigen zuleiten unterbreiten übertragen "
    "zuweisen überlassen zusenden übersenden zurückgeben herausgeben zustehen obliegen unterliegen entsprechen "
    "widersprechen zukommen beifügen beilegen unterstellen unterziehen unterwerfen vorbehalten gehören zusprechen "
    "erstatten"
)
_GOVERNED = dict.fromkeys(_WITH_GENITIVE.split(), Case.GENITIVE) | dict.fromkeys(_WITH_DATIVE.split(), Case.DATIVE)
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
    if phrase.may_be(GENITIVE) or not phrase.may_be(NOMINATIVE):
        return phrase.slots
    is_subject = phrase.must_be(NOMINATIVE) or is_nominative(sentence, clause, phrase)
    if is_subject:
        return subject_slots(sentence, clause, phrase) or phrase.slots & NOMINATIVE
    slots = (
        phrase.slots - DATIVE if phrase.is_noun_alone else phrase.slots
    )  # Such a noun is hardly ever a indirect object.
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
    slots, governed, after = phrase.slots, _governed_cases(sentence, clause), phrase.head + 1
    if Case.GENITIVE in governed and phrase.must_be(_OBLIQUE):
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
    return slots if _may_be_indirect_object(sentence, clause, phrase, Case.DATIVE in governed) else slots & GENITIVE


def _governed_cases(sentence: ParsedSentence, clause: Clause) -> set[Case | None]:
    """A verb's particle ends its clause: steht ihm zu."""
    words = sentence.words
    separable = words[clause.indexes[-1]].text + words[clause.finite].verb
    return set(map(_GOVERNED.get, [separable, *(words[index].verb or words[index].text for index in clause.indexes)]))


def _subject_or_genitive(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase) -> Slots:
    """After a noun, "der Mieter" is the subject only if the clause has no other."""
    subjects = [each for each in other_arguments(sentence, clause, phrase) if each.may_be(NOMINATIVE)]
    is_taken = any(is_intransitive(sentence, clause) or is_surely_nominative(sentence, each) for each in subjects)
    if is_taken or not subject_slots(sentence, clause, phrase) or clause.order is Order.INFINITIVE:
        return phrase.slots & GENITIVE
    return phrase.slots if subjects or clause.follows_conjunction else phrase.slots - GENITIVE


def _may_be_indirect_object(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase, takes_dative: bool) -> bool:
    """Whether "der Partei" after a noun may be a dative, and not that noun's genitive.

    It may with a verb that takes one, or between a person and an object: bietet der Richter der Partei Hilfe. It may
    not if the clause has another, nor after a bare noun that wants its attribute: auf Antrag der Partei.
    """
    before, others = sentence.phrases.get(phrase.start - 1), other_arguments(sentence, clause, phrase)
    if (
        before is None
        or (before.preposition and not before.determiner)
        or any(each.must_be(_OBLIQUE) for each in others)
    ):
        return False
    is_person = is_surely_nominative(sentence, before) and sentence.words[before.head].text.endswith(AGENT_SUFFIXES)
    return takes_dative or (is_person and any(each.head > phrase.head for each in others))
