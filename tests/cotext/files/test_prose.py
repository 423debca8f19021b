from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext.files.lines import Lines
from cotext.files.prose import read_prose, read_with_headings
from tests.workbooks import saved, workbook_of


def test_a_word_document_gives_its_body_by_paragraphs():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Page 1"
    for text in ("Good evening.", "", "Taxes fell."):
        document.add_paragraph(text)
    document.save(content := BytesIO())
    assert read_prose(InputFile("-", content.getvalue())) == "Good evening.\n\nTaxes fell."


def test_a_word_documents_headings_come_from_styles_and_outline_levels():
    document = docx.Document()
    document.styles.add_style("Kapitel", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Heading 2"]
    for text, style in [("Report", "Title"), ("", "Heading 1"), ("Costs", "Heading 1"), ("Rent.", "Kapitel")]:
        document.add_paragraph(text, style)
    document.add_paragraph("Contents", "TOC Heading")
    for text, level in [("Own level", 2), ("Body text", 9)]:
        properties = document.add_paragraph(text)._p.get_or_add_pPr()
        properties.append(OxmlElement("w:outlineLvl", {qn("w:val"): str(level)}))
    text, headings = read_with_headings(InputFile("-", saved(document)))
    found = [(text[heading.start : heading.end], heading.level) for heading in headings]
    assert found == [("Report", 1), ("Costs", 2), ("Rent.", 3), ("Own level", 4)]


def repacked(change, **added):
    document = docx.Document()
    document.add_paragraph("Good evening.")
    with ZipFile(BytesIO(saved(document))) as old, ZipFile(content := BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
        for name, part in added.items():
            new.writestr(f"word/embeddings/{name}.xlsx", part)
    return InputFile("-", content.getvalue())


def test_a_word_document_with_a_chart_is_no_workbook():
    assert read_prose(repacked(bytes, chart=workbook_of([["year", 2024]]))) == "Good evening."


def test_a_strict_word_document_is_read():
    def strict(part):
        old, new = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
        part = part.replace(old + b"officeDocument/2006/", new + b"officeDocument/")
        return part.replace(old + b"wordprocessingml/2006/", new + b"wordprocessingml/")

    assert read_prose(repacked(strict)) == "Good evening."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.4\n1 0 obj", "is a PDF"),
        (rb"{\rtf1\ansi Good evening.}", "is an RTF file"),
        (b"<!DOCTYPE html><p>Good evening.", "is HTML"),
        (b"PK\x03\x04 cut short", "is a damaged Office"),
        (bytes(512), "is not text"),
        (b" \r\n", "is empty"),
    ],
)
def test_what_would_pass_for_prose_is_refused_by_its_kind(content, cause):
    with pytest.raises(InvalidInputError, match=f"a.txt {cause}"):
        read_prose(InputFile("a.txt", content))


def test_lines_are_counted_whatever_ends_them():
    text = "a\r\nb\rc\nd"
    assert [Lines(text).number_at(text.index(letter)) for letter in "abcd"] == [1, 2, 3, 4]
