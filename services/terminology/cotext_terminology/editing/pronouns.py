"""Which anaphors refer to a term. One does if no other noun can be meant, and is left alone if another is likelier."""

from collections.abc import Iterator

from cotext.api.terminology import Edit
from cotext_terminology.editing.anaphors import POSSESSIVES, Anaphor, Role, anaphor_at, candidates
from cotext_terminology.editing.arguments import is_attribute
from cotext_terminology.editing.cases import likely_slots
from cotext_terminology.editing.clauses import Clause, Order, Sentence
from cotext_terminology.editing.doubt import UnsureError
from cotext_terminology.editing.noun_phrases import NounPhrase
from cotext_terminology.editing.persons import names_person
from cotext_terminology.editing.places import Place
from cotext_terminology.editing.slots import AGREEING, GENITIVE, NOMINATIVE, PERSONAL_PRONOUNS, PLURAL
from cotext_terminology.editing.words import COMMA, CONJUNCTION, NOUN, PREPOSITION

_STAND_FOR_PERSONS = ("wer", "jemand", "derjenige")


def pronoun_edits(place: Place, old: str, new: str) -> Iterator[Edit]:
    """In the term's sentence and the next, up to where the term is repeated: the rest is that finding's to change."""
    passage, head = place.passage, place.phrase.head
    own = passage.sentence(head)
    stop = max(passage.sentence(min(own.stop + 1, len(passage.words) - 1)).stop, own.stop)
    for index in candidates(passage, own, stop, old, new):
        if index < head and not _may_anticipate(place, index, old):
            continue
        if any(place.repeats_term(each) for each in range(head + 1, index)):
            return
        anaphor = anaphor_at(place.sentence_of(index), index, old)
        if anaphor and old in (agreements := anaphor.agreements(old)) and _refers(place, anaphor, old, agreements):
            yield from passage.edit(index, anaphor.form(old, new))


def _may_anticipate(place: Place, index: int, gender: str) -> bool:
    """Zu seiner Gültigkeit bedarf der Vertrag der Schriftform."""
    phrase = place.phrase
    if (
        not place.passage.words[index].text.startswith(POSSESSIVES[gender])
        or index >= phrase.start
        or phrase.preposition
    ):
        return False
    return index in place.clause.indexes and index in place.sentence.inside and place.likely_slots <= NOMINATIVE


def _refers(place: Place, anaphor: Anaphor, gender: str, agreements: set[str]) -> bool:
    rivals = [phrase for phrase in _earlier_phrases(place, anaphor) if _competes(place, anaphor, phrase, agreements)]
    if anaphor.role is Role.RELATIVE:
        host = _host(anaphor.clause)
        if host is None or place.phrase.head not in host.indexes:
            return False
        return _is_nearest(place, anaphor, [phrase for phrase in rivals if phrase.head in host.indexes])
    if anaphor.role in (Role.DEMONSTRATIVE, Role.ELLIPSIS):
        return _is_nearest(place, anaphor, rivals)
    return not _is_coargument(place, anaphor, place.phrase) and _is_most_prominent(place, anaphor, gender, rivals)


def _earlier_phrases(place: Place, anaphor: Anaphor) -> list[NounPhrase]:
    phrases = place.sentence.phrases | anaphor.sentence.phrases
    return [phrase for head, phrase in phrases.items() if head < anaphor.position and not place.repeats_term(head)]


def _competes(place: Place, anaphor: Anaphor, phrase: NounPhrase, agreements: set[str]) -> bool:
    word = place.passage.words[phrase.head]
    if not any(phrase.may_be(AGREEING[each]) for each in agreements):
        return False
    if word.kind is not NOUN:  # A pronoun before the term stands for something else.
        is_person = word.text in (*PERSONAL_PRONOUNS["m"], *PERSONAL_PRONOUNS["f"], *_STAND_FOR_PERSONS)
        return is_person and phrase.head < place.phrase.head and anaphor.role in (Role.PERSONAL, Role.POSSESSIVE)
    if phrase.preposition and phrase.is_noun_alone and anaphor.role is not Role.RELATIVE:  # in Kraft, auf Antrag
        return phrase.must_be(PLURAL)
    is_name = phrase.is_noun_alone and not phrase.preposition and is_attribute(place.sentence_of(phrase.head), phrase)
    return not is_name and not _is_coargument(place, anaphor, phrase)


def _is_coargument(place: Place, anaphor: Anaphor, phrase: NounPhrase) -> bool:
    """A pronoun for the subject of its own clause would be "sich", and a subject stands for nothing in its clause."""
    if anaphor.role is not Role.PERSONAL or phrase.head not in anaphor.clause.indexes:
        return False
    pronoun = anaphor.sentence.phrases[anaphor.position]
    return _is_prominent(place, phrase) or likely_slots(anaphor.sentence, pronoun) <= NOMINATIVE


