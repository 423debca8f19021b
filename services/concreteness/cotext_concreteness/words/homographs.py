"""Telling a noun from the function word that is spelled like it, by the words around it."""

from collections.abc import Container, Sequence
from typing import NamedTuple, Self

from cotext.language.italian import ARTICLES, ARTICULATED_PREPOSITIONS
from cotext_concreteness.words.tokens import Token

ENGLISH_DETERMINERS = set("a an the my your his her its our their every".split())
ITALIAN_DETERMINERS = {*ARTICLES, *ARTICULATED_PREPOSITIONS}

_LOOK_BEHIND = 6
_MOST_MODIFIERS = 2

_MODALS = {"can", "will", "might", "must", "may"}
_PREPOSITIONS = set("at by in into of from with against until since".split())
_FINITE_VERBS = set("is was are were has had does did can could will would".split())
_AFTER_NOUNS = _FINITE_VERBS | set("of into from with on that who which whose".split())
_CLAUSE_ENDS = {"", ".", ",", ";", ":", "!", "?"}
# After these, a clause may end in its auxiliary: "as fast as a horse can".
_BEFORE_ELLIPSIS = set("as than but if what only and so".split())
_ENGLISH_COMPOUNDS = {
    "being": set("human living sentient supreme divine mortal rational social".split()),
    "will": set("free ill political last".split()),
    "can": set("tin trash garbage watering soda beer spray".split()),
    "mine": set("coal gold salt copper silver diamond".split()),
    "well": set("oil wishing deep dry old artesian".split()),
}

_ELIDED = set("l un dell nell all dall sull quest quell".split())
_BEFORE_ELIDED_PRONOUN = set("se me te ce ve non".split())
_ITALIAN_QUANTIFIERS = set("ogni qualche qualsiasi qualunque quel quegli questi alcuni altri nessun ciascun".split())
_BEFORE_COSA = set("questa quella nessuna altra tale".split())
_PRENOMINAL = {
    stem + vowel
    for stem in "mi tu su nostr vostr propri nuov prim ultim stess altr unic ver bell piccol vecchi brutt".split()
    for vowel in "oai"
} | set("loro suoi miei tuoi grande grandi gran buon bel".split())


class Neighbours(NamedTuple):
    word: str
    before: list[str]
    """The nearest comes first. Past the sentence's ends, a word is empty."""
    after: str
    modifiers: int
    """How many content words stand just before the word."""

    @classmethod
    def of(cls, tokens: Sequence[Token], at: int, function_words: Container[str]) -> Self:
        earlier = [token.form for token in reversed(tokens[max(0, at - 2 * _LOOK_BEHIND) : at]) if token.form != "'"]
        before = (earlier + [""] * _LOOK_BEHIND)[:_LOOK_BEHIND]
        others = (count for count, form in enumerate(before) if not form.isalpha() or form in function_words)
        after = tokens[at + 1].form if at + 1 < len(tokens) else ""
        return cls(tokens[at].form, before, after, next(others, _LOOK_BEHIND))


def is_english_noun(around: Neighbours) -> bool:
    word, before, after, modifiers = around
    if before[0] in ENGLISH_DETERMINERS or before[0] in _ENGLISH_COMPOUNDS.get(word, ()):
        return True
    ends_phrase = after in _AFTER_NOUNS or after in _CLAUSE_ENDS
    if word in _MODALS and before[0] == "'s":
        return True
    if word in _MODALS and before[0] in _PREPOSITIONS:
        return ends_phrase or after in _PREPOSITIONS or not after.isalpha()
    if not 0 < modifiers <= _MOST_MODIFIERS or before[modifiers] not in ENGLISH_DETERMINERS:
        return False
    if word in _MODALS:
        return after in _AFTER_NOUNS or (after in _CLAUSE_ENDS - {","} and _BEFORE_ELLIPSIS.isdisjoint(before))
    if word == "past":  # With two words before it, the second is often a verb: "a car drove past".
        return ends_phrase and modifiers == 1
    return word == "mine" or (word == "being" and ends_phrase)


def is_italian_noun(around: Neighbours) -> bool:
    word, (previous, earlier, *_), after, _ = around
    if word in ("era", "ancora"):
        # Their article is elided, so "lo" and "gli" are pronouns. After another pronoun, so is "l": "se l'era presa".
        is_modified = previous == "nuova" and earlier in ITALIAN_DETERMINERS
        return is_modified or (previous in _ELIDED and earlier not in _BEFORE_ELIDED_PRONOUN)
    if previous in ("la", "le"):
        return word == "cosa"
    return (
        previous in ITALIAN_DETERMINERS | _ITALIAN_QUANTIFIERS
        or (previous in _PRENOMINAL and (earlier in ITALIAN_DETERMINERS or earlier in _PRENOMINAL))
        or (word == "cosa" and previous in _BEFORE_COSA)
        or (word in ("stato", "stati") and previous == "di")
        or (word == "essere" and after in ("umano", "vivente"))
    )
