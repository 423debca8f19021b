"""Which columns of a sheet hold scores, and which one names its rows."""

import math
import re
from collections.abc import Sequence
from itertools import combinations, groupby

from cotext_corpus.formats.ratings.formulas import could_be_scores
from cotext_corpus.formats.ratings.header import LABEL_ROLES, counts_up
from cotext_corpus.formats.ratings.lines import Decisions, Line
from cotext_corpus.formats.ratings.names import SUMMARY_ROLES, role_of

# Such as "7/10", "85%" or "5 - good", but no date or time.
_SCORE_WITH_TEXT = re.compile(r"(?!\d+([-./])\d+\1\d|\d+:\d\d)[-+]?\d.{0,20}")
_SURE_COUNTER = 5
# A rater comes back to the same numbers.
_TOO_MANY_DISTINCT = 20


def score_columns(columns: list[Line], decisions: Decisions) -> tuple[list[Line], Line | None]:
    """Also gives the column that names the rows."""
    has_header = any(column.name for column in columns)
    named = [column for column in columns if column.role in LABEL_ROLES and column.cells]
    has_rater_rows = any(column.role == "rater" for column in named)
    unknown = [column for column in columns if column.numbers and not column.role]
    scores: list[Line] = []
    labels: list[tuple[Line, str]] = []
    for position, column in enumerate(columns):
        if (wish := decisions.wish(column)) is not None:
            reason = None if wish else "as asked"
        elif column.cells and (column.role == "one_rater" or (scores and column.name == "N")):
            reason = None
        elif has_rater_rows and _may_be_rated_word(column, unknown):
            raise decisions.question_about(column, "Its name is that of a heading, and its numbers could be scores.")
        else:
            reason = _why_no_scores(column, not position, decisions)
            if not reason and not scores and column.role not in ("one_item", *SUMMARY_ROLES):
                has_label = bool(named) or any(why in ("names", "numbering", "text") for _, why in labels)
                reason = _why_labels(column, columns[position + 1 : position + 9], has_header, has_label, decisions)
        if not reason:
            scores.append(column)
        elif column.cells or column.name:
            labels.append((column, reason))
    candidates = [column for column, reason in labels if reason in ("names", "numbering", "text") and column.cells]
    candidates = [each for each in candidates if each in named or not scores or each.key < scores[0].key]
    label = min(candidates, key=_label_rank, default=None)
    for column, reason in labels:
        if column is not label:
            decisions.leave_out(column, reason)
    return scores, label


def refuse_unnamed_list(columns: Sequence[Line], decisions: Decisions) -> None:
    """A row for each score shows in two columns whose values repeat, though no pair of them does."""
    filled = [column for column in columns if column.cells]
    if not 3 <= len(filled) <= 8 or any(column.role == "one_rater" for column in filled):
        return
    rows = max(len(column.cells) for column in filled)
    repeating = [each for each in filled if len(each.cells) >= 0.9 * rows and 2 <= len(_values(each)) <= 0.7 * rows]
    for first, second in combinations(repeating, 2):
        pairs = [(cell.text, second.cells[key].text) for key, cell in first.cells.items() if key in second.cells]
        others = [each for each in filled if each not in (first, second) and each.numbers]
        is_dense = len(pairs) >= 0.75 * len(_values(first)) * len(_values(second))
        is_regular = is_dense or any(not each.numbers or _is_grouped(each) for each in (first, second))
        if len(set(pairs)) == len(pairs) and is_regular and 1 <= len(others) <= 2:
            raise decisions.question(
                f"{first.place} and {second.place} seem to say who rated what, with one score a row. If so, head the "
                'columns item, rater and score. If not, set "raters in" to columns or rows.'
            )


def _may_be_rated_word(column: Line, unknown: list[Line]) -> bool:
    """Such as "time", among columns that are named for the words which were rated."""
    is_numeric = column.role in ("item", "text", "remark") and len(column.numbers) == len(column.cells)
    return is_numeric and len(unknown) > 1 and column.key > unknown[0].key and could_be_scores(column, unknown)


def _why_no_scores(column: Line, is_first: bool, decisions: Decisions) -> str | None:
    if not column.cells:
        return "empty"
    if column.role in LABEL_ROLES:
        return "names"
    if column.role == "remark":
        return "remarks"
    texts = [cell.text for cell in column.cells.values() if cell.number is None and not cell.text.startswith("#")]
    if is_first:
        texts = [text for text in texts if role_of(text) not in SUMMARY_ROLES] if column.numbers else texts
    if len(texts) > len(column.numbers) and column.role != "statistic":
        if not is_first and all(map(_SCORE_WITH_TEXT.fullmatch, texts)):
            raise decisions.question_about(column, f"It has cells such as {texts[0]!r}, and a score is a bare number.")
        if not is_first and len(column.numbers) > len(texts) / 4:
            raise decisions.question_about(column, "It has some numbers, but mostly text.")
        return "text"
    numbers = list(column.numbers.values())
    return "numbering" if len(numbers) >= _SURE_COUNTER and _is_counter(numbers) else None


def _why_labels(column: Line, later: list[Line], has_header: bool, has_label: bool, decisions: Decisions) -> str | None:
    """For a column of numbers that stands before all scores."""
    numbers = list(column.numbers.values())
    if has_header and not column.name and not has_label and all(each.name for each in later[:1]):
        return "names"
    if len(numbers) < 2 or len(set(numbers)) < len(numbers):
        return None
    are_whole = all(number.is_integer() for number in numbers)
    following = next((each for each in later if each.cells), None)
    is_before_text = following and not following.numbers and len(following.cells) >= len(numbers)
    if not column.name and (counts_up(numbers) or (is_before_text and any(each.numbers for each in later))):
        return "numbering"
    is_ordered = len(numbers) > 2 and (numbers == sorted(numbers) or counts_up(sorted(numbers)))
    highest = max((number for each in later for number in each.numbers.values()), default=math.inf)
    is_unlike_scores = len(numbers) >= _TOO_MANY_DISTINCT or (len(numbers) >= _SURE_COUNTER and max(numbers) > highest)
    may_be_ids = are_whole and (is_before_text or not column.name or is_unlike_scores)
    if (is_ordered and len(numbers) > _SURE_COUNTER) or (not has_label and (is_ordered or may_be_ids)):
        raise decisions.question_about(column, "Its numbers are all different, and may just number the rows.")
    return None


def _is_counter(numbers: list[float]) -> bool:
    """Rows of totals may have summed it too."""
    return counts_up(numbers[: max(_SURE_COUNTER, int(0.7 * len(numbers)))])


def _label_rank(column: Line) -> tuple[int, bool]:
    roles = ("item", "rater", "id")
    return roles.index(column.role) if column.role in roles else len(roles), len(_values(column)) < len(column.cells)


def _values(column: Line) -> set[str]:
    return {cell.text for cell in column.cells.values()}


def _is_grouped(column: Line) -> bool:
    return sum(1 for _ in groupby(cell.text for cell in column.cells.values())) == len(_values(column))
