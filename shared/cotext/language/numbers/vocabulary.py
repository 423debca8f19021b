"""The German and Italian words for numbers that no rule derives from the numerals."""

from fractions import Fraction
from typing import NamedTuple

from cotext.language.german.forms import adjective_forms
from cotext.language.numbers.number import Certainty, Form
from cotext.language.numbers.units import Unit


class Reading(NamedTuple):
    value: Fraction
    form: Form
    unit: Unit | None = None
    certainty: Certainty = Certainty.IMPLICIT


HALF = Fraction(1, 2)
DECADES = range(10, 100, 10)
SCALES = {
    **dict.fromkeys(("mila", "tsd", "tausend"), 10**3),
    **dict.fromkeys(("milione", "milioni", "mln", "million", "millionen", "mio", "mill"), 10**6),
    **dict.fromkeys(("miliardo", "miliardi", "mld", "milliarde", "milliarden", "mrd"), 10**9),
}
_INSERTIONS = "bis ter quater quinquies sexies septies octies novies decies undecies duodecies terdecies quaterdecies"
INSERTIONS = {word: Fraction(place) for place, word in enumerate(_INSERTIONS.split(), 2)} | {"nonies": Fraction(9)}
LATIN_PREFIXES = {"bi": 2, "tri": 3, "quadri": 4, "quinqu": 5, "se": 6, "sess": 6, "nov": 9, "dec": 10}
GERMAN_PARTS = {"halb": HALF, "viertel": Fraction(1, 4), "dreiviertel": Fraction(3, 4), "anderthalb": 1 + HALF}

_MONTH_NAMES = {
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "de": "januar/jänner februar/feber märz april mai juni juli august september oktober november dezember",
}
MONTHS = {
    language: {name: Fraction(month) for month, each in enumerate(names.split(), 1) for name in each.split("/")}
    for language, names in _MONTH_NAMES.items()
}

HOMOGRAPHS = frozenset(
    "sei secondo seconda secondi prima terzi cento mille zero Dritte Dritter Dritten Drittem acht Acht achten achtet "
    "null".split()
)
"""Numerals that are also other words. A German one counts only in this case."""


def _readings(words: str, value: Fraction | int, unit: Unit | None = None) -> dict[str, Reading]:
    return dict.fromkeys(
        words.split(), Reading(Fraction(value), Form.FRACTION if value == HALF else Form.CARDINAL, unit)
    )


def _possible(words: str, value: Fraction | int) -> dict[str, Reading]:
    return {word: each._replace(certainty=Certainty.POSSIBLE) for word, each in _readings(words, value).items()}


def _weekdays(names: str, *endings: str) -> dict[str, Reading]:
    return {
        name + ending: Reading(Fraction(day), Form.NAME, Unit.WEEKDAY)
        for day, each in enumerate(names.split(), 1)
        for name in each.split("/")
        for ending in ("", *endings)
    }


def _declined(*adjectives: str) -> str:
    return " ".join(form for stem in adjectives for form in adjective_forms(stem))


IRREGULAR = {
    "it": _possible("un uno una unico unica singolo singola", 1)
    | _possible("entrambi entrambe ambedue ambo paio coppia", 2)
    | _readings("doppio doppia duplice", 2)
    | _readings("triplo tripla triplice", 3)
    | _readings("quadruplo quadrupla", 4)
    | _readings("quintuplo quintupla", 5)
    | _readings("decuplo", 10)
    | _possible("decina", 10)
    | _readings("dozzina", 12)
    | _readings("metà mezza mezz", HALF)
    | _possible("mezzo", HALF)
    | _readings("annuo annua annui annue annuale annuali annualmente", 1, Unit.YEAR)
    | _readings("mensile mensili mensilmente", 1, Unit.MONTH)
    | _readings("settimanale settimanali settimanalmente", 1, Unit.WEEK)
    | _readings("giornaliero giornaliera giornalmente", 1, Unit.DAY)
    | _readings("quindicinale quindicinali", 15, Unit.DAY)
    | _weekdays("lunedì martedì mercoledì giovedì venerdì sabato/sabati domenica/domeniche")
    | _readings("mezzogiorno", 12, Unit.HOUR)
    | _readings("mezzanotte", 24, Unit.HOUR),
    "de": _possible(_declined("ein", "einzig") + " eins einmal", 1)
    | _possible(_declined("beid"), 2)
    | _readings(_declined("doppelt") + " zweier", 2)
    | _readings("dreier", 3)
    | _readings("dutzend", 12)
    | _readings(_declined("halb") + " hälfte", HALF)
    | _readings("anderthalb", 1 + HALF)
    | _readings(_declined("jährlich") + " jahresfrist", 1, Unit.YEAR)
    | _readings(_declined("monatlich") + " monatsfrist", 1, Unit.MONTH)
    | _readings(_declined("wöchentlich") + " wochenfrist", 1, Unit.WEEK)
    | _readings(_declined("täglich"), 1, Unit.DAY)
    | _readings("quartal quartals quartalsweise trimester trimesters", 3, Unit.MONTH)
    | _readings("semester semesters", 6, Unit.MONTH)
    | _readings("biennium bienniums", 2, Unit.YEAR)
    | _readings("triennium trienniums", 3, Unit.YEAR)
    | _readings("jahrzehnt jahrzehnts", 10, Unit.YEAR)
    | _weekdays("montag dienstag mittwoch donnerstag freitag samstag/sonnabend sonntag", "s")
    | _readings("mittag mittags", 12, Unit.HOUR)
    | _readings("mitternacht", 24, Unit.HOUR),
}
