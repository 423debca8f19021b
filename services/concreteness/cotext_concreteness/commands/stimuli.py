"""Rating a stimulus table, whose rows all keep their place."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cotext.api.concreteness import TargetItem, TargetScore, WordRating
from cotext.api.envelope import Failure
from cotext.api.errors import InvalidInputError
from cotext.cli.job import Job, reason_of
from cotext.cli.output import print_line, print_table
from cotext_concreteness.commands.results import Results
from cotext_concreteness.formats.rated_tables import RatedTable, as_cell, distinct_names
from cotext_concreteness.formats.stimuli import Stimulus, StimulusTable
from cotext_concreteness.words.tokens import unbroken

_ADDED_TO_WORDS = ("score", "known", "language", "error", "file", "place")
_ADDED_TO_TARGETS = ("score", "word", "start", "end", "language", "error", "file", "place")
_LANGUAGE_CODES = ("wrong_language", "unsupported_language", "unknown_language")
_MOST_SHOWN_COLUMNS = 12

Outcome = dict[str, Any]


def rate_table(job: Job, results: Results, name: str, table: StimulusTable, given: str | None) -> None:
    answers, language = _answers(job, table, given)
    for note in table.notes:
        job.note(f"{name}: {note}, and is left out.")
    remaining, outcomes = iter(answers), []
    for row in table.rows:
        outcome = _outcome(row, None if row.query is None else next(remaining), language)
        if "error" in outcome:
            job.fault(f"{name}, {row.place}: {outcome['error']}")
        elif row.note:
            job.note(f"{name}, {row.place}: {row.note}")
        outcomes.append(outcome)

    names, rated = distinct_names(table.header), list(zip(table.rows, outcomes, strict=True))
    listed = [outcome | {"columns": dict(zip(names, row.cells, strict=True))} for row, outcome in rated]
    value = {"file": name} | ({"sheet": table.sheet} if table.sheet else {}) | {"language": language, "results": listed}
    added = _ADDED_TO_TARGETS if table.has_sentences else _ADDED_TO_WORDS
    rows = [(row.cells, outcome | {"file": name}) for row, outcome in rated]
    languages = ", ".join(dict.fromkeys(filter(None, (outcome.get("language") for outcome in outcomes))))
    title = ", ".join(filter(None, [name, table.sheet])) + (f" ({languages})" if languages else "")
    results.add(RatedTable(name, table.sheet, table.header, added, rows), value, lambda: _show(title, table, outcomes))


def _answers(
    job: Job, table: StimulusTable, given: str | None
) -> tuple[Sequence[TargetScore | WordRating | Failure], str | None]:
    client, queries = job.client.concreteness, [row.query for row in table.rows]
    if not table.has_sentences:
        words = client.words(given, [query for query in queries if isinstance(query, str)], on_error="item")
        return words.results, words.language
    targets = client.targets(given, [query for query in queries if isinstance(query, TargetItem)], on_error="item")
    _check_language(targets.results, is_named=given is not None)
    return targets.results, targets.language


def _check_language(answers: Sequence[TargetScore | Failure], *, is_named: bool) -> None:
    """Where most rows are in another language than the one named, so are those that are too short to show it."""
    failures = (answer for answer in answers if isinstance(answer, Failure))
    refusals = Counter((each.error.code, reason_of(each)) for each in failures if each.error.code in _LANGUAGE_CODES)
    if refusals and (refusals.total() > len(answers) / 2 if is_named else refusals.total() == len(answers)):
        [((code, reason), _)] = refusals.most_common(1)
        raise InvalidInputError(reason, code=code)


def _outcome(row: Stimulus, answer: TargetScore | WordRating | Failure | None, language: str | None) -> Outcome:
    outcome: Outcome = {"place": row.place}
    if isinstance(answer, WordRating):
        return outcome | {"word": answer.word, "score": answer.score, "known": answer.known, "language": language}
    if isinstance(answer, TargetScore) and isinstance(row.query, TargetItem):
        text, start, end = row.query.text, answer.start, answer.end
        found = {"word": unbroken(text[start:end]), "start": start, "end": end}
        return outcome | found | {"score": answer.score, "text": text, "language": answer.language}
    return outcome | {"score": None, "error": reason_of(answer) if isinstance(answer, Failure) else row.note}


def _show(title: str, table: StimulusTable, outcomes: Sequence[Outcome]) -> None:
    is_wide = len(table.header) > _MOST_SHOWN_COLUMNS
    columns = ["Place", "Word"] if is_wide else [*table.header, *["Rated"] * table.has_sentences]
    rows = []
    for row, outcome in zip(table.rows, outcomes, strict=True):
        word, score = outcome.get("word"), outcome["score"]
        own = [None if cell is None else str(as_cell(cell)) for cell in row.cells]
        cells = [row.place, word] if is_wide else [*own, *[word] * table.has_sentences]
        remark = "error" if "error" in outcome else "not a known word" if outcome.get("known") is False else None
        rows.append([*cells, None if score is None else f"{score:.2f}", remark])
    has_remarks = any(row[-1] for row in rows)
    print_table(title, [*columns, "Score", *["Note"] * has_remarks], (row if has_remarks else row[:-1] for row in rows))
    if is_wide:
        print_line(f"The table's {len(table.header)} columns don't fit here. To get them all, give -o NAME.xlsx.")
