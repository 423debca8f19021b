from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance
from cotext_wsi.uses.languages import primary_language, simplified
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


@given(st.text(max_size=4), st.sampled_from(["zh", "en", "sw"]), st.text(max_size=8), st.text(max_size=8))
def test_any_text_gives_offsets_of_the_target_or_a_refusal(word, language, before, after):
    with suppress(InvalidInputError):
        bracketed(word, language, before + word + after)


@given(st.text() | st.text("頭髮乾燥İẞ\0 😀"))
def test_simplifying_keeps_offsets(text):
    assert len(simplified(text)) == len(text)


@pytest.mark.parametrize(("code", "language"), [("zh-Hant-TW", "zh"), ("cmn", "zh"), ("EN_us", "en"), ("rus", "ru")])
def test_a_language_is_known_by_any_of_its_codes(code, language):
    assert primary_language(code) == language


@pytest.mark.parametrize("code", ["", "Chinese", "cn", "und"])
def test_what_is_no_language_code_is_refused(code):
    with pytest.raises(InvalidInputError, match="not a language code"):
        primary_language(code)


@pytest.mark.parametrize(
    ("word", "expected"), [("藉", "他[藉]口生病"), ("幹", "衣服乾了，他去[幹]活"), ("後", "皇后在他之[後]")]
)
def test_a_traditional_character_is_found_as_it_is_written(word, expected):
    assert bracketed(word, "zh", expected.replace("[", "").replace("]", "")) == expected
