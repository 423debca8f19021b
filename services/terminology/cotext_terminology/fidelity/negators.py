"""The words by which German and Italian deny something."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cotext.language.lexicon import LONGEST_WORD, is_known, is_word
from cotext_terminology.fidelity.idioms import ends_of_idioms
from cotext_terminology.fidelity.passages import Passage
from cotext_terminology.fidelity.vocabulary import DENIALS
from cotext_terminology.termbase import GERMAN, ITALIAN


class NegatorKind(Enum):
    PLAIN = auto()
    """Non, nicht, kein, senza, vietato: a translation must show it in some way."""
    LEXICAL = auto()
    """Inammissibile, unzulässig, escluso: the word is the opposite of another."""
    IMPLIED = auto()
    """Formlos, nur, non appena: it may translate a negation, and needs none as its own translation."""


class Negator(NamedTuple):
    """With `affirmed` in its place, the sentence says the opposite."""

    start: int
    end: int
    kind: NegatorKind
    affirmed: str = ""


def _inflected(stem: str, opposite: str, endings: str) -> dict[str, str]:
    return {stem + ending: opposite + ending for ending in endings.split(" ")}


# Italian denies once with several of these: "non ha mai ricevuto nulla".
_CONCORDANT = (
    dict.fromkeys(("né", "nè", "neanche", "nemmeno", "neppure"), "")
    | _inflected("nessun", "un", " o a")
    | {"mai": "sempre", "niente": "tutto", "nulla": "tutto"}
)
_END_OF_CONCORD = re.compile(r"[;:]|\b(?:ma|e|mentre)\b")
# It may translate a second "non".
_NOR = re.compile(r".{1,300}?\b(noch)\b", re.DOTALL)
_OF_VERBS = {
    ITALIAN: _CONCORDANT | {"non": ""},
    GERMAN: dict.fromkeys(("nicht", "weder", "keinesfalls", "keineswegs", "keinerlei"), "")
    | _inflected("kein", "ein", " e em en er es s")
    | _inflected("niemand", "jemand", " em en")
    | {"nie": "immer", "niemals": "immer", "nichts": "alles"},
}
_PLAIN = {
    ITALIAN: _OF_VERBS[ITALIAN]
    | {"senza": "con", "salvo che": "se", "a meno che": "se", "fatto divieto": "consentito"}
    | _inflected("vietat", "consentit", "o a i e")
    | _inflected("proibit", "consentit", "o a i e")
    | _inflected("priv", "dotat", "o i e")
    | _inflected("sprovvist", "provvist", "o a i e"),
    GERMAN: _OF_VERBS[GERMAN] | {"ohne": "mit", "es sei denn": "wenn", "verboten": "erlaubt", "untersagt": "erlaubt"},
}
_PRIVATIVE = {
    ITALIAN: _inflected("esclus", "inclus", "o a i e")
    | _inflected("mancat", "avvenut", "o a i e")
    | {"divieto": "permesso", "mancanza": "presenza", "assenza": "presenza", "nullo": "valido", "nulli": "validi"},
    GERMAN: {"ausgeschlossen": "eingeschlossen", "ausgenommen": "eingeschlossen", "nichtig": "gültig"},
}
_AFFIXED = {
    ITALIAN: r"i(?:n|m[mp]|ll|rr)\w+(?:bil[ei]|ità)|dis(?:app|att|abi|occ|acc|sens)\w+|s(?:favor|conosc|vincol)\w+"
    r"|extra\w+",
    GERMAN: r"un(?!d\b|ter|s\b|ser|ion|ivers|f[aä]ll)\w+|\w{3,}(?:los|frei|widrig|fremd)(?:e[mnrs]?|igkeit|keit|heit)?",
}
_IMPLIED = {language: re.compile(f"{_AFFIXED[language]}|{DENIALS[language]}") for language in (ITALIAN, GERMAN)}
_PREFIXED = {
    ITALIAN: re.compile(r"(?:in|im(?=[bmp])|il(?=l)|ir(?=r))(\w{5,})"),
    GERMAN: re.compile(
        r"(?:un(?!ter|ser|mittelbar|verzüglich|f[aä]ll|bedingt|beschadet|berührt)|nicht|il(?=l)|ir(?=r))(\w{4,})"
    ),
}
_ITALIAN_ENDING = re.compile(r"(?:az?ion|ativ|[aiu]t|an[tz]|amen[tz])?[aeio]$")

_WORD = re.compile(rf"\b(?:salvo che|a meno che|fatto divieto|es sei denn)\b|\w{{1,{LONGEST_WORD}}}")


def negators_in(passage: Passage, other_side: Passage) -> list[Negator]:
    words = [(word, *reading) for word in passage.find(_WORD) if (reading := _read(word[0], passage.language))]
    idiomatic = ends_of_idioms(passage, other_side) if any(kind is NegatorKind.PLAIN for _, kind, _ in words) else set()
    negators: list[Negator] = []
    denied_at = None
    for word, kind, affirmed in words:
        is_idle = kind is NegatorKind.PLAIN and (word.end() in idiomatic or _agrees(word, denied_at))
        negators.append(Negator(*word.span(), NegatorKind.IMPLIED if is_idle else kind, affirmed))
        denied_at = word.end() if kind is NegatorKind.PLAIN else denied_at
        if word[0] == "weder" and (nor := _NOR.match(word.string, word.end())):
            negators.append(Negator(*nor.span(1), NegatorKind.IMPLIED))
    return negators


def verb_negations(passage: Passage) -> list[int]:
    """Where the words start that may negate a verb, as senza and ohne cannot."""
    return [word.start() for word in passage.find(_WORD) if word[0] in _OF_VERBS[passage.language]]


def count(negators: list[Negator], *kinds: NegatorKind) -> int:
    return sum(negator.kind in kinds for negator in negators)


def _agrees(word: re.Match[str], denied_at: int | None) -> bool:
    if word[0] not in _CONCORDANT or denied_at is None:
        return False
    return not _END_OF_CONCORD.search(word.string, denied_at, word.start())


@lru_cache(maxsize=2**16)
def _read(word: str, language: str) -> tuple[NegatorKind, str] | None:
    if word in _PLAIN[language]:
        return NegatorKind.PLAIN, _PLAIN[language][word]
    if word in _PRIVATIVE[language]:
        return NegatorKind.LEXICAL, _PRIVATIVE[language][word]
    prefixed = _PREFIXED[language].fullmatch(word)
    if prefixed and (is_known(prefixed[1], language) or word.startswith("nicht")):
        return None if language == ITALIAN and _is_from_a_verb(word) else (NegatorKind.LEXICAL, prefixed[1])
    return (NegatorKind.IMPLIED, "") if _IMPLIED[language].fullmatch(word) else None


def _is_from_a_verb(word: str) -> bool:
    """Before an Italian verb, in- means "into": informato, incaricare, importante."""
    stem = _ITALIAN_ENDING.sub("", word)
    return word.endswith(("arsi", "ere", "ire")) or any(
        is_word(stem + ending, ITALIAN) for ending in ("avano", "ivano", "evano", "vano")
    )
