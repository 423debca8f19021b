from io import BytesIO

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext_terminology.formats.documents import READERS, read_document

ITALIAN, GERMAN = "La giunta comunale è convocata.", "Der Gemeinderat wird für Montag einberufen."
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(content, name):
    units = read_document(InputFile(name, content.encode() if isinstance(content, str) else content))
    return [(unit.place(), unit.text, unit.source) for unit in units]


def places_of(word, content, name):
    units = read_document(InputFile(name, content))
    return [unit.place(unit.text.index(word)) for unit in units if word in unit.text]


def saved(document):
    document.save(content := BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r"), ("utf-16", "\n")]
)
def test_text_has_lines_and_columns_however_it_was_saved(encoding, line_end):
    text = "Überschrift\n\n  Für die Gemeinde.\n\nErste Zeile,\ndie Gemeinde prüft.\n".replace("\n", line_end)
    assert places_of("Gemeinde", text.encode(encoding), "a.txt") == ["3:11", "6:5"]


def test_markdown_is_checked_without_its_code_and_addresses():
    text = (
        "---\ntitle: Gemeinde\n---\n\n```\nGemeinde\n\nGemeinde\n```\n\n    Gemeinde\n\n"
        "`Gemeinde` [Text](#Gemeinde) <a name='Gemeinde'> https://example.org/Gemeinde\n\n> # Die **Gemeinde**\n"
    )
    assert places_of("Gemeinde", text.encode(), "a.md") == ["15:11"]


def test_word_documents_are_read_with_tables_headers_and_tracked_changes():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Kopfzeile"
    paragraph = document.add_paragraph("Der Gemeinde")
    paragraph._p.append(parse_xml(f"<w:del {WORD}><w:r><w:delText>vorstand</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {WORD}><w:r><w:softHyphen/><w:t>ausschuss</w:t></w:r></w:ins>"))
    for row, texts in zip(document.add_table(2, 2).rows, [(ITALIAN, GERMAN), ("Betrag", "")], strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    assert read(saved(document), "a.docx") == [
        ("paragraph 1", "Der Gemeinde\u00adausschuss", None),
        ("table 1, row 1", GERMAN, ITALIAN),
        ("table 1, row 2", "Betrag", None),
        ("header, paragraph 1", "Kopfzeile", None),
    ]


def xliff(units, languages='source-language="it-IT" target-language="de-IT"'):
    file = f"<file {languages}><body>{units}</body></file>"
    return f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">{file}</xliff>'


def test_xliff_1_gives_units_without_their_codes():
    units = (
        '<trans-unit id="a"><source>La <g id="1">giunta</g></source><target>Der <bpt id="1">&lt;b&gt;</bpt>Rat</target>'
        "<alt-trans><target>Vorschlag</target></alt-trans></trans-unit>"
        '<trans-unit id="b"><source>Non tradotto</source></trans-unit>'
        '<trans-unit id="c" translate="no"><source>Logo</source><target>Logo</target></trans-unit>'
        '<trans-unit id="d"><source>Uno. Due.</source><seg-source><mrk mtype="seg" mid="1">Uno.</mrk> '
        '<mrk mtype="seg" mid="2">Due.</mrk></seg-source><target><mrk mtype="seg" mid="1">Eins.</mrk> '
        '<mrk mtype="seg" mid="2">Zwei.</mrk></target></trans-unit>'
    )
    assert read(xliff(units), "a.sdlxliff") == [
        ("unit a", "Der Rat", "La giunta"),
        ("unit b", "", "Non tradotto"),
        ("unit d, segment 1", "Eins.", "Uno."),
        ("unit d, segment 2", "Zwei.", "Due."),
    ]


@pytest.mark.parametrize(
    ("languages", "expected"),
    [
        ('source-language="de" target-language="it"', ("unit 1", "A", "B")),
        ('source-language="en" target-language="de"', ("unit 1", "B", None)),
        ('source-language="de-AT" target-language="de-IT"', ("unit 1", "B", None)),
        ('source-language="it"', ("unit 1", "B", "A")),
    ],
)
def test_the_german_side_is_checked_and_only_italian_is_a_source(languages, expected):
    assert read(xliff('<trans-unit id="1"><source>A</source><target>B</target></trans-unit>', languages), "a.xlf") == [
        expected
    ]


def test_xliff_2_gives_segments():
    content = (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="it" trgLang="de"><file id="f">'
        '<unit id="u"><segment><source>La <pc id="1">giunta</pc></source><target>Der<ph id="2"/> Rat</target></segment>'
        "</unit></file></xliff>"
    )
    assert read(content, "-") == [("unit u", "Der Rat", "La giunta")]


def test_tmx_pairs_south_tyrols_german_with_the_italian():
    variants = {"de-AT": "Vorstand", "DE-IT": "Aus<ph>{1}</ph>schuss", "en": "Board", "it-IT": "Giunta"}
    units = "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in variants.items())
    assert read(f"<tmx><body><tu>{units}</tu></body></tmx>", "a.tmx") == [("unit 1", "Ausschuss", "Giunta")]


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
        read(content, name)


@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode), st.sampled_from(list(READERS)))
def test_any_bytes_give_units_or_a_refusal(content, file_format):
    try:
        assert read_document(InputFile("a", content), file_format)
    except InvalidInputError as error:
        refusal = error.detail
        assert refusal.startswith("a")


def test_a_table_translated_into_italian_has_its_german_checked():
    assert [row[1:] for row in read(f"source,target\n{GERMAN},{ITALIAN}\n", "a.csv")] == [(GERMAN, ITALIAN)]


def test_a_placeholder_parts_words():
    tmx = '<tmx><body><tu><tuv xml:lang="de"><seg>Tarifvertrag<ph>&lt;br/&gt;</ph>gilt</seg></tuv></tu></body></tmx>'
    assert read(tmx, "a.tmx")[0][1] == "Tarifvertrag gilt"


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
