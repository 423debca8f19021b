"""Language tags and names, and the legal systems that they imply."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from cotext.files.rows import column_key
from cotext.language.tags import language_code
from cotext_terminology.formats.termbases.vocabulary import SYSTEMS, by_word, key
from cotext_terminology.termbase import GERMAN, ITALIAN, System

_TAG = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8}){0,4}")
_REGIONS = {"deu": "DE", "ita": "IT", "che": "CH"}
_NAMES = by_word(
    {
        GERMAN: "deu, ger, German, Deutsch, tedesco",
        ITALIAN: "ita, Italian, Italienisch, italiano",
        "lld": "Ladin, Ladinisch, ladino",
        "en": "eng, English, Englisch, inglese",
        "fr": "fra, fre, French, Französisch, francese, français",
        "es": "spa, Spanish, Spanisch, spagnolo, español",
        "pt": "por, Portuguese, Portugiesisch, portoghese",
        "nl": "nld, Dutch, Niederländisch, olandese",
        "rm": "roh, Romansh, Rätoromanisch, romancio",
        "sl": "slv, Slovenian, Slovene, Slowenisch, sloveno",
        "hr": "hrv, Croatian, Kroatisch, croato",
        "cs": "ces, Czech, Tschechisch, ceco",
        "pl": "pol, Polish, Polnisch, polacco",
        "hu": "hun, Hungarian, Ungarisch, ungherese",
        "ro": "ron, Romanian, Rumänisch, rumeno",
        "sq": "sqi, Albanian, Albanisch, albanese",
        "ru": "rus, Russian, Russisch, russo",
        "uk": "ukr, Ukrainian, Ukrainisch, ucraino",
        "tr": "tur, Turkish, Türkisch, turco",
        "ar": "ara, Arabic, Arabisch, arabo",
        "zh": "zho, Chinese, Chinesisch, cinese",
        "ja": "jpn, Japanese, Japanisch, giapponese",
        "la": "lat, Latin, Latein, latino",
    }
)


class Language(NamedTuple):
    """`maybe_germany` marks `DE` and `de-DE`: they mean Germany beside another system's tag, and German alone."""

    code: str
    system: System | None = None
    maybe_germany: bool = False
    region: str | None = None


def language_of_tag(tag: str) -> Language | None:
    """The language of any well-formed tag, or of a known name."""
    tag = unicodedata.normalize("NFKC", tag).strip().rstrip(".")
    if not _TAG.fullmatch(tag):
        return language_of_name(tag)
    # Termbases put legal systems and codes of their own after the language, which BCP 47 would refuse.
    first, *rest = re.split("[-_]", tag)
    code = language_code(first) or first.lower()
    subtags = [part.upper() if len(part) == 2 else part.title() if len(part) == 4 else part.lower() for part in rest]
    region = next((part for part in subtags if len(part) == 2 or key(part) in SYSTEMS), None)
    region = _REGIONS.get(region or "", region)
    if code == ITALIAN:
        return Language(ITALIAN, region=None if region == "IT" else region)
    if code != GERMAN:
        return Language("-".join([code, *subtags]))
    if region is None or region == "DE":
        return Language(GERMAN, maybe_germany=tag == "DE" or region == "DE")
    return Language(GERMAN, SYSTEMS.get(key(region), System.OTHER))


def language_of_name(name: str) -> Language | None:
    """The language of a heading: `Deutsch`, `de-AT`, `German (Austria)`, `Südtirol` or `CH`, but not `id` or `no`."""
    name = name.strip()
    first, _, rest = column_key(name).partition(" ")
    code = _NAMES.get(first)
    if code and _TAG.fullmatch(name) and len(rest) in (0, 2) and rest not in ("id", "no", "nr"):
        return language_of_tag(name)
    system = SYSTEMS.get(key(rest if code else name))
    if code == GERMAN and system is System.DE:
        return Language(GERMAN, maybe_germany=True)
    if code in (GERMAN, None) and system:
        return Language(GERMAN, system)
    if code and (not rest or system or (code != GERMAN and re.fullmatch(r"\w+ ?\([^()]+\)", name))):
        return Language(code)
    return None


def names_other_systems(languages: Iterable[Language]) -> bool:
    return any(language.system not in (None, System.DE) for language in languages)


def language_order(code: str | None) -> tuple[bool, bool, bool, str]:
    return code is not None, code != ITALIAN, code != GERMAN, code or ""
