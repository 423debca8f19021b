"""The noun phrase that a noun ends: its preposition, its determiner and the adjectives that agree with it."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from cotext.language.german.phrases import ARTICLES, CONTRACTIONS
from cotext.language.lexicon import is_word
from cotext_terminology.editing.syntax.slots import (
    AFTER_DETERMINER,
    AFTER_PREPOSITION,
    BARE,
    GENITIVE,
    NOMINATIVE,
    WITH_ENDING,
    Slots,
    noun_slots,
)
from cotext_terminology.editing.syntax.windows import TokenWindow
from cotext_terminology.editing.syntax.words import (
    ADJECTIVE,
    ADVERB,
    COLON,
    COMMA,
    CONJUNCTION,
    DETERMINER,
    INVARIANT,
    JOINS,
    NOUN,
    PREPOSITION,
    PRONOUN,
    STOP,
    SUBORDINATOR,
    VERB,
    Word,
)
from cotext_terminology.termbase import GERMAN

_ENDS_PHRASE = frozenset({STOP, COLON, COMMA, SUBORDINATOR, VERB})
_NEVER_AN_ATTRIBUTE = frozenset({STOP, COLON, SUBORDINATOR, VERB, DETERMINER, PREPOSITION})
_NEVER_BEFORE_ATTRIBUTE = frozenset({STOP, SUBORDINATOR, VERB, PRONOUN})
_ADJECTIVES_IN_NAMES = ("isch", "al", "om", "är", "iv", "ell", "ein", "erlich", "tlich", "erst")
_SHORTEST_NOUN = 5


class NounPhrase(Struct, gc=False):
    """Indexes into a window, with 0 for a word that the phrase lacks. It has no `slots` if its words disagree."""

    start: int
    head: int
    slots: Slots
    preposition: str = ""
    determiner: int = 0
    adjectives: tuple[int, ...] = ()
    is_doubtful: bool = False
    """Whether a determiner before it may or may not be its own."""

    def may_be(self, slots: Slots) -> bool:
        return not self.slots.isdisjoint(slots)

    def must_be(self, slots: Slots) -> bool:
        return bool(self.slots) and self.slots <= slots

    @property
    def is_noun_alone(self) -> bool:
        return not self.determiner and not self.adjectives


def noun_phrase(window: TokenWindow, head: int, slots: Slots, *, extended: bool = True) -> NounPhrase:
    """`slots` are those that the noun's own form allows."""
    words = window.words
    phrase = NounPhrase(head, head, slots)
    if words[head - 1].kind not in _NEVER_AN_ATTRIBUTE:
        _add_attributes(words, phrase)
    before = phrase.start - 1
    if agrees(words[before], phrase.slots) and not (phrase.adjectives and _is_inside_attribute(words, before)):
        return _add_determiner(words, phrase, before)
    bare = add_preposition(words, replace(phrase, slots=phrase.slots & BARE))
    if not bare.preposition and not bare.adjectives:  # Nothing would show that it is a genitive.
        bare.slots = bare.slots - GENITIVE or bare.slots
    if not phrase.adjectives or not extended or (bare.preposition and words[bare.start - 1].kind is not DETERMINER):
        return bare
    return _with_extended_attribute(window, phrase) or _without_verb(window, bare, slots)


def other_noun_phrase(window: TokenWindow, head: int, *, extended: bool = True) -> NounPhrase:
    """For a noun that is not the term."""
    return noun_phrase(window, head, noun_slots(window.words[head].text), extended=extended)


def agrees(word: Word, slots: Slots) -> bool:
    return word.kind is DETERMINER and not slots.isdisjoint(AFTER_DETERMINER[word.text])


def add_preposition(words: list[Word], phrase: NounPhrase) -> NounPhrase:
    index = phrase.start - 1 - (words[phrase.start - 1].text in ("dessen", "deren"))
    word = words[index]
    opens_clause = word.text == "bis" and (phrase.determiner or words[phrase.head].kind is not NOUN)
    if word.kind is not PREPOSITION or opens_clause or (word.text == "wegen" and words[index - 2].text == "von"):
        return phrase
    if slots := phrase.slots & AFTER_PREPOSITION[word.text]:
        phrase.start, phrase.slots, phrase.preposition = index, slots, word.text
    return phrase


def _add_determiner(words: list[Word], phrase: NounPhrase, index: int) -> NounPhrase:
    text = words[index].text
    phrase.start = phrase.determiner = index
    phrase.slots &= AFTER_DETERMINER[text]
    if words[index - 1].kind in _NEVER_BEFORE_ATTRIBUTE and phrase.may_be(NOMINATIVE):
        phrase.slots -= GENITIVE  # "Der Mieter" is a genitive plural only after a noun.
    if text not in CONTRACTIONS:
        return add_preposition(words, phrase)
    phrase.preposition = CONTRACTIONS[text][0]
    return phrase


def _add_attributes(words: list[Word], phrase: NounPhrase) -> None:
    """The adjectives right before the noun, and what stands between them."""
    index = phrase.head - 1
    while True:
        word = words[index]
        if word.ending and phrase.may_be(WITH_ENDING[word.ending]) and _reads_as_adjective(words, index):
            phrase.start, phrase.adjectives = index, (index, *phrase.adjectives)
            phrase.slots &= WITH_ENDING[word.ending]
        elif word.kind is INVARIANT or (word.kind is NOUN and _is_place_adjective(words, index, phrase.slots)):
            phrase.start = index
        elif not (_joins_attributes(words, index, phrase) or (phrase.adjectives and _modifies(words, index))):
            break
        index -= 1
    if agrees(words[index], phrase.slots) or words[index].kind is PREPOSITION:
        phrase.start = index + 1


