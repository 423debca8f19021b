"""The other nouns that an anaphor near a term could stand for."""

from cotext.language.german.function_words import PERSONAL_PRONOUNS
from cotext_terminology.editing.anaphors import Anaphor, AnaphorKind
from cotext_terminology.editing.syntax.arguments import is_attribute
from cotext_terminology.editing.syntax.cases import likely_slots
from cotext_terminology.editing.syntax.clauses import ParsedSentence
from cotext_terminology.editing.syntax.noun_phrases import NounPhrase
from cotext_terminology.editing.syntax.slots import AGREEING, GENITIVE, NO_SLOT, NOMINATIVE, PLURAL
from cotext_terminology.editing.syntax.term_syntax import TermSyntax
from cotext_terminology.editing.syntax.words import COMMA, DETERMINER, NOUN

_STAND_FOR_PERSONS = ("wer", "jemand", "derjenige")


def competitors_of(syntax: TermSyntax, anaphor: Anaphor, agreements: set[str]) -> list[NounPhrase]:
    """The other phrases before the anaphor that it could stand for."""
    slots = NO_SLOT.union(*(AGREEING[each] for each in agreements))
    phrases = (syntax.sentence.phrases | anaphor.sentence.phrases).values()
    agreeing = (each for each in phrases if each.head < anaphor.position and each.may_be(slots))
    return [each for each in agreeing if not syntax.repeats_term(each.head) and _competes(syntax, anaphor, each)]


def _competes(syntax: TermSyntax, anaphor: Anaphor, phrase: NounPhrase) -> bool:
    word = syntax.window.words[phrase.head]
    if word.kind is not NOUN and anaphor.kind is AnaphorKind.RELATIVE:  # dasjenige, das
        return word.kind is DETERMINER and (phrase.head + 2 == anaphor.clause.opening or "jenig" in word.text)
    if word.kind is not NOUN:  # A pronoun before the term stands for something else.
        is_person = word.text in (*PERSONAL_PRONOUNS["m"], *PERSONAL_PRONOUNS["f"], *_STAND_FOR_PERSONS)
        is_personal = anaphor.kind in (AnaphorKind.PERSONAL, AnaphorKind.POSSESSIVE)
        return is_person and is_personal and phrase.head < syntax.phrase.head
    if anaphor.position == phrase.head + 1 and syntax.window.words[anaphor.position].text.endswith("selben"):
        return False
    if phrase.preposition and phrase.is_noun_alone and anaphor.kind is not AnaphorKind.RELATIVE:  # in Kraft, auf Antrag
        return phrase.must_be(PLURAL)
    is_name = phrase.is_noun_alone and not phrase.preposition and is_attribute(syntax.sentence_of(phrase.head), phrase)
    return not is_name and not is_coargument(syntax, anaphor, phrase)


def is_coargument(syntax: TermSyntax, anaphor: Anaphor, phrase: NounPhrase) -> bool:
    """A pronoun for the subject of its own clause would be "sich", and a subject stands for nothing in its clause."""
    if anaphor.kind is not AnaphorKind.PERSONAL or phrase.head not in anaphor.clause.indexes:
        return False
    pronoun = anaphor.sentence.phrases[anaphor.position]
    if anaphor.position in anaphor.sentence.inside:  # der von ihm beantragte Betrag
        return is_prominent(syntax, phrase) and not likely_slots(anaphor.sentence, phrase) <= NOMINATIVE
    return is_prominent(syntax, phrase) or likely_slots(anaphor.sentence, pronoun) <= NOMINATIVE


def has_other_antecedent(syntax: TermSyntax, anaphor: Anaphor, agreements: set[str]) -> bool:
    """Whether an anaphor in the term's own sentence, which fits the old gender, clearly stands for another noun."""
    own, sentence, competitors = syntax.phrase, syntax.sentence, competitors_of(syntax, anaphor, agreements)
    nearer = [each for each in competitors if each.head > own.head]
    if anaphor.kind is AnaphorKind.RELATIVE:  # In "ein Urteil, Nr. 5 vom Jahr 2024, das", the year is out of reach.
        comma = syntax.window.kinds.rfind(COMMA, 0, anaphor.position)
        is_article = anaphor.position not in sentence.phrases
        return is_article or any(COMMA not in syntax.window.kinds[each.head : comma] for each in nearer)
    if anaphor.kind in (AnaphorKind.DEMONSTRATIVE, AnaphorKind.ELLIPSIS):
        return anaphor.position == own.head + 1 or not all(belongs_to(sentence, each, own) for each in nearer)
    if anaphor.kind is AnaphorKind.POSSESSIVE or is_coargument(syntax, anaphor, own):
        return True
    # In "ob er ihn verschuldet hat", the likelier noun serves only one of the two.
    pronouns = (sentence.words[each.head].text for each in sentence.phrases_in(anaphor.clause))
    alike = [word for word in pronouns if any(word in PERSONAL_PRONOUNS.get(each, ()) for each in agreements)]
    return len(alike) < 2


def is_prominent(syntax: TermSyntax, phrase: NounPhrase) -> bool:
    """Whether a phrase is a subject or an object, as the noun that a pronoun stands for mostly is."""
    return not phrase.preposition and not is_attribute(syntax.sentence_of(phrase.head), phrase)


def belongs_to(sentence: ParsedSentence, attribute: NounPhrase, noun: NounPhrase) -> bool:
    """Whether only genitives and prepositional phrases lead from the noun to the attribute."""
    phrase: NounPhrase | None = attribute
    while phrase and phrase.head > noun.head and (phrase.preposition or phrase.may_be(GENITIVE)):
        phrase = sentence.phrases.get(phrase.start - 1)
    return phrase is not None and phrase.head == noun.head != attribute.head
