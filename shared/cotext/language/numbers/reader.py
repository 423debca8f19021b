"""Reading the numbers of a text, some of which take several words."""

import re
from collections.abc import Iterator
from fractions import Fraction
from string import ascii_lowercase

from cotext.language.numbers.context import LETTERS, in_context, next_words, share_units, unit_before
from cotext.language.numbers.digits import DIGITS, read_digits
from cotext.language.numbers.number import Certainty, Form, Number
from cotext.language.numbers.units import Unit, unit_named
from cotext.language.numbers.vocabulary import HALF, INSERTIONS, SCALES
from cotext.language.numbers.words import abbreviated_month, read_word
from cotext.language.spelling import HYPHENS, tidy
from cotext.runtime.stopping import with_checkpoints

_NO_NUMBER = r"\b(?:[ck]?m[23]|per cento|per mille|vom Hundert|vom Tausend)\b"
_TOKEN = re.compile(rf"{DIGITS}|(?P<unit>{_NO_NUMBER})|(?P<word>{LETTERS})")
_AND_A_HALF = re.compile(r"(?:\s(\w{1,12}))?\se\smezz[oa]\b")
_END_OF_A_RANGE = re.compile(r"\s(?:\d|[a-z€])")
_PERIODS = (Unit.DAY, Unit.WEEK, Unit.MONTH, Unit.YEAR)
_PER = re.compile(r"\b(?:all['’]|(?:al|alla|ogni|pro|je|im|jede[ns]?) )$")
_NAME_OF_A_PERIOD = re.compile(r" (?:\d|[A-Z]|d[ei]|in cui|successiv|precedent|seguent|nach\b|vor\b)")
_BEFORE_AN_INSERTION = ("", " ", "\u00a0", "/", *HYPHENS)


def numbers_in(text: str, language: str) -> list[Number]:
    """In the order of the text. `language` is "de" or "it"."""
    numbers: list[Number] = []
    for match in with_checkpoints(_TOKEN.finditer(text)):
        last = numbers[-1] if numbers else None
        if match["unit"] or (last and match.start() < last.end):
            continue
        for number in _read_word(match, last, language) if match["word"] else read_digits(match):
            if joined := last and _joined(last, number, text):
                numbers.pop()
            numbers.append(in_context(_scaled(joined or number, text), text, language))
    share_units(numbers, text)
    return numbers


def _read_word(match: re.Match[str], last: Number | None, language: str) -> Iterator[Number]:
    word, text = tidy(match[0]), match.string
    gap = text[last.end : match.start()] if last and last.form is Form.DIGITS and match.start() - last.end < 3 else None
    if gap is not None and (number := _after_digits(match, gap, language)):
        yield number
    elif reading := read_word(word, language):
        yield Number(match.start(), match.end(), *reading)
    elif len(match[0]) == 1 and match[0].isascii():
        yield from _letter(match, language)
    elif (unit := unit_named(word.lower(), language)) in _PERIODS and _is_rate(match):
        yield Number(*match.span(), Fraction(1), Form.CARDINAL, unit, Certainty.IMPLICIT)


def _letter(match: re.Match[str], language: str) -> Iterator[Number]:
    """Lettera b), and allegato B. "Una lettera a mano" names no letter."""
    letter, label = match[0], unit_before(match.string, match.start(), language)
    is_marked = match.string.startswith(")", match.end())
    if label is Unit.LETTER and (is_marked or letter not in "aeio"):
        yield Number(*match.span(), _place_in_alphabet(letter), Form.NAME, label)
    elif is_marked or (label is Unit.DIVISION and letter.isupper()):
        unit = Unit.DIVISION if label is Unit.DIVISION else Unit.LETTER
        yield Number(*match.span(), _place_in_alphabet(letter), Form.NAME, unit, Certainty.IMPLICIT)


def _is_rate(match: re.Match[str]) -> bool:
    """Al mese, pro Jahr."""
    is_named = _NAME_OF_A_PERIOD.match(match.string, match.end())
    return not is_named and _PER.search(match.string, max(match.start() - 8, 0), match.start()) is not None


def _after_digits(match: re.Match[str], gap: str, language: str) -> Number | None:
    """The bis of 14-bis, which Austria and Germany write 14a, and the month of 3. Okt. 2020."""
    word = match[0].lower()
    if word in INSERTIONS and gap in _BEFORE_AN_INSERTION:
        may_mean_until = language == "de" and word == "bis" and gap.isspace()
        if may_mean_until and _END_OF_A_RANGE.match(match.string, match.end()):
            return None
        certainty = Certainty.POSSIBLE if may_mean_until else Certainty.CERTAIN
        return Number(*match.span(), INSERTIONS[word], Form.NAME, Unit.INSERTION, certainty)
    if not gap and len(word) == 1 and word in ascii_lowercase:
        return Number(*match.span(), _place_in_alphabet(word) + 1, Form.NAME, Unit.INSERTION, Certainty.IMPLICIT)
    month = abbreviated_month(word, language) if match.string.startswith(".", match.end()) else None
    return Number(*match.span(), month, Form.NAME, Unit.MONTH_OF_DATE) if month else None


def _place_in_alphabet(letter: str) -> Fraction:
    return Fraction(ascii_lowercase.index(letter.lower()) + 1)


def _joined(first: Number, second: Number, text: str) -> Number | None:
    """Due terzi, zwei Drittel, ein halbes, and the time halb zehn. "Un secondo" is no half."""
    if first.unit or second.start - first.end != 1 or not text[first.end].isspace():
        return None
    if text[first.start : first.end] == "halb" and second.form is Form.CARDINAL and second.is_certain:
        return Number(first.start, second.end, second.value - HALF, Form.CARDINAL)
    is_ordinal = second.form is Form.ORDINAL and second.value > 2
    is_denominator = is_ordinal and text[second.end - 1] == ("o" if first.value == 1 else "i")
    is_one_part = second.form is Form.FRACTION and second.value.numerator == 1
    if first.form is not Form.CARDINAL or not (is_denominator or is_one_part):
        return None
    share = 1 / second.value if is_denominator else second.value
    # Un terzo is also a third party, and un mezzo a means.
    certainty = second.certainty if first.value == 1 else Certainty.CERTAIN
    also = (second.value,) if is_denominator and first.value == 1 else ()
    return Number(
        first.start, second.end, first.value * share, Form.FRACTION, None, certainty, also, (first.value, 1 / share)
    )


def _scaled(number: Number, text: str) -> Number:
    """1,5 Mio., un milione, due anni e mezzo."""
    if number.unit or number.form is Form.ORDINAL:
        return number
    half = _AND_A_HALF.match(text, number.end)
    value, end = number.value + HALF * bool(half), half.end() if half else number.end
    following = next_words(text, number.end)
    if following and (scale := SCALES.get(following[1].lower())):
        return Number(number.start, max(end, following.end(1)), value * scale, number.form)
    return Number(number.start, end, value, number.form, unit_named(half[1] or "", "it")) if half else number
