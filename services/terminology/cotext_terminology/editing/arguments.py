"""The subject and the objects of a clause, and which of two phrases that show no case is the subject."""

from cotext_terminology.editing.clauses import Clause, Order, Sentence
from cotext_terminology.editing.noun_phrases import NounPhrase
from cotext_terminology.editing.slots import ACCUSATIVE, GENITIVE, NOMINATIVE, PLURAL, SINGULAR, Slots
from cotext_terminology.editing.words import DETERMINER, INVARIANT, JOINS, NOUN, VERB

_COPULAS = frozenset({"sein", "werden", "bleiben"})
_SINGULAR_SUBJECT = NOMINATIVE & SINGULAR


def follows_noun(sentence: Sentence, phrase: NounPhrase) -> bool:
    """Or a word that stands for one: Artikel 3 der Verordnung, einer der Verträge."""
    index = phrase.start - 1
    while (
        sentence.words[index].kind is INVARIANT
        or len(sentence.words[index].text) == 1
        and sentence.words[index].text.isalpha()
    ):
        index -= 1
    before = sentence.words[index]
    return before.kind is NOUN or (before.kind is DETERMINER and before.text.startswith(("eine", "jede", "keine")))


def is_attribute(sentence: Sentence, phrase: NounPhrase) -> bool:
    """After a noun: a genitive, or a name or a reference, as in "Gemeinde Bozen" and "Artikel 3 Absatz 2"."""
    if sentence.words[phrase.head].kind is not NOUN or not follows_noun(sentence, phrase):
        return False
    if phrase.is_noun_alone:
        return (
            phrase.start != phrase.head
            or sentence.words[phrase.head + 1].kind is INVARIANT
            or phrase.may_be(PLURAL) == phrase.may_be(SINGULAR)
        )
    return phrase.may_be(GENITIVE) and not phrase.may_be(_SINGULAR_SUBJECT)


def other_arguments(sentence: Sentence, clause: Clause, phrase: NounPhrase) -> list[NounPhrase]:
    """The other phrases that can be a subject or an object. Of those that are joined, only the first counts."""
    words = sentence.words

    def is_argument(other: NounPhrase) -> bool:
        before = words[other.start - 1]
        is_joined = before.kind in JOINS and other.start > clause.opening and other.start - 2 in clause.indexes
        is_compared = before.text in ("als", "wie") and other.start - 1 != clause.opening
        is_inside = other.head in sentence.inside or words[other.head].text in ("dessen", "deren")
        return not (is_joined or is_compared or is_inside or is_attribute(sentence, other))

    others = (other for other in sentence.phrases_in(clause) if other.head != phrase.head and not other.preposition)
    return list(filter(is_argument, others))


def subject_slots(sentence: Sentence, clause: Clause, phrase: NounPhrase) -> Slots:
    """Those in which the phrase agrees with the finite verb. With another that is joined to it, it is a plural."""
    later = (other for other in sentence.phrases_in(clause) if other.head > phrase.head)
    if not clause.finite or any(sentence.words[other.start - 1].kind in JOINS for other in later):
        return phrase.slots & NOMINATIVE
    return phrase.slots & NOMINATIVE & (PLURAL if sentence.words[clause.finite].is_plural_verb else SINGULAR)


def is_heading(sentence: Sentence) -> bool:
    """A list item in lower case continues a sentence that is out of sight."""
    tokens = (sentence.passage.tokens[index] for index in sentence.indexes)
    first = next((token for token in tokens if len(token) > 1 and token[0].isalpha()), "")
    return first[:1].isupper() and all(clause.is_subordinate for clause in sentence.clauses[1:])


def is_nominative(sentence: Sentence, clause: Clause, phrase: NounPhrase) -> bool | None:
    """None where the clause does not tell."""
    if clause.order is Order.VERBLESS:
        return is_heading(sentence) or None
    if is_intransitive(sentence, clause):
        return True
    if sentence.words[phrase.start - 1].text in ("als", "wie") and phrase.start - 1 != clause.opening:
        return None
    if clause.order is Order.INFINITIVE:
        return False
    others = other_arguments(sentence, clause, phrase)
    rivals = [other for other in others if subject_slots(sentence, clause, other)]
    shares_subject = _shares_subject(sentence, clause)
    if any(not other.may_be(ACCUSATIVE) for other in rivals):
        return False
    if not subject_slots(sentence, clause, phrase):
        return False if rivals or shares_subject is not False else None
    if any(other.must_be(ACCUSATIVE) and other.determiner for other in others) and not shares_subject:
        return True
    if shares_subject is not False:
        return False if shares_subject else None
    return _comes_first(sentence, clause, phrase, rivals) if rivals else True


def _comes_first(sentence: Sentence, clause: Clause, phrase: NounPhrase, rivals: list[NounPhrase]) -> bool | None:
    """The subject is the first, unless that is a pronoun, which comes early in any case, or a noun with no article."""
    words, first = sentence.words, min([phrase, *rivals], key=lambda each: each.head)
    if words[clause.finite].verb == "geben" and any(words[other.head].text == "es" for other in rivals):
        return False
    if words[first.head].kind is NOUN:
        has_article = first.determiner or not any(each.determiner for each in (phrase, *rivals))
        return first is phrase if has_article or first.must_be(PLURAL) else None
    if first is phrase and all(words[other.head].kind is NOUN and not other.determiner for other in rivals):
        return True
    is_in_front = clause.order is Order.SECOND and first.head < clause.finite
    return first is phrase if is_in_front and words[first.head].text != "es" else None


def is_intransitive(sentence: Sentence, clause: Clause) -> bool:
    """Whether the clause is passive, or has "sein", "werden" or "bleiben": but "wird prüfen" is neither."""
    verbs = [sentence.words[verb] for verb in clause.verbs]
    copulas = [word.verb for word in verbs if word.verb in _COPULAS]
    if copulas == ["werden"] and sentence.words[clause.finite].verb == "werden":
        return not any(word.kind is VERB and word.text == word.verb != "werden" for word in verbs)
    return bool(copulas)


def _shares_subject(sentence: Sentence, clause: Clause) -> bool | None:
    """Whether the clause leaves out a subject that an earlier one has: "wer klagt, trägt", "klagt und trägt"."""
    earlier = clause.previous
    if earlier is None or clause.is_subordinate or clause.order is Order.SECOND:
        return False
    if clause.order is Order.LAST:
        return None
    while earlier.previous and earlier.order is not Order.SECOND:
        earlier = earlier.previous
    if earlier.order is Order.SECOND:
        return True
    return None if clause.follows_conjunction else sentence.words[earlier.opening].text in ("wer", "was")
