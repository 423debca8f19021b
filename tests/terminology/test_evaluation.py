import pytest

from cotext.api.errors import InvalidInputError
from cotext_terminology.evaluation.checker import CheckerEvaluation
from cotext_terminology.evaluation.systems import GoldSentence, Sentence, Trial, share, term_accuracy
from tests.terminology.glossary import TERMBASE


async def test_term_accuracy_is_counted_for_each_system_and_domain(checker):
    first = {"a": "Die Gemeindeausschüsse tagen.", "b": "Der Gemeindeausschuss, also der Gemeindevorstand."}
    items = [
        GoldSentence(
            "Le giunte comunali",
            "giunta comunale",
            "Gemeindeausschuss",
            first,
            "local",
            foreign_terms=["Gemeindevorstand"],
        ),
        GoldSentence("La tutela del minore", "tutela", "Vormundschaft", {"a": "Der Schutz", "b": None}, "family"),
    ]
    accuracy = await term_accuracy(checker, items)
    assert {name: (each.value, each.baseline) for name, each in accuracy.systems.items()} == {
        "a": (0.5, 0),
        "b": (0, 0.5),
    }
    assert {name: each.value for name, each in accuracy.domains.items()} == {"family": 0, "local": 0.5}


async def test_a_termbase_scores_every_term_of_a_line_that_names_none(checker):
    translations = {
        "right": "Der Gemeindeausschuss hört die Arbeitgeber an.",
        "half": "Der Gemeindevorstand hört die Arbeitgeber an.",
        "empty": None,
    }
    line = Sentence(source="La giunta comunale sente i datori di lavoro.", translations=translations)
    accuracy = await term_accuracy(checker, [line], TERMBASE)
    scores = {name: (each.value, each.n) for name, each in accuracy.systems.items()}
    assert scores == {"right": (1, 2), "half": (0.5, 2), "empty": (0, 2)}


async def test_lines_with_no_term_of_the_termbase_get_no_score(checker):
    with pytest.raises(InvalidInputError, match="No source has a term"):
        await term_accuracy(checker, [Sentence(source="Oggi piove.", translations={"a": "Es regnet."})], TERMBASE)


def test_an_interval_is_as_wide_as_its_terms_allow_however_many_sentences_they_have():
    trials = [Trial(str(term), term % 2 == 0, False) for term in range(100)]
    for sentences in (1, 5):  # The normal approximation for 50 of 100 is 0.402 to 0.598.
        result = share(trials * sentences)
        assert (result.low, result.high) == pytest.approx((0.402, 0.598), abs=0.015)


@pytest.fixture(scope="module")
def evaluation(checker, data):
    return CheckerEvaluation(checker, data / "terminology")


def test_known_terms_are_found_in_real_sentences(evaluation):
    assert share(evaluation.german_found()).value >= 0.98
    assert share(evaluation.italian_found()).value >= 0.98


async def test_the_expected_term_rarely_gets_a_false_error(evaluation):
    false_errors, _ = await evaluation.errors()
    assert share(false_errors).value <= 0.02
