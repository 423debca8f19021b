"""What termbases call their fields, legal systems, statuses and genders, in English, German and Italian."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from cotext.files.rows import column_key
from cotext.locale import MESSAGE_LANGUAGES, message_language
from cotext_terminology.termbase import GERMAN, ITALIAN, Status, System

T = TypeVar("T")

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")


class FieldRole(StrEnum):
    """What a field or a column holds. An exported CSV has its columns in this order."""

    CONCEPT = "concept"
    LANGUAGE = "language"
    TERM = "term"
    SYSTEM = "system"
    STATUS = "status"
    STANDARDISED = "standardised"
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    OBSOLETE = "obsolete"
    FORBIDDEN = "forbidden"
    FLAGS = "flags"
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


# Such a field says yes or no to one status.
MARKED_STATUSES = {
    FieldRole.STANDARDISED: Status.STANDARDISED,
    FieldRole.PREFERRED: Status.PREFERRED,
    FieldRole.ADMITTED: Status.ADMITTED,
    FieldRole.OBSOLETE: Status.OBSOLETE,
    FieldRole.FORBIDDEN: Status.DEPRECATED,
}
DISCOURAGED = (Status.OBSOLETE, Status.DEPRECATED)


def clean(text: str) -> str:
    """One line of composed characters, without the invisible ones that editors leave and XML forbids."""
    # The only white space that is printable is the plain one.
    is_one_line = text.isprintable() and "  " not in text
    return unicodedata.normalize("NFC", text.strip() if is_one_line else " ".join(_INVISIBLE.sub("", text).split()))


def key(word: str) -> str:
    """`Part of Speech`, `partOfSpeech` and `part_of_speech` are one word."""
    return _short_key(word) if len(word) < 100 else column_key(word)


@lru_cache(maxsize=4096)
def _short_key(word: str) -> str:
    return column_key(word).replace(" ", "")


def by_word(words: dict[T, str]) -> dict[str, T]:
    """Invert a table of meanings and their comma-separated words. A meaning's own name is one of its words."""
    return {key(word): meaning for meaning, listed in words.items() for word in [str(meaning), *listed.split(",")]}


_FORBIDDEN = (
    "deprecated, forbidden, prohibited, rejected, banned, blacklisted, not recommended, not allowed, do not use,"
    "don't use, avoid, to avoid, NonTerm, verboten, verbotene, verbotener, abgelehnt, gesperrt, unzulässig,"
    "unzulässige, nicht zulässig, nicht erlaubt, nicht empfohlen, nicht verwenden, nicht zu verwenden, vermeiden,"
    "zu vermeiden, vietato, vietata, vietati, proibito, sconsigliato, sconsigliata, sconsigliati, non ammesso,"
    "non ammessi, non usare, da non usare, da evitare, evitare"
)
_OBSOLETE = "superseded, outdated, veraltet, veraltete, veralteter, überholt, obsolet, obsoleto, obsoleti, superato"

ROLES = by_word(
    {
        FieldRole.CONCEPT: "concept id, id, entry, entry id, entry number, E_ID, CID, Konzept, Eintrag, Eintragsnummer,"
        "Kennung, concetto",
        FieldRole.LANGUAGE: "lang, language code, locale, L_CODE, Sprache, lingua",
        FieldRole.TERM: "terms, T_TERM, Terminus, Benennung, termine",
        FieldRole.SYSTEM: "systems, legal system, geographicalUsage, Sprachgebrauch, Rechtsordnung, Rechtssystem,"
        "ordinamento, ordinamento giuridico",
        FieldRole.STATUS: "StatusTerm, Termstatus, Status termine, Status bistro DEU, Status bistro ITA, usage status,"
        "administrativeStatus, normativeAuthorization, language-planningQualifier, T_EVALUATION, stato",
        FieldRole.ORIGINAL_STATUS: "source status, ursprünglicher Status, stato originale",
        FieldRole.STANDARDISED: "standardized, genormt, normato",
        FieldRole.PREFERRED: "bevorzugt, bevorzugte, bevorzugter, Vorzugsbenennung, preferito, preferiti",
        FieldRole.ADMITTED: "zugelassen, zugelassene, zulässig, zulässige, ammesso, ammessi",
        FieldRole.OBSOLETE: _OBSOLETE,
        FieldRole.FORBIDDEN: _FORBIDDEN,
        FieldRole.FLAGS: "weblate-flags, Term_Info",
        FieldRole.CONTEXT: "contexts, example, quote, Term_Example, Kontext, Beispiel, Beispielsatz, contesto, esempio",
        FieldRole.DOMAIN: "domains, subject, subjectField, Entry_Subject, Entry_Domain, E_DOMAINS, Fachgebiet,"
        "Sachgebiet, Rechtsgebiet, Fachbereich, dominio, settore, materia, ambito",
        FieldRole.DEFINITION: "def, definizione",
        FieldRole.CONCEPT_DEFINITION: "entry definition",
        FieldRole.TERM_TYPE: "category, T_TYPE, Termtyp, Benennungstyp, tipo di termine",
        FieldRole.PART_OF_SPEECH: "pos, Wortart, categoria grammaticale",
        FieldRole.GENDER: "grammaticalGender, grammar, Genus, Grammatik, genere, grammatica",
        FieldRole.NOTE: "notes, comment, comments, Anmerkung, Anmerkungen, Bemerkung, Bemerkungen, Kommentar, Hinweis,"
        "Anm., nota, commento, osservazioni",
        FieldRole.TERM_NOTES: "term fields, Angaben zur Benennung, dati del termine",
        FieldRole.CONCEPT_NOTES: "concept fields, Angaben zum Begriff, dati del concetto",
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
        System.ST: "Südtirol, Suedtirol, South Tyrol, South Tyrolean, Alto Adige, BZ, IT-BZ, IT, ITA, Italien, Italy,"
        "Italia, de-IT",
        System.AT: "Österreich, Oesterreich, Austria, Austrian, AUT, de-AT",
        System.DE: "Deutschland, Germany, Germania, DEU, GER, BRD, de-DE",
        System.CH: "Schweiz, Switzerland, Swiss, Svizzera, CHE, SUI, de-CH",
        System.EU: "UE, EU-Recht, EU law, Unionsrecht, Europarecht, Europäische Union, European Union, Unione europea,"
        "diritto dell'UE, de-EU",
        System.INT: "international, international law, Völkerrecht, internationales Recht, internazionale,"
        "diritto internazionale",
        System.OTHER: "foreign, foreign unspecified, andere, sonstige, altro, altri",
    }
)
# Too short for a column's heading, and clear enough beside a term.
SYSTEM_LABELS = SYSTEMS | by_word(
    {
        System.ST: "südt., südtirolerisch",
        System.AT: "A, Ö, öst., österr., österreichisch",
        System.DE: "D, bundesdt., bundesdeutsch",
        System.CH: "schweiz., schweizerisch",
    }
)

