"""The sentences were written for these tests."""

import pytest

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance
from cotext_wsi.uses.detection import language_of_uses
from tests.wsi.uses import BANK, BURDEN, KEY, TRADITIONAL_BURDEN

GERMAN = [
    "Die Bank hat die Zinsen für den Kredit erhöht.",
    "Wir saßen auf einer Bank im Park und sahen den Kindern zu.",
]
JAPANESE = ["彼は銀行でお金をおろしました。", "この銀行は駅の近くにあります。"]
CANTONESE = ["佢哋喺銀行度等緊我。", "我唔知間銀行幾點開門，你知唔知呀？"]
CLASSICAL = ["道可道，非常道。名可名，非常名。", "朝聞道，夕死可矣。"]
NORWEGIAN = ["Jeg har en konto i en bank i byen.", "Det er en bank på den andre siden av gaten."]
CATALAN = ["El banc de la plaça és de fusta.", "Va demanar un préstec al banc per comprar la casa."]


def language(word, texts, named=None):
    return language_of_uses(word, [Instance(*each) for each in enumerate(texts)], named)


@pytest.mark.parametrize(
    ("word", "texts", "code"),
    [
        ("bank", BANK["river"][:1], "en"),
        ("Bank", GERMAN, "de"),
        ("Bank", ["Die Bank 中国人民银行 ist sehr alt."], "de"),
        ("ключ", KEY["key"], "ru"),
        ("包袱", list(TRADITIONAL_BURDEN.values()), "zh"),
        ("道", CLASSICAL, "zh"),
        ("銀行", JAPANESE, "ja"),
    ],
)
def test_a_language_is_detected(word, texts, code):
    assert language(word, texts) == code


@pytest.mark.parametrize(
    ("word", "texts", "named"),
    [
        ("銀行", CANTONESE, "yue"),
        ("銀行", CANTONESE, "zh"),
        ("道", CLASSICAL, "lzh"),
        ("道", CLASSICAL, "zh"),
        ("道", CLASSICAL, "ja"),
        ("銀行", JAPANESE, "ja"),
        ("銀行", ["日本銀行本店営業部", "中央銀行総裁会議開催"], "ja"),
        ("bank", NORWEGIAN, "da"),
        ("bank", NORWEGIAN, "nn"),
        ("banc", CATALAN, "es"),
        ("Bank", ["Bank of England", "Bank of the West"], "de"),
        ("bank", GERMAN + BANK["money"][:2], "de"),
        ("包袱", ["The word 包袱 means a bundle, and also a burden that one has to carry."], "en"),
    ],
)
def test_a_language_that_may_be_right_is_accepted(word, texts, named):
    assert language(word, texts, named) == named


@pytest.mark.parametrize(
    ("word", "texts", "named", "found"),
    [
        ("包袱", BURDEN["bundle"], "en", "Chinese"),
        ("包袱", ["放下包袱"], "en", "Chinese"),
        ("銀行", JAPANESE, "zh", "Japanese"),
        ("Bank", GERMAN, "en", "German"),
        ("bank", BANK["money"], "de", "English"),
    ],
)
def test_another_language_is_named(word, texts, named, found):
    with pytest.raises(InvalidInputError, match=f"the text is in {found}") as refusal:
        language(word, texts, named)
    assert refusal.value.code == "wrong_language"


def test_uses_with_no_clear_language_ask_for_one():
    with pytest.raises(InvalidInputError, match="Name it with a code"):
        language("xq", ["xq 12"])
