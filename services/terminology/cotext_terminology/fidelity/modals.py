"""The words by which German and Italian allow something, or demand it."""

import re
from enum import Enum, auto
from typing import NamedTuple

from cotext_terminology.fidelity.clauses import END_OF_CLAUSE, PUNCTUATION, Clauses
from cotext_terminology.fidelity.negators import verb_negations
from cotext_terminology.fidelity.vocabulary import DUTIES, PERMISSIONS, RESTRICTIONS
from cotext_terminology.termbase import GERMAN, ITALIAN


class Force(Enum):
    MAY = auto()
    MUST = auto()


class Modal(NamedTuple):
    start: int
    end: int
    force: Force
    is_explicit: bool
    """False for a word that may translate a modal verb, and needs none as its own translation: impugnabile, nötig."""
    is_negated: bool = False
    is_restricted: bool = False
    """As in "darf nur", which forbids the rest, and so may translate a duty."""
    is_ambiguous: bool = False
    """Both "non deve" and "ist nicht zu" forbid, as "darf nicht" does, but now and then they only exempt.

    And one party's right, "ha diritto di", may be put as the other's duty.
    """


_INFINITIVE = r"\w+r(?:e|si|l[aeio]|ne)\b"
_PARTICIPLE = r"\w+(?:[aiu]t|s|tt|st)[aeio]\b"
_IS = r"(?:è|e'|sono|sia|siano|sarà|saranno|era|erano) (?:\w+ )?"
_HAS = r"(?:ha|hanno|abbia|abbiano|avrà|avranno) (?:\w+ )?(?:l[a'’] ?|il )?"
_VERBS = {
    ITALIAN: {
        Force.MAY: (
            r"pu(?:ò|o'|oi)|poss(?:o|ono|a|ano|iamo)|pot(?:r(?:à|ai|anno|ebbe|ebbero)|ev(?:a|ano)|ess(?:e|ero)|ete)"
            rf"|{_HAS}(?:facoltà|diritto(?= di {_INFINITIVE}))"
            rf"|{_IS}(?:facoltà|possibile|(?:consentit|permess|facoltativ)[aeio])"
            rf"|{_IS}(?:autorizzat|legittimat|ammess)[aeio](?= ad? {_INFINITIVE})"
        ),
        Force.MUST: (
            r"dev(?:e|ono|i|o)|debb(?:a|ano|ono)|dov(?:r(?:à|ai|anno)|ev(?:a|ano)|ete)|dobbiamo"
            rf"|{_HAS}(?:obbligo|dovere)"
            rf"|{_IS}(?:(?:tenut|obbligat)[aeio](?= (?:\w+ )?a)|obbligatori[aeo]?|fatto obbligo)"
            rf"|(?:{_IS}necessario|occorre)(?= {_INFINITIVE})"
            rf"|(?:va|vanno)(?= (?:\w+ )?{_PARTICIPLE})"
        ),
    },
    GERMAN: {
        Force.MAY: (
            r"(?<!zu )(?:kann(?:st)?|k[oö]nn(?:en|t|te|ten|e)|darf(?:st)?|d[uü]rf(?:en|t|te|ten|e))"
            r"|steht (?:\w+ ){0,4}frei"
        ),
        Force.MUST: r"m[uü](?:ss|ß)(?:en|t|te|ten|e)?|brauch(?:t|en)(?= (?:\w+ ){0,8}(?:nicht|kein))",
    },
}
_OTHER_WORDS = {
    ITALIAN: {
        Force.MAY: rf"{PERMISSIONS[ITALIAN]}|(?!immobil|mobil|responsabil|stabil|contabil)\w+bil(?:[ei]|ità|mente)",
        Force.MUST: rf"{DUTIES[ITALIAN]}|da(?= {_INFINITIVE})",
    },
    GERMAN: {
        Force.MAY: rf"{PERMISSIONS[GERMAN]}|\w+bar(?:e[mnrs]?|keit)?|\w+lich(?= ?[,.;])",
        Force.MUST: DUTIES[GERMAN],
    },
}
_MODAL = {
    language: re.compile(
        r"\b(?:{})(?!\w)".format(
            "|".join(f"({words[language][force]})" for words in (_VERBS, _OTHER_WORDS) for force in Force)
        )
    )
    for language in (ITALIAN, GERMAN)
}
_GROUPS = [(force, is_explicit) for is_explicit in (True, False) for force in Force]

