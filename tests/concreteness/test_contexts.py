import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext_concreteness.words.contexts import around, covering
from cotext_concreteness.words.languages import file_language


def rated(text, language="en"):
    tokens = (context.tokens[at] for context in covering(text, language) for at in context.targets)
    return [text[token.start : token.end] for token in tokens]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "The dog's owner didn't see it in 2020.", "dog owner see"),
        ("en", "I can open a can against his will.", "open can will"),
        ("en", "Do n't skip meals .", "skip meals"),
        ("en", f"Paste {'f00d' * 20} twice.", "Paste twice"),
        ("it", "L’uomo è stato nella casa dello stato.", "uomo casa stato"),
    ],
)
def test_only_content_words_are_rated(language, text, words):
    assert rated(text, language) == words.split()


@given(st.lists(st.sampled_from(["stone", "idea.", "The", "of", "Rain,", "\n\n"]), max_size=300))
def test_each_content_word_is_rated_once_and_in_order(words):
    assert rated(" ".join(words)) == [word.strip(".,") for word in words if word in ("stone", "idea.", "Rain,")]


def test_a_sentence_without_end_is_read_in_bounded_windows():
    text = "stone " * 5000
    assert len(rated(text)) == 5000
    assert max(len(context.tokens) for context in covering(text, "en")) < 100
    assert len(around(text, Span(15_000, 15_005), "en").tokens) < 100


@pytest.mark.parametrize("span", [Span(3, 4), Span(4, 5), Span(6, 200)])
def test_offsets_of_no_word_or_of_a_whole_text_are_refused(span):
    with pytest.raises(InvalidInputError, match="a target is one word"):
        around("Yes – " + "stone " * 40, span, "en")


def test_a_file_s_language_is_told_only_where_it_is_served():
    assert file_language(["She left the key in the door of her car."], "a.txt") == "en"
    assert file_language(["Ha lasciato la chiave nella porta della macchina."], "a.txt") == "it"
    for text in ("Dejó la llave en la puerta de su coche y se fue a casa.", "Sie ließ den Schlüssel in der Tür."):
        with pytest.raises(InvalidInputError, match="--language"):
            file_language([text], "a.txt")


def test_the_language_of_terse_news_is_told():
    assert file_language(["Stocks fell on Monday as investors sold bank shares and oil prices rose."], "a") == "en"
    assert file_language(["Borse europee in calo lunedì dopo nuovi dati della banca centrale."], "a") == "it"
