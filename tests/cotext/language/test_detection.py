import unicodedata
from pathlib import Path

import pytest
import wordfreq

from cotext.language.detection import _word_lists, detect_language, other_language

TEXTS = {
    "en": "She left the key in the door of her car and went home.",
    "de": "Sie ließ den Schlüssel in der Tür stecken und ging nach Hause.",
    "it": "Ha lasciato la chiave nella porta della macchina ed è tornata a casa.",
    "es": "Dejó la llave en la puerta de su coche y se fue a casa.",
    "pt": "Ela deixou a chave na porta do carro e foi para casa.",
    "fr": "Elle a laissé la clé sur la porte de sa voiture et elle est rentrée.",
    "nl": "Ze liet de sleutel in de deur van haar auto zitten en ging naar huis.",
    "pl": "Zostawiła klucz w drzwiach samochodu i poszła do domu, bo było już późno.",
    "ru": "Она оставила ключ в двери своей машины и пошла домой.",
    "zh": "她把钥匙留在车门上就回家了。",
    "ja": "彼女は車のドアに鍵を残して家に帰りました。",
    "ko": "그녀는 자동차 문에 열쇠를 두고 집으로 갔다.",
}


@pytest.mark.parametrize("language", TEXTS)
def test_a_sentence_tells_its_language_in_any_case_and_composition(language):
    text = TEXTS[language]
    assert {detect_language(form) for form in (text, text.upper(), unicodedata.normalize("NFD", text))} == {language}


def test_traditional_chinese_is_chinese():
    assert detect_language("她把鑰匙留在車門上，然後我們就回家了。") == "zh"


def test_characters_that_japanese_shares_with_traditional_chinese_are_not_japanese_without_kana():
    text = "國際電話網開業時間長，問題複雜。"
    assert detect_language(text) != "ja"
    assert other_language(text, "zh") is None


@pytest.mark.parametrize("text", ["", "12.5 % – 2024", "no", "Hotel", "qzx vlorp brangle 7f3a"])
def test_a_text_without_telling_words_is_of_no_sure_language(text):
    assert detect_language(text) is None
    assert other_language(text, "de") is None


def test_a_text_in_none_of_the_candidates_is_of_no_sure_language():
    assert detect_language(TEXTS["ru"], among=("de", "it")) is None


def test_a_long_text_is_judged_by_all_of_it_and_not_by_its_abstract():
    assert detect_language(f"{TEXTS['en']} " * 100 + f"{TEXTS['de']} " * 1000) == "de"


@pytest.mark.parametrize("language", TEXTS)
def test_a_text_is_plainly_in_another_language_unless_in_the_expected_one(language):
    assert other_language(TEXTS[language], "es") == (None if language == "es" else language)


def test_titles_and_borrowed_words_make_no_other_language():
    assert other_language("Leía The Lord of the Rings y un manual de marketing online.", "es") is None
    assert other_language("de facto", "en") is None


def test_a_text_in_two_languages_is_plainly_in_neither():
    text = f"{TEXTS['en']} {TEXTS['it']}"
    assert other_language(text, "en") is other_language(text, "it") is None


@pytest.mark.parametrize("lines", [24, 48, 72, 96])
def test_a_list_with_a_tag_before_each_word_is_in_the_language_of_the_words(lines):
    assert detect_language("\n".join(f"NN {word}" for word in wordfreq.top_n_list("de", lines))) == "de"


def test_no_text_contradicts_a_language_that_cannot_be_detected():
    assert other_language(TEXTS["it"], "lld") is None


def test_the_word_lists_are_those_that_wordfreq_names():
    assert Path(wordfreq.available_languages("small")["de"]) == _word_lists() / "small_de.msgpack.gz"
