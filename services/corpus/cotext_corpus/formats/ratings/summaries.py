"""Leaving out the means, totals and other statistics of a sheet. Such a line agrees with every rater."""

import re
from collections.abc import Iterator

from cotext.runtime.stopping import with_checkpoints
from cotext_corpus.formats.ratings.formulas import (
    Match,
    best_match,
    could_be_scores,
    has_own_decimals,
    is_blend,
    is_rescaled,
)
from cotext_corpus.formats.ratings.lines import Decisions, Layout, Line

_EDGE = 12
_MOST_ROUNDS = 4
# In bits. Statistics stand at a sheet's edge, and each further line that is tested may match by chance.
_DOUBT_AT_EDGE, _DOUBT_OF_NUMBERED, _SURE_AT_EDGE = 6, 13, 22
_DOUBT_INSIDE, _SURE_INSIDE = 17, 30
_MANY_CELLS, _DOUBT_OF_MANY = 8, 2
# With less, a careful rater on a short scale would match too.
_SURE_A_CELL = 2
_MISSING_CODES = {-9999.0, -999.0, -99.0, -98.0, -77.0, -9.0, 99.0, 999.0, 9999.0}


def without_summaries(layout: Layout, decisions: Decisions) -> Layout:
    raters, items = _Axis(layout.raters, decisions), _Axis(layout.items, decisions)
    # A row of totals can hide a column of means, and the reverse.
    for _ in range(_MOST_ROUNDS):
        if not raters.drop_computed(items) + items.drop_computed(raters):
            break
    raters.doubt_rescaled(items)
    raters.doubt_other_numbers()
    for axis in (raters, items):
        for line in axis.lines:
            if line in axis.doubts:
                raise decisions.question_about(line, axis.doubts[line])
    return Layout(raters.lines, items.lines, layout.raters_in)


