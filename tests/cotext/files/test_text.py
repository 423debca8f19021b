import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError
from cotext.files.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["The café’s “menu” costs €5.\r\nGrüße!", "Plain text.", "Maß", "è", "naïve art"])
def test_text_reads_the_same_in_each_usual_encoding(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@given(st.lists(st.sampled_from(["Ausmaß", "Größe", "è", ";", ";;", "|", "ST", "\r\n", "–", "è|"])).map("".join))
def test_valid_utf_8_is_never_read_as_another_encoding(text):
    assert decode(text.encode(), "a.csv") == text


def test_an_empty_file_is_an_empty_text():
    assert decode(b"", "a.txt") == ""


@pytest.mark.parametrize("content", [bytes(range(256)) * 3 + b"\x81", b"PK\3\4\0\0word"])
def test_a_file_that_is_not_text_is_named(content):
    with pytest.raises(InvalidInputError, match=r"a\.docx is not text"):
        decode(content, "a.docx")
