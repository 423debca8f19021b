"""Whether the numbers of a line were computed from those of others."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import islice
from statistics import StatisticsError, correlation, fmean, median
from typing import NamedTuple

from cotext.runtime.stopping import with_checkpoints
from cotext_corpus.formats.ratings.lines import Line
from cotext_corpus.formats.ratings.names import SUMMARY_ROLES

_MOST_CELLS = 60
_MOST_DECIMALS = 9
_SPREADS = ("standard deviation", "variance", "population standard deviation", "population variance", "standard error")
# A total may be older than the last correction of a score, or cross a line of other totals.
_LEAST_SHARE, _LEAST_IN_PART, _LEAST_BITS_IN_PART = 0.6, 3, 3
_LEAST_FOR_CORRELATION, _SAME_RANKING = 8, 0.9995


class Match(NamedTuple):
    """`bits` says how unlikely it is that a rater gave these `cells` numbers: 10 for one time in a thousand."""

    bits: float
    cells: int
    formula: str


def best_match(line: Line, sources: Sequence[Line], crossing: Container[int], axis: Sequence[Line]) -> Match | None:
    """Only the cells in the `crossing` lines count. The `sources` are some of the lines of the `axis`."""
    keys = list(islice((key for key in line.numbers if key in crossing), _MOST_CELLS))
    unit = 10.0 ** -max((_decimals(line.numbers[key]) for key in keys), default=0)
    hits: defaultdict[str, list[float]] = defaultdict(list)
    # An item at the floor of a scale is its own explanation for matching the minimum.
    is_plain = line.role not in (*SUMMARY_ROLES, "id") and could_be_scores(line, axis)
    own = Counter(line.numbers[key] for key in keys) if is_plain else Counter()
    # Nobody rounds these to whole numbers.
    unlikely = _SPREADS if is_plain and unit == 1 else ()
    tested = 0
    for key in with_checkpoints(keys):
        if len(values := [source.numbers[key] for source in sources if key in source.numbers]) < 2:
            continue
        tested += 1
        for formula, result in _statistics(values, len(sources)).items():
            if formula not in unlikely and math.isclose(line.numbers[key], result, abs_tol=unit * 0.5001):
                usual = (own[line.numbers[key]] - 1) / len(keys)
                hits[formula].append(_bits(line.numbers[key], values, unit, usual))
        if tested > 3 + 2 * max(map(len, hits.values()), default=0):
            return None
    matches = [Match(sum(bits), len(bits), formula) for formula, bits in hits.items() if _is_enough(bits, tested)]
    return max(matches, key=lambda match: match.bits, default=None)


def could_be_scores(line: Line, others: Sequence[Line]) -> bool:
    """Whether its numbers lie within those of the others, and have no more decimals."""
    own, theirs = _sample([line]), _sample([other for other in others[: _MOST_CELLS + 1] if other is not line])
    if not own or not theirs:
        return False
    # The ends of a scale may be used by one line alone.
    return min(theirs) - 1 <= min(own) and max(own) <= max(theirs) + 1 and _finest(own) <= _finest(theirs)


def has_own_decimals(line: Line, others: Sequence[Line]) -> bool:
    """Whether most of its numbers have decimals, and none of the others'."""
    own = list(islice(line.numbers.values(), _MOST_CELLS))
    is_fine = 2 * sum(not number.is_integer() for number in own) > len(own) >= _LEAST_IN_PART
    return is_fine and len(others) > 1 and not _finest(_sample(others[:_MOST_CELLS]))


def _sample(lines: Sequence[Line]) -> set[float]:
    return {number for line in lines for number in islice(line.numbers.values(), _MOST_CELLS)}


def _finest(numbers: set[float]) -> int:
    return max(map(_decimals, numbers), default=0)


def is_rescaled(line: Line, others: Sequence[Line], crossing: Container[int]) -> bool:
    """Whether it is another line, or their mean, on another scale: as z-scores or percentages are."""
    keys = list(islice((key for key in line.numbers if key in crossing), _MOST_CELLS))
    means = {key: fmean(row) for key in keys if (row := [each.numbers[key] for each in others if key in each.numbers])}
    for source in with_checkpoints([means, *(other.numbers for other in others)]):
        own, theirs = ([numbers[key] for key in keys if key in source] for numbers in (line.numbers, source))
        try:
            if len(set(own)) > 3 and len(own) >= _LEAST_FOR_CORRELATION and correlation(own, theirs) > _SAME_RANKING:
                return True
        except (StatisticsError, OverflowError):
            continue
    return False


def is_blend(line: Line, others: Sequence[Line], crossing: Container[int]) -> bool:
    """Whether it looks like a mean by some other formula, such as a weighted one."""
    keys = list(islice((key for key in line.numbers if key in crossing), _MOST_CELLS))
    rows = [(line.numbers[key], [each.numbers[key] for each in others if key in each.numbers]) for key in keys]
    finer = sum(
        min(row) < number < max(row) and _decimals(number) > max(map(_decimals, row)) for number, row in rows if row
    )
    return finer >= max(_LEAST_IN_PART, len(rows) / 2)


def _statistics(values: list[float], lines: int) -> dict[str, float]:
    count, total, least, most = len(values), math.fsum(values), min(values), max(values)
    squares = math.fsum((value - total / count) ** 2 for value in values)
    results = {"mean": total / count, "sum": total, "median": median(values), "minimum": least, "maximum": most}
    results |= {"standard deviation": math.sqrt(squares / (count - 1)), "variance": squares / (count - 1)}
    results |= {"population standard deviation": math.sqrt(squares / count), "population variance": squares / count}
    results |= {"standard error": math.sqrt(squares / (count - 1) / count), "range": most - least, "count": count}
    results["mean with gaps as zeros"] = total / lines
    return results | ({"geometric mean": math.exp(fmean(map(math.log, values)))} if least > 0 else {})


def _bits(number: float, values: list[float], unit: float, usual: float) -> float:
    """Raters often give what another gave, what is `usual` in that line, or a round number between the others."""
    chance = unit / (max(values) - min(values) + unit)
    if not min(values) <= number <= max(values):
        chance /= 5
    return -math.log2(max(chance, usual, values.count(number) / len(values)))


def _is_enough(bits: list[float], tested: int) -> bool:
    if len(bits) == tested:
        return tested > 1
    return len(bits) >= max(_LEAST_IN_PART, _LEAST_SHARE * tested) and fmean(bits) > _LEAST_BITS_IN_PART


def _decimals(number: float) -> int:
    return next((digits for digits in range(_MOST_DECIMALS) if round(number, digits) == number), _MOST_DECIMALS)
