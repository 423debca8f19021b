"""The noun phrase that a noun ends: its preposition, its determiner and the adjectives that agree with it."""

from typing import NamedTuple

from cotext.language.german.phrases import CONTRACTIONS
from cotext.language.lexicon import is_word
from cotext_terminology.editing.passages import Passage
from cotext_terminology.editing.slots import (
    AFTER_DETERMINER,
    AFTER_PREPOSITION,
    BARE,
    WITH_ENDING,
    Slots,
    noun_slots,
)
from cotext_terminology.editing.words import Kind, Word
from cotext_terminology.termbase import GERMAN

_ENDS_PHRASE = frozenset({Kind.STOP, Kind.COLON, Kind.COMMA, Kind.SUBJUNCTION, Kind.VERB})
_NAME_ADJECTIVES = ("isch", "al", "om", "är", "iv", "ell", "ein", "erlich", "tlich", "erst", "ig")
_ARTICLE_STEMS = ("de", "die", "das", "ein")


class NounPhrase(NamedTuple):
    """Indexes into a passage, with 0 for a word that the phrase lacks. It has no `slots` if its words disagree."""

    start: int
    head: int
    slots: Slots
    preposition: str = ""
    determiner: int = 0
    adjectives: tuple[int, ...] = ()
    is_doubtful: bool = False
    """Whether a word before it may or may not be part of it."""


def noun_phrase(passage: Passage, head: int, slots: Slots, *, extended: bool = True) -> NounPhrase:
    """`slots` are those that the noun's own form allows."""
    words = passage.words
    near = _with_attributes(words, NounPhrase(head, head, slots))
    before = words[near.start - 1]
    if _agrees(before, near.slots):
        whole = _with_determiner(words, near, near.start - 1)
        is_pronoun = near.adjectives and not before.text.startswith(_ARTICLE_STEMS) and whole.preposition
        if not (is_pronoun and words[whole.start - 1].kind is Kind.DETERMINER):  # die für alle geltende
            return whole
    bare = _with_preposition(words, near._replace(slots=near.slots & BARE))
    if not near.adjectives or not extended:
        return bare
    if bare.preposition and words[bare.start - 1].kind is not Kind.DETERMINER:
        return bare
    return _with_extended_attribute(passage, near) or _without_verb(passage, bare, slots)


def other_noun_phrase(passage: Passage, head: int, *, extended: bool = True) -> NounPhrase:
    """For a noun that is not the term. Its determiner knows its gender better than the dictionary does."""
    found = noun_phrase(passage, head, noun_slots(passage.words[head].text), extended=extended)
    return found


def _agrees(word: Word, slots: Slots) -> bool:
    return word.kind is Kind.DETERMINER and not slots.isdisjoint(AFTER_DETERMINER[word.text])


def _with_attributes(words: list[Word], phrase: NounPhrase) -> NounPhrase:
    """The phrase, with the adjectives right before it, and what stands between them."""
    start, _, slots, _, _, adjectives, is_doubtful = phrase
    index = start - 1
    while True:
        word = words[index]
        if word.ending and (agreeing := slots & WITH_ENDING[word.ending]) and _is_attribute(words, index, agreeing):
            start, slots, adjectives = index, agreeing, (index, *adjectives)
        elif word.kind is Kind.INVARIANT or (word.kind is Kind.NOUN and _is_place_adjective(words, index, slots)):
            start = index
        elif not (_joins_attributes(words, index, adjectives) or (adjectives and _modifies(words, index))):
            break
        index -= 1
    if _agrees(words[index], slots) or words[index].kind is Kind.PREPOSITION:
        start = index + 1
    return NounPhrase(start, phrase.head, slots, "", 0, adjectives, is_doubtful)


def _is_attribute(words: list[Word], index: int, slots: Slots) -> bool:
    """With a capital, it may be a noun of its own: dem Berechtigten Ersatz leisten."""
    word = words[index]
    if word.kind is Kind.ADJECTIVE:
        return True
    stem = word.text.lower().removesuffix(word.ending)
    return word.text.isupper() or not is_word(word.text, GERMAN) or (stem.endswith(_NAME_ADJECTIVES) and stem != "ig")


def _is_place_adjective(words: list[Word], index: int, slots: Slots) -> bool:
    """Das Wiener Gericht, but not: wenn der Schuldner Ersatz leistet."""
    text, before = words[index].text, words[index - 1]
    if not text.endswith("er") or words[index + 1].kind is Kind.DETERMINER:
        return False
    is_noun = is_word(text, GERMAN) and not (is_word(text[:-2], GERMAN) and not is_word(text[:-2] + "s", GERMAN))
    if before.kind is Kind.DETERMINER:
        return _agrees(before, slots) and not (_agrees(before, noun_slots(text)) and _names_person(text))
    return before.kind is Kind.ADJECTIVE and not is_noun and not _names_person(text)


