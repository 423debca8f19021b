import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct
from openpyxl import Workbook

from cotext.api.errors import InvalidInputError
from cotext.files.formulas import write_csv
from cotext.files.inputs import InputFile
from cotext.files.records import Schema, read_records, read_structs
from cotext.files.rows import decimal_number
from cotext_boundary.formats.documents import read_documents
from cotext_boundary.formats.labelled import kind_of
from cotext_boundary.formats.topics import read_topics
from cotext_concreteness.formats.items import read_items
from cotext_concreteness.formats.norms import read_norms
from cotext_corpus.formats.corpora import read_corpus
from cotext_corpus.formats.rating_sheets import read_ratings
from cotext_corpus.formats.sentences import read_sentences
from cotext_terminology.formats.documents import read_document
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_wsi.formats import read_lexelts
from tests.workbooks import saved, workbook_of

FORMS = {
    "csv": lambda record: write_csv([record.keys(), record.values()]),
    "tsv": lambda record: write_csv([record.keys(), record.values()], "\t"),
    "xlsx": lambda record: workbook_of([list(record), list(record.values())]),
    "lines": lambda record: json.dumps(record).encode() + b"\n",
    "array": lambda record: json.dumps([record], indent=2).encode(),
    "object": lambda record: json.dumps(record, indent=2).encode(),
    "wrapped": lambda record: json.dumps({"data": [record]}).encode(),
    "fenced": lambda record: f"```json\n{json.dumps(record)}\n```".encode("utf-16"),
}
READERS = {
    "documents": ({"title": "Talk", "text": "Café, yes."}, lambda file: read_documents(file)[0][1].text, "Café, yes."),
    "topics": ({"topic": "tax", "aliases": "levy"}, lambda file: read_topics(file)[0].aliases, ("levy",)),
    "pairs": (
        {"first": "A.", "second": "B.", "label": "continue"},
        lambda file: read_structs(file, kind_of(file))[0].second,
        "B.",
    ),
    "items": ({"TEXT": "Green fields", "INDEX": 1}, lambda file: read_items(file)[0].query.start, 6),
    "wsi": ({"word": "Bank", "senses": 2, "text": "Die Bank"}, lambda file: read_lexelts(file)[0].senses, 2),
    "corpus": (
        {"sentence": "Hola.", "keywords": "a, b", "context": "Antes."},
        lambda file: read_corpus(file)[0].item.keywords,
        ["a", "b"],
    ),
    "sentences": ({"id": 1, "sentence": "Sí, él."}, read_sentences, ["Sí, él."]),
    "ratings": ({"item": 1, "Ana": 7.5}, lambda file: read_ratings(file).ratings, {"Ana": {"1": 7.5}}),
    "check": ({"it": "comune", "de": "Gemeinde"}, lambda file: read_document(file)[0].source, "comune"),
    "termbase": (
        {"it": "comune", "de": "Gemeinde"},
        lambda file: [term.text for term in read_termbase(file.content).concepts[0].terms],
        ["comune", "Gemeinde"],
    ),
}


class Speech(Struct):
    title: str
    sentences: list[str]
    year: int | None = None


def speeches(text):
    return read_structs(InputFile("a", text.encode()), Speech)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("reader", READERS)
def test_each_form_is_read_by_each_reader(reader, form):
    record, read, expected = READERS[reader]
    assert read(InputFile("standard input", FORMS[form](record))) == expected


def test_a_cell_gives_a_list_as_json_and_leaves_a_default_when_empty():
    table = 'Title;Sentences;Year\n[1];["A.", "B."];2024,0\nb;[];\n'
    assert speeches(table) == [Speech("[1]", ["A.", "B."], 2024), Speech("b", [])]


def test_json_keeps_the_space_that_offsets_count():
    assert speeches('{"title": " a ", "sentences": []}')[0].title == " a "


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"title": "a", "sentences": []}\n\n{"title": "b"}', "a, line 3: Object missing required field `sentences`"),
        ('[{"title": "a", "sentences": []}, 2]', "a, item 2: this must be a JSON object"),
        ('[\n{"title": "a"},\n', "a is not JSON"),
        ('{"name": "a", "sentences": []}', "a has no field 'title'"),
        ("[]", "a has no records"),
        ("title,sentences\n", "a has no rows"),
        ("title,sentences,year\na,[],1.000", "a, line 2: year is '1.000'"),
    ],
)
def test_a_faulty_file_is_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(InvalidInputError, match=message):
        speeches(text)


def test_a_faulty_line_spares_the_others():
    faults, file = [], InputFile("a", b'{"word": "a",}\n{"word": "b"}\n{"word": ["c"]}')
    schema = Schema({"word": ["word"]}, required=[["word"]])
    assert read_records(file, schema, lambda record: record.text("word"), faults.append) == ["b"]
    assert [fault.detail[:9] for fault in faults] == ["a, line 1", "a, line 3"]


def test_norms_come_from_the_first_sheet_and_not_from_a_copy_on_another_scale():
    words = (
        "house dog cat bread idea love table chair water fire truth tree sea sun moon time fear joy milk road".split()
    )
    workbook = Workbook()
    for sheet, step in ((workbook.active, 1), (workbook.create_sheet("reversed"), -5)):
        sheet.append(["word", "concreteness"])
        for rating, word in enumerate(words):
            sheet.append([word, 100 + step * rating])
    ratings = read_norms(InputFile("norms.xlsx", saved(workbook))).ratings
    assert (ratings["house"], ratings["road"]) == (1, pytest.approx(7))


def test_json_that_names_no_language_is_not_checked_in_part():
    with pytest.raises(InvalidInputError, match="clearly German"):
        read_document(InputFile("a.json", b'{"a": "Der Rat tagt und die Stadt hat ein Amt.", "b": "Stadtsenat"}'))


@pytest.mark.parametrize(
    ("cell", "number"),
    [("6,25", 6.25), ("６．２５", 6.25), ("−1", -1), (".5", 0.5), ("1e2", 100), ("nan", None), ("1,000.5", None)],
)
def test_a_decimal_is_read_as_people_write_it(cell, number):
    assert decimal_number(cell) == number


@given(st.sampled_from(["csv", "lines", "array"]), st.integers(0, 80), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused(form, start, length, noise):
    content = FORMS[form]({"title": "Café", "sentences": ["A."] if form != "csv" else '["A."]', "year": 2024})
    with suppress(InvalidInputError):
        read = read_structs(InputFile("a", content[:start] + noise + content[start + length :]), Speech)
        assert all(isinstance(speech, Speech) for speech in read)


def test_json_keys_that_differ_in_case_within_one_record_stay_two_columns():
    [concept] = read_termbase(b'[{"it": "giunta", "de": "Ausschuss", "DE": "Stadtrat"}]').concepts
    assert [(term.text, term.systems) for term in concept.terms[1:]] == [("Ausschuss", ("ST",)), ("Stadtrat", ("DE",))]


def test_a_nested_value_is_never_passed_over():
    content = b'[{"it": "a", "de": "Der Rat tagt."}, {"it": "b", "de": {"text": "Der Stadtrat tagt."}}]'
    with pytest.raises(InvalidInputError, match="item 2: 'de' is nested"):
        read_document(InputFile("a.json", content))


def test_a_cell_in_brackets_stays_text_where_the_field_takes_text():
    [lexelt] = read_lexelts(InputFile("a.csv", b"word,id,text\nbank,[1],The bank.\n"))
    assert lexelt.instances[0].id == "[1]"
