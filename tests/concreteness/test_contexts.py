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
        ("en", "She is a human being, and is being kind.", "human being kind"),
        ("en", "The empty can is hers, and the dog can bark.", "empty can dog bark"),
        ("en", "They left at will in May, as the law will allow.", "left will May law allow"),
        ("en", "Her troubled past is mine. A car drove past.", "troubled past car drove"),
        ("en", "He ran as fast as a horse can.", "ran fast horse"),
        ("it", "L'era glaciale era finita nell’era dei dinosauri.", "era glaciale finita era dinosauri"),
        ("it", "Se l'era presa, e gli era piaciuto.", "presa piaciuto"),
        ("it", "L'essere umano perde il suo potere, e la verso io.", "essere umano perde potere"),
        ("it", "Getta l'ancora ancora.", "Getta ancora"),
    ],
)
def test_only_content_words_are_rated(language, text, words):
    assert rated(text, language) == words.split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a red car-\npet", ["red", "carpet"]),
        ("the govern- \r\n  ment", ["government"]),
        ("the govern- ment", ["government"]),
        ("a ta\u00ad\nble", ["table"]),
        ("the blorf-\nling", ["blorfling"]),
        ("a stone-\nbuilt house", ["stone", "built", "house"]),
        ("the man- age", ["man", "age"]),
        ("the govern-\n\nment", ["govern", "ment"]),
    ],
)
def test_a_word_that_is_hyphenated_at_a_line_s_end_is_one_word(text, words):
    assert [context.tokens[at].form for context in covering(text, "en") for at in context.targets] == words


def test_each_word_lies_in_the_sentence_that_is_given_for_it():
    text = "Dr. Lee came. " + "Stone " * 200
    found = list(covering(text, "en"))
    assert text[found[0].sentence.start : found[0].sentence.end] == "Dr. Lee came."
    for tokens, targets, _, sentence in found:
        assert sentence.start <= tokens[targets[0]].start < tokens[targets[-1]].end <= sentence.end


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
