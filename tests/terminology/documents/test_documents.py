from io import BytesIO

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext_terminology.formats.documents import READERS, read_document
from tests.terminology.documents.bitext_files import corrected, read, skipped, texts, xliff

ITALIAN, GERMAN = "La giunta comunale è convocata.", "Der Gemeinderat wird für Montag einberufen."


def saved(document):
    document.save(content := BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    "table",
    [
        f"it\tde\n{ITALIAN}\t{GERMAN}\n",
        f"Beschlüsse 2024;\n\nDeutsch;Italiano\n;\n{GERMAN};{ITALIAN}\n",
        f"id,source,target\n7,{ITALIAN},{GERMAN}\n",
        f"{ITALIAN}\t{GERMAN}\n",
        f"{GERMAN};{ITALIAN}\n",
    ],
)
def test_a_tables_columns_are_told_by_their_names_or_their_words(table):
    assert [unit[1:] for unit in read(table, "a.csv")] == [(GERMAN, ITALIAN)]


def test_a_row_with_no_translation_is_kept_for_the_check():
    table = "it;de\nLa giunta vota.;Der Ausschuss stimmt ab.\nIl sindaco firma.;\n;\n"
    assert read(table, "a.csv")[1:] == [("line 3", "", "Il sindaco firma.")]


def test_a_workbook_is_read_by_sheet_and_row():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Italienisch", "Deutsch"])
    workbook.active.append([ITALIAN, GERMAN])
    workbook.create_sheet("Notizen").append(["Stand 2024"])
    assert read(saved(workbook), "a.xlsx") == [('sheet "Sheet", row 2', GERMAN, ITALIAN)]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("giunta\tAusschuss\n", "a.tsv", "Add a header row"),
        ("it,de\nUno, due,Eins, zwei\n", "a.csv", "more cells on line 2"),
        ("%PDF-1.7", "a.pdf", "is a PDF"),
        ("Text", "a.docx", "no Word document"),
        ("<tmx><body>", "a.tmx", "not well-formed"),
        ("<html/>", "a.xlf", "no XLIFF file"),
        (xliff("", 'source-language="it" target-language="en"'), "a.xlf", "no German text"),
    ],
)
def test_a_file_that_cannot_be_checked_is_refused_with_its_cause(content, name, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read_document(InputFile(name, content.encode()))


@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode), st.sampled_from(list(READERS)))
def test_any_bytes_give_units_or_a_refusal(content, file_format):
    try:
        assert read_document(InputFile("a", content), file_format)
    except InvalidInputError as error:
        refusal = error.detail
        assert refusal.startswith("a")


def test_a_table_translated_into_italian_has_its_german_checked_but_not_edited():
    assert corrected(f"source,target\n{GERMAN},{ITALIAN}\n", "Gemeinderat", "Amt", "a.csv").edited == 0
    assert [row[1:] for row in read(f"source,target\n{GERMAN},{ITALIAN}\n", "a.csv")] == [(GERMAN, ITALIAN)]


@pytest.mark.parametrize("name", ["standard input", "Unicode text.txt"])
def test_a_table_keeps_its_source_whatever_it_is_called(name):
    assert read(f"Italiano\tDeutsch\r\n{ITALIAN}\t{GERMAN}\r\n".encode("utf-16"), name) == [("line 2", GERMAN, ITALIAN)]


def test_prose_that_lists_the_languages_is_no_table():
    text = f"Sprachen\n\nDeutsch, Italienisch\n\n{GERMAN}\n"
    assert [unit[1] for unit in read(text, "a.txt")] == ["Sprachen", "Deutsch, Italienisch", GERMAN]


def test_a_row_with_a_split_cell_can_be_passed_over():
    faults, table = [], f"it,de\nUno, due,Eins, zwei\n{ITALIAN},{GERMAN}\n"
    assert [unit.text for unit in read_document(InputFile("a.csv", table.encode()), None, faults.append)] == [GERMAN]
    assert ["line 2" in fault.detail for fault in faults] == [True]


@pytest.mark.parametrize(
    "header", ["it;de;de", "Italiano;Deutsch 1;Deutsch 2", "source;target;target", "it;de-AT;de-DE"]
)
def test_every_german_column_is_checked(header):
    assert read(f"{header}\nUno;Eins;Ein\nDue;;Zwei\nTre;;\n", "a.csv") == [
        ("line 2, column B", "Eins", "Uno"),
        ("line 2, column C", "Ein", "Uno"),
        ("line 3, column C", "Zwei", "Due"),
        ("line 4, column B", "", "Tre"),
    ]


def test_unread_rows_and_columns_are_listed():
    table = "Unsere Beschlüsse;;;;\nid;it;de-AT;de-IT;Notiz\nseg-1;Giunta;Vorstand;Ausschuss;bitte prüfen\n"
    assert (texts(table, "a.csv"), skipped(table, "a.csv")) == (["Ausschuss"], ["line 1", "column C", "column E"])


def test_unread_and_hidden_sheets_are_listed_and_a_workbook_is_not_corrected():
    workbook = openpyxl.Workbook()
    for sheet in (workbook.active, workbook.create_sheet("Alt")):
        sheet.append(["it", "de"])
        sheet.append([ITALIAN, GERMAN])
    workbook["Alt"].sheet_state = "hidden"
    workbook.create_sheet("Notizen").append(["Stand 2024"])
    assert skipped(saved(workbook), "a.xlsx") == ['sheet "Notizen"', 'sheet "Alt"']
    with pytest.raises(InvalidInputError, match="cannot be corrected"):
        corrected(saved(workbook), "Gemeinderat", "Amt", "a.xlsx")


@pytest.mark.parametrize(
    "table",
    [
        "sep=;\r\nit;de\r\nRat;Der {} tagt.\r\n\r\n;{}\r\n",
        'Notiz,it,de\n"Rat, ""Rat""\nRat", Rat ,"""{}"",\nder <b>{}</b>"\n',
        'it\tde\nIl "Rat"\tDer "{}" und {}',
    ],
)
def test_csv_gets_its_edits_in_the_german_cells_only(table):
    result = corrected(table.format("Rat", "Rat").encode("utf-8-sig"), "Rat", "Amt", "a.csv")
    assert (result.content.decode("utf-8-sig"), result.edited) == (table.format("Amt", "Amt"), 2)


@pytest.mark.parametrize("new", ["Amt, neu", 'das "Amt"', "=1+1"])
def test_an_edit_that_would_break_its_cell_is_left_out(new):
    assert corrected(b"it,de\nUno,Rat\n", "Rat", new, "a.csv") == (b"it,de\nUno,Rat\n", "text/csv", 0, 0)


@pytest.mark.parametrize("row", ["it;de\n2,50 euro;{}", "it\tde\n2,50 euro\t{}", 'it,de\n"2,50 euro","{}"'])
def test_a_decimal_comma_is_written_where_it_cannot_split_the_cell(row):
    assert corrected(row.format("3 Euro"), "3", "2,50", "a.csv").content.decode() == row.format("2,50 Euro")


def test_a_decimal_comma_is_not_written_between_commas():
    assert corrected('it,de\n"2,50 euro",3 Euro', "3", "2,50", "a.csv").edited == 0
