"""The parts of a German compound, as far as a general dictionary confirms them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean

from cotext.language.german import nouns
from cotext.language.german.phrases import PREPOSITIONS, adjective_stem, is_adjective
from cotext.language.lexicon import LONGEST_WORD, is_word, lemma, zipf
from cotext.language.spelling import HYPHENS, letters, tidy, with_umlaut

SHORTEST_PART = 3
# On the Zipf scale. A dictionary has a rare word for almost any three letters, so a part that short must be common.
SHORT_PART_FREQUENCY = 4.0
UNLISTED_FREQUENCY = 2.5
SPLIT_PENALTY = 0.3

# They are spelled like words, but what they form is no compound: Bürgschaft, Vorstand.
_SUFFIXES = frozenset({"bar", "chen", "innen", "isch", "ismus", "lein", "ling", "los", "sam", "schaft", "tel", "tum"})
_PREFIXES = frozenset({*PREPOSITIONS, "dar", "ein", "ent", "her", "hin", "miss", "pro", "ver", "wider", "zer"})
_AFFIXES = _PREFIXES | _SUFFIXES
_VOWELS = frozenset("aeiouyäöü")
_VERBAL_SUFFIX = re.compile("(?:ung|ender?|er)$")


def compound_parts(word: str) -> tuple[str, ...]:
    """The lemmas of a word's smallest parts: Land and Gesetz for Landesgesetzes. An unknown word is its own part."""
    pieces = tidy(word).translate(dict.fromkeys(map(ord, HYPHENS), " ")).split()
    return tuple(part for piece in pieces for part in _split(letters(piece), ends_word=True) or (piece,))


def can_open_compound(piece: str) -> bool:
    """Whether some letters are one or more modifiers, with their linking elements."""
    return bool(_modifier_lemma(piece.lower()) or _split(piece.lower(), ends_word=False))


def can_end_compound(piece: str) -> bool:
    """Whether some letters are a form of a word, or of a compound."""
    return bool(_head_lemma(piece.lower()) or _split(piece.lower(), ends_word=True))


def combining_forms(word: str) -> set[str]:
    """Every form that a word's shape allows it as a modifier: Schul-, Vertrags-, Ärzte-, Behinderten-."""
    stem = word.removesuffix("r") if nouns.is_adjectival(word) else word
    links = ("", "s", "n", "ns") if stem.endswith(("e", "er", "el")) else ("", "s", "es", "e", "en")
    plurals = {nouns.closed_class_plural(stem) or with_umlaut(stem) + "e", stem.removesuffix("e") + "innen"}
    return {stem.removesuffix("e"), *(stem + link for link in links), *plurals}


def frequency(word: str) -> float:
    """On the Zipf scale, with one value for all the words that are too rare to be listed."""
    return zipf(word, "de") or UNLISTED_FREQUENCY


def verb_of(noun: str) -> str | None:
    """The verb that a noun is derived from: betreiben for Betreibung, and lernen for Lernender."""
    stem = _VERBAL_SUFFIX.sub("", noun.lower())
    return next(iter(_verbs_of(stem)), None) if stem != noun.lower() else None


def _split(piece: str, *, ends_word: bool) -> tuple[str, ...]:
    return _likeliest_parts(piece, ends_word) if len(piece) <= LONGEST_WORD else ()


@lru_cache(maxsize=2**14)
def _likeliest_parts(piece: str, ends_word: bool) -> tuple[str, ...]:
    """Of all readings, the one whose parts are the most frequent on average. Empty if there is none."""
    whole = _head_lemma(piece) if ends_word else _modifier_lemma(piece)
    if whole and zipf(verb_of(whole) or "", "de"):  # Betreibung is no Bet and Reibung.
        return (whole,)
    readings: list[tuple[str, ...]] = [(whole,)] if whole else []
    lowered = piece.lower()
    readings += [
        (first, *rest)
        for cut in range(SHORTEST_PART, len(piece) - SHORTEST_PART + 1)
        if (first := _modifier_lemma(lowered[:cut])) and (rest := _likeliest_parts(lowered[cut:], ends_word))
    ]
    return max(readings, key=lambda parts: fmean(map(frequency, parts)) - SPLIT_PENALTY * len(parts), default=())


def _head_lemma(piece: str) -> str | None:
    """A noun, an adjective, a participle or an infinitive. A conjugated verb ends no compound."""
    word = piece.lower()
    if word in _AFFIXES or len(word) < SHORTEST_PART:
        return None
    is_uninflected_or_declined = lemma(word, "de") == word or is_adjective(adjective_stem(word))
    noun = lemma(word.capitalize(), "de") or ""
    found = (noun if noun[:1].isupper() else None, lemma(word, "de") if is_uninflected_or_declined else None)
    return next(filter(_is_part, filter(None, found)), None)


@lru_cache(maxsize=2**14)
def _modifier_lemma(piece: str) -> str | None:
    if piece in _AFFIXES or len(piece) < SHORTEST_PART:
        return None
    return next(filter(_is_part, _modifier_readings(piece)), None)


def _modifier_readings(piece: str) -> Iterator[str]:
    """A noun, with or without a linking element, then an adjective, then the stem of a verb."""
    is_bare_adjective = is_adjective(piece)
    for noun in (piece, piece.removesuffix("s"), piece if is_bare_adjective else piece + "e"):
        if (base := lemma(noun.capitalize(), "de")) and base[0].isupper():
            yield base
    if is_bare_adjective:
        yield piece
    yield from _verbs_of(piece)


def _verbs_of(stem: str) -> list[str]:
    return [verb for verb in (stem + "en", stem + "n") if lemma(verb, "de") == verb and is_word(verb + "d", "de")]


def _is_part(base: str) -> bool:
    if base.lower() in _AFFIXES:
        return False
    if len(base) != SHORTEST_PART:
        return len(base) > SHORTEST_PART
    if base.islower():
        return is_adjective(base)
    return frequency(base) >= SHORT_PART_FREQUENCY and not _VOWELS.isdisjoint(base.lower())
