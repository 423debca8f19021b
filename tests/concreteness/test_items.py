import pytest

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext_concreteness.formats.items import read_items

HEADER = "TARGET\tPOS\tINDEX\tTEXT\tMEAN\n"
TEXT = 'Say " cheese " , and cross the fields . '
ROW = f"field\tN\t8\t{TEXT}\t6.25\n"
QUOTED = '"' + TEXT.replace('"', '""') + '"'


def read(content):
    items = read_items(InputFile("items.tsv", content if isinstance(content, bytes) else content.encode()), rated=True)
    return [(item.query.text[item.query.start : item.query.end], item.lemma, item.pos, item.rating) for item in items]


@pytest.mark.parametrize(
    "content",
    [
        HEADER + ROW,
        f"testset_idx\tTARGET\tPOS\tINDEX\tTEXT\tAVG\n7\tfield\tN\t8\t{QUOTED}\t6.25\n",
        HEADER + f'"field\tN\t8\t{QUOTED[1:-1]}\t6.25"\n',
        f"Ratings\r\n\r\ntarget;pos;index;text;mean\r\nField;noun;8,0;{QUOTED};6,25\r\n;;;;\r\n".encode("utf-16"),
        HEADER + ROW + HEADER,
        "lemma,pos,sentence,start,end,rating\nfield,N,Green fields,6,12,6.25",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert read(content) == [("fields", "field", "N", 6.25)]


def test_punctuation_and_elisions_are_no_part_of_an_indexed_word():
    assert read(HEADER + "aria\tN\t1\tRegola l'aria.\t5\n")[0][0] == "aria"


def test_an_irregular_form_is_taken_where_the_index_points():
    assert read(HEADER + "go\tV\t1\tShe went home .\t4\n")[0][0] == "went"


def test_an_index_far_from_its_target_is_followed_with_a_note():
    [item] = read_items(InputFile("items.tsv", f"{HEADER}take\tV\t1\tHe got it by taking care\t4\n".encode()))
    assert (item.query.start, item.query.end) == (3, 6)
    assert "TARGET stands at 4" in item.note


def test_an_index_counted_from_one_is_put_right_with_a_note():
    [item] = read_items(InputFile("items.tsv", f"{HEADER}field\tN\t2\tGreen fields rustle\t6\n".encode()))
    assert (item.query.start, item.query.end) == (6, 12)
    assert "TARGET stands at 1" in item.note


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + ROW.replace("6.25", "625"), "line 2: the rating is '625'"),
        (HEADER + ROW.replace("6.25", "nan"), "from 1 to 7"),
        (HEADER + "run\tV\t40\tShe went\t4\n", "INDEX 40 is no word"),
        (HEADER + ROW.replace("\t8\t", "\t-1\t"), "whole number"),
        (HEADER + "field\tN\t0\t\t6\n", "TEXT is empty"),
        ("TARGET,TEXT,MEAN\nfield,Well, fields,6\n", "more cells than the header"),
        ("TARGET\tTEXT\nfield\tfields\n", "no column 'mean'"),
        (ROW, "needs a header"),
        (HEADER, "no rows"),
    ],
)
def test_a_faulty_table_is_refused_with_its_place_and_cause(content, message):
    with pytest.raises(InvalidInputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("row", "rated"),
    [
        ("go\tV\t1\tHe went golfing", "went"),
        ("see\tV\t1\tI saw seeds", "saw"),
        ("house\tN\t2\tHer house holds books", "house"),
        ("take\tV\t2\tShe took the table", "took"),
        ("sedersi\tV\t3\tLei si siede qui", "siede"),
        ("perdere\tV\t2\tHa perso tutto", "perso"),
    ],
)
def test_a_form_of_the_target_outranks_a_word_that_only_starts_like_it(row, rated):
    assert read(f"{HEADER}{row}\t4\n")[0][0] == rated


def test_a_faulty_row_can_be_passed_over():
    faults, content = [], f"{HEADER}field\tN\tx\tGreen fields\t6\n{ROW}"
    assert [item.place for item in read_items(InputFile("a", content.encode()), on_fault=faults.append)] == ["line 3"]
    assert [fault.detail[:23] for fault in faults] == ["a, line 2: INDEX is 'x'"]


def test_fences_and_full_width_digits_change_nothing():
    assert read(f"```tsv\n{HEADER}{ROW}```\n".replace("6.25", "６．２５")) == read(HEADER + ROW)


def test_an_offset_that_may_be_one_or_a_thousand_is_refused():
    with pytest.raises(InvalidInputError, match=r"START is '1\.000'"):
        read("text;start;end;mean\nA long text;1.000;1.005;4")
