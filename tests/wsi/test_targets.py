import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance
from cotext_wsi.uses.languages import simplified
from cotext_wsi.uses.targets import Headword


def bracketed(word, language, text, *offsets):
    use = Headword(word, language).use_in(Instance("1", text, *offsets))
    assert text[use.span.start : use.span.end] == use.target
    return f"{use.before}[{use.target}]{use.after}"


@pytest.mark.parametrize(
    "instance",
    [
        ("天很蓝啊", 2, 3),
        ("天很<head>蓝</head>啊",),
        ("天很“蓝”啊",),
        ("天很「蓝」啊",),
        ('天很"蓝"啊',),
        ("天很蓝啊",),
    ],
)
def test_every_way_to_give_the_target_reads_the_same(instance):
    assert bracketed("蓝", "zh", *instance) == "天很[蓝]啊"


@pytest.mark.parametrize(
    ("word", "language", "text", "expected"),
    [
        ("derecho", "es", "La derecha limita los derechos.", "La derecha limita los [derechos]."),
        ("Spielen", "de", "Er spielt gern.", "Er [spielt] gern."),
        ("Leben", "de", "Er lebt vom Sinn des Lebens.", "Er lebt vom Sinn des [Lebens]."),
        ("蓝", "zh", "蓝天下的“蓝”先生", "蓝天下的[蓝]先生"),
        ("蓝", "zh", "他说“好”，天很蓝", "他说“好”，天很[蓝]"),
        ("面", "zh", "这方面他不懂，只会买两斤面。", "这方面他不懂，只会买两斤[面]。"),
        ("单位", "zh", "😀長度的單位", "😀長度的[單位]"),
        ("單位", "zh", "长度的单位", "长度的[单位]"),
        ("bank", "en", "The embankment by the Bank.", "The embankment by the [Bank]."),
        ("bank", "en", "Banks and a bank and a bank", "Banks and a [bank] and a bank"),
        ("bank", "en", 'A bank of "banks"', "A bank of [banks]"),
        ("strike.v", "en", "It struck me.", "It [struck] me."),
        ("leave", "en", "She leaves today.", "She [leaves] today."),
        ("win", "en", "We won.", "We [won]."),
        ("color", "en", "Bright colours", "Bright [colours]"),
        ("take off", "en", "We took off late.", "We [took off] late."),
        ("клетка", "ru", "Птица сидит в клетке.", "Птица сидит в [клетке]."),
        ("замок", "ru", "Старый за\u0301мок", "Старый [за\u0301мок]"),
        ("Schloss", "de", "Die Schlösser am Rhein", "Die [Schlösser] am Rhein"),
        ("Anlage", "de", "Die Anlagen sind zu entfernen.", "Die [Anlagen] sind zu entfernen."),
        ("Frage", "de", "Wir fragen, und die Fragen bleiben.", "Wir fragen, und die [Fragen] bleiben."),
        ("Frage", "de", "eine frage bleibt", "eine [frage] bleibt"),
        ("conto", "it", "I conti tornano.", "I [conti] tornano."),
        ("café", "fr", "un cafe\u0301 noir", "un [cafe\u0301] noir"),
        ("手", "ja", "その手を使う", "その[手]を使う"),
        ("C++", "en", "Plan C is in C++ now", "Plan C is in [C++] now"),
    ],
)
def test_the_target_is_found_as_the_word(word, language, text, expected):
    assert bracketed(word, language, text) == expected


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        (("an embankment",), '"bank" is not in the text'),
        (("a bank", 2), "start and end go together"),
        (("a bank", 2, 7), "text of 6 characters"),
        (("a bank", 1, 2), "is blank"),
        (("a <head>bank",), "not a pair"),
        (("bank" * 60, 0, 240), "240 characters"),
    ],
)
def test_a_target_that_cannot_be_read_is_refused(instance, message):
    with pytest.raises(InvalidInputError, match=message):
        bracketed("bank", "en", *instance)


def test_only_a_form_of_the_word_is_replaced_by_the_word():
    assert list(map(Headword("клетка", "ru").uninflected, ["Клетками", "клетчатка"])) == ["клетка", "клетчатка"]


def test_a_target_is_read_for_an_inventory_of_the_first_format_as_it_was_when_that_was_made():
    targets = ["Anlagen", "Anlage"]
    assert list(map(Headword("Anlage", "de").uninflected, targets)) == ["Anlage", "Anlage"]
    assert list(map(Headword("Anlage", "de", first_format=True).uninflected, targets)) == targets
    assert Headword("Land", "de", first_format=True).uninflected("Ländern") == "Land"


# Neither `<` nor a quotation mark, which would mark a target.
SURROUNDINGS = st.text(st.characters(categories=["L", "M", "N", "So", "Zs", "Cc"]), max_size=8)


@settings(derandomize=True)
@given(st.sampled_from([("苹果", "zh"), ("bank", "en"), ("Maß", "de"), ("benki", "sw")]), SURROUNDINGS, SURROUNDINGS)
def test_a_word_is_found_at_its_code_points_whatever_surrounds_it(headword, before, after):
    word, language = headword
    assert bracketed(word, language, f"{before} {word} {after}") == f"{before} [{word}] {after}"


@settings(derandomize=True)
@given(st.text(max_size=4), st.sampled_from(["zh", "en", "de", "it", "es", "sw"]), st.text(max_size=8))
def test_any_word_is_found_as_a_part_of_its_text_or_refused(word, language, rest):
    text = word + rest
    try:
        use = Headword(word, language).use_in(Instance(1, text))
    except InvalidInputError as refusal:
        use = refusal.code
    assert use in ("invalid_input", "target_not_found") or use.target == text[use.span.start : use.span.end] != ""


@given(st.text() | st.text("頭髮乾燥İẞ\0 😀"))
def test_simplifying_keeps_offsets(text):
    assert len(simplified(text)) == len(text)


@pytest.mark.parametrize(
    ("word", "expected"), [("藉", "他[藉]口生病"), ("幹", "衣服乾了，他去[幹]活"), ("後", "皇后在他之[後]")]
)
def test_a_traditional_character_is_found_as_it_is_written(word, expected):
    assert bracketed(word, "zh", expected.replace("[", "").replace("]", "")) == expected