class _Axis:
    """All raters, or all items. A line that still has a doubt at the end is asked about."""

    def __init__(self, lines: list[Line], decisions: Decisions) -> None:
        self._decisions = decisions
        self._kept = {line for line in lines if decisions.wish(line)}
        self.lines: list[Line] = []
        self.doubts: dict[Line, str] = {}
        plain = [line for line in with_checkpoints(lines) if line.role != "statistic"]
        has_names = any(line.name and line.role not in ("maybe_statistic", "extreme") for line in plain)
        are_numbered = 2 * sum(map(_is_numbered, plain)) > len(plain)
        inside = range(plain[0].key, plain[-1].key) if plain else ()
        are_words = has_names and not are_numbered
        for line in with_checkpoints(lines):
            if decisions.wish(line) is False:
                decisions.leave_out(line, "as asked")
            elif line in self._kept:
                self.lines.append(line)
            # In a list of rated words, "media" may be one of them.
            elif line.role == "statistic" and not (are_words and (line.key in inside or could_be_scores(line, plain))):
                decisions.leave_out(line, "a statistic, by its name")
            else:
                self.lines.append(line)
                if len(lines) > 1 and (doubt := _doubt_of_name(line, has_names, are_numbered)):
                    self.doubts[line] = doubt
        self.suspects = set(self.doubts) | {line for line in self.lines if line.role == "extreme"}

    def drop_computed(self, other: "_Axis") -> int:
        crossing = {line.key for line in other.lines if line not in other.suspects}
        computed: dict[Line, Match] = {}
        for order in (self.lines, self.lines[::-1]):
            is_beyond = False
            block = _block_at_end(order, crossing)
            sure = [line for line, match in block if self._is_sure(line, match, _SURE_AT_EDGE)]
            for line, match in block:
                is_beyond |= line in sure
                if is_beyond and not _is_numbered(line):
                    computed[line] = match
                elif match.bits >= _doubt_at_edge(line, match, bool(sure)):
                    self._doubt(line, match)
            if computed:
                break
        for line, match in () if computed else self._single_matches(crossing):
            if self._is_sure(line, match, _SURE_INSIDE):
                computed[line] = match
            elif match.bits >= (_SURE_INSIDE if _is_numbered(line) else _DOUBT_INSIDE):
                self._doubt(line, match)
        computed = {line: match for line, match in computed.items() if line not in self._kept}
        for line, match in computed.items():
            self._decisions.leave_out(line, f"the {match.formula} of the others, by its values")
        self.lines = [line for line in self.lines if line not in computed]
        return len(computed)

    def doubt_rescaled(self, other: "_Axis") -> None:
        crossing = {line.key for line in other.lines}
        for position, line in list(enumerate(self.lines))[1:][-_EDGE:]:
            is_open = line not in self._kept and line.role != "one_rater"
            if is_open and is_rescaled(line, self.lines[:position], crossing):
                self.doubts.setdefault(line, "It repeats another rater, or the mean, perhaps on another scale.")
            elif is_open and is_blend(line, self.lines[:position], crossing):
                self.doubts.setdefault(line, "It lies between the others and has more decimals, as a mean would.")

    def doubt_other_numbers(self) -> None:
        for line in self.lines[:_EDGE] + self.lines[-_EDGE:]:
            is_open = line not in self._kept and line.role != "one_rater"
            if is_open and has_own_decimals(line, [each for each in self.lines if each is not line]):
                self.doubts.setdefault(line, "It has decimals, and the others have whole numbers.")
        numbers = {number for line in with_checkpoints(self.lines) for number in line.numbers.values()}
        if not (scale := numbers - _MISSING_CODES):
            return
        least, most = min(scale), max(scale)
        for code in numbers & _MISSING_CODES:
            if code < min(0, least - max(1, most - least)) or code > most + 3 * (most - least):
                for line in (each for each in self.lines if each not in self._kept and code in each.numbers.values()):
                    self.doubts[line] = f"It has a {code:.0f}. If that stands for a missing rating, empty such cells."

    def _single_matches(self, crossing: set[int]) -> Iterator[tuple[Line, Match]]:
        trusted = [line for line in self.lines if line not in self.suspects]
        suspects = [line for line in self.lines if line in self.suspects][:_EDGE]
        for line in dict.fromkeys([*suspects, *self.lines[:_EDGE], *self.lines[-_EDGE:]]):
            position = self.lines.index(line)
            before, after = self.lines[:position], self.lines[position + 1 :]
            choices = [before + after, *([trusted] if line in self.suspects else [])]
            choices += [side for side in (before, after) if before and after]
            if matches := [match for sources in choices if (match := best_match(line, sources, crossing, self.lines))]:
                yield line, max(matches)

    def _is_sure(self, line: Line, match: Match, bits: int) -> bool:
        if line in self.suspects:
            return match.bits >= 1 and (line.role != "extreme" or match.formula in ("minimum", "maximum"))
        if _is_numbered(line) or (line.role != "id" and could_be_scores(line, self.lines)):
            return False
        return match.bits >= max(bits, _SURE_A_CELL * match.cells)

    def _doubt(self, line: Line, match: Match) -> None:
        if line not in self._kept:
            self.doubts[line] = f"Its numbers are the {match.formula} of the others."


def _block_at_end(lines: list[Line], crossing: set[int]) -> list[tuple[Line, Match]]:
    """The most lines at the end that were all computed from those before them."""
    for cut in range(max(2, len(lines) - _EDGE), len(lines)):
        block = []
        for line in lines[cut:]:
            if not (match := best_match(line, lines[:cut], crossing, lines)):
                break
            block.append((line, match))
        else:
            return block
    return []


def _doubt_at_edge(line: Line, match: Match, is_beside_statistic: bool) -> int:
    if _is_numbered(line):
        return _DOUBT_OF_NUMBERED
    if is_beside_statistic:
        return 0
    # Where raters mostly agree, their median shows only in the few cells in which they don't.
    return _DOUBT_AT_EDGE if match.cells < _MANY_CELLS else _DOUBT_OF_MANY


def _is_numbered(line: Line) -> bool:
    return line.role in ("one_rater", "one_item") or bool(re.search(r"\d", line.name))


def _doubt_of_name(line: Line, has_names: bool, are_numbered: bool) -> str | None:
    if line.role in ("statistic", "maybe_statistic", "score"):
        return "Its name may be that of a statistic."
    if not line.name:
        return "Unlike the others, it has no name." if has_names else None
    return "Unlike the others, it is not numbered." if are_numbered and not _is_numbered(line) else None
