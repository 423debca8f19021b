"""A noun phrase's case where its own words leave two open, as "die Verordnung" and "der Verordnung" do."""

from cotext.language.german.phrases import CONTRACTIONS, PREPOSITIONS, Case
from cotext_terminology.editing.clauses import Clause, Order, Sentence
from cotext_terminology.editing.noun_phrases import NounPhrase
from cotext_terminology.editing.slots import AGREEING, IN_CASE, PLURAL, SINGULAR, Slots, cases_of, in_cases
from cotext_terminology.editing.words import Kind, is_plural_verb

NOMINATIVE, ACCUSATIVE, DATIVE, GENITIVE = (IN_CASE[case] for case in Case)

_COPULAS = frozenset({"sein", "werden", "bleiben"})
_POSTPOSITIONS = frozenset({"gegenüber", "zufolge", "zuliebe", "zuwider", "entsprechend", "gemäß", "nach", "entgegen"})
# The few verbs and adjectives that govern the genitive.
_WITH_GENITIVE = frozenset(
    "bedürfen gedenken entheben beschuldigen bezichtigen verdächtigen anklagen bedienen bemächtigen entledigen "
    "entbehren berauben schuldig verdächtig fähig unfähig würdig bewusst mächtig verlustig bedürftig".split()
)
# Verbs of giving and telling, and those with only a dative: their receiver may stand right after another noun.
_WITH_DATIVE = frozenset(
    "mitteilen vorlegen zustellen übermitteln melden anzeigen übergeben aushändigen zuleiten unterbreiten übertragen "
    "zuweisen überlassen zusenden übersenden zurückgeben herausgeben zustehen obliegen unterliegen entsprechen "
    "widersprechen zukommen beifügen beilegen unterstellen unterziehen unterwerfen vorbehalten gehören dienen".split()
)


def likely_slots(sentence: Sentence, phrase: NounPhrase) -> Slots:
    """Those of the phrase's slots that its place in the sentence leaves."""
    slots = phrase.slots
    if phrase.preposition:
        return next((found for case in _preferred(phrase.preposition) if (found := slots & IN_CASE[case])), slots)
    if conjunct := _previous_conjunct(sentence, phrase):
        return slots & in_cases(cases_of(likely_slots(sentence, conjunct))) or slots
    clause = sentence.clause_of[phrase.head]
    if slots & GENITIVE and (slots & in_cases([Case.DATIVE]) or slots & NOMINATIVE):
        slots = _genitive_or_not(sentence, clause, phrase)
    if slots & NOMINATIVE and slots - NOMINATIVE:
        is_subject = _is_nominative(sentence, clause, phrase._replace(slots=slots))
        slots = slots if is_subject is None else slots & NOMINATIVE if is_subject else slots - NOMINATIVE
    if slots <= NOMINATIVE and clause.finite and slots & SINGULAR and not _is_coordinated(sentence, phrase):
        return slots & (AGREEING[PLURAL] if is_plural_verb(sentence.words[clause.finite]) else SINGULAR) or slots
    return slots


def _preferred(preposition: str) -> tuple[Case, ...]:
    """Both cases of "in" are as likely, and the dative after "wegen" is not."""
    cases = PREPOSITIONS[preposition]
    return cases if Case.GENITIVE in cases else ()


def _previous_conjunct(sentence: Sentence, phrase: NounPhrase) -> NounPhrase | None:
    """The nearest phrase before "und" or a list's comma, among a noun and its attributes, that can share a case."""
    words, clause, index = sentence.words, sentence.clause_of[phrase.head], phrase.start - 1
    while words[index].text in ("auch", "insbesondere", "als", "nicht") and words[index - 1].kind is not Kind.NOUN:
        index -= 1
    if words[index].kind not in (Kind.CONJUNCTION, Kind.COMMA):
        return None
    while words[index].kind in (Kind.CONJUNCTION, Kind.COMMA, Kind.INVARIANT):
        index -= 1
    if sentence.clause_of.get(index) is not clause and clause.order is not Order.VERBLESS:
        return None
    cases, found = in_cases(cases_of(phrase.slots)), None
    while other := sentence.phrases.get(index):
        is_attribute = bool(other.preposition) or _follows_noun(sentence, other) and bool(other.slots & GENITIVE)
        own = other.slots if other.preposition or not is_attribute else other.slots & GENITIVE
        if own & cases and bool(other.determiner) >= bool(phrase.determiner and found):
            if not other.preposition or not phrase.slots & NOMINATIVE or _has_subject_before(sentence, other):
                return other
            found = found or other
        if not is_attribute:
            break
        index = other.start - 1
    return found


