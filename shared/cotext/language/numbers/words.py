"""German and Italian words that are numbers, or that hold one."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import roman
from text_to_num import alpha2digit

from cotext.language.numbers.number import Form
from cotext.language.numbers.units import MEASURES, Unit, unit_named


class Reading(NamedTuple):
    value: Fraction
    form: Form
    unit: Unit | None = None
    is_certain: bool = True


HALF = Fraction(1, 2)
SCALES = {
    **dict.fromkeys(("mila", "tsd", "tausend"), 10**3),
    **dict.fromkeys(("milione", "milioni", "mln", "million", "millionen", "mio", "mill"), 10**6),
    **dict.fromkeys(("miliardo", "miliardi", "mld", "milliarde", "milliarden", "mrd"), 10**9),
}
_INSERTIONS = "bis ter quater quinquies sexies septies octies novies decies undecies duodecies terdecies quaterdecies"
INSERTIONS = {word: Fraction(place) for place, word in enumerate(_INSERTIONS.split(), 2)} | {"nonies": Fraction(9)}

_MONTH_NAMES = {
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "de": "januar/jänner februar/feber märz april mai juni juli august september oktober november dezember",
}
_MONTHS = {
    language: {name: Fraction(month) for month, each in enumerate(names.split(), 1) for name in each.split("/")}
    for language, names in _MONTH_NAMES.items()
}


def _uncertain(words: str, value: Fraction | int, form: Form, unit: Unit | None = None) -> dict[str, Reading]:
    return dict.fromkeys(words.split(), Reading(Fraction(value), form, unit, is_certain=False))


_IRREGULAR = {
    "it": _uncertain("un uno una unico unica singolo singola", 1, Form.CARDINAL)
    | _uncertain("entrambi entrambe ambedue ambo doppio doppia duplice paio coppia", 2, Form.CARDINAL)
    | _uncertain("triplo tripla triplice", 3, Form.CARDINAL)
    | _uncertain("quadruplo quadrupla", 4, Form.CARDINAL)
    | _uncertain("quintuplo quintupla", 5, Form.CARDINAL)
    | _uncertain("decuplo decina", 10, Form.CARDINAL)
    | _uncertain("dozzina", 12, Form.CARDINAL)
    | _uncertain("metà mezzo mezza mezz", HALF, Form.FRACTION)
    | _uncertain("annuo annua annui annue annuale annuali annualmente", 1, Form.CARDINAL, Unit.YEAR)
    | _uncertain("mensile mensili mensilmente", 1, Form.CARDINAL, Unit.MONTH)
    | _uncertain("settimanale settimanali settimanalmente", 1, Form.CARDINAL, Unit.WEEK)
    | _uncertain("giornaliero giornaliera giornalmente", 1, Form.CARDINAL, Unit.DAY)
    | _uncertain("quindicinale quindicinali", 15, Form.CARDINAL, Unit.DAY)
    | _uncertain("mezzogiorno", 12, Form.CARDINAL, Unit.HOUR)
    | _uncertain("mezzanotte", 24, Form.CARDINAL, Unit.HOUR)
    | _uncertain("secolo", 100, Form.CARDINAL, Unit.YEAR),
    "de": _uncertain("ein eine einem einen einer eines eins einmal einzige einzigen", 1, Form.CARDINAL)
    | _uncertain("beide beiden beider beides zweier doppelt doppelte doppelten doppelter", 2, Form.CARDINAL)
    | _uncertain("dreier", 3, Form.CARDINAL)
    | _uncertain("dutzend", 12, Form.CARDINAL)
    | _uncertain("hälfte halb halbe halben halbes halber", HALF, Form.FRACTION)
    | _uncertain("anderthalb", 1 + HALF, Form.CARDINAL)
    | _uncertain("jährlich jährliche jährlichen jährlicher jährliches jahresfrist", 1, Form.CARDINAL, Unit.YEAR)
    | _uncertain("monatlich monatliche monatlichen monatlicher monatliches monatsfrist", 1, Form.CARDINAL, Unit.MONTH)
    | _uncertain("wöchentlich wöchentliche wöchentlichen wochenfrist", 1, Form.CARDINAL, Unit.WEEK)
    | _uncertain("täglich tägliche täglichen", 1, Form.CARDINAL, Unit.DAY)
    | _uncertain("quartal quartals quartalsweise trimester trimesters", 3, Form.CARDINAL, Unit.MONTH)
    | _uncertain("semester semesters", 6, Form.CARDINAL, Unit.MONTH)
    | _uncertain("biennium bienniums", 2, Form.CARDINAL, Unit.YEAR)
    | _uncertain("triennium trienniums", 3, Form.CARDINAL, Unit.YEAR)
    | _uncertain("jahrzehnt jahrzehnts", 10, Form.CARDINAL, Unit.YEAR)
    | _uncertain("mittag mittags", 12, Form.CARDINAL, Unit.HOUR)
    | _uncertain("mitternacht", 24, Form.CARDINAL, Unit.HOUR),
}
# Sei is also "you are", and acht is in "außer Acht".
_ALSO_OTHER_WORDS = {"sei", "acht", "null", "zero", "cento", "mille", "hundert", "tausend"}

_LATIN = {"bi": 2, "tri": 3, "quadri": 4, "quinqu": 5, "se": 6, "sess": 6, "nov": 9, "dec": 10}
_ITALIAN_PERIOD = re.compile(r"(?:ultra|infra)?(\w+?)(?:(enn(?:[ei]|io|al[ei]|almente))|mestr(?:[ei]|al[ei]|almente))")
_GERMAN_NUMBER_START = re.compile("ein|zw|drei|vier|fünf|sech|sieb|acht|neun|zehn|elf|hundert|tausend|erst|dritt")
_GERMAN_PART = {"halb": HALF, "viertel": Fraction(1, 4), "dreiviertel": Fraction(3, 4), "anderthalb": 1 + HALF}
_ROMAN = re.compile("[IVX][IVXL]*")
_NUMERAL = re.compile(r"(\d+)([.ºª]?)")


@lru_cache(maxsize=2**16)
def read_word(written: str, language: str) -> Reading | None:
    if _ROMAN.fullmatch(written):
        return _roman(written)
    word = written.lower()
    if word in _MONTHS[language]:
        return Reading(_MONTHS[language][word], Form.NAME, Unit.MONTH_OF_DATE)
    if word in SCALES:
        return None
    derived = _italian_period if language == "it" else _german_compound
    return _IRREGULAR[language].get(word) or _numeral(word, language) or derived(word)


def abbreviated_month(word: str, language: str) -> Fraction | None:
    """`word` is in lower case, and has no dot."""
    months = (month for name, month in _MONTHS[language].items() if name.startswith(word))
    return next(months, None) if len(word) in (3, 4) else None


def _roman(written: str) -> Reading | None:
    """A single letter may be an initial, or the Italian article."""
    try:
        return Reading(Fraction(roman.fromRoman(written)), Form.ORDINAL, is_certain=len(written) > 1)
    except roman.InvalidRomanNumeralError:
        return None


def _numeral(word: str, language: str) -> Reading | None:
    """An ordinal is often no more than an adjective, or another word: prima, secondo, terzi, Dritte, achten."""
    match = _NUMERAL.fullmatch(alpha2digit(word, language, threshold=0))
    if match is None:
        return None
    value = Fraction(int(match[1]))
    if match[2]:
        return Reading(value, Form.ORDINAL, is_certain=False)
    return Reading(value, Form.CARDINAL, is_certain=word not in _ALSO_OTHER_WORDS)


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
    value = Fraction(_LATIN[stem]) if stem in _LATIN else next(filter(None, values), None)
    unit = match and (Unit.YEAR if match[2] else Unit.MONTH)
    return Reading(value, Form.CARDINAL, unit, is_certain=False) if value else None


def _german_compound(word: str) -> Reading | None:
    """Dreißigtägig, Halbjahr, zweieinhalb, Zweidrittelmehrheit, fünffach, erstinstanzlich."""
    if not _GERMAN_NUMBER_START.match(word) and not word.startswith(tuple(_GERMAN_PART)):
        return None
    for cut in range(len(word) - 2, 2, -1):
        head, rest = word[:cut], word[cut:]
        value = _GERMAN_PART.get(head) or _german_quantity(head)
        unit = unit_named(rest.replace("lich", "ig"), "de")
        if value and unit in MEASURES and (value != 1 or rest.startswith(("jahr", "jähr", "monat", "wöch", "täg"))):
            return Reading(value, Form.CARDINAL, unit, is_certain=False)
    return _german_fraction(word) or _german_prefix(word)


def _german_quantity(word: str) -> Fraction | None:
    whole = _cardinal(word.removesuffix("einhalb"), "de")
    return whole and whole + HALF * word.endswith("einhalb")


def _german_fraction(word: str) -> Reading | None:
    ordinal, suffix, _ = word.partition("tel")
    for cut in range(len(ordinal) if suffix else 0):
        numerator = _cardinal(ordinal[:cut], "de") if cut else Fraction(1)
        denominator = _numeral(ordinal[cut:] + "te", "de")
        if numerator and denominator and denominator.value > 2:
            return Reading(numerator / denominator.value, Form.FRACTION, is_certain=False)
    return None


def _german_prefix(word: str) -> Reading | None:
    """Ein- and erst- start too many words that have no number in them."""
    for cut in range(len(word), 2, -1):
        head, rest = word[:cut], word[cut:]
        if (value := _german_quantity(head)) and (value != 1 or rest.startswith(("mal", "fach"))):
            is_multiple = rest.startswith(("mal", "fach")) and value != 1
            return Reading(value, Form.CARDINAL, is_certain=is_multiple or not rest)
        ordinal = _numeral(head + "e", "de") if head.endswith("t") else None
        if ordinal and (ordinal.value != 1 or rest.startswith(("mal", "ens", "instanz", "grad"))):
            return ordinal
    return None
