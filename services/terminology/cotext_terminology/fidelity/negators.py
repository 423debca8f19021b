"""The words by which German and Italian deny something."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cotext.language.lexicon import LONGEST_WORD, is_known, lemmatize, zipf
from cotext_terminology.fidelity.passages import Passage
from cotext_terminology.termbase import GERMAN, ITALIAN


class Kind(Enum):
    PLAIN = auto()
    """Non, nicht, kein, senza: a translation must show it in some way."""
    AFFIX = auto()
    """Inammissibile, unzulässig, formlos: the word's opposite is a word too."""
    IMPLIED = auto()
    """Vietato, fehlen, nur, non appena: it may translate a negation, and needs none as its own translation."""


class Negator(NamedTuple):
    """With `affirmed` in its place, the sentence says the opposite."""

    start: int
    end: int
    kind: Kind
    affirmed: str = ""


_PLAIN = {
    ITALIAN: dict.fromkeys(("non", "né", "nè", "neanche", "nemmeno", "neppure"), "")
    | {"nessun" + ending: "un" + ending for ending in ("", "o", "a")}
    | {"senza": "con", "mai": "sempre", "niente": "tutto", "nulla": "tutto"},
    GERMAN: dict.fromkeys(("nicht", "weder", "keinesfalls", "keineswegs", "keinerlei"), "")
    | {"kein" + ending: "ein" + ending for ending in ("", "e", "em", "en", "er", "es", "s")}
    | {"niemand" + ending: "jede" + (ending[1:] or "r") for ending in ("", "em", "en")}
    | {"ohne": "mit", "nie": "immer", "niemals": "immer", "nichts": "alles", "nirgends": "überall"},
}
# Italian denies once with several of these: "non ha mai ricevuto nulla".
_CONCORDANT = frozenset(_PLAIN[ITALIAN]) - {"non", "senza"}
_CLAUSE_END = re.compile(r"[;:]|\b(?:ma|che|se|quando|aber|sondern)\b")

# A negation that is part of a conjunction or a comparison.
_IDIOMS = {
    ITALIAN: re.compile(
        r"\bnon (?:solo|soltanto|solamente|appena|(?:oltre|meno|più (?:di|tardi)|prima|inferior.|superior.)\b)"
        r"|\b(?:a meno che|finch[ée]|fin(?:o a|tanto) (?:che|quando)|salvo che|prima che)\b[^,;.]{0,80}?\bnon\b"
        r"|\bse non (?:in|per|con|a|nei?l?l?.?|dopo|quando|previ.|d.l?l?.?|su)\b|\bsenz['’]altro|\bsenza (?:indugio|ritardo|dubbio)"
        r"|\b(?:è|sia|era|dichiarat.|clausola|ritenuta) nulla\b|\bnulla[ -]?osta\b|\b(?:o|e) non(?= ?[,.;)])|\bcaso mai\b"
    ),
    GERMAN: re.compile(
        r"\bnicht (?:nur|(?:mehr|weniger|später|früher) als)\b|\bohne (?:weiteres|verzug|zweifel)\b"
        r"|\b(?:oder|und) nicht(?= ?[,.;)])"
    ),
}
_PREFIXES = {
    ITALIAN: re.compile(r"(?:in|im(?=[bmp])|il(?=l)|ir(?=r)|dis)(\w{4,})"),
    GERMAN: re.compile(r"(?:un(?!ter)|nicht|in|il(?=l)|ir(?=r))(\w{4,})"),
}
_ITALIAN_ADJECTIVE = re.compile(r"\w+(?:bil[ei]|it[aà]|[ae]nz[ae]|[ae]nt[ei]|[aiu]t[oaie]|[ld][oaie]|ar[ei]|c[ei]|n?e[oai]|im[oaie])")
_GERMAN_SUFFIX = re.compile(r"\w{3,}(?:los|frei|widrig|fremd)(?:e[mnrs]?|igkeit|keit|heit)?")
# Stems of the words that mean to forbid, lack, leave out, fail or except, and of those that restrict.
_IMPLIED = {
    ITALIAN: re.compile(
        r"(?:viet|diviet|proib|preclu|interd|imped|esclu|esent|esoner|manc|priv[aeio]$|omess|omett|omiss|assen[tz]"
        r"|difett|caren[tz]|sprovvist|rifiut|neg[ahio]|astene|astien|null[aeio]|estrane|divers|ignot|ignor|gratuit"
        r"|salv[aeio]$|tranne|eccett|eccezion|fuor[ic]|prescind|indipendent|sol[oa]$|soltanto|solamente|unicamente"
        r"|almeno|entro|massim|minim|altrimenti|contrari|anzich|invece|cess[ai]|evit|senza|meno$|no$|analcol|ferm[aeio]$)"
    ),
    GERMAN: re.compile(
        r".*(?:verbot|verbiet|untersag|verwehr|ausgeschl|ausschl|ausgenomm|ausnahm|befrei|fehl|mangel|unterlass|unterbl"
        r"|versäum|verweiger|verzicht|nichtig|abwesen|hinder|verneint|entf[aä]ll|ausbleib|ausgeblieb|ausfall|säumig)"
        r"|(?:au(?:ß|ss)er(?!dem)|nur$|erst$|lediglich|bloß|spätest|frühest|mindest|höchst|maximal|ander[ne]n?falls|sonst$|ansonsten"
        r"|statt$|anstatt|anstelle|vermeid|vermied|kaum|nein$|noch$|denn$|frei(?:e[mnrs]?)?$|fremd|absehen|abgesehen|offen)"
    ),
}
_WORD = re.compile(rf"\w{{1,{LONGEST_WORD}}}")


def negators_in(passage: Passage) -> list[Negator]:
    text, language = passage.text, passage.language
    lowered = text.replace("İ", "I").lower()  # The one letter whose lower case is longer.
    idiomatic = {at for match in _IDIOMS[language].finditer(lowered) for at in range(*match.span())}
    negators: list[Negator] = []
    denied_until = None
    for word in _WORD.finditer(lowered):
        reading = _read(word[0], language)
        if reading is None:
            continue
        kind, affirmed = reading
        if kind is Kind.PLAIN:
            is_concordant = word[0] in _CONCORDANT and denied_until is not None
            if word.start() in idiomatic or (is_concordant and not _CLAUSE_END.search(lowered, denied_until, word.start())):
                kind = Kind.IMPLIED
            denied_until = word.end()
        negators.append(Negator(*word.span(), kind, affirmed))
    return negators


@lru_cache(maxsize=2**16)
def _read(word: str, language: str) -> tuple[Kind, str] | None:
    if word in _PLAIN[language]:
        return Kind.PLAIN, _PLAIN[language][word]
    prefixed = _PREFIXES[language].fullmatch(word)
    if prefixed and (language == GERMAN or _ITALIAN_ADJECTIVE.fullmatch(word)):
        if is_known(prefixed[1], language) or word.startswith("nicht"):
            return Kind.AFFIX, prefixed[1]
    if _IMPLIED[language].match(word) or (language == GERMAN and (_GERMAN_SUFFIX.fullmatch(word) or prefixed and word[0] == "u")):
        return Kind.IMPLIED, ""
    return None