def _has_subject_before(sentence: Sentence, phrase: NounPhrase) -> bool:
    """Otherwise what follows "der Antrag auf eine Hilfe und" may be a second subject."""
    return not _follows_noun(sentence, phrase)


def _follows_noun(sentence: Sentence, phrase: NounPhrase) -> bool:
    index = phrase.start - 1
    while sentence.words[index].kind is Kind.INVARIANT:  # Artikel 3 der Verordnung
        index -= 1
    before = sentence.words[index]
    is_partitive = before.kind is Kind.DETERMINER and before.text.startswith(("ein", "jed", "kein", "jen"))
    return (
        before.kind is Kind.NOUN
        or is_partitive
        or (index < phrase.start - 1 and len(before.text) == 1 and before.kind is Kind.ADVERB)
    )


def _genitive_or_not(sentence: Sentence, clause: Clause, phrase: NounPhrase) -> Slots:
    words, slots = sentence.words, phrase.slots
    governors = {words[index].verb or words[index].text for index in clause.indexes if index not in sentence.phrases}
    if not phrase.determiner and not phrase.adjectives:
        return slots - GENITIVE
    if governors & _WITH_GENITIVE and not slots & NOMINATIVE:
        return slots & GENITIVE
    after = words[phrase.head + 1]
    if after.text in _POSTPOSITIONS and not _opens_phrase(sentence, phrase.head + 1) and slots & DATIVE:
        return slots & DATIVE
    if not _follows_noun(sentence, phrase):
        return slots if clause.order is Order.VERBLESS and not _is_heading(sentence) else slots - GENITIVE
    others = [other for other in _arguments(sentence, clause) if other.head != phrase.head]
    if slots & NOMINATIVE:
        has_subject = any(
            other.slots & NOMINATIVE and other.determiner for other in others if other.slots <= NOMINATIVE
        )
        return (
            slots & GENITIVE if has_subject or phrase.head < clause.finite and clause.order is Order.SECOND else slots
        )
    may_receive = governors & _WITH_DATIVE and not any(other.slots <= DATIVE | GENITIVE for other in others)
    is_in_front = clause.order is Order.SECOND and phrase.head < clause.finite
    is_last = not any(other.head > phrase.head for other in others)
    return (
        slots
        if may_receive and is_last and not is_in_front and _may_end_argument(sentence, phrase)
        else slots & GENITIVE
    )


def _may_end_argument(sentence: Sentence, phrase: NounPhrase) -> bool:
    """A bare noun after a preposition wants its attribute: auf Antrag der Partei."""
    before = sentence.phrases.get(phrase.start - 1)
    return before is not None and bool(before.determiner or not before.preposition)


def _opens_phrase(sentence: Sentence, index: int) -> bool:
    return any(phrase.start == index for phrase in sentence.phrases.values())


def _is_heading(sentence: Sentence) -> bool:
    """A list item in lower case continues a sentence that is out of sight."""
    first = next((index for index in sentence.indexes if len(sentence.passage.tokens[index]) > 1), sentence.indexes[0])
    return sentence.passage.tokens[first][0].isupper() and all(each.is_subordinate for each in sentence.clauses[1:])


def _arguments(sentence: Sentence, clause: Clause) -> list[NounPhrase]:
    """The phrases that can be a subject or an object: no attributes, and only the first of those that are joined."""
    words = sentence.words
    inside = {index for phrase in clause.phrases for index in range(phrase.start, phrase.head)}
    return [
        phrase
        for phrase in clause.phrases
        if not phrase.preposition
        and phrase.head not in inside
        and words[phrase.head].text not in (*CONTRACTIONS, "dessen", "deren")
        and words[phrase.start - 1].text not in ("als", "wie")
        and not (
            words[phrase.start - 1].kind in (Kind.CONJUNCTION, Kind.COMMA)
            and phrase.start > clause.indexes[0] + 1
            and phrase.start - 2 in clause.indexes
        )
        and not (_follows_noun(sentence, phrase) and _is_attribute(sentence, phrase))
    ]