def _reads_as_adjective(words: list[Word], index: int) -> bool:
    """With a capital, it is mostly a noun of its own: dem Berechtigten Ersatz leisten."""
    word = words[index]
    if word.text.endswith("weise") and words[index + 1].kind is ADJECTIVE:  # die teilweise vorliegende
        return False
    if word.kind is ADJECTIVE or word.text.isupper():
        return True
    return word.stem.endswith(_ADJECTIVES_IN_NAMES) or not is_word(word.text, GERMAN)


def _is_place_adjective(words: list[Word], index: int, slots: Slots) -> bool:
    """Das Wiener Gericht, but not: wenn der Schuldner Ersatz leistet."""
    text, before = words[index].text, words[index - 1]
    if not text.endswith("er") or not (before.kind is ADJECTIVE or agrees(before, slots)):
        return False
    return is_from_place(text) or (before.kind is DETERMINER and not agrees(before, noun_slots(text)))


@lru_cache(maxsize=2**12)
def is_from_place(word: str) -> bool:
    """Wiener is made from a name, and Bozner is no noun. Mieter is made from a verb."""
    stem = word.removesuffix("er")
    if is_word(stem, GERMAN):
        return not is_word(stem.lower() + "en", GERMAN) and not is_word(stem + "e", GERMAN)
    return not any(is_word(word[cut:].capitalize(), GERMAN) for cut in range(len(word) - _SHORTEST_NOUN + 1))


def _joins_attributes(words: list[Word], index: int, phrase: NounPhrase) -> bool:
    if words[index].kind not in JOINS:
        return False
    before = words[index - 1]
    if before.kind is CONJUNCTION or before.text.endswith("-"):
        return True
    return bool(phrase.adjectives) and before.kind is ADJECTIVE and before.ending == words[phrase.adjectives[0]].ending


def _modifies(words: list[Word], index: int) -> bool:
    """An adverb, or the zu of "der zu zahlende". The erteilt of "diese erteilt" is a verb."""
    word, before = words[index], words[index - 1]
    if word.text == "zu":
        return words[index + 1].stem.endswith("nd")
    if word.kind is ADJECTIVE:
        return word.text.endswith("weise")
    follows_subject = before.kind is DETERMINER and before.text not in ARTICLES and before.text not in CONTRACTIONS
    return word.kind is ADVERB and word.text not in ("als", "wie") and not (word.verb and follows_subject)


def _with_extended_attribute(window: TokenWindow, phrase: NounPhrase) -> NounPhrase | None:
    """In "der am 3. März erlassene Bescheid", the determiner is the first that no noun after it claims."""
    words, index = window.words, phrase.start - 1
    ending = words[phrase.adjectives[0]].ending
    while words[index].kind not in _ENDS_PHRASE or _is_inner_comma(words, index, phrase):
        word = words[index]
        if index == window.term:  # Its slots are not known here, so it takes the words that could be its own.
            index = len(window.kinds[:index].rstrip(ADJECTIVE).removesuffix(DETERMINER))
        elif word.kind is NOUN:
            inner = other_noun_phrase(window, index, extended=False)
            index = inner.start
            phrase.is_doubtful |= bool(inner.adjectives) and not inner.determiner and not inner.preposition
        elif word.kind is ADJECTIVE and word.ending == ending and words[index - 1].kind is not PREPOSITION:
            phrase.adjectives = (index, *phrase.adjectives)
        elif agrees(word, phrase.slots) and not _is_inside_attribute(words, index):
            return _add_determiner(words, phrase, index)
        index -= 1
    return None


def _is_inner_comma(words: list[Word], index: int, phrase: NounPhrase) -> bool:
    """Between adjectives, or in a citation: der in Artikel 4, Absatz 1, vorgesehene."""
    return words[index].kind is COMMA and (
        words[index - 1].kind is INVARIANT or _joins_attributes(words, index, phrase)
    )


def _is_inside_attribute(words: list[Word], index: int) -> bool:
    """Whether a determiner is a pronoun there: der von diesem erlassene, die für alle geltende."""
    follows_determiner = words[index - 1].kind is PREPOSITION and words[index - 2].kind is DETERMINER
    return follows_determiner and words[index].text.startswith(("dies", "jen", "jed", "all"))


def _without_verb(window: TokenWindow, bare: NounPhrase, slots: Slots) -> NounPhrase:
    """With no determiner, what looks like an adjective may be the verb: sie erteilte Auskunft."""
    first, sentence = window.words[bare.adjectives[0]], window.sentence(bare.head)
    has_verb = VERB in window.kinds[sentence.start : sentence.stop]
    if first.verb and not has_verb and len(bare.adjectives) == 1 and not window.opens_sentence(bare.start):
        return NounPhrase(bare.head, bare.head, slots & BARE)
    # The noun before a participle may be its object, and have taken the article: die Steuern betreffende Regel.
    bare.is_doubtful = window.words[bare.start - 1].kind is NOUN and first.stem.endswith("nd")
    return bare
