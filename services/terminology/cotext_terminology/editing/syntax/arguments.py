"""The subject and the objects of a clause, and which of two phrases that show no case is the subject."""

from cotext.language.german.function_words import AUXILIARIES
from cotext_terminology.editing.syntax.clauses import Clause, Order, ParsedSentence
from cotext_terminology.editing.syntax.noun_phrases import NounPhrase
from cotext_terminology.editing.syntax.slots import ACCUSATIVE, DATIVE, GENITIVE, NOMINATIVE, PLURAL, SINGULAR, Slots
from cotext_terminology.editing.syntax.words import COLON, INVARIANT, JOINS, NOUN, VERB

_COPULAS = frozenset({"sein", "werden", "bleiben"})
_SINGULAR_SUBJECT = NOMINATIVE & SINGULAR


def follows_noun(sentence: ParsedSentence, phrase: NounPhrase) -> bool:
    """Whether a noun, or words that stand for one, precede it: Artikel 3 und 4 der Verordnung, einer der Verträge."""
    words, index = sentence.words, phrase.start - 1
    while words[index].kind is INVARIANT or (words[index].kind in JOINS and words[index + 1].kind is INVARIANT):
        index -= 1
    is_partitive = (
        words[index].text.startswith(("eine", "jede", "keine", "jene", "diejenige")) and index in sentence.phrases
    )
    return words[index].kind is NOUN or is_partitive


def is_attribute(sentence: ParsedSentence, phrase: NounPhrase) -> bool:
    """Whether it belongs to the noun before it: a genitive, or as in "Gemeinde Bozen" and "Artikel 3 Absatz 2"."""
    if sentence.words[phrase.head].kind is not NOUN or not follows_noun(sentence, phrase):
        return False
    if phrase.is_noun_alone:
        is_numbered = phrase.start != phrase.head or sentence.words[phrase.head + 1].kind is INVARIANT
        return is_numbered or (phrase.may_be(PLURAL) and phrase.may_be(SINGULAR))
    return phrase.may_be(GENITIVE) and not phrase.may_be(_SINGULAR_SUBJECT)


def is_surely_nominative(sentence: ParsedSentence, phrase: NounPhrase) -> bool:
    """After a noun, "der Mieter" may be a genitive plural."""
    if phrase.may_be(GENITIVE) and follows_noun(sentence, phrase):
        return False
    is_marked = bool(phrase.determiner) or sentence.words[phrase.head].kind is not NOUN
    return is_marked and phrase.may_be(NOMINATIVE) and not phrase.may_be(ACCUSATIVE | DATIVE)


def other_arguments(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase) -> list[NounPhrase]:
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


def subject_slots(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase) -> Slots:
    """The slots in which the phrase could be the finite verb's subject. Two that are joined make a plural."""
    slots = phrase.slots & NOMINATIVE
    if not clause.finite or sentence.words[clause.finite].may_be_participle:
        return slots
    if not sentence.words[clause.finite].is_plural_verb:
        return slots & SINGULAR
    later = (other for other in sentence.phrases_in(clause) if other.head > phrase.head)
    return slots if any(sentence.words[other.start - 1].kind in JOINS for other in later) else slots & PLURAL


def is_heading(sentence: ParsedSentence) -> bool:
    return _is_whole(sentence) and all(clause.is_subordinate for clause in sentence.clauses[1:])


def _is_whole(sentence: ParsedSentence) -> bool:
    """A list item in lower case continues a sentence that is out of sight."""
    tokens = (sentence.window.tokens[index] for index in sentence.indexes)
    return next((token for token in tokens if len(token) > 1 and token[0].isalpha()), "")[:1].isupper()


def is_nominative(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase) -> bool | None:
    """None where the clause does not tell."""
    others = other_arguments(sentence, clause, phrase)
    if clause.order is Order.VERBLESS:  # A second argument with an article shows that a verb was missed.
        return (is_heading(sentence) and not any(each.determiner for each in others)) or None
    if is_intransitive(sentence, clause):  # But "er ist zu ersetzen schuldig" has an object.
        has_infinitive = any(map(sentence.has_zu, clause.verbs))
        competitors = (
            each for each in others if is_surely_nominative(sentence, each) or sentence.words[each.head].text == "sie"
        )
        return None if has_infinitive and next(competitors, None) else True
    if sentence.words[phrase.start - 1].text in ("als", "wie") and phrase.start - 1 != clause.opening:
        return None
    if clause.order is Order.INFINITIVE:
        return None if clause.is_subordinate or _may_end_main_clause(sentence, clause) else False
    return _is_subject(sentence, clause, phrase, others)


