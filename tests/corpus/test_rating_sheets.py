"""A sheet gives the scores of its clean form, or a question. It never gives other scores."""

import statistics
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.api.corpus import SheetOptions
from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.formulas import write_csv
from cotext.files.inputs import InputFile
from cotext_corpus.formats.rating_sheets import read_ratings
from tests.workbooks import workbook_of

NAMES = ["Ana", "Luis", "Eva", "Jörg", "Chiara", "Tom"]
SCORES = [[10, 60, 4], [20, 85, 7], [5, 20, 3], [15, 90, None], [2, 10, 1], [12, 40, 6], [25, 95, 8], [8, 55.5, 2]]
HEADER = ["item", *NAMES[:3]]
ROWS = [[number, *scores] for number, scores in enumerate(SCORES, 1)]
STATISTICS = {
    statistics.fmean: ["Mean", "Promedio", "Mittelwert", "Media", "Ø", "M"],
    sum: ["Total", "Suma", "Summe", "Somma", "TOTALE:"],
    statistics.stdev: ["SD", "Desv. típica", "Standardabweichung", "Dev. st."],
    statistics.median: ["Median", "Mediana"],
}
ODD_NAMES = ["", "alle zusammen", "conjunto", "esito", "xx"]


def transposed(rows):
    return [list(line) for line in zip(*rows, strict=True)]


def computed(formula, values, digits=2):
    given = [value for value in values if value is not None]
    return round(formula(given), digits) if len(given) > 1 else None


def with_column(name, formula):
    return [[*HEADER, name], *([*row, computed(formula, row[1:])] for row in ROWS)]


def total_row(name, formula):
    return [name, *(computed(formula, column) for column in transposed(SCORES))]


def pasted(rows, separator="\t", decimal="."):
    def text(cell):
        return "" if cell is None else cell if isinstance(cell, str) else str(cell).replace(".", decimal)

    return "\n".join(separator.join(map(text, row)) for row in rows).encode()


def read(content, **options):
    return read_ratings(
        InputFile("f", content if isinstance(content, bytes) else pasted(content)), SheetOptions(**options)
    )


def values(sheet):
    return [list(scores.values()) for scores in sheet.ratings.values()]


def by_rater(scores):
    return [[score for score in column if score is not None] for column in transposed(scores)]


LONG = [[row[0], name, score] for row in ROWS for name, score in zip(NAMES, row[1:], strict=False)]
SAMPLE = [
    [97 - 11 * at % 50, "Llovía, y mucho; hacía frío.", f'Dijo "no", {at} veces.', *row]
    for at, row in enumerate(SCORES)
]
SHEETS = {
    "no item column": [HEADER[1:], *SCORES],
    "no header": ROWS,
    "empty corner": [["", *NAMES[:3]], *ROWS],
    "odd corner": [["Lfd.", *NAMES[:3]], *ROWS],
    "numbered raters": [["item", 1, 2, 3], *ROWS],
    "titles": [["Ronda 1, mayo, 2026"], ["Scale", 1, 100], [], HEADER, *ROWS, [], ["Rated in May, by three"]],
    "title and no header": [["Ronda 1"], *ROWS],
    "two header rows": [["", "Raters", "", ""], HEADER, *ROWS],
    "joined files": [HEADER, *ROWS[:4], HEADER, *ROWS[4:]],
    "comments": [[*HEADER, "Kommentar", "why"], *([*row, 2, "unclear" * (row[0] % 2)] for row in ROWS)],
    "facts": [["item", "length", *NAMES[:3]], *([row[0], 8 + row[0] % 2, *row[1:]] for row in ROWS)],
    "pandas": [["", *HEADER], *([row[0] - 1, *row] for row in ROWS)],
    "raters in rows": transposed([["Evaluador", *NAMES[:3]], *ROWS]),
    "numbered raters in rows": transposed([["", "Rater 1", "Rater 2", "Rater 3"], *ROWS]),
    "a form's answers": transposed([["Timestamp", *["2026-05-01 10:00"] * 3], *([f"Q{n}", *r] for n, *r in ROWS)]),
    "long": [["Satz", "Bewerter", "Bewertung"], *LONG, ["Summe", None, 583.5]],
    "long with means": [["item", "rater", "rating"], *LONG, *([r[0], "xx", computed(sum, r[1:])] for r in ROWS)],
    "summed items": [*ROWS, total_row(None, sum)],
    "sample": write_csv([["item", "context", "sentence", "rater 1", "rater 2", "rater 3"], *SAMPLE]),
    "sample without its header": write_csv(SAMPLE),
    "decimal commas": pasted([["a, b"], ["c, d"], *with_column("", statistics.fmean)], ";", ","),
    "xlsx": workbook_of([["Read me"], ["Version", 2]], [*with_column(None, sum), total_row("Total", sum)]),
    "mean first": [[row[0], row[-1], *row[1:-1]] for row in with_column("xx", statistics.fmean)],
    "geometric mean": with_column("xx", statistics.geometric_mean),
    "extremes": [*with_column("Max", max), total_row("Min", min), total_row("N", len)],
    "stale mean": [*with_column("xx", statistics.fmean)[:-1], [*ROWS[-1], 3.25]],
}


