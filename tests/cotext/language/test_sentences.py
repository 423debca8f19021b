import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.language.sentences import split_sentences


def split(text):
    return [text[span.start : span.end] for span in split_sentences(text, "en")]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Smith met Dr. J. R. Jones in the U.S. Senate.", "They talked."],
        ["We joined the U.N.", "Then we paid $3.5 million, e.g. for food."],
        ['He said, "We won."', '"Did we?" she asked.', "Nobody knew!"],
        ['"This quotation never closes.', "Another sentence follows.", "And a third."],
        ["See No. 5 on p. 12.", "I said no.", "Nobody listened."],
        ['"Where are you going?" Alice asked.', "So did I.", "Nobody else came."],
        ["**This is bold.**", "She said _no._", "It was 1945.¹", "Peace came."],
        ["We waited... and waited.", "Then it came."],
        ["We won! 🎉", "Cafe\u0301s were full."],
        ["all in lower case.", "so is this."],
        ["Il dott. Rossi è arrivato.", "È tardi."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [30, 45, 72])
def test_hard_wrapping_ends_no_sentence(line_end, width):
    sentences = [
        "Yesterday morning Senator Diaz called Governor Lee about Lake Erie.",
        "Both want Congress to act.",
    ] * 3
    text = textwrap.fill(" ".join(sentences), width).replace("\n", line_end)
    assert [" ".join(sentence.split()) for sentence in split(text)] == sentences


def test_headings_and_list_items_are_sentences_of_their_own():
    lines = [
        "Our Plan",
        "We have three goals for the coming year, and all are urgent:",
        "- lower prices",
        "2. New schools",
    ]
    assert split("\r\n".join(lines) + "\r\n\r\nthe end") == [*lines, "the end"]


@given(
    st.text() | st.lists(st.sampled_from(["Mr.", "A", "b", ".", "?", '"', " ", "\n", "\r\n", "。", "😀"])).map("".join)
)
def test_sentences_hold_all_but_the_white_space(text):
    sentences = split(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