def _is_attribute(sentence: Sentence, phrase: NounPhrase) -> bool:
    """After a noun: a genitive, or a name or a reference, as in "Gemeinde Bozen" and "Artikel 3 Absatz 2"."""
    if sentence.words[phrase.head].kind is not Kind.NOUN:
        return False
    if not phrase.determiner and not phrase.adjectives:
        return phrase.start != phrase.head or not phrase.slots & AGREEING[PLURAL]
    return bool(phrase.slots & GENITIVE) and not (phrase.slots & NOMINATIVE & SINGULAR)


def _is_coordinated(sentence: Sentence, phrase: NounPhrase) -> bool:
    clause = sentence.clause_of[phrase.head]
    marks = (Kind.CONJUNCTION, Kind.COMMA)
    return any(sentence.words[other.start - 1].kind in marks for other in clause.phrases if other.head > phrase.head)


def _is_nominative(sentence: Sentence, clause: Clause, phrase: NounPhrase) -> bool | None:
    """None where the clause does not tell."""
    words = sentence.words
    if clause.order is Order.VERBLESS:
        return _is_heading(sentence) or None
    if words[phrase.start - 1].text in ("als", "wie") and phrase.start - 1 != clause.indexes[0]:
        return True if _is_intransitive(sentence, clause) else None
    if _is_intransitive(sentence, clause):
        return True
    if clause.order is Order.INFINITIVE:
        return False
    number = AGREEING[PLURAL] if is_plural_verb(words[clause.finite]) else SINGULAR
    others = [other for other in _arguments(sentence, clause) if other.head != phrase.head]
    rivals = [
        other
        for other in others
        if other.slots & NOMINATIVE and (other.slots & NOMINATIVE & number or _is_coordinated(sentence, other))
    ]
    if any(not other.slots & ACCUSATIVE for other in rivals):
        return False
    if not phrase.slots & number and (
        not _is_coordinated(sentence, phrase) or any(other.slots & number for other in rivals)
    ):
        return False if rivals or _shares_subject(clause) is not False else None
    if any(other.slots <= ACCUSATIVE for other in others):
        return True
    if (shares := _shares_subject(clause)) is not False:
        return False if shares else None
    return _is_first_argument(sentence, clause, phrase, rivals) if rivals else True


def _is_first_argument(sentence: Sentence, clause: Clause, phrase: NounPhrase, rivals: list[NounPhrase]) -> bool | None:
    """Of two phrases that show no case, the subject is the first, unless that is a pronoun, which comes early."""
    words = sentence.words
    first = min([phrase, *rivals], key=lambda each: each.head)
    if words[clause.finite].verb == "geben" and any(words[other.head].text == "es" for other in rivals):
        return False
    if words[first.head].kind is Kind.NOUN:
        is_bare = not first.determiner and (phrase.determiner or any(other.determiner for other in rivals))
        return None if is_bare and not first.slots <= AGREEING[PLURAL] else first is phrase
    if first is phrase and all(not other.determiner and words[other.head].kind is Kind.NOUN for other in rivals):
        return True
    is_in_front = clause.order is Order.SECOND and first.head < clause.finite
    return first is phrase if is_in_front and words[first.head].text != "es" else None


def _is_intransitive(sentence: Sentence, clause: Clause) -> bool:
    """Whether the clause is passive, or has "sein", "werden" or "bleiben": but "wird prüfen" is neither."""
    words = sentence.words
    copulas = [verb for verb in clause.verbs if words[verb].verb in _COPULAS]
    if len(copulas) == 1 and words[copulas[0]].verb == "werden":
        return not any(
            words[verb].kind is Kind.VERB and words[verb].text == words[verb].verb
            for verb in clause.verbs
            if verb != copulas[0] and verb != clause.finite
        )
    return bool(copulas)


def _shares_subject(clause: Clause) -> bool | None:
    """Whether the clause leaves out a subject that an earlier one has: "wer klagt, trägt", "klagt und trägt"."""
    previous = clause.previous
    if previous is None or (clause.order is Order.LAST and not clause.follows_conjunction):
        return False
    if clause.order is Order.LAST:
        return False if clause.is_subordinate else None
    if clause.order is Order.SECOND:
        return False
    first = previous
    while first.previous and first.order is not Order.SECOND:
        first = first.previous
    return first.order is Order.SECOND or (None if clause.follows_conjunction else first.is_free_relative)
