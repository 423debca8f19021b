import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.api.concreteness import TargetItem
from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext.files.spreadsheets import Sheet, write_xlsx
from cotext_concreteness.formats.columns import ColumnChoice
from cotext_concreteness.formats.rated_tables import RatedTable, as_csv, joined
from cotext_concreteness.formats.stimuli import read_stimuli

WORDS = ["apple", "ice cream", "target"]


def read(content, name="standard input", **choice):
    file = InputFile(name, content if isinstance(content, bytes) else content.encode())
    return read_stimuli(file, ColumnChoice(**choice))


def queries(content, name="standard input", **choice):
    return [row.query for table in read(content, name, **choice) for row in table.rows]


@pytest.mark.parametrize(
    "content",
    [
        "apple\nice cream\ntarget\n",
        "Word\r\napple\r\n\r\nice cream\r\ntarget",
        "Stimuli of experiment 2\n\napple\nice cream\ntarget",
        "# Nouns\n- apple\n* ice cream\n\nOthers:\n• target",
        "Nouns\n1. apple\n2) ice cream\n(3) target",
        "1 apple\n2 ice cream\n3 target",
        "apple, ice cream, and target",
        'Nouns: "apple"; "ice cream"; "target"',
        '["apple", "ice cream", "target"]',
        '{"words": ["apple", "ice cream", "target"]}',
        '{"n": [1], "Word": "apple"}\n{"word": "ice cream"}\n{"word": "target"}',
        "1,apple\n2,ice cream\n3,target",
        "stim\tfrequency\napple\t4,5\nice cream\tNA\ntarget\t5",
        "List A;;\nitem;condition;word\n1;a;apple\n2;a;ice cream\n3;b;target",
    ],
)
def test_a_list_reads_the_same_however_it_was_typed(content):
    assert queries(content) == WORDS


@pytest.mark.parametrize("content", ["apple\nice cream\ntarget", "words\napple\nice cream\ntarget"])
def test_one_column_is_a_list(content):
    assert queries(content, "list.csv") == WORDS


def test_a_list_may_be_of_phrases():
    assert queries("ferro da stiro\ndiritti umani\nmela") == ["ferro da stiro", "diritti umani", "mela"]


def test_sentences_under_an_unknown_name_are_pointed_out():
    assert read("word,frame\ndog,The dogs barked.")[0].unread_sentences() == "frame"
    assert read("word,note\ndog,seen in the pilot")[0].unread_sentences() is None


def test_what_is_taken_for_a_heading_is_reported():
    assert read("word\napple\npear")[0].notes == ['line 1 ("word") is taken for a heading']


@pytest.mark.parametrize(
    "text",
    [
        "Rain fell.",
        "Yes, she left.\nNo, he stayed.",
        'The text, "the target, and\tthe index.\n',
        "The dog barked\nand the cat ran\naway",
        "He bought apples, pears, plums, figs.",
        "In total, 12, or so, came.\nOf these, 3, at most, stayed.",
    ],
)
def test_prose_is_no_list(text):
    assert read(text) == []


def test_a_faulty_row_keeps_its_place_and_its_cells():
    [table] = read("id,word,sentence\n1,,A dog.\n2,dog,Well, a dog.\n3,dog,A dog.")
    assert [row.query for row in table.rows] == [None, None, TargetItem("A dog.", target="dog")]
    assert [row.cells[0] for row in table.rows] == ["1", "2", "3"]


def test_columns_can_be_named():
    content = "prime,probe,frame,text\ncat,dog,A dog.,x\nsun,moon,The moon.,y"
    assert queries(content, word="probe", alone=True) == ["dog", "moon"]
    assert queries(content, word="probe", text="frame")[0] == TargetItem("A dog.", target="dog")
    assert queries("cat,dog\nsun,moon", word="2") == ["dog", "moon"]
    with pytest.raises(InvalidInputError, match=r"--column\. It starts with: 'prime', 'probe'"):
        read(content, "a.csv")


def test_a_sheet_that_explains_the_columns_is_no_table_of_words():
    cover = Sheet("About", [("id", 9), ("the item's number", 9)], [["word", "what was shown"], ["rt", "a time"]])
    [table] = read(write_xlsx([cover, Sheet("Data", [("id", 9), ("word", 9)], [[1, "apple"]])]))
    assert (table.sheet, table.notes) == ("Data", ['the sheet "About" is no table of words'])


def rated(header, *rows):
    return RatedTable("a", None, header, ["score"], [(row, {"score": 1.23456}) for row in rows])


def test_tables_share_the_columns_that_they_have_in_common():
    header, rows = joined([rated(["n", "n", "Score"], ["a", "b", "c"]), rated(["x", "n"], ["d", "e"])])
    assert header == ["n", "n", "Score", "x", "cotext_score"]
    assert rows == [["a", "b", "c", None, 1.235], ["e", None, None, "d", 1.235]]


def test_labels_that_would_become_one_number_stay_text():
    assert [row[:2] for row in joined([rated("ab", ["1.1", "1.1"], ["1.10", "-2"])])[1]] == [["1.1", 1.1], ["1.10", -2]]


@settings(max_examples=30)
@given(st.lists(st.from_regex(r"-?[1-9][0-9]{0,3}[.,]50|0[0-9]{2}|[a-z]+", fullmatch=True), min_size=1))
def test_csv_gives_cells_back_as_they_were_written(cells):
    content = as_csv([rated(["a"], *([cell] for cell in cells))]).decode("utf-8-sig")
    assert [row[0] for row in csv.reader(content.splitlines())][1:] == cells


def test_a_first_row_with_a_missing_number_is_no_header():
    assert queries("dog,NA\ncat,2.1\nhope,3.4", "words.csv") == ["dog", "cat", "hope"]


def test_words_beside_their_categories_are_no_list():
    content = "dog\tanimal\ncat\tanimal\nsaw\ttool"
    with pytest.raises(InvalidInputError, match="--column"):
        read(content, "words.txt")
    assert queries(content, "words.txt", word="1") == ["dog", "cat", "saw"]
