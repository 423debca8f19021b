"""Numbers, dates and amounts that a translation changed, added, dropped or put in each other's place."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import pairwise

from cotext.api.terminology import Finding, Verdict
from cotext.language.numbers import DATE, LABELS, MEASURES, Form, Number, Unit
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.bounds import bound_before
from cotext_terminology.fidelity.clauses import Clauses, if_in_order
from cotext_terminology.fidelity.faults import EncoderQuery, fault
from cotext_terminology.fidelity.number_pairs import NumberPairs, Pairs, kind_of
from cotext_terminology.fidelity.passages import PassagePair

_LONGEST_LINK = len(" und höchstens ")
# After another number, a dash makes a range.
_MINUS = re.compile(r"(?<![\w.,%€-])(?<![\d%€] )(?:[-−–]|− |(?P<word>minus |meno ))(?:€ ?)?$")
_BEFOREHAND = re.compile(r"\b(?:vor|vorher|zuvor|Voraus)\b")


def judge_numbers(pair: PassagePair) -> Iterator[Finding | EncoderQuery]:
    numbers = NumberPairs(pair)
    yield from _changed(pair, numbers.changed)
    yield from _in_other_units(pair, numbers.in_other_units)
    yield from _out_of_order(pair, numbers.same)
    yield from _reversed_bounds(pair, numbers.same)
    yield from _changed_signs(pair, numbers.same)
    for run in _runs(numbers.dropped):
        is_sure = run.form is Form.DIGITS or run.unit is not None
        yield _fault(pair, messages.NUMBER_DROPPED, run, None, is_sure=is_sure)
    for run in _runs(numbers.added):
        # A translator may complete a citation, but not add a deadline or an amount.
        yield _fault(pair, messages.NUMBER_ADDED, None, run, is_sure=run.unit in MEASURES)


def _changed(pair: PassagePair, changed: Pairs) -> Iterator[Finding]:
    """ "Primo" and "erste" are often part of a set phrase, so against another ordinal they are only doubtful."""
    for source, text in changed:
        is_sure = source.is_certain or text.is_certain or source.unit is not None or 1 not in (source.value, text.value)
        is_sure = is_sure and not _are_weeks_in_days(source, text)
        correction = _correction(pair, source, text) if len(changed) == 1 or source.unit else None
        message = messages.DATE_CHANGED if source.unit in DATE else messages.NUMBER_CHANGED
        yield _fault(pair, message, source, text, is_sure=is_sure, correction=correction)


def _are_weeks_in_days(*numbers: Number) -> bool:
    """Speech counts both the first and the last day, as in "quindici giorni" and "acht Tage". A deadline does not."""
    counts = {number.unit: number.value for number in numbers}
    return counts.keys() == {Unit.DAY, Unit.WEEK} and counts[Unit.DAY] == 7 * counts[Unit.WEEK] + 1


def _correction(pair: PassagePair, source: Number, text: Number) -> str | None:
    """Digits for digits. To or from 1, the noun's number would change too."""
    right, wrong = pair.source.text[source.start : source.end], pair.text.text[text.start : text.end]
    are_digits = all(written[0].isdigit() and written[-1].isdigit() for written in (right, wrong))
    keeps_grammar = 1 not in (source.value, text.value) or source.unit in LABELS | DATE
    return right if are_digits and keeps_grammar and source.unit is text.unit else None


def _in_other_units(pair: PassagePair, pairs: Pairs) -> Iterator[Finding]:
    """Labels have too many translations to be judged, unless two numbers have exchanged theirs."""
    due = {(source.unit, text.unit): source for source, text in pairs if source.unit and text.unit}
    for source, text in pairs:
        if source.unit in MEASURES and text.unit in MEASURES and source.unit is not text.unit:
            are_spelled_out = source.is_certain or text.is_certain or bool(source.unit_end and text.unit_end)
            sides = (replace(each, end=each.unit_end or each.end) for each in (source, text))
            # "Giorni di lavoro" may be working days too.
            is_sure = are_spelled_out and (source.unit, text.unit) != (Unit.DAY, Unit.WORKING_DAY)
            yield _fault(pair, messages.UNIT_CHANGED, *sides, is_sure=is_sure)
        elif (
            source.unit and text.unit and source.unit is not text.unit and (other := due.get((text.unit, source.unit)))
        ):
            yield _fault(pair, messages.NUMBER_MISPLACED, other, text, is_sure=True)


