"""What the words around a number say of it: its unit, and whether it is a number at all."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from cotext.language.italian import ARTICLES, ARTICULATED_PREPOSITIONS
from cotext.language.lexicon import LONGEST_WORD
from cotext.language.numbers.number import Certainty, Form, Number
from cotext.language.numbers.units import LABELS, MEASURES, Unit, unit_named
from cotext.language.numbers.vocabulary import DECADES
from cotext.language.spelling import tidy

LETTERS = rf"[^\W\d_](?:[^\W\d_]|[\u00ad\u0300-\u036f]){{0,{LONGEST_WORD}}}"

_WORD = rf"m[23]\b|{LETTERS}|[%‰€$§]"
# What may part a number from its unit: 30-tägig, 18. Lebensjahr, 2° comma, 500,- Euro, 30 (trenta) giorni.
_NEXT_WORDS = re.compile(rf"(?:,?[-–—]{{1,2}}|[.°ºª'’)])?\s?(?:\([^()]{{1,60}}\)\s?)?({_WORD})(?:\.?\s?({_WORD}))?")
_LAST_WORD = re.compile(rf"(?<![^\W\d_])({_WORD})[.°'’]?\s?$")
_LONGEST_LABEL = len("Buchstaben  ")
_COORDINATION = re.compile(r"[.°),]?\s?(?:[-–/]|e|ed|o|a|ad|a[il]|alle|und|oder|bis(?: zu[mr]?)?)\s?(?:[-–]\s?)?")
_WITHIN_A_DATE = re.compile(r"[.°º]?\s?")
_AFTERNOON = re.compile(r"(?: Uhr)? (?:del pomeriggio|di sera|nachmittags|abends)")
_ALL_THE_TIME = re.compile(r"24 ore su 24|7 giorni su 7|24/7|\b[hH] ?24")
_CENTURIES = range(200, 1000, 100)
_BEFORE_AN_ORDINAL = {*ARTICLES, *ARTICULATED_PREPOSITIONS, "di", "in"}


def next_words(text: str, end: int) -> re.Match[str] | None:
    """Its groups are the word after the number, and any word after that."""
    return _NEXT_WORDS.match(text, end)


def unit_before(text: str, start: int, language: str) -> Unit | None:
    return unit_named(_word_before(text, start), language)


def in_context(number: Number, text: str, language: str) -> Number:
    number = _with_unit(number, text, language)
    if number.value < 12 and _AFTERNOON.match(text, number.end):
        return replace(number, other_values=tuple(value + 12 for value in number.values))
    if language == "it" and number.form is Form.CARDINAL and (years := _as_an_era(number, text)):
        return replace(number, other_values=years)
    is_all_the_time = number.value in (7, 24) and _ALL_THE_TIME.search(text, max(number.start - 14, 0), number.end + 14)
    return replace(number, certainty=Certainty.IMPLICIT) if is_all_the_time else number


def _as_an_era(number: Number, text: str) -> tuple[Fraction, ...]:
    """Gli anni Settanta are the 1970s, and il Settecento is the 1700s, or the 18th century."""
    before = _word_before(text, number.start)
    if before == "anni" and number.value in DECADES:
        return tuple(century + number.value for century in (1800, 1900, 2000))
    is_century = number.value in _CENTURIES and number.unit is None and before and text[number.start].isupper()
    return (1000 + number.value, 11 + number.value / 100) if is_century else ()


def _with_unit(number: Number, text: str, language: str) -> Number:
    if number.unit:
        return number
    before, (after, end) = unit_before(text, number.start, language), _unit_after(text, number.end, language)
    is_ordinal = number.form is Form.ORDINAL or text.startswith((".", "°", "º"), number.end)
    # After a unit, un and ein are articles, and secondo is a preposition.
    may_follow = number.certainty > Certainty.POSSIBLE or text[number.start : number.end].isupper()
    if before in LABELS and may_follow and (before is not Unit.SERIAL or after not in MEASURES):
        return _as(before, number)
    if after in MEASURES or (after in LABELS and is_ordinal):
        return _as(after, replace(number, unit_end=end))
    if (
        before in MEASURES
        and may_follow
        and number.form is not Form.ORDINAL
        and (language == "it" or before is Unit.EURO)
    ):
        return _as(before, number)
    is_adjective = language == "it" and is_ordinal and _word_before(text, number.start) in _BEFORE_AN_ORDINAL
    return _as(None, number) if is_adjective and not text.startswith("terz", number.start) else number


def _as(unit: Unit | None, number: Number) -> Number:
    is_count = unit and number.form is Form.CARDINAL and number.value != 1
    certainty = Certainty.CERTAIN if is_count else max(number.certainty, Certainty.IMPLICIT)
    if unit is Unit.HOUR and number.parts:  # 9.30 is half past nine.
        number = replace(number, other_values=(number.parts[0] + number.parts[-1] / 60,))
    return replace(number, unit=unit, certainty=certainty)


def _word_before(text: str, start: int) -> str:
    match = _LAST_WORD.search(text, max(start - _LONGEST_LABEL, 0), start)
    return match[1].lower() if match else ""


def _unit_after(text: str, end: int, language: str) -> tuple[Unit | None, int]:
    """The unit, and where its words end."""
    if match := next_words(text, end):
        first, second = (tidy(word or "") for word in match.groups())
        # Milioni di euro, and zehn aufeinanderfolgende Tage.
        is_between = first == "di" or (language == "de" and first.islower() and len(first) > 5 and first[-1] in "en")
        for name, group in ((f"{first} {second}", 2), (first, 1), (second if is_between else "", 2)):
            if unit := unit_named(name.lower(), language):
                return unit, match.end(group)
    return None, end


def share_units(numbers: list[Number], text: str) -> None:
    """A month's name makes a date of its neighbours. In "da 2 a 5 anni" and "articoli 2 e 5", one unit serves both."""
    gaps = [text[first.end : second.start] for first, second in pairwise(numbers)]
    for at, gap in reversed(list(enumerate(gaps))):
        first, second = numbers[at : at + 2]
        if first.unit is Unit.MONTH_OF_DATE and second.value > 1000 and _WITHIN_A_DATE.fullmatch(gap):
            numbers[at + 1] = _as(Unit.YEAR_OF_DATE, second)
        elif second.unit is Unit.MONTH_OF_DATE and first.form is not Form.NAME and _WITHIN_A_DATE.fullmatch(gap):
            numbers[at] = _as(Unit.DAY_OF_DATE, first) if first.value <= 31 else first
        elif first.unit is None and _COORDINATION.fullmatch(gap) and _serves_both(second):
            numbers[at] = _as(second.unit, first)
    for at, gap in enumerate(gaps):
        first, second = numbers[at : at + 2]
        if second.unit is None and first.unit in LABELS and second.is_certain and _COORDINATION.fullmatch(gap):
            numbers[at + 1] = _as(first.unit, second)


def _serves_both(second: Number) -> bool:
    return second.unit_end is not None or second.unit is Unit.DAY_OF_DATE