def _is_nearest(place: Place, anaphor: Anaphor, rivals: list[NounPhrase]) -> bool:
    """In "die Kopie der Verordnung, die", either noun can be meant."""
    own, sentence, is_relative = place.phrase, place.sentence, anaphor.role is Role.RELATIVE
    later = [phrase for phrase in rivals if phrase.head > own.head]
    nouns = [each for each in later if each.preposition or not each.is_noun_alone]  # The others may be names.
    if any(not (is_relative and _belongs_to(sentence, each, own)) for each in nouns):
        return False
    if anaphor.position == own.head + 1:  # der Besitzer derselben
        return False
    is_next = place.passage.kinds[own.head + 1 : anaphor.position].strip(PREPOSITION) in (COMMA, CONJUNCTION)
    if later or any(not is_next or _belongs_to(sentence, own, phrase) for phrase in rivals):
        raise UnsureError
    return True


def _is_most_prominent(place: Place, anaphor: Anaphor, gender: str, rivals: list[NounPhrase]) -> bool:
    prominent = [phrase for phrase in rivals if _is_prominent(place, phrase)]
    if prominent and _yields_to(place, anaphor, prominent):
        return False
    if prominent or anaphor.position < place.phrase.head:
        raise UnsureError
    if "plural" in anaphor.agreements(gender) and _is_coordinated(place):
        raise UnsureError
    if not rivals and (_is_prominent(place, place.phrase) or not _has_earlier_topic(place, gender)):
        return True
    if place.likely_slots <= NOMINATIVE and _continues_subject(place, anaphor, rivals):
        return True
    raise UnsureError


def _yields_to(place: Place, anaphor: Anaphor, prominent: list[NounPhrase]) -> bool:
    """But in "die Abberufung der Leiterin und ihrer Vertreter", an attribute is as likely as its noun."""
    own, is_possessive = place.phrase, anaphor.role is Role.POSSESSIVE
    if not _is_prominent(place, own):
        return bool(own.preposition) or not (is_possessive and any(each.head == own.start - 1 for each in prominent))
    has_own_subject = any(each.head in anaphor.clause.indexes for each in prominent)
    return is_possessive and has_own_subject and anaphor.clause is not place.clause


def _continues_subject(place: Place, anaphor: Anaphor, rivals: list[NounPhrase]) -> bool:
    """Lesser nouns do not count at a sentence's start, beside the only person, or as the subject's own attributes."""
    if anaphor.sentence is not place.sentence and anaphor.position == anaphor.sentence.indexes.start:
        return True
    nouns = (place.passage.tokens[each.head] for each in rivals)
    if names_person(place.passage.tokens[place.phrase.head]) and not any(map(names_person, nouns)):
        return True
    is_after_verb = anaphor.clause is place.clause and anaphor.position > place.clause.finite > place.phrase.head
    return is_after_verb and all(_belongs_to(place.sentence, each, place.phrase) for each in rivals)


def _is_coordinated(place: Place) -> bool:
    words, phrase = place.passage.words, place.phrase
    return CONJUNCTION in (words[phrase.start - 1].kind, words[phrase.head + 1].kind)


def _has_earlier_topic(place: Place, gender: str) -> bool:
    """The subject of the sentence before may still be what the text is about."""
    last = place.sentence.indexes.start - 2
    if last < 1 or not place.passage.sentence(last):
        return False
    phrases = place.sentence_of(last).phrases.values()
    others = (each for each in phrases if not place.repeats_term(each.head))
    return any(each.may_be(AGREEING[gender]) and _is_prominent(place, each) for each in others)


def _is_prominent(place: Place, phrase: NounPhrase) -> bool:
    """Whether a phrase is a subject or an object, as the noun that a pronoun stands for mostly is."""
    return not phrase.preposition and not is_attribute(place.sentence_of(phrase.head), phrase)


def _host(relative: Clause) -> Clause | None:
    """The clause that has a relative clause's noun. Joined relative clauses share it."""
    while relative.follows_conjunction and relative.previous and relative.previous.order is Order.LAST:
        relative = relative.previous
    return relative.previous


def _belongs_to(sentence: Sentence, attribute: NounPhrase, noun: NounPhrase) -> bool:
    """Whether only genitives and prepositional phrases lead from the noun to the attribute."""
    phrase: NounPhrase | None = attribute
    while phrase and phrase.head > noun.head and (phrase.preposition or phrase.may_be(GENITIVE)):
        phrase = sentence.phrases.get(phrase.start - 1)
    return phrase is not None and phrase.head == noun.head != attribute.head
