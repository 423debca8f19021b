"""The declension of a German noun, from its suffix or from the last part of a compound that a dictionary knows."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import lru_cache

from cotext.language.lexicon import is_word, lemma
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
EN_PLURALS = _endings("staat zins strahl schmerz nerv bett ohr ator itor tor ssor sor")
FEMININE_SUFFIXES = _endings("ung heit keit schaft ion tät anz enz")
NEUTER_SUFFIXES = _endings(
    "chen lein um ment amt buch gericht gesetz recht verfahren dekret urteil geld wesen register leben protokoll archiv"
)
MASCULINE_SUFFIXES = _endings(
    "ling ismus mann trag schuss schluss spruch stand schein rat befehl plan grund fall anteil beweis"
)
LOOK_FEMININE = _endings("sprung schwung stadion spion kranz schwanz tanz glanz")
FEMININE_HEADS = _endings(
    "arbeit befugnis dauer erlaubnis ersparnis feier frist haft kammer kenntnis mauer mutter nummer schwester steuer "
    "tochter wehr ziffer"
)
FEMININE_UMLAUT_PLURALS = _endings("bank flucht frucht hand kraft kunft macht nacht stadt wand")
WEAK_SUFFIXES = _endings("ent ant ist at oge graf")
ADJECTIVE_SUFFIXES = _endings("ender licher ischer ierter barer tigter")
SHORTEST_HEAD = 3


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


MASCULINE = frozenset({Gender.MASCULINE})
FEMININE = frozenset({Gender.FEMININE})
NEUTER = frozenset({Gender.NEUTER})
ANY_GENDER = frozenset(Gender)


@dataclass(frozen=True, slots=True)
class Noun:
    """What is certain about a noun: `genders` holds every possible one, and an unknown form is None."""

    lemma: str
    pattern: Pattern
    genders: frozenset[Gender]
    genitive: str | None = None
    plural: str | None = None


@lru_cache(maxsize=100_000)
def noun(word: str) -> Noun:
    """Describe a noun given in the nominative singular."""
    if word.endswith(FEMININE_SUFFIXES) and not word.endswith(LOOK_FEMININE):
        return Noun(word, Pattern.STRONG, FEMININE, word, word + "en")
    if is_adjectival(word):
        return Noun(word, Pattern.ADJECTIVAL, MASCULINE if word.endswith("r") else MASCULINE | FEMININE)
    if word.lower().endswith(FEMININE_HEADS):
        return Noun(word, Pattern.STRONG, FEMININE, word, closed_class_plural(word) or _with_n(word))
    if word.endswith(("nis", "orat", "iat")):
        stem = word + "s" if word.endswith("nis") else word
        return Noun(word, Pattern.STRONG, NEUTER, stem + ("es" if stem != word else "s"), stem + "e")
    described = (_by_head(word, head) for head in _heads(word) if _declines(head, head))
    return next(filter(None, described), Noun(word, Pattern.STRONG, ANY_GENDER))


def _by_head(word: str, head: str) -> Noun | None:
    """None where the dictionary has too few forms of the head to tell."""
    genitive = next((ending for ending in _genitive_endings(word) if _declines(head, head + ending)), None)
    if genitive is not None:
        return Noun(word, Pattern.STRONG, _strong_genders(word, head), word + genitive, _strong_plural(word, head))
    return None if word.endswith(("er", "en")) else _weak_or_feminine(word, head)


def is_adjectival(word: str) -> bool:
    """Whether a noun declines as an adjective does: Sachverständiger, but not Gesellschafter or Gläubiger."""
    if not word.endswith(("er", "te", "ende", "ige", "ene", "liche")) or word.lower().endswith(("gläubiger", "erer")):
        return False
    for head in _heads(word.removesuffix("r"), shortest=5):
        if is_word(head + "rn", "de"):
            return False
        if is_word(head + "m", "de") or is_word(head.lower() + "m", "de"):
            return True
        if word.endswith("e") and is_word(head, "de"):
            break
    return word.endswith(ADJECTIVE_SUFFIXES)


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
    for head in _heads(word, shortest=5):
        if base := lemma(head, "de"):
            infinitive = head.endswith("n") and lemma(head.lower(), "de") == head.lower()
            return None if infinitive or fold(base) == fold(head) else _with_head(word, head, base)
    return None


def feminine(word: str) -> str | None:
    """The noun for a woman, where a dictionary confirms it: Rechtsanwältin for Rechtsanwalt."""
    if word.endswith("mann"):
        return word.removesuffix("mann") + "frau"
    for head in _heads(word, shortest=4):
        stem = head.removesuffix("e")
        for form in (stem + "in", with_umlaut(stem) + "in"):
            if is_word(form, "de"):
                return _with_head(word, head, form)
    return None


def _heads(word: str, shortest: int = SHORTEST_HEAD) -> Iterator[str]:
    """The word, then every shorter word that could be the last part of it."""
    yield word
    for start in range(SHORTEST_HEAD, len(word) - shortest + 1):
        yield word[start:].capitalize()


def _with_head(word: str, head: str, form: str) -> str:
    modifier = word[: len(word) - len(head)]
    return modifier + (form.lower() if modifier[-1:].isalpha() else form)


def _declines(head: str, form: str) -> bool:
    base = lemma(form, "de")
    return base is not None and fold(base) == fold(head)


def _genitive_endings(word: str) -> tuple[str, ...]:
    return ("es", "ses") if word.endswith(("s", "ß", "z", "x")) else ("s",)


def _strong_genders(word: str, head: str) -> frozenset[Gender]:
    folded = word.lower()
    if folded.endswith(NEUTER_SUFFIXES) and not folded.endswith(("aum", "irrtum", "reichtum")):
        return NEUTER
    if folded.endswith(MASCULINE_SUFFIXES) and not folded.endswith(("orat", "ferat")):
        return MASCULINE
    return MASCULINE if feminine(head) else MASCULINE | NEUTER


def _strong_plural(word: str, head: str) -> str | None:
    if plural := closed_class_plural(word):
        return plural
    if word.endswith(("er", "el", "en", "lein")):
        return word
    if word.endswith("um"):
        forms = [head[:-2] + "en", with_umlaut(head) + "e"]
    elif word.lower().endswith(EN_PLURALS):
        forms = [head + "en"]
    else:
        forms = [with_umlaut(head) + "e", head + "e", head + "se"]
    return next((_with_head(word, head, form) for form in forms if _declines(head, form)), None)


def _weak_or_feminine(word: str, head: str) -> Noun | None:
    """A noun with no -s in the genitive is feminine, unless it names a man."""
    if _names_a_man(head):
        return Noun(word, Pattern.WEAK, MASCULINE, _with_n(word), _with_n(word))
    forms = [_with_n(head), head + "nen", head.removesuffix("a") + "en"]
    if head.lower().endswith(FEMININE_UMLAUT_PLURALS):
        forms = [with_umlaut(head) + "e"]
    plural = next((_with_head(word, head, form) for form in forms if _declines(head, form)), None)
    return Noun(word, Pattern.STRONG, FEMININE, word, plural) if plural or word.endswith("e") else None


def _with_n(word: str) -> str:
    return word + ("n" if word.endswith(("e", "er", "el")) else "se" if word.endswith("nis") else "en")


def _names_a_man(head: str) -> bool:
    stem = head.removesuffix("e")
    has_feminine = any(is_word(form + "innen", "de") for form in (stem, with_umlaut(stem)))
    return (has_feminine or (head.endswith(WEAK_SUFFIXES) and len(head) > 5)) and _declines(head, _with_n(head))
