import pytest

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance
from cotext_concreteness.words.targets import occurrences
from cotext_terminology.matching.index import Matcher, TermIndex
from cotext_terminology.termbase import Concept, Term, Termbase
from cotext_wsi.uses.targets import Headword


def in_terminology(word, text, language):
    matcher = Matcher(TermIndex(Termbase("test", 1, (Concept(word, (Term(word, language),)),))))
    return any(matcher.in_text(text) if language == "de" else matcher.in_source(text))


def in_concreteness(word, text, language):
    return bool(occurrences(text, word, language))


def in_word_senses(word, text, language):
    try:
        return Headword(word, language).use_in(Instance(1, text)).target == text
    except InvalidInputError:
        return False


@pytest.mark.parametrize("is_found", [in_terminology, in_word_senses, in_concreteness])
@pytest.mark.parametrize(
    ("language", "word", "text", "expected"),
    [
        ("de", "Anlage", "Anlagen", True),
        ("de", "Frage", "Fragen", True),
        ("de", "Stelle", "Stellen", True),
        ("de", "Schuld", "Schulden", True),
        ("de", "Stelle", "stellen", False),
        ("de", "Rat", "Rate", False),
        ("it", "conto", "conti", True),
        ("it", "stato", "Stati", True),
        ("it", "firma", "firmi", False),
        ("it", "baco", "baci", False),
    ],
)
def test_every_service_takes_the_same_words_for_forms(is_found, language, word, text, expected):
    assert is_found(word, text, language) == expected
