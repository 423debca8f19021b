"""The stems that German words are made of, in every reading of their compounds and separable verbs."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from cotext.language.german import nouns
from cotext.language.german.compounds import SHORTEST_PART, can_end_compound, can_open_compound, compound_parts
from cotext.language.german.derivation import SEPARABLE_PREFIXES, infinitive, stem
from cotext.language.german.phrases import phrase
from cotext.language.lexicon import LONGEST_WORD, is_word, lemma
from cotext.language.spelling import fold, letters
from cotext_terminology.matching.german import German
from cotext_terminology.matching.tokens import GERMAN_CONJUNCTIONS, Tokens
from cotext_terminology.termbase import GERMAN

# They make a noun for a person of either sex, or for a group: Lehrkraft, Mietpartei, Arbeitgeberseite.
NEUTRAL_HEADS = frozenset(map(stem, "Kraft Person Personal Partei Seite Mann Frau Leute Mitglied".split()))
MOST_READINGS = 50
_LONGEST_CLAUSE = 25

Reading = tuple[str, ...]
"""The parts of a word, as lemmas."""


class Part(NamedTuple):
    """A part of the sentence's `word`, and the stems of the parts `before` and `after` it."""

    word: int
    lemma: str
    before: tuple[str, ...]
    after: tuple[str, ...]


class TermReading(NamedTuple):
    """The `stems` of all a term's parts, and the part that is its `head`."""

    text: str
    stems: frozenset[str]
    head: str
    attributes: frozenset[str]
    """The stems of the words before the head's."""
    names_person: bool


def readings(word: str) -> tuple[Reading, ...]:
    """The word whole, in its smallest parts, and cut in two wherever a dictionary allows it."""
    return _readings(word) if len(word) <= LONGEST_WORD else ()


@lru_cache(maxsize=2**14)
def _readings(word: str) -> tuple[Reading, ...]:
    whole = letters(word) if word[0].isupper() else infinitive(word) or letters(word)
    cuts = range(SHORTEST_PART, len(whole) - SHORTEST_PART + 1)
    halves = [
        (_lemma(whole[:cut].removesuffix("s")), _lemma(whole[cut:]))
        for cut in cuts
        # The openings first: they share their first letters, and so their look-ups.
        if can_open_compound(whole[:cut]) and (can_end_compound(whole[cut:]) or stem(whole[cut:]) in NEUTRAL_HEADS)
    ]
    smallest = compound_parts(word if "-" in word else whole)
    return tuple(dict.fromkeys([(lemma(whole, GERMAN) or whole,), smallest, *halves]))


def parts_at(sentence: Tokens, index: int) -> Iterator[Part]:
    """A verb is also read with the prefix that ends its clause: hebt den Vertrag auf."""
    word = sentence.words[index]
    spellings = [word]
    if is_verb_or_adjective(sentence, index) and (verb := infinitive(word)):
        spellings += [word.lower(), *(prefix + verb for prefix in _prefixes(sentence, index))]
    for reading in dict.fromkeys(reading for spelling in spellings for reading in readings(spelling)):
        stems = tuple(map(stem, reading))
        for position, part in enumerate(reading):
            yield Part(index, part, stems[:position], stems[position + 1 :])


def is_verb_or_adjective(sentence: Tokens, index: int) -> bool:
    word = sentence.words[index]
    has_no_case = word.isupper() or index == 0
    return word.islower() or (has_no_case and is_word(word.lower(), GERMAN))


@lru_cache(maxsize=2**12)
def term_readings(term: str) -> tuple[TermReading, ...]:
    words = [word for word in Tokens(term).words if fold(word) not in German.function_words]
    described = phrase(term)
    head_word = described.head.lemma if described and described.head.lemma in words else "".join(words[-1:])
    if not head_word:
        return ()
    position, is_person = words.index(head_word), described is not None and names_person(head_word)
    found = []
    for chosen in islice(product(*map(readings, words)), MOST_READINGS):
        head = chosen[position]
        if len(head) > 1 and stem(head[-1]) in NEUTRAL_HEADS and is_person:
            head = head[:-1]
        parts = [*head, *(part for index, each in enumerate(chosen) if index != position for part in each)]
        attributes = frozenset(stem(part) for each in chosen[:position] for part in each)
        found.append(TermReading(term, frozenset(map(stem, parts)), head[-1], attributes, is_person))
    return tuple(found)


@lru_cache(maxsize=2**12)
def names_person(noun: str) -> bool:
    has_neutral_head = any(len(reading) > 1 and stem(reading[-1]) in NEUTRAL_HEADS for reading in readings(noun))
    return has_neutral_head or nouns.is_adjectival(noun) or nouns.feminine(noun) is not None


def _lemma(piece: str) -> str:
    return lemma(piece.capitalize(), GERMAN) or piece.capitalize()


def _prefixes(sentence: Tokens, verb: int) -> Iterator[str]:
    for index in range(verb + 1, min(verb + _LONGEST_CLAUSE, len(sentence.words))):
        if sentence.word(index) in SEPARABLE_PREFIXES and sentence.word_after(index) in ("", *GERMAN_CONJUNCTIONS):
            yield sentence.word(index)
