"""The declension of a German noun, and the nouns that it is related to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import lru_cache

from cotext.language.german.endings import changed, predicted
from cotext.language.lexicon import is_known, is_word, lemma, zipf
from cotext.language.spelling import fold, with_umlaut


def _endings(words: str) -> tuple[str, ...]:
    return tuple(words.split())


# These classes are closed, so they are listed. A dictionary of forms can't tell the plural Kinder from Nutzer.
ER_PLURALS = _endings(
    "amt bad band bild blatt brett buch dach denkmal dorf fach fass feld gehalt geist geld geschlecht gesicht glas "
    "glied grab gut haus holz horn huhn kalb kind kleid korn kraut lamm land licht lied loch mann pfand rad rand rind "
    "schild schloss spital tum tuch volk vormund wald wort"
)
NOT_ER_PLURALS = _endings("antwort eigentum verband grad datum votum faktum ultimatum quantum")
UMLAUT_PLURALS = _endings(
    "acker apfel boden bogen bruder faden garten graben hafen kasten kloster laden mangel mantel mutter nagel ofen "
    "schaden schwager tochter vater vogel abwasser"
)
NOUN_SUFFIXES = _endings("ung heit keit schaft ion tät anz enz ur er or ling nis ment um at ismus")
ADJECTIVE_SUFFIXES = _endings("ender licher ischer ierter barer tigter")
SHORTEST_HEAD = 3
SURE_HEAD = 5
"""A shorter one may end a word by chance: Heid is no part of Bescheid."""
_COMMON = 5.3
"""On the Zipf scale: 200 times in a million words."""
_SYLLABLE = re.compile("aa|ee|oo|ie|[ae]i|[aäe]u|[aeiouyäöü]", re.IGNORECASE)


class Gender(StrEnum):
    MASCULINE = "m"
    FEMININE = "f"
    NEUTER = "n"


class Pattern(Enum):
    STRONG = auto()
    """Des Vertrags, den Verträgen; feminine nouns too."""
    WEAK = auto()
    """Des Gatten, dem Gatten."""
    ADJECTIVAL = auto()
    """Der Beamte, ein Beamter."""
    INVARIANT = auto()
    """Des BGB, der Giunta."""


MASCULINE = frozenset({Gender.MASCULINE})
FEMININE = frozenset({Gender.FEMININE})
NEUTER = frozenset({Gender.NEUTER})
ANY_GENDER = frozenset(Gender)


@dataclass(frozen=True, slots=True)
class Noun:
    """`genders` holds every possible one, and an unknown form is None. A lemma that `is_plural` has no singular."""

    lemma: str
    pattern: Pattern
    genders: frozenset[Gender]
    genitive: str | None = None
    plural: str | None = None
    is_plural: bool = False


@lru_cache(maxsize=100_000)
def noun(word: str, gender: Gender | None = None) -> Noun:
    """Describe a noun given in the nominative. A `gender` that the caller knows outranks the guess."""
    last = word.rpartition("-")[2]
    if is_adjectival(last):
        return Noun(word, Pattern.ADJECTIVAL, frozenset({gender}) if gender else _sexes(word))
    if not last.endswith(NOUN_SUFFIXES) and not any(is_word(head, "de") for head in _heads(last.capitalize())):
        genitive = word if gender is Gender.FEMININE else None
        return Noun(word, Pattern.STRONG, frozenset({gender}) if gender else ANY_GENDER, genitive)
    if predicted("gender", last) == "p" or _is_plural_form(last):
        return Noun(word, Pattern.STRONG, ANY_GENDER, plural=word, is_plural=True)
    genders = frozenset({gender}) if gender else _genders(last)
    ending = _genitive_ending(last, genders)
    pattern = Pattern.WEAK if ending in ("n", "en", "ns", "ens") and genders == MASCULINE else Pattern.STRONG
    plural = word + "n" if ending == "n" else changed(word, predicted("plural", last))
    return Noun(word, pattern, genders, word + ending, plural)


def _sexes(adjectival: str) -> frozenset[Gender]:
    return MASCULINE if adjectival.endswith("r") else MASCULINE | FEMININE


def _is_plural_form(word: str) -> bool:
    """The dictionary also files a few singulars under another noun, whose plural they are not."""
    base = next((_with_head(word, head, base) for head, base in _listed_heads(word)), word)
    return base != word and changed(base, predicted("plural", base)) == word


def _genders(word: str) -> frozenset[Gender]:
    """Of homonyms such as Leiter and Kunde, a term is taken to be the person."""
    genders = frozenset(Gender(letter) for letter in predicted("gender", _common_head(word)) if letter != "p")
    if word.endswith("e") and is_word(word[:-1] + "innen", "de"):
        return MASCULINE
    return MASCULINE if Gender.MASCULINE in genders and feminine(word) else genders or ANY_GENDER


def _common_head(word: str) -> str:
    """A compound's last part if that is a very common noun of one gender, since the ending misleads for Wohnrecht."""
    for head in _heads(word):
        modifier = word[: -len(head)]
        is_common = lemma(head, "de") == head and zipf(head, "de") >= _COMMON and len(predicted("gender", head)) == 1
        if is_common and len(modifier) > SHORTEST_HEAD and _is_modifier(modifier):
            return head
    return word


