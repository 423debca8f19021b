"""What termbases call their fields, legal systems, statuses and genders, in English, German and Italian."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from cotext.files.rows import column_key
from cotext_terminology.termbase import GERMAN, ITALIAN, Status, System

T = TypeVar("T")

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")


class FieldRole(StrEnum):
    """What a field or a column holds. An exported table has its columns in this order."""

    CONCEPT = "concept"
    LANGUAGE = "language"
    TERM = "term"
    SYSTEM = "system"
    STATUS = "status"
    STANDARDISED = "standardised"
    CONTEXT = "context"
    DOMAIN = "domain"
    ORIGINAL_STATUS = "original_status"
    DEFINITION = "definition"
    CONCEPT_DEFINITION = "concept_definition"
    TERM_TYPE = "term_type"
    PART_OF_SPEECH = "part_of_speech"
    GENDER = "gender"
    NOTE = "note"
    TERM_NOTES = "term_notes"
    CONCEPT_NOTES = "concept_notes"


def clean(text: str) -> str:
    """One line of composed characters, without the invisible ones that editors leave and XML forbids."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def key(word: str) -> str:
    """`Part of Speech`, `partOfSpeech` and `part_of_speech` are one word."""
    return _short_key(word) if len(word) < 100 else column_key(word)


@lru_cache(maxsize=4096)
def _short_key(word: str) -> str:
    return column_key(word).replace(" ", "")


def by_word(words: dict[T, str]) -> dict[str, T]:
    """Invert a table of meanings and their comma-separated words. A meaning's own name is one of its words."""
    return {key(word): meaning for meaning, listed in words.items() for word in [str(meaning), *listed.split(",")]}


ROLES = by_word(
    {
        FieldRole.CONCEPT: "concept id, id, entry, entry id, entry number, Konzept, Eintrag, Eintragsnummer, concetto",
        FieldRole.LANGUAGE: "lang, language code, locale, Sprache, lingua",
        FieldRole.TERM: "terms, Terminus, Benennung, termine",
        FieldRole.SYSTEM: "systems, legal system, geographicalUsage, Sprachgebrauch, Rechtsordnung, Rechtssystem,"
        "ordinamento, ordinamento giuridico",
        FieldRole.STATUS: "StatusTerm, Termstatus, Status termine, Status bistro DEU, Status bistro ITA, usage status,"
        "administrativeStatus, normativeAuthorization, language-planningQualifier, stato",
        FieldRole.ORIGINAL_STATUS: "source status",
        FieldRole.STANDARDISED: "standardized, genormt, normato",
        FieldRole.CONTEXT: "contexts, example, quote, Kontext, Beispiel, contesto, esempio",
        FieldRole.DOMAIN: (
            "domains, subject, subjectField, Fachgebiet, Sachgebiet, Rechtsgebiet, dominio, settore, materia"
        ),
        FieldRole.DEFINITION: "definizione",
        FieldRole.CONCEPT_DEFINITION: "entry definition",
        FieldRole.TERM_TYPE: "category, Termtyp, Benennungstyp",
        FieldRole.PART_OF_SPEECH: "pos, Wortart, categoria grammaticale",
        FieldRole.GENDER: "grammaticalGender, grammar, Genus, Grammatik, genere, grammatica",
        FieldRole.NOTE: "notes, comment, Anmerkung, Bemerkung, nota",
        FieldRole.TERM_NOTES: "term fields",
        FieldRole.CONCEPT_NOTES: "concept fields",
    }
)

# bistro keeps a status field for each language.
FIELD_LANGUAGES = {
    key("Termstatus"): GERMAN,
    key("Status bistro DEU"): GERMAN,
    key("Status termine"): ITALIAN,
    key("Status bistro ITA"): ITALIAN,
}

SYSTEMS = by_word(
    {
        System.ST: "Südtirol, Suedtirol, South Tyrol, South Tyrolean, Alto Adige, BZ, IT, Italien, Italy, Italia,de-IT",
        System.AT: "Österreich, Oesterreich, Austria, Austrian, de-AT",
        System.DE: "Deutschland, Germany, Germania, de-DE",
        System.CH: "Schweiz, Switzerland, Swiss, Svizzera, de-CH",
        System.EU: "UE, EU-Recht, Unionsrecht, Europarecht, Europäische Union, European Union, Unione europea, de-EU",
        System.INT: "international, international law, Völkerrecht, internationales Recht, diritto internazionale",
        System.OTHER: "foreign, foreign unspecified, andere, sonstige, altro",
    }
)

# Where a term has several statuses, the first of these decides.
_STATUS_WORDS = {
    Status.DEPRECATED: "not recommended, forbidden, prohibited, rejected, do not use, verboten, abgelehnt,"
    "nicht empfohlen, nicht verwenden, vietato, sconsigliato",
    Status.OBSOLETE: "superseded, outdated, old, veraltet, überholt, obsolet, obsoleto, superato",
    Status.STANDARDISED: "standardized, official, Südtirol genormt, in Südtirol genormt, genormt, offiziell,"
    "normato Alto Adige, normato, ufficiale",
    Status.RECOMMENDED: "in Südtirol empfohlen, Südtirol empfohlen, empfohlen, raccomandato Alto Adige, raccomandato",
    Status.PREFERRED: "bevorzugt, Vorzugsbenennung, preferito",
    Status.PROPOSED: "new, Übersetzungsvorschlag, Vorschlag, vorgeschlagen, proposta di traduzione, proposto",
    Status.ADMITTED: "accepted, allowed, permitted, legal, regulated, nonstandardized, nonstandardised, unofficial,"
    "zugelassen, zulässig, erlaubt, ammesso",
}
STATUS_PRECEDENCE = tuple(_STATUS_WORDS)
STATUSES = by_word(_STATUS_WORDS)

# Status fields also hold labels of register and workflow, which say nothing for or against a term.
NEUTRAL_STATUSES = by_word(
    {
        "neutral": "scientific, wissenschaftlich, scientifico, scientifique, colloquial, umgangssprachlich, popular,"
        "populaire, popolare, rare, selten, raro, short form, Kurzform, approved, validated, freigegeben, draft"
    }
)

GENDERS = by_word(
    {
        "masculine": "m, masc, der, maskulin, Maskulinum, männlich, maschile, s.m., n.m.",
        "feminine": "f, fem, die, feminin, Femininum, weiblich, femminile, s.f., n.f.",
        "neuter": "n, nt, neut, das, Neutrum, sächlich, neutro",
    }
)
ABBREVIATIONS = by_word(
    {"abbreviation": "acronym, initialism, Abkürzung, Abk., Akronym, Initialwort, abbreviazione, acronimo, sigla"}
)
YES = by_word({"yes": "y, true, 1, x, ja, wahr, sì, si, vero"})
NO = by_word({"no": "n, false, 0, nein, falsch, falso"})


def role_of(field: str) -> FieldRole | None:
    """MultiTerm users number a repeated field: `Subject1`, `Subject2`."""
    return ROLES.get(key(field).rstrip("0123456789"))


def status_of(word: str) -> Status | None:
    """TBX has three spellings of each: `preferredTerm-admn-sts`, `preferredTerm` and `preferred`."""
    return STATUSES.get(key(word).removesuffix("admnsts").removesuffix("term"))


def names_abbreviation(value: str) -> bool:
    return any(key(word) in ABBREVIATIONS for word in value.split("|"))
