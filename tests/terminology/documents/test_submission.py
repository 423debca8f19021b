import pytest
from click.testing import CliRunner

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext_terminology.commands.check import check
from cotext_terminology.documents.submission import Source, Submission
from tests.terminology.documents.word_files import paragraph, table, word_file

ITALIAN, GERMAN = "La giunta comunale approva il piano della città.", "Der Ausschuss genehmigt den Plan der Stadt."
PROVINCE = "Provincia autonoma di Bolzano"
LETTERHEAD = table(["Autonome Provinz Bozen", PROVINCE], ["Amt für Sprachangelegenheiten", "Ufficio per le lingue"])


def word(*body):
    return InputFile("a.docx", word_file(*body))


def test_a_source_with_a_bilingual_letterhead_keeps_its_body():
    source = Source.read(word(LETTERHEAD, paragraph("Art. 1"), paragraph(ITALIAN)))
    assert source.whole.text.split("\n\n") == [PROVINCE, "Ufficio per le lingue", "Art. 1", ITALIAN]


def test_the_german_of_a_bilingual_source_is_left_out():
    source = Source.read(word(LETTERHEAD, paragraph("Art. 1"), paragraph(GERMAN)))
    assert source.whole.text.split("\n\n") == [PROVINCE, "Ufficio per le lingue"]


@pytest.mark.parametrize(("read", "text"), [(Submission.read, ITALIAN), (Source.read, GERMAN)])
def test_a_letterhead_does_not_hide_that_a_file_is_in_the_wrong_language(read, text):
    with pytest.raises(InvalidInputError) as refusal:
        read(word(LETTERHEAD, *[paragraph(text)] * 20))
    assert refusal.value.code == "wrong_language"


def test_italian_that_a_source_replaces_is_listed():
    submission = Submission.read(word(LETTERHEAD, paragraph(GERMAN)), Source.read(word(paragraph(ITALIAN))))
    assert [each.where for each in submission.skipped] == ["table 1, row 1; table 1, row 2"]


@pytest.mark.parametrize(("name", "fix"), [("a.txt", "b.docx"), ("a.docx", "b.pdf"), ("a.docx", "b.txt")])
def test_a_corrected_copy_cannot_be_named_as_another_format(tmp_path, name, fix):
    (original := tmp_path / name).write_text(GERMAN)
    result = CliRunner().invoke(check, [str(original), "--fix", str(tmp_path / fix)])
    assert result.exit_code == 2
    assert f"End the name in {original.suffix}." in result.output