def _genitive_ending(word: str, genders: frozenset[Gender]) -> str:
    if genders == FEMININE:
        return ""
    ending = predicted("genitive", word)
    if genders == NEUTER and ending in ("n", "en"):  # Das Kontokorrent only ends as der Konkurrent does.
        return "s"
    if ending == "s" and genders == MASCULINE and word.endswith("e") and feminine(word):
        return "n"
    is_short = len(_SYLLABLE.findall(word)) == 1 and not word.endswith(tuple("aeiouy"))
    return "es" if ending == "s" and (is_short or word.endswith(("s", "ß", "z", "x"))) else ending


def is_adjectival(word: str) -> bool:
    """Whether a noun declines as an adjective does: Sachverständiger, but not Gesellschafter or Gläubiger."""
    if not word.endswith(("er", "te", "ende", "ige", "ene", "liche")) or word.lower().endswith(("gläubiger", "erer")):
        return False
    for head in _heads(word.removesuffix("r"), shortest=5):
        if is_word(head + "rn", "de"):
            return False
        if word.endswith("ene") and is_word(head, "de") and not is_word(head + "r", "de"):  # Ebene
            return False
        if is_word(head + "m", "de") or is_word(head.lower() + "m", "de"):
            return True
        if word.endswith("e") and is_word(head, "de"):
            break
    return word.endswith(ADJECTIVE_SUFFIXES)


@lru_cache(maxsize=2**12)
def is_place_name(word: str) -> bool:
    """Whether it names a place that takes no article: Südtirol has Südtiroler, but no plural and no verb."""
    inhabitant = word + "er"
    if lemma(inhabitant, "de") != inhabitant or not is_word(word + "s", "de") or noun(word).genders == FEMININE:
        return False
    stems = {word.lower(), with_umlaut(word).lower()}
    return not any(is_known(stem + ending, "de") for stem in stems for ending in ("e", "es", "en", "n"))


def closed_class_plural(word: str) -> str | None:
    """The plural, where it is one of the few that take -er, an umlaut alone, or another stem."""
    folded = word.lower()
    if folded.endswith(ER_PLURALS) and not folded.endswith(NOT_ER_PLURALS):
        return with_umlaut(word) + "er"
    if folded.endswith(UMLAUT_PLURALS):
        return with_umlaut(word)
    return None


def singular(word: str) -> str | None:
    """The singular of a noun that is given in the plural. An infinitive, such as Parken, has none."""
    head, base = next(_listed_heads(word), (word, word))
    infinitive = head.endswith("n") and lemma(head.lower(), "de") == head.lower()
    return None if infinitive or fold(base) == fold(head) else _with_head(word, head, base)


def _listed_heads(word: str) -> Iterator[tuple[str, str]]:
    """Each head that the dictionary has, with its lemma."""
    return ((head, base) for head in _heads(word, SURE_HEAD) if (base := lemma(head, "de")))


@lru_cache(maxsize=2**14)
def feminine(word: str) -> str | None:
    """The noun for a woman, where a dictionary confirms it: Rechtsanwältin for Rechtsanwalt."""
    if word.endswith("mann"):
        return word.removesuffix("mann") + "frau"
    if word.lower().endswith("beamter"):
        return word.removesuffix("er") + "in"
    for head in _heads(word):
        if len(head) < SURE_HEAD and head != word and not _is_modifier(word[: -len(head)]):
            continue
        stem = head.removesuffix("e")
        for form in (with_umlaut(stem) + "in", stem + "in"):
            if is_word(form + "nen", "de"):
                return _with_head(word, head, form)
    return None


def _heads(word: str, shortest: int = SHORTEST_HEAD) -> Iterator[str]:
    """The word, then every shorter word that could be the last part of it."""
    yield word
    for start in range(SHORTEST_HEAD, len(word) - shortest + 1):
        yield word[start:].capitalize()


def _is_modifier(letters: str) -> bool:
    return any(is_known(letters.lower().removesuffix(link), "de") for link in ("", "s", "-"))


def _with_head(word: str, head: str, form: str) -> str:
    modifier = word[: len(word) - len(head)]
    return modifier + (form.lower() if modifier[-1:].isalpha() else form)
