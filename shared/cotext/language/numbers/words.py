"""German and Italian words that are numbers, or that hold one."""

import re
from fractions import Fraction
from functools import lru_cache

import roman
from text_to_num import alpha2digit

from cotext.language.lexicon import is_known
from cotext.language.numbers.number import Certainty, Form
from cotext.language.numbers.units import MEASURES, Unit, unit_named
from cotext.language.numbers.vocabulary import (
    DECADES,
    GERMAN_PARTS,
    HALF,
    HOMOGRAPHS,
    IRREGULAR,
    LATIN_PREFIXES,
    MONTHS,
    SCALES,
    Reading,
)

_ROMAN = re.compile("[IVX][IVXL]*")
_NUMERAL = re.compile(r"(\d+)([.ºª]?)")
_ITALIAN_PERIOD = re.compile(r"(?:ultra|infra)?(\w+?)(?:(enn(?:[ei]|io|al[ei]|almente))|mestr(?:[ei]|al[ei]|almente))")
_GERMAN_NUMBER_START = re.compile(
    "ein|zw|drei|vier|fünf|sech|sieb|acht|neun|zehn|elf|hundert|tausend|erst|dritt|halb|anderthalb"
)
_TIMES = re.compile(r"(?:mal(?:ig)?|fach)(?:e[mnrs]?)?")
_DECADE = re.compile("er(?:n|jahren?)?")
_SUFFIXED = re.compile(r"[ns]|\w{3,}(?:ig|lich)(?:e[mnrs]?)?")
# Ein- and erst- start many words that have no number in them.
_AFTER_ONE = ("mal", "fach", "jahr", "jähr", "monat", "wöch", "tägig", "stündig", "ens", "instanz")


@lru_cache(maxsize=2**16)
def read_word(written: str, language: str) -> Reading | None:
    if _ROMAN.fullmatch(written):
        return _roman(written)
    word = written.lower()
    if word in MONTHS[language]:
        return Reading(MONTHS[language][word], Form.NAME, Unit.MONTH_OF_DATE, Certainty.CERTAIN)
    if word in SCALES and word != "tausend":
        return None
    derived = _italian_period if language == "it" else _german_compound
    reading = IRREGULAR[language].get(word) or _numeral(word, language) or derived(word)
    is_homograph = (word if language == "it" else written) in HOMOGRAPHS
    return reading._replace(certainty=Certainty.POSSIBLE) if reading and is_homograph else reading


def abbreviated_month(word: str, language: str) -> Fraction | None:
    """`word` is in lower case, and has no dot."""
    months = (month for name, month in MONTHS[language].items() if name.startswith(word))
    return next(months, None) if len(word) in (3, 4) else None


def _roman(written: str) -> Reading | None:
    """A single letter may be an initial, or the Italian article."""
    certainty = Certainty.CERTAIN if len(written) > 1 else Certainty.POSSIBLE
    try:
        return Reading(Fraction(roman.fromRoman(written)), Form.ORDINAL, None, certainty)
    except roman.InvalidRomanNumeralError:
        return None


def _numeral(word: str, language: str) -> Reading | None:
    match = _NUMERAL.fullmatch(alpha2digit(word, language, threshold=0))
    if match is None:
        return None
    value = Fraction(int(match[1]))
    return Reading(value, Form.ORDINAL) if match[2] else Reading(value, Form.CARDINAL, None, Certainty.CERTAIN)


def _cardinal(word: str, language: str) -> Fraction | None:
    reading = _numeral(word, language)
    return reading.value if reading and reading.form is Form.CARDINAL else None


def _italian_period(word: str) -> Reading | None:
    """Triennale, semestre, diciottenne, and the vent of vent'anni, which has lost its vowel as their stems have."""
    match = _ITALIAN_PERIOD.fullmatch(word)
    if match is None and not word.endswith("nt"):
        return None
    stem = match[1] if match else word
    values = (_cardinal(stem + vowel, "it") for vowel in "aeio")
    value = Fraction(LATIN_PREFIXES[stem]) if stem in LATIN_PREFIXES else next(filter(None, values), None)
    unit = (Unit.YEAR if match[2] else Unit.MONTH) if match else None
    return Reading(value, Form.CARDINAL, unit) if value else None


def _german_compound(word: str) -> Reading | None:
    """The longest number that the word starts with."""
    if not _GERMAN_NUMBER_START.match(word):
        return None
    readings = (_german_parts(word[:cut], word[cut:]) for cut in range(len(word), 2, -1))
    return next(filter(None, readings), None)


def _german_parts(head: str, rest: str) -> Reading | None:
    """Dreißig-tägig, Halb-jahr, fünf-fach, Zweidrittel-mehrheit, erst-instanzlich, Vier-augenprinzip."""
    reading = _german_head(head)
    if reading is None or (reading.value == 1 and not rest.startswith(_AFTER_ONE)):
        return None
    if (unit := unit_named(rest.replace("lich", "ig"), "de")) in MEASURES and reading.form is not Form.ORDINAL:
        return Reading(reading.value, Form.CARDINAL, unit)
    if _DECADE.fullmatch(rest) and reading.value in DECADES:
        return Reading(reading.value, Form.CARDINAL)
    if not rest or (_TIMES.fullmatch(rest) and reading.value != 1):
        return reading
    is_compound = _SUFFIXED.fullmatch(rest) or rest.startswith(_AFTER_ONE) or _is_a_word(rest)
    certainty = Certainty.IMPLICIT if reading.form is Form.FRACTION and head != "halb" else Certainty.POSSIBLE
    return reading._replace(certainty=certainty) if is_compound else None


def _is_a_word(rest: str) -> bool:
    """A long one may be a compound that no dictionary has, as in Drei-zimmerwohnung."""
    return len(rest) > 9 or (len(rest) > 3 and is_known(rest, "de"))


def _german_head(head: str) -> Reading | None:
    if head in GERMAN_PARTS:
        return Reading(GERMAN_PARTS[head], Form.FRACTION)
    if head.endswith("tel"):
        return _german_fraction(head.removesuffix("l"))
    if whole := _cardinal(head.removesuffix("einhalb"), "de"):
        return Reading(whole + HALF * head.endswith("einhalb"), Form.CARDINAL, None, Certainty.CERTAIN)
    return _numeral(head + "e", "de") if head.endswith("t") else None


def _german_fraction(word: str) -> Reading | None:
    """`word` is an ordinal, with or without a cardinal before it."""
    for cut in range(len(word)):
        numerator = _cardinal(word[:cut], "de") if cut else Fraction(1)
        denominator = _numeral(word[cut:], "de")
        if numerator and denominator and denominator.value > 2:
            return Reading(numerator / denominator.value, Form.FRACTION)
    return None