# Where a term has several statuses, the first of these decides.
_STATUS_WORDS = {
    Status.DEPRECATED: _FORBIDDEN + ", wrong, falsch, errato",
    Status.OBSOLETE: _OBSOLETE + ", old, veralt., obs., obsoleta, desueto",
    Status.STANDARDISED: "standardized, official, Südtirol genormt, in Südtirol genormt, genormt, offiziell,"
    "normato Alto Adige, normato, ufficiale",
    Status.RECOMMENDED: "in Südtirol empfohlen, Südtirol empfohlen, empfohlen, raccomandato Alto Adige, raccomandato",
    Status.PREFERRED: "bevorzugt, Vorzugsbenennung, preferito",
    Status.PROPOSED: "new, Übersetzungsvorschlag, Vorschlag, vorgeschlagen, proposta di traduzione, proposto",
    Status.ADMITTED: "accepted, allowed, permitted, legal, regulated, nonstandardized, nonstandardised, unofficial,"
    "synonym, zugelassen, zulässig, erlaubt, in Südtirol üblich, ammesso, sinonimo, in uso in Alto Adige",
}
STATUS_PRECEDENCE = tuple(_STATUS_WORDS)
STATUSES = by_word(_STATUS_WORDS)

# Status fields also hold labels of register and workflow, which say nothing for or against a term.
NEUTRAL_STATUSES = by_word(
    {
        "neutral": "scientific, wissenschaftlich, scientifico, scientifique, colloquial, umgangssprachlich, ugs.,"
        "popular, populaire, popolare, rare, selten, raro, short form, Kurzform, approved, validated,"
        "freigegeben, draft, none, ohne, keiner, nessuno"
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
    {
        "abbreviation": "abbreviations, abbrev, abbr., acronym, initialism, Abkürzung, Abkürzungen, Abk., Akronym,"
        "Initialwort, abbreviazione, abbreviazioni, acronimo, sigla"
    }
)
YES = by_word({"yes": "y, true, 1, x, ja, j, wahr, sì, si, vero"})
_NO = by_word({"no": "n, false, 0, nein, falsch, falso"})
_TICKS = tuple("✓✔✅☑☒")


def role_of(field: str) -> FieldRole | None:
    """MultiTerm users number a repeated field: `Subject1`, `Subject2`."""
    return ROLES.get(key(field).rstrip("0123456789"))


def status_of(word: str) -> Status | None:
    """TBX has three spellings of each: `preferredTerm-admn-sts`, `preferredTerm` and `preferred`."""
    return STATUSES.get(key(word)) or STATUSES.get(key(word).removesuffix("admnsts").removesuffix("term"))


def names_abbreviation(value: str) -> bool:
    return any(key(word) in ABBREVIATIONS for word in value.split("|"))


def mark_of(cell: str, status: Status) -> bool | None:
    """What a cell under a status's name says: yes, no, or something else, as a term in quotation marks does."""
    if cell.startswith('"'):
        return None
    if key(cell) in _NO:
        return False
    return True if key(cell) in YES or cell.startswith(_TICKS) or status_of(cell) is status else None


# In English, German and Italian. They are in no catalog, since exports have them and the reader must know each.
STATUS_NAMES = {
    Status.STANDARDISED: ("standardised", "genormt", "normato"),
    Status.RECOMMENDED: ("recommended", "empfohlen", "raccomandato"),
    Status.PREFERRED: ("preferred", "bevorzugt", "preferito"),
    Status.ADMITTED: ("admitted", "zugelassen", "ammesso"),
    Status.PROPOSED: ("proposed", "vorgeschlagen", "proposto"),
    Status.OBSOLETE: ("obsolete", "veraltet", "obsoleto"),
    Status.DEPRECATED: ("deprecated", "unzulässig", "non ammesso"),
}


def status_name(status: Status) -> str:
    """In the language of messages."""
    return STATUS_NAMES[status][MESSAGE_LANGUAGES.index(message_language.get())]
