"""Reading numbers in their context, which gives them their scale and their unit."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from string import ascii_lowercase

from cotext.language.lexicon import LONGEST_WORD
from cotext.language.numbers.digits import DIGITS, read_digits
from cotext.language.numbers.number import Form, Number
from cotext.language.numbers.units import LABELS, MEASURES, Unit, unit_named
from cotext.language.numbers.words import HALF, INSERTIONS, SCALES, abbreviated_month, read_word
from cotext.language.spelling import tidy

_REACH = 60
_LETTERS = rf"[^\W\d_](?:[^\W\d_]|[\u00ad\u0300-\u036f]){{0,{LONGEST_WORD}}}"
_TOKEN = re.compile(rf"{DIGITS}|(?P<area>\b[ck]?m[23]\b)|(?P<word>{_LETTERS})")
_WORD = rf"m[23]\b|{_LETTERS}|[%‰€$§]"
# What may part a number from its unit: 30-tägig, 18. Lebensjahr, 2° comma, 500,- Euro, 30 (trenta) giorni.
_NEXT_WORDS = re.compile(
    rf"(?:,?[-–—]{{1,2}}|[.°ºª'’)])?\s?(?:\([^()]{{1,{_REACH}}}\)\s?)?({_WORD})(?:\.?\s?({_WORD}))?"
)
_LAST_WORD = re.compile(rf"(?<![^\W\d_])({_WORD})[.°]?\s?$")
_AND_A_HALF = re.compile(r"(?:\s(\w{1,12}))?\se\smezz[oa]\b")
_COORDINATION = re.compile(r"[.°)]?\s?(?:[-–/]|e|ed|o|a|ad|a[il]|alle|und|oder|bis(?: zu[mr]?)?)\s?(?:[-–]\s?)?")
_ONE_LINE_APART = re.compile(r"[.°º]?\s?")


def numbers_in(text: str, language: str) -> list[Number]:
    """In the order of the text. `language` is "de" or "it"."""
    numbers: list[Number] = []
    for match in _TOKEN.finditer(text):
        last = numbers[-1] if numbers else None
        if last and match.start() < last.end:
            continue
        for number in _read(match, last, language):
            if last and (fraction := _fraction(last, number, text)):
                numbers[-1] = _with_unit(fraction, text, language)
            else:
                numbers.append(_with_unit(_scaled(number, text), text, language))
    _share_units(numbers, text)
    return numbers


def _read(match: re.Match[str], last: Number | None, language: str) -> Iterator[Number]:
    if match["area"]:
        return
    if match["word"] is None:
        yield from read_digits(match)
        return
    word, text = tidy(match[0]), match.string
    if text.endswith(("per ", "vom "), 0, match.start()) and word.lower() in ("cento", "mille", "hundert"):
        return
    gap = text[last.end : match.start()] if last and last.form is Form.DIGITS and match.start() - last.end < 3 else None
    if gap is not None and (number := _after_digits(match, gap, language)):
        yield number
    elif len(word) == 1 and word in ascii_lowercase and _unit_before(text, match.start(), language) is Unit.LETTER:
        is_marked = text.startswith(")", match.end()) or word not in "aeo"  # "Una lettera a mano" has none.
        yield Number(*match.span(), _place_in_alphabet(word), Form.NAME, Unit.LETTER, is_marked)
    elif reading := read_word(word, language):
        yield Number(*match.span(), *reading)


def _after_digits(match: re.Match[str], gap: str, language: str) -> Number | None:
    """The bis of 14-bis, which Austria and Germany write 14a, and the month of 3. Okt. 2020."""
    word = match[0].lower()
    if word in INSERTIONS and gap in ("", " ", "-", "/", "‑"):
        may_mean_until = language == "de" and word == "bis" and gap == " "
        return Number(*match.span(), INSERTIONS[word], Form.NAME, Unit.INSERTION, not may_mean_until)
    if not gap and len(word) == 1 and word in ascii_lowercase:
        return Number(*match.span(), _place_in_alphabet(word) + 1, Form.NAME, Unit.INSERTION, is_certain=False)
    month = abbreviated_month(word, language) if match.string.startswith(".", match.end()) else None
    return Number(*match.span(), month, Form.NAME, Unit.MONTH_OF_DATE) if month else None


def _place_in_alphabet(letter: str) -> Fraction:
    return Fraction(ascii_lowercase.index(letter) + 1)


def _fraction(numerator: Number, denominator: Number, text: str) -> Number | None:
    """Due terzi, zwei Drittel, ein halbes. "Un terzo" may also be a third party, and "un secondo" is no half."""
    if numerator.form is not Form.CARDINAL or not text[numerator.end : denominator.start].isspace():
        return None
    if numerator.unit or not (numerator.is_certain or numerator.value == 1):
        return None
    ending = "o" if numerator.value == 1 else "i"
    if denominator.form is Form.ORDINAL and denominator.value > 2 and text.endswith(ending, 0, denominator.end):
        share = 1 / denominator.value
    elif denominator.form is Form.FRACTION:
        share = denominator.value
    else:
        return None
    value, parts = numerator.value * share, (numerator.value, 1 / share)
    whole = Number(numerator.start, denominator.end, value, Form.FRACTION, None, numerator.value != 1, (), parts)
    return _scaled(whole, text)


def _scaled(number: Number, text: str) -> Number:
    """1,5 Mio., un milione, due anni e mezzo."""
    if number.unit or number.form is Form.ORDINAL:
        return number
    half = _AND_A_HALF.match(text, number.end)
    value = number.value + HALF * bool(half)
    following = _NEXT_WORDS.match(text, number.end)
    if following and (scale := SCALES.get(following[1].lower())):
        return replace(number, end=following.end(1), value=value * scale, is_certain=True, parts=())
    return replace(number, end=half.end(), value=value, unit=unit_named(half[1] or "", "it")) if half else number


def _with_unit(number: Number, text: str, language: str) -> Number:
    if number.unit:
        return number
    before, after = _unit_before(text, number.start, language), _unit_after(text, number.end, language)
    is_ordinal = number.form is Form.ORDINAL or text.startswith((".", "°", "º"), number.end)
    # After a label, a word is mostly an article or a preposition: "gilt dieser Absatz eine Woche lang".
    may_follow = number.form is Form.DIGITS or number.is_certain or text[number.start : number.end].isupper()
    if before in LABELS and may_follow and (before is not Unit.SERIAL or after not in MEASURES):
        unit = before
    elif after in MEASURES or (after in LABELS and is_ordinal):
        unit = after
    elif before in MEASURES and may_follow and (language == "it" or before is Unit.EURO):
        unit = before
    else:
        return number
    is_count = number.form is Form.CARDINAL and number.value != 1
    return replace(number, unit=unit, is_certain=number.is_certain or is_count)


def _unit_before(text: str, start: int, language: str) -> Unit | None:
    match = _LAST_WORD.search(text, max(start - 14, 0), start)
    return unit_named(match[1].lower(), language) if match else None


def _unit_after(text: str, end: int, language: str) -> Unit | None:
    match = _NEXT_WORDS.match(text, end)
    if match is None:
        return None
    first, second = (tidy(word or "") for word in match.groups())
    # Milioni di euro, and zehn aufeinanderfolgende Tage.
    is_between = first == "di" or (language == "de" and first.islower() and len(first) > 5 and first[-1] in "en")
    names = (f"{first} {second}", first, second if is_between else "")
    return next(filter(None, (unit_named(name.lower(), language) for name in names)), None)


def _share_units(numbers: list[Number], text: str) -> None:
    """A month's name makes a date of its neighbours. In "da 2 a 5 anni" and "articoli 2 e 5", one unit serves both."""
    gaps = [text[first.end : second.start] for first, second in pairwise(numbers)]
    for at, gap in reversed(list(enumerate(gaps))):
        first, second = numbers[at : at + 2]
        if first.unit is Unit.MONTH_OF_DATE and second.value > 1000 and _ONE_LINE_APART.fullmatch(gap):
            numbers[at + 1] = replace(second, unit=Unit.YEAR_OF_DATE)
        elif second.unit is Unit.MONTH_OF_DATE and first.form is not Form.NAME and _ONE_LINE_APART.fullmatch(gap):
            numbers[at] = replace(first, unit=Unit.DAY_OF_DATE) if first.value <= 31 else first
        elif first.unit is None and second.unit in {*MEASURES, Unit.DAY_OF_DATE} and _COORDINATION.fullmatch(gap):
            numbers[at] = replace(first, unit=second.unit)
    for at, gap in enumerate(gaps):
        first, second = numbers[at : at + 2]
        if second.unit is None and first.unit in LABELS and second.is_certain and _COORDINATION.fullmatch(gap):
            numbers[at + 1] = replace(second, unit=first.unit)
