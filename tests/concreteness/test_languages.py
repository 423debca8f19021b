import pytest

from cotext.api.errors import InvalidInputError
from cotext_concreteness.words.languages import ServedLanguages, TextLanguages

SERVED = ServedLanguages(["en", "it"], "train a head")


def languages(*texts, named=None):
    of_request = TextLanguages(SERVED, named, texts)
    return [of_request.of(text) for text in texts]


def test_short_texts_are_told_by_the_dictionaries():
    assert languages("Wheat fields", "Gatto nero", "hammer", "città") == ["en", "it", "en", "it"]


def test_an_unclear_text_has_the_language_of_the_others_only_if_they_agree():
    assert languages("Pizza!", "Il gatto dorme.") == ["it", "it"]
    for texts in (["Pizza!"], ["Pizza!", "Il gatto dorme.", "The cat sleeps."]):
        with pytest.raises(InvalidInputError, match="not clearly in English or in Italian"):
            languages(*texts)


def test_a_text_with_nothing_to_rate_needs_no_language():
    assert languages("", "42 ?!") == [None, None]


@pytest.mark.parametrize(
    ("named", "text", "found"),
    [
        ("en", "Il gatto", "Italian"),
        ("it", "The dog barked.", "English"),
        ("en", "Sie ließ den Schlüssel in der Tür.", "German"),
        ("it", "Dejó la llave en la puerta de su coche.", "Spanish"),
        ("en", "我吃了一个苹果。", "Chinese"),
        (None, "Le chat dort sur le canapé.", "French"),
    ],
)
def test_another_language_is_named(named, text, found):
    with pytest.raises(InvalidInputError, match=f"the text is in {found}"):
        languages(text, named=named)


@pytest.mark.parametrize(
    ("named", "text"),
    [
        ("en", "dolce vita"),
        ("en", "Leonardo da Vinci painted."),
        ("en", "We ate spaghetti alla carbonara con pancetta."),
        ("en", "The word 天下太平无事 means peace."),
        ("en", "flirp blick wug"),
        ("it", "Un weekend di shopping online."),
    ],
)
def test_names_and_borrowed_words_are_no_other_language(named, text):
    assert languages(text, named=named) == [named]


def test_a_list_has_the_language_of_its_real_words():
    assert SERVED.of_list(["tavelo", "cane", "gatlo", "libertà", "mucello"], None) == "it"
    assert SERVED.of_list(["flirp", "gatto", "blick", "wug"], "en-GB") == "en"
    assert SERVED.of_list(["computer", "mouse", "film", "sport", "weekend", "bar"], "it") == "it"
    assert SERVED.of_list(["flirp", "42"], None) is None


@pytest.mark.parametrize(
    ("named", "words", "message"),
    [
        (None, "cane pizza", "not clearly"),
        (None, "apple hammer mela martello", "not clearly"),
        ("en", "mela tavelo martello gatlo tuono", "is in Italian"),
        ("it", "dog love house table apple", "is in English"),
        (None, "Tisch Hammer Apfel Freiheit", "is in German"),
        ("en", "苹果 我们", "is in Chinese"),
    ],
)
def test_a_list_s_language_is_not_guessed(named, words, message):
    with pytest.raises(InvalidInputError, match=message):
        SERVED.of_list(words.split(), named)


def test_a_head_s_further_language_is_detected_under_its_own_name():
    assert ServedLanguages(["deu", "en"], "").of_text("Die Stühle stehen im Garten.") == "deu"
