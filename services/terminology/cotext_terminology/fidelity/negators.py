"""The words by which German and Italian deny something."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cotext.language.lexicon import LONGEST_WORD, is_known, lemma
from cotext_terminology.fidelity.passages import Passage
from cotext_terminology.termbase import GERMAN, ITALIAN


class Kind(Enum):
    PLAIN = auto()
    """Non, nicht, kein, senza: a translation must show it in some way."""
    LEXICAL = auto()
    """Inammissibile, unzulässig, vietato: the word is the opposite of another."""
    IMPLIED = auto()
    """Formlos, nur, non appena: it may translate a negation, and needs none as its own translation."""


class Negator(NamedTuple):
    """With `affirmed` in its place, the sentence says the opposite."""

    start: int
    end: int
    kind: Kind
    affirmed: str = ""


_PLAIN = {
    ITALIAN: dict.fromkeys(("non", "né", "nè", "neanche", "nemmeno", "neppure"), "")
    | {"nessun" + ending: "un" + ending for ending in ("", "o", "a")}
    | {"senza": "con", "mai": "sempre", "niente": "tutto", "nulla": "tutto", "salvo che": "se", "a meno che": "se"},
    GERMAN: dict.fromkeys(("nicht", "weder", "keinesfalls", "keineswegs", "keinerlei"), "")
    | {"kein" + ending: "ein" + ending for ending in ("", "e", "em", "en", "er", "es", "s")}
    | {"niemand" + ending: "jede" + (ending[1:] or "r") for ending in ("", "em", "en")}
    | {"ohne": "mit", "nie": "immer", "niemals": "immer", "nichts": "alles", "es sei denn": "wenn"},
}
# Italian denies once with several of these: "non ha mai ricevuto nulla".
_CONCORDANT = frozenset(_PLAIN[ITALIAN]) - {"non", "senza", "salvo che", "a meno che"}
_END_OF_CONCORD = re.compile(r"[;:]|\b(?:ma|e|mentre)\b")

# Each ends in a negation that is only part of a conjunction, a comparison or a set phrase.
_IDIOMS = {
    ITALIAN: re.compile(
        r"\bnon(?= (?:solo|soltanto|solamente|appena|oltre|meno|più (?:di|tardi)|prima|inferior.|superior.)\b)"
        r"|\b(?:a meno che|finch[ée]|fin(?:o a|tanto) (?:che|quando)|prima che)\b[^,;.]{0,80}?\bnon\b"
        r"|\bse non(?= (?:in|per|con|a|nei?l?l?.?|dopo|quando|previ.|d.l?l?.?|su)\b)|\b(?:o|e) non(?= ?[,.;)])"
        r"|\bsenz(?:a(?= (?:\w+ )?(?:indugio|ritardo|dubbio)))"
        r"|\b(?:è|sia|era|sarà|dichiarata|clausola|ritenuta) nulla\b|\bnulla(?=[ -]osta\b)"
    ),
    GERMAN: re.compile(
        r"\bnicht(?= (?:nur|(?:mehr|weniger|später|früher) als)\b)|\b(?:oder|und) nicht(?= ?[,.;)])"
        r"|\bohne(?= (?:\w+ )?(?:weiteres|verzug|verzögerung|zweifel)\b)"
    ),
}
_PREFIXED = {
    ITALIAN: re.compile(r"(?!immobil)(?:in|im(?=[bmp])|il(?=l)|ir(?=r))(\w{3,}(?:[ae]nz[ae]|à|[aeio]))"),
    GERMAN: re.compile(
        r"(?:un(?!ter|ser|mittelbar|verzüglich|f[aä]ll|bedingt|beschadet)|nicht|il(?=l)|ir(?=r))(\w{4,})"
    ),
}
# The words that mean to forbid, exclude or lack, and their opposites.
_PRIVATIVES = {
    ITALIAN: {
        "(?:vieta|proibi)t[aeio]": "consentito",
        "divieto": "permesso",
        "esclus[aeio]": "incluso",
        "priv[aeio]|sprovvist[aeio]": "dotato",
        "mancat[aeio]": "avvenuta",
        "mancanza|assenza": "presenza",
    },
    GERMAN: {
        "verboten|untersagt": "erlaubt",
        "ausgeschlossen|ausgenommen": "eingeschlossen",
    },
}
# The stems of other such words, and of those that restrict or except.
_IMPLIED = {
    ITALIAN: re.compile(
        r"viet|diviet|proib|preclu|interd|imped|esclu[ds](?!iv[aeio]$)|esent|esoner|manc|omess|omett|omiss|assen[tz]"
        r"|difett|caren[tz]|rifiut[aeo]|neg[ah]|astene|astien|null[aeio]|estrane|divers|ignot|ignor|gratuit|immobil"
        r"|salv[aeio]$|tranne|eccett|eccezion|fuor[ic]|prescind|sol[oa]$|soltanto|solamente|unicamente|almeno|massim"
        r"|minim|altrimenti|contrari|anzich|cess[ai](?!on)|evit|meno$|no$|ferm[aeio]$|dis(?:app|att|abi|occ|acc|on)"
    ),
    GERMAN: re.compile(
        r".*(?:verbot|verbiet|untersag|verwehr|ausgeschl|ausschl|ausgenomm|ausnahm|befrei|fehl|mangel|unterlass|unterbl"
        r"|versäum|verweiger|verzicht|nichtig|abwesen|hinder|vernein|entf[aä]ll|(?:aus|fern)(?:ge)?bl[ei]{2}b|säumig)"
        r"|.*(?:los|frei|widrig|fremd)(?:e[mnrs]?|igkeit|keit|heit)?$|freizu|freige|un(?!d$|ter|s$|ser|ion|ivers|f[aä]ll)"
        r"|au(?:ß|ss)er(?!dem|ordent)|nur$|erst$|lediglich|bloß|spätest|frühest|mindest|höchst|maximal|ander[ne]n?falls"
        r"|sonst$|ansonsten|anstatt|anstelle|vermeid|vermied|kaum|nein$|ab(?:zu|ge)?sehen|vorbehalt|nirgend"
    ),
}
_WORD = re.compile(rf"\b(?:salvo che|a meno che|es sei denn)\b|\w{{1,{LONGEST_WORD}}}")


def negators_in(passage: Passage) -> list[Negator]:
    idiomatic = {match.end() for match in passage.find(_IDIOMS[passage.language])}
    negators: list[Negator] = []
    denied_at = None
    for word in passage.find(_WORD):
        if reading := _read(word[0], passage.language):
            kind, affirmed = reading
            if kind is Kind.PLAIN:
                may_agree = word[0] in _CONCORDANT and denied_at is not None
                agrees = may_agree and not _END_OF_CONCORD.search(word.string, denied_at or 0, word.start())
                kind, denied_at = Kind.IMPLIED if agrees or word.end() in idiomatic else kind, word.end()
            negators.append(Negator(*word.span(), kind, affirmed))
    return negators


def count(negators: list[Negator], *kinds: Kind) -> int:
    return sum(negator.kind in kinds for negator in negators)


@lru_cache(maxsize=2**16)
def _read(word: str, language: str) -> tuple[Kind, str] | None:
    if word in _PLAIN[language]:
        return Kind.PLAIN, _PLAIN[language][word]
    opposites = (opposite for words, opposite in _PRIVATIVES[language].items() if re.fullmatch(words, word))
    if opposite := next(opposites, None) or _without_prefix(word, language):
        return Kind.LEXICAL, opposite
    return (Kind.IMPLIED, "") if _IMPLIED[language].match(word) else None


def _without_prefix(word: str, language: str) -> str | None:
    """Before an Italian verb, in- means "into": informato, incaricato."""
    match = _PREFIXED[language].fullmatch(word)
    if match is None or not (is_known(match[1], language) or word.startswith("nicht")):
        return None
    if language == ITALIAN and any(lemma(match.string[:-1] + ending, ITALIAN) for ending in ("are", "arsi")):
        return None
    return (
        None
        if language == ITALIAN
        and (lemma(word, ITALIAN) or "").endswith(("are", "ere", "ire", "rre"))
        and not word.endswith(("are", "ari"))
        else match[1]
    )