def _out_of_order(pair: PassagePair, same: Pairs) -> Iterator[Finding | EncoderQuery]:
    """A translation may reorder its clauses, and their numbers with them, but not the ends of a range."""
    by_kind: dict[Hashable, Pairs] = defaultdict(list)
    for source, text in sorted(same, key=lambda each: each[0].start):
        if source.is_certain and text.is_certain:
            by_kind[kind_of(source)].append((source, text))
    for pairs in by_kind.values():
        for (first, later), (second, earlier) in pairwise(pairs):
            if earlier.start < later.start:
                yield from _exchanged(pair, (first, second), (earlier, later))
                return


def _exchanged(
    pair: PassagePair, source: tuple[Number, Number], text: tuple[Number, Number]
) -> Iterator[Finding | EncoderQuery]:
    sure, doubtful = (
        _fault(pair, messages.NUMBER_MISPLACED, source[0], text[0], is_sure=each) for each in (True, False)
    )
    ours, theirs = map(Clauses, pair)
    if max(second.start - first.end for first, second in (source, text)) <= _LONGEST_LINK:
        yield sure
    elif ours.are_apart(source[0].start, source[1].start) and theirs.are_apart(text[0].start, text[1].start):
        clauses = [
            side.rewritten(each.start, each.end) for side, two in ((ours, source), (theirs, text)) for each in two
        ]
        yield if_in_order(clauses, sure, if_unclear=doubtful)
    elif source[0].unit:
        yield doubtful


def _reversed_bounds(pair: PassagePair, same: Pairs) -> Iterator[Finding]:
    """Counted backwards, at least is at the latest: "almeno 5 giorni prima" is "spätestens 5 Tage vor"."""
    for source, text in same:
        ours, theirs = bound_before(pair.source, source.start), bound_before(pair.text, text.start)
        if (
            ours
            and theirs
            and ours[0] is not theirs[0]
            and not _BEFOREHAND.search(pair.text.text, text.end, text.end + 40)
        ):
            sides = replace(source, start=ours[1]), replace(text, start=theirs[1])
            yield _fault(pair, messages.BOUND_REVERSED, *sides, is_sure=True)


def _changed_signs(pair: PassagePair, same: Pairs) -> Iterator[Finding]:
    """A word such as Fehlbetrag may stand for the sign, and a dash may be none, so this is only doubtful."""
    for numbers in same:
        signs = [
            _MINUS.search(side.text, max(number.start - _LONGEST_LINK, 0), number.start)
            for side, number in zip(pair, numbers, strict=True)
        ]
        found = [sign for sign in signs if sign]
        if len(found) == 1 and not found[0]["word"] and numbers[0].form is Form.DIGITS:
            sides = (
                replace(each, start=sign.start()) if sign else each for each, sign in zip(numbers, signs, strict=True)
            )
            yield _fault(pair, messages.SIGN_CHANGED, *sides, is_sure=False)


def _runs(numbers: list[Number]) -> list[Number]:
    """Neighbours, such as those of a date, count as one."""
    runs: list[Number] = []
    for number in numbers:
        end = number.unit_end or number.end
        if runs and number.start - runs[-1].end <= _LONGEST_LINK:
            runs[-1] = replace(runs[-1], end=end)
        else:
            runs.append(replace(number, end=end))
    return runs


def _fault(
    pair: PassagePair,
    message: str,
    source: Number | None,
    text: Number | None,
    *,
    is_sure: bool,
    correction: str | None = None,
) -> Finding:
    return fault(Verdict.NUMBER, message, *pair.words(source, text), is_sure=is_sure, correction=correction)
