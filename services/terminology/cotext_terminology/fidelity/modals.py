"""The words by which German and Italian allow something, or demand it."""

import re
from bisect import bisect_left
from enum import Enum, auto
from typing import NamedTuple

from cotext_terminology.fidelity.clauses import Clauses
from cotext_terminology.fidelity.negators import Kind, negators_in
from cotext_terminology.termbase import GERMAN, ITALIAN


class Force(Enum):
    MAY = auto()
    MUST = auto()


class Modal(NamedTuple):
    start: int
    end: int
    force: Force
    is_explicit: bool
    """False for a word that may translate a modal verb, and needs none as its own translation: ammesso, nötig."""
    is_negated: bool = False
    is_restricted: bool = False
    """As in "darf nur", which forbids the rest, and so may translate a duty."""


_IS = r"(?:è|e'|sono|sia|siano|sarà|saranno|era|erano) (?:\w+ )?"
_HAS = r"(?:ha|hanno|abbia|abbiano|avrà|avranno) (?:\w+ )?(?:l[a'’] ?|il )?"
_PATTERNS = {
    ITALIAN: {
        (
            Force.MAY,
            True,
        ): rf"pu(?:ò|o'|oi)|poss(?:o|ono|a|ano|iamo)|pot(?:r(?:à|anno|ebbe|ebbero)|ev(?:a|ano)|ess(?:e|ero)|ete)"
        rf"|{_HAS}facoltà|{_IS}(?:consentit|permess|facoltativ)[aeio]",
        (Force.MUST, True): rf"dev(?:e|ono|i|o)|debb(?:a|ano|ono)|dov(?:r(?:à|anno)|ev(?:a|ano)|ete)|dobbiamo|bisogna"
        rf"|{_IS}(?:(?:tenut|obbligat)[aeio](?= (?:\w+ )?a)|obbligatori[aeo]?|fatto obbligo)|{_HAS}(?:obbligo|dovere)"
        r"|(?:va|vanno)(?= (?:\w+ )?\w+(?:[aiu]t|s|tt|st)[aeio]\b)",
        (
            Force.MAY,
            False,
        ): r"pot(?:er|ut|end|est|enzial)\w*|\w+bil(?:[ei]|ità|mente)|facolt\w+|diritt[oi]|consent\w+|permes\w+|permett\w+"
        r"|ammess[aeio]|ammett\w+|autorizzat[aeio]|legittimat[aeio]|abilitat[aeio]|lecit[aeio]|liber[aeio]|in grado|riesc\w+|riusc\w+"
        r"|capac\w+|(?:in)?idone\w+|eventual\w+|riserva|viet\w+|divieto|preclu\w+|atto a|tal[ei] da",
        (
            Force.MUST,
            False,
        ): r"dov(?:er|ut|end|ess|reb)\w*|obblig\w+|occorr\w+|necess\w+|tenut[aeio]|richie(?:st[aeio]|d\w+)|oner[ei]"
        r"|impo(?:n|st[oei])\w*|prescri\w+|costrett[aeio]|indispensabil[ei]|compito|da(?= \w+r(?:e|si)\b)|soggett[aeio](?= a)",
    },
    GERMAN: {
        (Force.MAY, True): r"kann(?:st)?|k[oö]nn(?:en|t|te|ten|e)|darf(?:st)?|d[uü]rf(?:en|t|te|ten|e)"
        r"|berechtigt|befugt|gestattet|erlaubt|freigestellt|fakultativ",
        (
            Force.MUST,
            True,
        ): r"m[uü](?:ss|ß)(?:en|t|te|ten|e)?|verpflichtet|verpflichtend|obligatorisch|brauch(?:t|en)(?= (?:\w+ ){0,8}(?:nicht|kein))",
        (
            Force.MAY,
            False,
        ): r"\w*(?:möglich|zulässig|fähig|befug|berechtig|ermächtig)\w*|\w+bar(?:e[mnrs]?|keit)?|\w*recht|anspruch|lässt|lassen"
        r"|zugelassen|erlaub\w+|gestatt\w+|frei|vermag|vermögen|mag|imstande|in der lage|geeignet|eventuell\w*|etwaig\w*|gegebenenfalls"
        r"|vielleicht|verboten|untersagt|ausgeschlossen|vorbehalten|\w+[^t]lich(?= ?[,.;])",
        (
            Force.MUST,
            False,
        ): r"soll\w*|\w*pflicht\w*|erford\w+|notwendig\w*|nötig\w*|bedarf|bedürfen|oblieg\w+|zwingend\w*|vorgeschrieben\w*|gehalten",
    },
}
_GROUPS = {language: list(patterns) for language, patterns in _PATTERNS.items()}
_MODAL = {
    language: re.compile(r"\b(?:" + "|".join(f"({pattern})" for pattern in patterns.values()) + r")(?!\w)")
    for language, patterns in _PATTERNS.items()
}
_ZU_INFINITIVE = re.compile(
    r"\b(?:zu |[a-zäöü]{2,12}zu)[a-zäöüß]{2,20}(?:en|ern|eln)(?= ?(?:[,.;:]|$|und\b|oder\b|ist|sind|hat|haben))"
)
_SEIN_OR_HABEN = re.compile(r"\b(?:ist|sind|hat|haben)\b")
_OTHER_USE_OF_ZU = re.compile(r"\b(?:um|ohne|statt|anstatt)\b")
_RESTRICTION = re.compile(
    r"\b(?:solo|soltanto|solamente|unicamente|esclusivamente|massimo|nur|erst|lediglich|ausschließlich|höchstens|maximal|frühestens|spätestens)\b"
)
_CLITICS = len(" se ne ")


def modals_in(clauses: Clauses) -> list[Modal]:
    passage = clauses.passage
    groups = _GROUPS[passage.language]
    modals = [
        Modal(*match.span(), *groups[(match.lastindex or 1) - 1]) for match in passage.find(_MODAL[passage.language])
    ]
    if passage.language == GERMAN:
        modals = sorted([*modals, *_modal_infinitives(clauses, modals)], key=lambda modal: modal.start)
    if not any(modal.is_explicit for modal in modals):
        return modals
    negations: dict[int, int] = {}
    for negator in negators_in(passage):
        if _denies_a_verb(passage.text[negator.start : negator.end].lower()):
            negations.setdefault(clauses.index(negator.start), negator.start)
    restricted = {clauses.index(match.start()) for match in passage.find(_RESTRICTION)}
    return [
        modal._replace(
            is_negated=negations.get(clause := clauses.index(modal.start), len(passage.text))
            < (modal.start if passage.language == ITALIAN else len(passage.text)),
            is_restricted=clause in restricted,
        )
        for modal in modals
    ]


def _denies_a_verb(word: str) -> bool:
    return word in ("non", "né", "nicht", "nichts", "weder", "nie", "niemals", "nulla") or word.startswith(
        ("nessun", "kein", "niemand")
    )


def _modal_infinitives(clauses: Clauses, modals: list[Modal]) -> list[Modal]:
    """ "Ist einzureichen" and "hat zu zahlen". Where the verb is in another clause, the infinitive may be any other."""
    passage = clauses.passage
    governed = {clauses.index(match.start()) for match in passage.find(_SEIN_OR_HABEN)}
    governed -= {clauses.index(match.start()) for match in passage.find(_OTHER_USE_OF_ZU)}
    governed -= {clauses.index(modal.start) for modal in modals}
    return [
        Modal(*match.span(), Force.MUST, clauses.index(match.start()) in governed)
        for match in _ZU_INFINITIVE.finditer(passage.text)
    ]