def _names_person(noun: str) -> bool:
    """Wiener is made from a name, and Mieter or Eigentümer is not."""
    place = noun.removesuffix("er")
    is_place = is_word(place, GERMAN) and not is_word(place.lower() + "en", GERMAN) and not is_word(place + "e", GERMAN)
    return not is_place and any(is_word(noun[cut:].capitalize(), GERMAN) for cut in range(len(noun) - 4))


def _joins_attributes(words: list[Word], index: int, adjectives: tuple[int, ...]) -> bool:
    if words[index].kind not in (Kind.CONJUNCTION, Kind.COMMA):
        return False
    before = words[index - 1]
    if before.kind is Kind.CONJUNCTION or before.text.endswith("-"):
        return True
    return bool(adjectives) and before.kind is Kind.ADJECTIVE and before.ending == words[adjectives[0]].ending


def _modifies(words: list[Word], index: int) -> bool:
    """An adverb, or the zu of "der zu zahlende"."""
    word = words[index]
    if word.text == "zu":
        return words[index + 1].text.removesuffix(words[index + 1].ending).endswith("nd")
    follows_subject = words[index - 1].kind is Kind.DETERMINER and not words[index - 1].text.startswith(_ARTICLE_STEMS)
    return word.kind is Kind.ADVERB and word.text not in ("als", "wie") and not (word.verb and follows_subject)


def _with_determiner(words: list[Word], phrase: NounPhrase, index: int) -> NounPhrase:
    text = words[index].text
    slots = phrase.slots & AFTER_DETERMINER[text]
    if text in CONTRACTIONS:
        return NounPhrase(index, phrase.head, slots, CONTRACTIONS[text][0], index, phrase.adjectives)
    return _with_preposition(words, NounPhrase(index, phrase.head, slots, "", index, phrase.adjectives))


def _with_preposition(words: list[Word], phrase: NounPhrase) -> NounPhrase:
    index = phrase.start - 1 - (words[phrase.start - 1].text in ("dessen", "deren"))
    word = words[index]
    if word.kind is not Kind.PREPOSITION or (word.text == "bis" and phrase.determiner):  # It opens a clause.
        return phrase
    slots = phrase.slots & AFTER_PREPOSITION[word.text]
    return phrase._replace(start=index, slots=slots, preposition=word.text) if slots else phrase


def _with_extended_attribute(passage: Passage, phrase: NounPhrase) -> NounPhrase | None:
    """In "der am 3. März erlassene Bescheid", the determiner is the first that no noun after it claims."""
    words, index = passage.words, phrase.start - 1
    ending = words[phrase.adjectives[0]].ending
    while words[index].kind not in _ENDS_PHRASE or _joins_attributes(words, index, phrase.adjectives):
        word = words[index]
        if word.kind is Kind.NOUN:
            index = other_noun_phrase(passage, index, extended=False).start
        elif word.kind is Kind.ADJECTIVE and word.ending == ending and words[index - 1].kind is not Kind.PREPOSITION:
            phrase = phrase._replace(adjectives=(index, *phrase.adjectives))
        elif _agrees(word, phrase.slots) and not _is_prepositions_object(words, index):
            return _with_determiner(words, phrase, index)
        index -= 1
    return None


def _is_prepositions_object(words: list[Word], index: int) -> bool:
    """Whether a determiner is a pronoun inside an attribute: der von diesem erlassene."""
    is_article = words[index].text.startswith(_ARTICLE_STEMS) and not words[index].text.startswith("dies")
    return not is_article and words[index - 1].kind is Kind.PREPOSITION and words[index - 2].kind is Kind.DETERMINER


def _without_verb(passage: Passage, bare: NounPhrase, slots: Slots) -> NounPhrase:
    """With no determiner, what looks like an adjective may be the verb: sie erteilte Auskunft."""
    words, first = passage.words, passage.words[bare.adjectives[0]]
    follows_noun = words[bare.start - 1].kind is Kind.NOUN
    if first.verb and not passage.opens_sentence(bare.start) and len(bare.adjectives) == 1:
        if not any(words[index].kind is Kind.VERB for index in passage.sentence(bare.head)):
            return NounPhrase(bare.head, bare.head, slots & BARE)
    # The noun before a participle may be its object, and have taken the article: die Steuern betreffende Regel.
    return bare._replace(is_doubtful=follows_noun and first.text.endswith(("nde", "nden")))
