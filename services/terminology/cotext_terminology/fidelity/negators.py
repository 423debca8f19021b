"""The words by which German and Italian deny something."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cotext.language.lexicon import LONGEST_WORD, is_known, is_word
from cotext_terminology.fidelity.idioms import ends_of_idioms
from cotext_terminology.fidelity.passages import Passage
from cotext_terminology.termbase import GERMAN, ITALIAN


class Kind(Enum):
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
    kind: Kind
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
_PLAIN = {
    ITALIAN: _CONCORDANT
    | {"non": "", "senza": "con", "salvo che": "se", "a meno che": "se", "fatto divieto": "consentito"}
    | _inflected("vietat", "consentit", "o a i e")
    | _inflected("proibit", "consentit", "o a i e")
    | _inflected("priv", "dotat", "o i e")
    | _inflected("sprovvist", "provvist", "o a i e"),
    GERMAN: dict.fromkeys(("nicht", "weder", "keinesfalls", "keineswegs", "keinerlei"), "")
    | _inflected("kein", "ein", " e em en er es s")
    | _inflected("niemand", "jemand", " em en")
    | {"ohne": "mit", "nie": "immer", "niemals": "immer", "nichts": "alles", "es sei denn": "wenn"}
    | {"verboten": "erlaubt", "untersagt": "erlaubt"},
}
_PRIVATIVE = {
    ITALIAN: _inflected("esclus", "inclus", "o a i e")
    | _inflected("mancat", "avvenut", "o a i e")
    | {"divieto": "permesso", "mancanza": "presenza", "assenza": "presenza", "nullo": "valido", "nulli": "validi"},
    GERMAN: {"ausgeschlossen": "eingeschlossen", "ausgenommen": "eingeschlossen", "nichtig": "gültig"},
}
# The stems of other words that forbid, lack, omit, except or restrict.
_IMPLIED = {
    ITALIAN: re.compile(
        r"viet|diviet|proib|preclu|interd|imped|esclu[ds](?!iv[aeio]$)|esent|esoner|manc|omess|omett|omiss|assen[tz]"
        r"|difett|caren[tz]|rifiut[aeo]|neg[ah]|astene|astien|null[aeio]|estrane|divers|ignot|ignor|gratuit|priv(?:a$|az)"
        r"|salv[ao]$|tranne|netto|eccett|eccezion|fuor[ic]|prescind|sol[oa]$|soltanto|solamente|unicamente|almeno|massim"
        r"|minim|altrimenti|contrari|anzich|evit|meno$|no$|dis(?:app|att|abi|occ|acc|on|sens)"
        r"|s(?:favor|conosc|vantagg|vincol|proporz)|i(?:n|m[mp]|ll|rr)\w+(?:bil[ei]|ità)$"
    ),
    GERMAN: re.compile(
        r".*(?:verbot|verbiet|untersag|verwehr|ausgeschl|ausschl(?!ag|uss.)|ausgenomm|ausnahm|befrei|fehl|mangel|unfähig"
        r"|unterlass|unterbl|versäum|verweiger|verzicht|nichtig|abwesen|hinder|vernein|entf[aä]ll|bl[ei]{2}bens?$|säumig)"
        r"|\w{3,}(?:los|frei|widrig|fremd)(?:e[mnrs]?|igkeit|keit|heit)?$|frei(?:$|zu|ge)|fern(?!er)|offen$"
        r"|un(?!d$|ter|s$|ser|ion|ivers|f[aä]ll)|au(?:ß|ss)er(?!dem|ordent)|nur$|erst$|lediglich|spätest|frühest|mindest"
        r"|höchst|maximal|ander[ne]n?falls|sonst$|ansonsten|anstatt|anstelle|vermeid|vermied|kaum|nein$|ab(?:zu|ge)?sehen"
        r"|vorbehaltlich|nirgend"
    ),
}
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
    idiomatic = ends_of_idioms(passage, other_side) if any(kind is Kind.PLAIN for _, kind, _ in words) else set()
    negators: list[Negator] = []
    denied_at = None
    for word, kind, affirmed in words:
        is_idle = kind is Kind.PLAIN and (word.end() in idiomatic or _agrees(word, denied_at))
        negators.append(Negator(*word.span(), Kind.IMPLIED if is_idle else kind, affirmed))
        denied_at = word.end() if kind is Kind.PLAIN else denied_at
    return negators


def count(negators: list[Negator], *kinds: Kind) -> int:
    return sum(negator.kind in kinds for negator in negators)


def _agrees(word: re.Match[str], denied_at: int | None) -> bool:
    if word[0] not in _CONCORDANT or denied_at is None:
        return False
    return not _END_OF_CONCORD.search(word.string, denied_at, word.start())


@lru_cache(maxsize=2**16)
def _read(word: str, language: str) -> tuple[Kind, str] | None:
    if word in _PLAIN[language]:
        return Kind.PLAIN, _PLAIN[language][word]
    if word in _PRIVATIVE[language]:
        return Kind.LEXICAL, _PRIVATIVE[language][word]
    prefixed = _PREFIXED[language].fullmatch(word)
    if prefixed and (is_known(prefixed[1], language) or word.startswith("nicht")):
        return None if language == ITALIAN and _is_from_a_verb(word) else (Kind.LEXICAL, prefixed[1])
    return (Kind.IMPLIED, "") if _IMPLIED[language].match(word) else None


def _is_from_a_verb(word: str) -> bool:
    """Before an Italian verb, in- means "into": informato, incaricare, importante."""
    stem = _ITALIAN_ENDING.sub("", word)
    return word.endswith(("arsi", "ere", "ire")) or any(
        is_word(stem + ending, ITALIAN) for ending in ("avano", "ivano", "evano", "vano")
    )
