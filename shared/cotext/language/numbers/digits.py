"""Numbers in digits, as German and Italian write them."""

import re
from collections.abc import Iterator
from fractions import Fraction

from cotext.language.numbers.number import Certainty, Form, Number
from cotext.language.numbers.units import Unit

_DAY, _MONTH = r"(?:[12]\d|3[01]|0?[1-9])", r"(?:1[0-2]|0?[1-9])"
_SPACE = r"[ \u00a0\u202f\u2009]"
DIGITS = (
    rf"(?P<date>{_DAY}°?(?:[./-]{_MONTH}[./-](?:\d\d){{1,2}}|\.{_SPACE}?{_MONTH}\.{_SPACE}?[12]\d{{3}})(?!\d))"
    rf"|(?P<iso_date>[12]\d{{3}}-(?=\d\d-\d\d){_MONTH}-{_DAY}(?!\d))"
    rf"|(?P<amount>(?P<whole>[1-9]\d{{0,2}}(?:(?:[.'’]|{_SPACE})\d{{3}}(?!\d)){{1,6}}|\d{{1,30}})"
    r"(?:(?:,|(?<!\d\.\d)[.:](?!\d{1,30}\.\d))(?P<decimals>\d{1,30}))?)"
)
"""A pattern, for `read_digits`. The 1.2.3 of an outline is three amounts."""

_DATE = (Unit.DAY_OF_DATE, Unit.MONTH_OF_DATE, Unit.YEAR_OF_DATE)
_RUN = re.compile(r"\d+")
_BEFORE_A_SHORT_YEAR = tuple("/'’-–.")


def read_digits(match: re.Match[str]) -> Iterator[Number]:
    runs = list(_RUN.finditer(match.string, *match.span()))
    if match["amount"] is None:
        for run, unit in zip(runs, _DATE if match["date"] else reversed(_DATE), strict=True):
            years = _full_years(run) if unit is Unit.YEAR_OF_DATE else ()
            yield Number(*run.span(), Fraction(int(run[0])), Form.DIGITS, unit, other_values=years)
    elif len(runs) == 1:
        # The /00 of "mille/00" says that there are no cents.
        certainty = Certainty.POSSIBLE if match[0] == "00" else Certainty.CERTAIN
        yield Number(*match.span(), Fraction(int(match[0])), Form.DIGITS, None, certainty, _full_years(runs[0]))
    else:
        decimals = len(match["decimals"] or "")
        value = Fraction(int("".join(run[0] for run in runs)), 10**decimals)
        yield Number(*match.span(), value, Form.DIGITS, parts=tuple(Fraction(int(run[0])) for run in runs))


def _full_years(run: re.Match[str]) -> tuple[Fraction, ...]:
    is_short = len(run[0]) == 2 and run.string.endswith(_BEFORE_A_SHORT_YEAR, 0, run.start())
    return tuple(Fraction(century + int(run[0])) for century in (1900, 2000)) if is_short else ()
