"""Numbers, dates and amounts that a translation changed, added, dropped or put in each other's place."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from cotext.api.terminology import Finding, Verdict
from cotext.language.numbers import LABELS, MEASURES, Certainty, Form, Number, Unit, in_base_unit, numbers_in
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.passages import Passage, PassagePair, fault

Keys = Callable[[Number], Iterable[Hashable]]

_DATE = {Unit.DAY_OF_DATE, Unit.MONTH_OF_DATE, Unit.YEAR_OF_DATE}
_WORD = re.compile(r"[^\W\d]{3,}")
_LONGEST_LINK = len(" und höchstens ")
_LONGEST_LIST_MARK = len("(10")


def judge_numbers(pair: PassagePair) -> Iterator[Finding]:
    return _Comparison(pair).findings()


def _values(number: Number) -> Iterable[Hashable]:
    return number.values


def _quantities(number: Number) -> list[Hashable]:
    return [in_base_unit(value, number.unit) for value in number.values]


def _is_certain(number: Number) -> bool:
    return number.is_certain


def _is_likely(number: Number) -> bool:
    return number.certainty > Certainty.POSSIBLE


def _is_no_article(number: Number) -> bool:
    """Nearly every sentence has un or ein, which must not pass for a 1 that was changed."""
    return _is_likely(number) or number.value != 1


def _kind(number: Number) -> Hashable:
    """A number is most likely to have been changed into one of its own kind."""
    return in_base_unit(number.value, number.unit)[1] if number.unit else number.form


class _Comparison:
    """Numbers are paired off, the likeliest pairs first. Those that are left over are the faults."""

    def __init__(self, pair: PassagePair) -> None:
        self._pair = pair
        self._all_source, self._all_text = (numbers_in(side.text, side.language) for side in pair)
        self._source, self._text = list(self._all_source), list(self._all_text)

    def findings(self) -> Iterator[Finding]:
        same = self._pair_off(_quantities, _is_certain)
        same += self._pair_off(_quantities, _is_likely)
        other_unit = self._pair_off(_values, _is_likely)
        self._pair_off(_values, _is_no_article)
        self._source, self._text = _without_parts(self._source, self._text)
        self._text, self._source = _without_parts(self._text, self._source)
        changed = self._pair_off(lambda each: [(each.unit, each.form)], _is_certain)
        changed += self._pair_off(lambda each: [_kind(each)], _is_likely)
        self._pair_off(_values, lambda each: each.unit not in {*LABELS, *_DATE})
        changed += self._pair_off(lambda _: [None], _is_certain)
        yield from self._changed(changed)
        yield from self._changed_units(other_unit)
        yield from self._misplaced(same)
        yield from self._dropped_and_added()

    def _pair_off(self, keys: Keys, takes_part: Callable[[Number], bool]) -> list[tuple[Number, Number]]:
        """Take out the numbers that share a key, in their order."""
        waiting: dict[Hashable, deque[Number]] = defaultdict(deque)
        for number in filter(takes_part, self._text):
            for key in keys(number):
                waiting[key].append(number)
        partners: dict[Number, Number] = {}
        for number in filter(takes_part, self._source):
            for queue in (waiting[key] for key in keys(number)):
                while queue and queue[0] in partners:
                    queue.popleft()
                if queue:
                    partners[queue.popleft()] = number
                    break
        paired = set(partners.values())
        self._source = [number for number in self._source if number not in paired]
        self._text = [number for number in self._text if number not in partners]
        return [(source, text) for text, source in partners.items()]

    def _changed(self, pairs: list[tuple[Number, Number]]) -> Iterator[Finding]:
        for source, text in pairs:
            is_sure = (
                source.is_certain or text.is_certain or source.unit is not None or 1 not in (source.value, text.value)
            )
            correction = self._correction(source, text) if len(pairs) == 1 or source.unit else None
            yield self._fault(messages.NUMBER_CHANGED, source, text, is_sure=is_sure, correction=correction)

    def _correction(self, source: Number, text: Number) -> str | None:
        """Digits for digits. To or from 1, the noun's number would change too."""
        right, wrong = _words(self._pair.source, source).text, _words(self._pair.text, text).text
        are_digits = all(written[0].isdigit() and written[-1].isdigit() for written in (right, wrong))
        keeps_grammar = 1 not in (source.value, text.value) or source.unit in {*LABELS, *_DATE}
        return right if are_digits and keeps_grammar and source.unit is text.unit else None

    def _changed_units(self, pairs: list[tuple[Number, Number]]) -> Iterator[Finding]:
        """Labels have too many translations to be judged, unless two numbers have exchanged theirs."""
        changes = {(source.unit, text.unit) for source, text in pairs if source.unit and text.unit}
        for source, text in pairs:
            if source.unit and text.unit and source.unit is not text.unit:
                if source.unit in MEASURES and text.unit in MEASURES:
                    is_sure = (source.is_certain or text.is_certain) and text.unit is not Unit.WORKING_DAY
                    sides = (replace(each, end=each.unit_end or each.end) for each in (source, text))
                    yield self._fault(messages.UNIT_CHANGED, *sides, is_sure=is_sure)
                elif (text.unit, source.unit) in changes:
                    due = next(other for other, _ in pairs if other.unit is text.unit)
                    yield self._fault(messages.NUMBER_MISPLACED, due, text, is_sure=True)

    def _misplaced(self, same: list[tuple[Number, Number]]) -> Iterator[Finding]:
        """A translation may reorder its clauses, and their numbers with them, but not the ends of a range."""
        by_kind: dict[Hashable, list[tuple[Number, Number]]] = defaultdict(list)
        for source, text in sorted(same, key=lambda each: each[0].start):
            if source.is_certain and text.is_certain:
                by_kind[_kind(source)].append((source, text))
        for pairs in by_kind.values():
            for (source, text), (next_source, next_text) in pairwise(pairs):
                if next_text.start < text.start:
                    is_close = max(next_source.start - source.end, text.start - next_text.end) <= _LONGEST_LINK
                    if is_close or source.unit:
                        yield self._fault(messages.NUMBER_MISPLACED, source, next_text, is_sure=is_close)
                        return

    def _dropped_and_added(self) -> Iterator[Finding]:
        """One side may repeat a number, as in "30 (trenta)". A list's mark is often not part of the text."""
        for run in _runs(self._unquoted(self._source), self._all_text):
            is_mark = run.end <= _LONGEST_LIST_MARK and run.unit is None
            is_sure = (run.form is Form.DIGITS or run.unit is not None) and not is_mark
            yield self._fault(messages.NUMBER_DROPPED, run, None, is_sure=is_sure)
        for run in _runs(self._text, self._all_source):
            yield self._fault(messages.NUMBER_ADDED, None, run, is_sure=run.unit in MEASURES)

    def _unquoted(self, numbers: list[Number]) -> list[Number]:
        """A name or a citation may keep its Italian words, as in Tre Cime and 21 aprile 2006."""
        words = set(_WORD.findall(self._pair.text.text)) if numbers else set()
        return [each for each in numbers if _words(self._pair.source, each).text not in words]

    def _fault(
        self, message: str, source: Number | None, text: Number | None, *, is_sure: bool, correction: str | None = None
    ) -> Finding:
        sides = source and _words(self._pair.source, source), text and _words(self._pair.text, text)
        return fault(Verdict.NUMBER, message, *sides, is_sure=is_sure, correction=correction)


def _words(passage: Passage, number: Number) -> Passage:
    return passage.part(number.start, number.end)


def _without_parts(wholes: list[Number], others: list[Number]) -> tuple[list[Number], list[Number]]:
    """Take out each number that the other side writes as its parts, such as 31.12. and 31 dicembre."""
    rows = {
        tuple(each.value for each in others[at : at + size]): others[at : at + size]
        for size in {len(whole.parts) for whole in wholes if whole.parts}
        for at in range(len(others))
    }
    split = {whole: rows[whole.parts] for whole in wholes if whole.parts in rows}
    used = {part for row in split.values() for part in row}
    return [each for each in wholes if each not in split], [each for each in others if each not in used]


def _runs(numbers: list[Number], other_side: list[Number]) -> list[Number]:
    """The certain numbers that are nowhere on the other side. Neighbours, such as those of a date, count as one."""
    known = {quantity for each in other_side if _is_likely(each) for quantity in _quantities(each)}
    runs: list[Number] = []
    for number in numbers:
        if number.is_certain and known.isdisjoint(_quantities(number)):
            if runs and number.start - runs[-1].end <= _LONGEST_LINK:
                runs[-1] = replace(runs[-1], end=number.end)
            else:
                runs.append(number)
    return runs