# With sein or haben, each of these is as explicit as a modal verb.
_PREDICATES = {"berechtigt", "befugt", "gestattet", "erlaubt", "freigestellt", "fakultativ", "freiwillig"}
_PREDICATES |= {"verpflichtet", "verpflichtend", "obligatorisch"}
_SEIN_OR_HABEN = re.compile(r"\b(?:ist|sind|hat|haben)\b")
_ZU_INFINITIVE = re.compile(
    rf"\b(?:zu |[a-zäöü]{{2,12}}zu)[a-zäöüß]{{2,20}}(?:en|ern|eln)(?={END_OF_CLAUSE.pattern}| {_SEIN_OR_HABEN.pattern})"
)
_TAKES_ZU = re.compile(
    r"\b(?:um|statt|anstatt|Recht|Pflicht|Möglichkeit|möglich|berechtigt|befugt|verpflichtet|gestattet|erlaubt|Lage)\b"
)
_REACH = 300
_ENTITLEMENT = re.compile("diritto", re.IGNORECASE)
_FORBIDS_IF_NEGATED = re.compile(r"d[eo][bv]|va|\w*zu", re.IGNORECASE)
_COMPARISON = re.compile(r"\bnicht \w+ als\b")
_RESTRICTION = {
    language: re.compile(rf"\b(?:{words})\b|{_COMPARISON.pattern}") for language, words in RESTRICTIONS.items()
}


def modals_in(clauses: Clauses) -> list[Modal]:
    passage = clauses.passage
    modals = [
        Modal(*each.span(), *_GROUPS[(each.lastindex or 1) - 1]) for each in passage.find(_MODAL[passage.language])
    ]
    if passage.language == GERMAN:
        modals += (Modal(*each.span(), Force.MUST, is_explicit=False) for each in _ZU_INFINITIVE.finditer(passage.text))
        modals = sorted((_with_sein_or_haben(modal, passage.text) for modal in modals), key=lambda modal: modal.start)
    if not any(modal.is_explicit for modal in modals):
        return modals
    negations = [start for start in verb_negations(passage) if not _COMPARISON.match(passage.text, start)]
    first_negations = {clauses.index(start): start for start in reversed(negations)}
    restricted = {clauses.index(each.start()) for each in passage.find(_RESTRICTION[passage.language])}

    def in_its_clause(modal: Modal) -> Modal:
        """An Italian negation reaches only the words after it: "può non" allows."""
        clause = clauses.index(modal.start)
        negation = first_negations.get(clause)
        is_negated = negation is not None and (passage.language == GERMAN or negation < modal.start)
        if is_negated and modal.force is Force.MUST and _FORBIDS_IF_NEGATED.match(passage.text, modal.start, modal.end):
            modal = modal._replace(force=Force.MAY, is_ambiguous=True)
        if _ENTITLEMENT.search(passage.text, modal.start, modal.end):
            modal = modal._replace(is_ambiguous=True)
        return modal._replace(is_negated=is_negated, is_restricted=clause in restricted)

    return list(map(in_its_clause, modals))


def _with_sein_or_haben(modal: Modal, text: str) -> Modal:
    """Ist berechtigt, and "ist einzureichen". An infinitive that neither verb governs may be any other."""
    is_infinitive = _ZU_INFINITIVE.match(text, modal.start)
    if not is_infinitive and text[modal.start : modal.end] not in _PREDICATES:
        return modal
    before = PUNCTUATION.split(text[max(modal.start - _REACH, 0) : modal.start])[-1]
    is_governed = _SEIN_OR_HABEN.match(text, modal.end + 1) or (
        _SEIN_OR_HABEN.search(before) and END_OF_CLAUSE.match(text, modal.end)
    )
    return modal._replace(is_explicit=bool(is_governed) and not (is_infinitive and _TAKES_ZU.search(before)))
