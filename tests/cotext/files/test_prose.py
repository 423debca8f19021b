from io import BytesIO

import docx
import pytest

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext.files.lines import Lines
from cotext.files.prose import read_prose


def test_a_word_document_gives_its_body_by_paragraphs():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Page 1"
    for text in ("Good evening.", "", "Taxes fell."):
        document.add_paragraph(text)
    document.save(content := BytesIO())
    assert read_prose(InputFile("-", content.getvalue())) == "Good evening.\n\nTaxes fell."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.4\n1 0 obj", "is a PDF"),
        (rb"{\rtf1\ansi Good evening.}", "is an RTF file"),
        (b"<!DOCTYPE html><p>Good evening.", "is HTML"),
        (b"PK\x03\x04 cut short", "is a damaged Office"),
        (b" \r\n", "is empty"),
    ],
)
def test_what_would_pass_for_prose_is_refused_by_its_kind(content, cause):
    with pytest.raises(InvalidInputError, match=f"a.txt {cause}"):
        read_prose(InputFile("a.txt", content))


def test_lines_are_counted_whatever_ends_them():
    text = "a\r\nb\rc\nd"
    assert [Lines(text).number_at(text.index(letter)) for letter in "abcd"] == [1, 2, 3, 4]
