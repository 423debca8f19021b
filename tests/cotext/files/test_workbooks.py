import zipfile
from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.files.inputs import InputFile
from cotext.files.records import Schema, read_records
from cotext.files.tables import read_tables
from tests.workbooks import saved, workbook_of

SHEET = "xl/worksheets/sheet1.xml"
MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def cells(content):
    schema = Schema({"word": ["word"], "sentence": ["sentence"]}, required=[["word"], ["sentence"]])
    return read_records(InputFile("a.xlsx", content), schema, lambda row: [row.text("word"), row.text("sentence")])


def with_parts(content, parts):
    changed = BytesIO()
    with zipfile.ZipFile(BytesIO(content)) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name, part in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, part)
    return changed.getvalue()


def test_a_workbook_gives_numbers_and_dates_as_they_are_shown():
    content = workbook_of([["word", "sentence"], [12.0, 1.5], [datetime(2024, 2, 1), None]])
    assert cells(content) == [["12", "1.5"], ["2024-02-01", ""]]


def test_a_merged_cell_counts_for_each_of_its_rows():
    workbook = Workbook()
    for row in [["word", "sentence"], ["a", "one"], [None, "two"], [None, "three"]]:
        workbook.active.append(row)
    workbook.active.merge_cells("A2:A3")
    assert cells(saved(workbook)) == [["a", "one"], ["a", "two"], ["", "three"]]


def test_the_table_is_found_behind_cover_sheets_and_hidden_ones():
    workbook = Workbook()
    workbook.active.append(["About this file"])
    for title in ("hidden", "visible"):
        sheet = workbook.create_sheet(title)
        sheet.sheet_state = title
        sheet.append(["word", "sentence"])
        sheet.append([title, "x"])
    assert cells(saved(workbook)) == [["visible", "x"]]


def test_a_zip_bomb_is_refused_before_it_is_unpacked():
    bomb = BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open("a", "w") as member:
        for _ in range(257):
            member.write(bytes(2**20))
    with pytest.raises(TooLargeError, match="unpacks to"):
        cells(bomb.getvalue())


def test_a_small_workbook_cannot_stand_for_endless_cells():
    workbook = Workbook()
    for row in range(1, 700):
        workbook.active.cell(row, 16_384, "x")
    with pytest.raises(TooLargeError, match="10,000,000 cells"):
        cells(saved(workbook))


@pytest.mark.parametrize("address", ["XFD1048576", "CQ1048576", "Z1048576"])
def test_one_far_off_cell_is_refused_and_fills_no_memory(address):
    workbook = Workbook()
    workbook.active["A1"], workbook.active[address] = "word", "x"
    with pytest.raises(TooLargeError, match="Delete unused rows and columns"):
        cells(saved(workbook))


def test_a_shared_string_cannot_stand_for_endless_text():
    rows = '<row><c t="s"><v>0</v></c></row>' * 100_000
    parts = {
        "xl/sharedStrings.xml": f"<sst {MAIN}><si><t>{'a' * 2**20}</t></si></sst>",
        SHEET: f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>",
    }
    with pytest.raises(TooLargeError, match="characters"):
        cells(with_parts(workbook_of([["word"]]), parts))


def test_a_damaged_sheet_is_refused():
    with pytest.raises(InvalidInputError, match="not a readable xlsx"):
        cells(with_parts(workbook_of([["word"]]), {SHEET: f"<worksheet {MAIN}><sheetData><row><c r='?'></row>"}))


def test_a_cell_keeps_its_address_its_error_and_its_line_break():
    workbook = Workbook()
    workbook.active["B3"], workbook.active["C3"], workbook.active["B5"] = "#N/A", "one_x000D_\ntwo", True
    [table] = read_tables(InputFile("a.xlsx", saved(workbook)))
    assert table.rows == [(3, ["", "#N/A", "one\r\ntwo"]), (5, ["", "True"])]


def test_a_workbook_may_have_a_word_document_embedded():
    content = with_parts(workbook_of([["word", "sentence"], ["a", "b"]]), {"xl/embeddings/word/document.xml": "x"})
    assert cells(content) == [["a", "b"]]
