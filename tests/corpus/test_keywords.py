import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.corpus import KeywordsRequest
from cotext_corpus.keywords import choose_keywords, filter_and_choose
from cotext_corpus.spanish.words import count_words

SENTENCE = "El agricultor vende tomates y compra pan en el mercado."


@pytest.mark.parametrize("seed", range(5))
def test_two_nouns_and_a_verb_are_drawn(tagger, seed):
    chosen = choose_keywords("La profesora explicó la lección y corrigió los exámenes.", seed, tagger)
    assert len({"profesora", "lección", "exámenes"} & chosen.keys()) == 2
    assert len({"explicó", "corrigió"} & chosen.keys()) == 1


def test_the_seed_alone_decides_the_draw(tagger):
    draws = [tuple(choose_keywords(SENTENCE, seed, tagger)) for seed in range(20)]
    assert len(set(draws)) > 2
    assert draws == [tuple(choose_keywords(f" {SENTENCE}\n", seed, tagger)) for seed in range(20)]


def test_words_that_carry_meaning_stand_in_for_missing_nouns(tagger):
    assert list(choose_keywords("Usted estaba tan furiosa que no quería hablar.", 0, tagger)) == [
        "furiosa",
        "quería",
        "hablar",
    ]


def test_a_light_verb_gives_way_to_a_full_one(tagger):
    for seed in range(8):
        assert "entregar" in choose_keywords("Tengo que entregar el informe antes del viernes.", seed, tagger)


def test_two_forms_of_a_word_are_one_keyword(tagger):
    for seed in range(8):
        assert (
            len({"perro", "perros"} & {*choose_keywords("El perro mira a los perros del parque.", seed, tagger)}) == 1
        )


def test_keywords_are_spelt_as_they_were_sent(tagger):
    sentence = unicodedata.normalize("NFD", "El médico compró un camión.")
    assert list(choose_keywords(sentence, 0, tagger)) == [sentence.rstrip(".").split()[i] for i in (1, 2, 4)]


@pytest.mark.parametrize(("text", "words"), [("¿ Qué  tal — bien ?", 3), ("Subió un 5 %.", 4), ("A las 2:30.", 3)])
def test_punctuation_is_no_word(text, words):
    assert count_words(text) == words


@given(st.text(max_size=60), st.integers())
def test_any_text_gives_at_most_three_of_its_words(tagger, text, seed):
    keywords = list(choose_keywords(text, seed, tagger))
    assert len(keywords) <= 3
    assert all(keyword in text for keyword in keywords)


def test_the_filter_takes_tatoebas_sentences_of_eight_or_nine_words(tagger, data):
    def results(name, step):
        lines = (data / "corpus" / "tatoeba" / name).read_text().splitlines()[::step]
        return [filter_and_choose(line, KeywordsRequest([]), tagger) for line in lines]

    assert all(result.eligible and len(result.keywords) == 3 for result in results("spa_8_9_words.txt", 10))
    assert not any(result.eligible for result in results("spa_other_lengths.txt", 1))
