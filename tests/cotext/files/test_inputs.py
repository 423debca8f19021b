import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile

GLOSSARY = "it;de\r\nresponsabilità;Haftung\r\nmisura;Maßnahme\r\nautorità;Behörde\r\ntassa;Gebühr\r\n"


def text_of(content, encoding=None):
    return InputFile("a.txt", content, encoding).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["The café’s “menu” costs €5.\r\nGrüße!", "Plain text.", "Maß", "caffè", "naïve art"])
def test_text_reads_the_same_in_each_usual_encoding(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850", "utf-16-le", "utf-16-be"])
def test_a_glossary_is_read_as_each_of_excels_csv_formats_saves_it(encoding):
    assert text_of(GLOSSARY.encode(encoding)) == GLOSSARY


@pytest.mark.parametrize("text", ["The match ended 2–1, and the team went home.", "Jürgen was the first to leave."])
def test_english_with_one_accent_or_dash_is_read_as_windows_saved_it(text):
    assert text_of(text.encode("cp1252")) == text


@given(st.lists(st.sampled_from(["Ausmaß", "Größe", "è", ";", ";;", "|", "ST", "\r\n", "–", "è|", "蓝"])).map("".join))
def test_valid_utf_8_is_never_read_as_another_encoding(text):
    assert text_of(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accents_may_stand_at_the_end_of_a_large_file(encoding):
    text = "Der Rat tagt am Montag in der Stadt.\r\n" * 50_000 + "Der Urlaub wird für ein Jahr gewährt.\n"
    assert text_of(text.encode(encoding)) == text


def test_a_named_encoding_overrides_the_detected_one():
    assert text_of("Договор".encode("koi8-r"), "koi8-r") == "Договор"
    assert text_of(b"\xc3\xa4", "cp1252") == "Ã¤"


def test_a_bom_and_the_end_mark_of_ms_dos_are_no_text():
    assert text_of("\ufeffMaß\r\n\x1a".encode(), "utf-8") == "Maß\r\n"


def test_an_empty_file_is_an_empty_text():
    assert text_of(b"") == ""


@pytest.mark.parametrize(("content", "encoding"), [(bytes(range(256)) * 3 + b"\x81", None), (b"Ma\xdf und", "utf-8")])
def test_a_file_that_is_not_text_is_named_with_the_remedy(content, encoding):
    with pytest.raises(InvalidInputError, match=r"a\.txt is not text.*--encoding"):
        text_of(content, encoding)


@pytest.mark.parametrize("name", ["klingon", "rot13", "punycode", "unicode_escape", "undefined", "a\0"])
def test_a_name_that_is_no_file_encoding_is_refused(name):
    with pytest.raises(InvalidInputError, match="is unknown"):
        text_of(b"text", name)


@pytest.mark.parametrize(
    ("saved_as", "named", "guess"), [("cp850", None, "cp850"), ("cp850", "cp850", None), ("utf-16", None, None)]
)
def test_only_an_encoding_that_may_be_wrong_is_reported(saved_as, named, guess):
    assert InputFile("a.csv", GLOSSARY.encode(saved_as), named).guessed_encoding == guess