@pytest.mark.parametrize("name", SHEETS)
def test_an_ordinary_sheet_gives_the_scores_of_the_clean_one(name):
    assert values(read(SHEETS[name])) == by_rater(SCORES)


@pytest.mark.parametrize("formula", STATISTICS)
def test_a_statistic_is_left_out_by_its_name_or_its_values_and_is_reported(formula):
    for name in [*STATISTICS[formula], ""]:
        sheet = read([*with_column(name, formula), total_row(name, formula)])
        assert values(sheet) == by_rater(SCORES), name
        assert sorted(each.place for each in sheet.reading.left_out) == ["column 5", "line 10"]


@pytest.mark.parametrize(
    ("rows", "cause", "answer"),
    [
        (SCORES, "column 1: .* may just number the rows", {"keep": ["column 1"]}),
        (transposed([["", *NAMES[:3]], *ROWS]), "each column a rater, or each row", {"raters_in": "rows"}),
        ([[1, 2, 3], *SCORES], "line 1: do these numbers name", {"header": "yes", "raters_in": "columns"}),
        (with_column("Gold", lambda row: row[0] % 3), '"Gold"', {"leave_out": ["gold"]}),
        (with_column("xx", min), "the minimum of the others", {"leave_out": ["xx"]}),
        (with_column("xx", lambda row: row[0] / 25), "another scale", {"leave_out": ["column 5"]}),
        (with_column("xx", lambda row: 0.7 * row[0] + 0.3 * row[-1] + 0.11), "more decimals", {"leave_out": ["xx"]}),
        ([["Cod", *NAMES[:3]], *([row[0] * 377 % 1000, *row[1:]] for row in ROWS)], '"Cod"', {"leave_out": ["Cod"]}),
        (
            [
                ["palabra", *NAMES[:3]],
                *([word, *row] for word, row in zip("a b media d e f g h".split(), SCORES, strict=True)),
            ],
            '"media"',
            {"keep": ["media"]},
        ),
        ([HEADER, *ROWS, ["xx", 1, 2, 77]], "line 10: .* not numbered", {"leave_out": ["line 10"]}),
    ],
)
def test_a_doubt_is_a_question_that_an_option_answers(rows, cause, answer):
    with pytest.raises(InvalidInputError, match=cause) as error:
        read(rows)
    assert error.value.code == "ambiguous_sheet"
    assert values(read(rows, **answer)) == by_rater(SCORES)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (LONG, "head the columns item, rater and score"),
        ([[item, NAMES.index(name), score] for item, name, score in LONG], "head the columns"),
        ([["item", "Ana", "Luis"], [1, 3, "7/10"], [2, 4, "8/10"]], "7/10"),
        ([["item", "rater 1", "rater 2"], [1, None, None]], "no scores yet"),
        (b"| item | Ana |\n|---|---|\n| 1 | 7 |", "tabs, semicolons or commas"),
    ],
)
def test_a_sheet_that_cannot_be_read_gets_the_cause(rows, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(rows)


WORDS = "dog love table idea cat hope stone truth apple fear chair justice".split()


def rated_words(seed, raters):
    """A row for each word, on a scale of 1 to 7. Several lie at its floor or its ceiling."""
    random = Random(seed)
    truths = [random.choice([1, 1, 2, 4, 6, 7, 7]) for _ in WORDS]
    return [[min(7, max(1, truth + random.choice([-1, 0, 0, 1]))) for _ in range(raters)] for truth in truths]


def outcome_of(rows):
    try:
        return values(read(rows))
    except InvalidInputError as error:
        return error.code


@pytest.mark.parametrize("raters", [3, 5, 15])
def test_words_at_the_ends_of_a_scale_are_not_taken_for_statistics(raters):
    header, questions = ["word", *(f"rater {number}" for number in range(raters))], 0
    for seed in range(30):
        scores = rated_words(seed, raters)
        outcome = outcome_of([header, *([word, *row] for word, row in zip(WORDS, scores, strict=True))])
        assert outcome in (by_rater(scores), "ambiguous_sheet"), seed
        questions += outcome == "ambiguous_sheet"
    assert questions <= 2


@pytest.mark.parametrize("corner", ["ID", "Code", "Timestamp", "ResponseId", "Name", ""])
@pytest.mark.parametrize("participants", [6, 15])
def test_a_row_for_each_participant_is_never_read_as_an_item(corner, participants):
    scores = rated_words(0, participants)
    rows = [[corner, *WORDS], *([f"P{at}", *row] for at, row in enumerate(transposed(scores)))]
    assert outcome_of(rows) in (by_rater(scores), "ambiguous_sheet")
    assert values(read(rows, raters_in="rows")) == by_rater(scores)


@pytest.mark.parametrize("word", ["time", "word", "value", "agreement", "sum"])
@pytest.mark.parametrize("place", [5, 11])
def test_a_rated_word_that_is_also_a_heading_is_kept_or_asked_about(word, place):
    scores, words = rated_words(1, 8), [*WORDS[:place], word, *WORDS[place + 1 :]]
    rows = [["participant", *words], *([f"P{at}", *row] for at, row in enumerate(transposed(scores)))]
    assert outcome_of(rows) in (by_rater(scores), "ambiguous_sheet")
    assert values(read(rows, keep=[word])) == by_rater(scores)


@pytest.mark.parametrize("name", ["frequency", "letters", "Silben", "confidence 1", "AoA"])
def test_facts_about_the_words_are_no_raters(name):
    scores = rated_words(2, 3)
    rows = [[word, *row, 3.25 + len(word) * 0.37] for word, row in zip(WORDS, scores, strict=True)]
    assert outcome_of([["word", *NAMES[:3], name], *rows]) == ("ambiguous_sheet" if name == "AoA" else by_rater(scores))


@pytest.mark.parametrize("name", ["N", "Rater N"])
def test_a_rater_may_be_called_n(name):
    assert values(read([["item", "A", "B", name], *ROWS])) == by_rater(SCORES)


@pytest.mark.parametrize("code", [-99, -9, 99, 999])
def test_a_code_for_a_missing_rating_is_no_score(code):
    rows = [[word, *row] for word, row in zip(WORDS, rated_words(3, 3), strict=True)]
    rows[4][2] = code
    with pytest.raises(InvalidInputError, match=f"It has a {code}. If that stands for a missing rating"):
        read([["word", *NAMES[:3]], *rows])


def test_raters_who_agree_or_are_called_max_stay():
    rows = [["item", "Ana", "Max", "Eva"], *([at, score, score, score] for at, score in enumerate([1, 3, 2, 3, 1]))]
    assert read(rows).reading.raters == ["Ana", "Max", "Eva"]


def test_a_misspelt_answer_is_refused():
    with pytest.raises(InvalidInputError, match='"Lusi"'):
        read([HEADER, *ROWS], leave_out=["Lusi"])


def test_a_server_bounds_the_text_of_a_small_workbook():
    with pytest.raises(TooLargeError, match="1,000 characters"):
        read_ratings(InputFile("f", workbook_of([["x" * 100]] * 20), max_characters=1000))


def untidy_sheet(random):
    """Gives the scores, and a sheet of them with a random choice of what people add and leave out."""
    raters, scale = random.randint(2, 6), random.choice([5, 7, 100])
    truths = [random.uniform(1, scale) for _ in range(random.randint(2 * raters + 4, 30))]
    noise = scale * random.choice([0.1, 0.3, 1])
    scores = [[min(scale, max(1, round(random.gauss(truth, noise)))) for _ in range(raters)] for truth in truths]
    if raters > 2:
        for row in random.sample(scores, random.randint(0, 3)):
            row[random.randrange(raters)] = None

    def statistics_of(lines):
        for formula in random.sample(list(STATISTICS), random.choice([0, 1, 1, 2, 3])):
            digits = random.choice([1, 2, 12])
            name = random.choice(random.choice([STATISTICS[formula], ODD_NAMES]))
            yield name, [computed(formula, line, digits) for line in lines]

    has_header, has_items = random.random() < 0.75, random.random() < 0.75
    names = random.choice([NAMES[:raters], [f"Juez {number + 1}" for number in range(raters)]])
    columns = [*zip(names, transposed(scores), strict=True), *statistics_of(scores)]
    rows = [[number, *row] for number, row in enumerate(transposed([cells for _, cells in columns]), 1)]
    # With no names, a median of a short scale is a row like any other.
    totals = statistics_of(transposed(rows)[1:]) if has_items else []
    rows += [[name, *cells] for name, cells in totals]
    rows = [[random.choice(["item", "Nr.", "", "Frase"]), *(name for name, _ in columns)]] * has_header + rows
    rows = [row[not has_items :] for row in rows]
    if has_header and has_items and random.random() < 0.25:
        rows = transposed([[random.choice(["rater", ""]), *rows[0][1:]], *rows[1:]])
    rows = [["Valoraciones, ronda 2"]] * random.randint(0, 1) + rows
    return scores, pasted(rows, *random.choice([("\t", "."), ("\t", ","), (";", ",")]))


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_an_untidy_sheet_gives_its_scores_or_a_question(seed):
    scores, content = untidy_sheet(Random(seed))
    try:
        outcome = values(read(content))
    except InvalidInputError as error:
        outcome = error.code
    assert outcome in (by_rater(scores), "ambiguous_sheet")