def _may_end_main_clause(sentence: ParsedSentence, infinitive: Clause) -> bool:
    """As it does in "hat, wenn nötig, die Partei zu tragen" and "sind der Name, der Ort und die Zeit zu nennen"."""
    main = infinitive.previous
    while main and main.is_subordinate:
        main = main.previous
    if main is None or main.verbs != [main.finite] or sentence.words[main.finite].verb not in ("haben", "sein"):
        return False
    is_list = sentence.words[main.finite].text == "sind" and main.indexes[-1] in sentence.phrases
    return is_list or main.finite == main.indexes[-1]


def _is_subject(sentence: ParsedSentence, clause: Clause, phrase: NounPhrase, others: list[NounPhrase]) -> bool | None:
    competitors = [other for other in others if subject_slots(sentence, clause, other)]
    shares_subject = _shares_subject(sentence, clause)
    if any(is_surely_nominative(sentence, other) for other in competitors):
        return False
    if not subject_slots(sentence, clause, phrase):
        return False if competitors or shares_subject is not False or _is_instruction(sentence, clause) else None
    if any(other.must_be(ACCUSATIVE) and other.determiner for other in others) and not shares_subject:
        return True
    if shares_subject is not False:
        return False if shares_subject else None
    return _comes_first(sentence, clause, phrase, competitors) if competitors else True


def _is_instruction(sentence: ParsedSentence, clause: Clause) -> bool:
    """A sentence that ends with its only verb, an infinitive: Bitte den Ausweis mitbringen."""
    verb = sentence.words[clause.finite]
    return sentence.clauses == [clause] and clause.verbs == clause.indexes[-1:] and verb.text == verb.verb


def _comes_first(
    sentence: ParsedSentence, clause: Clause, phrase: NounPhrase, competitors: list[NounPhrase]
) -> bool | None:
    """The subject is the first, unless that is a pronoun, which comes early in any case, or a noun with no article."""
    words, first = sentence.words, min([phrase, *competitors], key=lambda each: each.head)
    if words[clause.finite].verb == "geben" and any(words[other.head].text == "es" for other in competitors):
        return False
    if words[first.head].kind is NOUN:
        is_thing_first = first.head < clause.finite and not sentence.is_actor(first)
        if is_thing_first and clause.order is Order.SECOND and any(map(sentence.is_actor, (phrase, *competitors))):
            return None  # Die Bewilligung erteilt die Gemeinde. Die Bewilligung berechtigt die Gemeinde.
        has_article = first.determiner or not any(each.determiner for each in (phrase, *competitors))
        return first is phrase if has_article or first.must_be(PLURAL) else None
    if first is phrase and all(words[other.head].kind is NOUN and not other.determiner for other in competitors):
        return True
    is_in_front = clause.order is Order.SECOND and first.head < clause.finite
    return first is phrase if is_in_front and words[first.head].text != "es" else None


def is_passive(sentence: ParsedSentence, clause: Clause) -> bool:
    """Whether the clause has "werden" and another verb, and is no future such as "wird prüfen"."""
    verbs = {sentence.words[verb].verb for verb in clause.verbs}
    return "werden" in verbs and bool(verbs - AUXILIARIES) and is_intransitive(sentence, clause)


def is_intransitive(sentence: ParsedSentence, clause: Clause) -> bool:
    """Whether the clause is passive, or has "sein", "werden" or "bleiben": but "wird prüfen" is neither."""
    verbs = [sentence.words[verb] for verb in clause.verbs]
    copulas = [word.verb for word in verbs if word.verb in _COPULAS]
    if copulas == ["werden"] and sentence.words[clause.finite].verb == "werden":
        return not any(word.kind is VERB and word.text == word.verb != "werden" for word in verbs)
    return bool(copulas)


def _shares_subject(sentence: ParsedSentence, clause: Clause) -> bool | None:
    """Whether the clause leaves out a subject that an earlier one has: "wer klagt, trägt", "klagt und trägt"."""
    earlier, ends_with_verb = clause.previous, clause.finite == clause.indexes[-1]
    if clause.is_subordinate:
        return None if clause.opening in sentence.inside and clause.may_be_relative else False
    if earlier is None:
        return None if ends_with_verb and not _is_whole(sentence) else False
    if clause.order is not Order.FIRST:
        return None if clause.follows_conjunction and ends_with_verb else False
    if sentence.words[clause.indexes[0] - 1].kind is COLON:
        return None
    while earlier.previous and earlier.order is not Order.SECOND:
        earlier = earlier.previous
    if earlier.order is Order.SECOND:
        return clause.follows_conjunction or earlier.finite != earlier.indexes[-1] or None
    opening = sentence.words[earlier.opening].text
    return None if clause.follows_conjunction or opening == "was" else opening == "wer"
