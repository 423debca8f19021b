"""Which number of a translation stands for which number of its source."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise

from cotext.language.numbers import DATE, LABELS, Certainty, Form, Number, in_base_unit, numbers_in
from cotext_terminology.fidelity.passages import Passage, PassagePair

Pairs = list[tuple[Number, Number]]

_THROUGH = re.compile(r"\)? ?(?:bis|a|al|[-–]) ?")
_PARAGRAPH_NUMBER = re.compile(
    r"^[ \t]{0,20}\(?\d{1,3}(?:\.\d{1,2}){0,3}(?:[-/]?[a-z]{1,14})?[.)](?=[ \t]+\S)", re.MULTILINE
)
_LONGEST_LIST = 12
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d]{3,}")


def kind_of(number: Number) -> Hashable:
    """A number is most likely to have been changed into one of its own kind."""
    return in_base_unit(number.value, number.unit)[1] if number.unit else number.form


class NumberPairs:
    """Numbers are paired off, the likeliest pairs first. Each pair has the source's number, and then the text's."""

    def __init__(self, pair: PassagePair) -> None:
        self._pair = pair
        source, text = (numbers_in(side.text, side.language) for side in pair)
        self._source, self._text = source, text
        self.same = self._pair_off(_quantities, _is_certain) + self._pair_off(_quantities, _is_likely)
        self.in_other_units = self._pair_off(_values, _is_likely)
        self._pair_off(_values, _is_no_article)
        self._drop_other_spellings()
        self._drop_one_sided_numbering()
        self.changed = self._pair_off(lambda each: [(each.unit, each.form)], _is_certain)
        self.changed += self._pair_off(lambda each: [kind_of(each)], _is_likely)
        self._pair_off(_values, lambda each: each.unit not in LABELS | DATE)
        self.changed += self._pair_off(lambda _: [None], _is_certain)
        self.dropped, self.added = _absent(self._source, text, pair.text), _absent(self._text, source, pair.source)

    def _pair_off(self, keys: Callable[[Number], Iterable[Hashable]], takes_part: Callable[[Number], bool]) -> Pairs:
        """Take out the numbers that share a key, in their order."""
        if not self._source or not self._text:
            return []
        waiting: dict[Hashable, deque[Number]] = defaultdict(deque)
        for number in filter(takes_part, self._text):
            for key in keys(number):
                waiting[key].append(number)
        pairs: dict[int, tuple[Number, Number]] = {}
        for number in filter(takes_part, self._source):
            for queue in (waiting[key] for key in keys(number)):
                while queue and queue[0].start in pairs:
                    queue.popleft()
                if queue:
                    pairs[queue[0].start] = number, queue[0]
                    break
        self._source = _without(self._source, (source for source, _ in pairs.values()))
        self._text = _without(self._text, (text for _, text in pairs.values()))
        return list(pairs.values())

    def _drop_other_spellings(self) -> None:
        """A name or a citation may keep its Italian words (Tre Cime), and a telephone number be grouped otherwise."""
        self._source, self._text = _without_parts(self._source, self._text)
        self._text, self._source = _without_parts(self._text, self._source)
        kept = set(_WORD.findall(self._pair.text.text)) if self._source else set()
        self._source = [each for each in self._source if self._pair.source.text[each.start : each.end] not in kept]
        ours, theirs = ([each for each in side if each.form is Form.DIGITS] for side in (self._source, self._text))
        if len(ours) != len(theirs) and _digits(ours, self._pair.source) == _digits(theirs, self._pair.text):
            self._source, self._text = _without(self._source, ours), _without(self._text, theirs)

    def _drop_one_sided_numbering(self) -> None:
        """A word processor's automatic numbers are not in the text that it gives."""
        ours, theirs = _numbering(self._source, self._pair.source), _numbering(self._text, self._pair.text)
        if not (ours and theirs):
            self._source, self._text = _without(self._source, ours), _without(self._text, theirs)


def _numbering(numbers: list[Number], passage: Passage) -> list[Number]:
    places = {place for mark in _PARAGRAPH_NUMBER.finditer(passage.text) for place in range(*mark.span())}
    return [number for number in numbers if number.start in places and number.unit not in DATE]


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


def _without(numbers: list[Number], unwanted: Iterable[Number]) -> list[Number]:
    starts = {number.start for number in unwanted}
    return [number for number in numbers if number.start not in starts]


def _digits(numbers: list[Number], passage: Passage) -> list[str]:
    return [digit for number in numbers for digit in _DIGIT.findall(passage.text, number.start, number.end)]


def _without_parts(wholes: list[Number], others: list[Number]) -> tuple[list[Number], list[Number]]:
    """Take out each number that the other side gives in two parts: 31 dicembre for 31.12., 1 ora e 30 minuti."""
    twos: dict[Hashable, tuple[Number, Number]] = {}
    for first, second in pairwise(filter(_is_no_article, others)):
        twos[first.value, second.value] = first, second
        (larger, unit), (smaller, other_unit) = (
            in_base_unit(first.value, first.unit),
            in_base_unit(second.value, second.unit),
        )
        if unit and unit is other_unit and larger > smaller:
            twos[larger + smaller, unit] = first, second
    split = [(whole, twos[key]) for whole in wholes for key in (whole.parts, *_quantities(whole)) if key in twos]
    return _without(wholes, (whole for whole, _ in split)), _without(others, (part for _, two in split for part in two))


def _absent(numbers: list[Number], others: list[Number], other_side: Passage) -> list[Number]:
    """One side may repeat a number, as in "30 (trenta)", say "nessuno" for a 0, and give a list as a range."""
    certain = [number for number in numbers if number.is_certain and number.value]
    if not certain:
        return []
    known = {key for each in others if _is_likely(each) for key in (*_quantities(each), *each.values)}
    for first, last in pairwise(others):
        if first.unit in LABELS and _THROUGH.fullmatch(other_side.text, first.end, last.start):
            known.update(
                key
                for step in range(1, min(int(last.value - first.value), _LONGEST_LIST))
                for key in (first.value + step, (first.value + step, first.unit))
            )
    return [each for each in certain if known.isdisjoint(_quantities(each) if each.unit else each.values)]
