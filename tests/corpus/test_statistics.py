import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.corpus import BiasRequest, SampleSizeRequest
from cotext.api.errors import InvalidInputError
from cotext.language.spanish.gender import FEMALE_WORDS, MALE_WORDS, PAIRS
from cotext_corpus.statistics.bias import measure_bias
from cotext_corpus.statistics.ratings import interval_alpha, normalise
from cotext_corpus.statistics.sampling import sample_size


def bias(texts, **options):
    return measure_bias(BiasRequest(texts, **options))


def test_genbits_own_figures_are_reproduced(data):
    def lines(name):
        return (data / "corpus" / name).read_text().splitlines()

    for reference in json.loads((data / "corpus/genbit/reference_scores.json").read_text()):
        found = bias(
            lines("tatoeba/spa_8_9_words.txt"),
            female_words=lines("genbit/female.txt"),
            male_words=lines("genbit/male.txt"),
            stop_words=lines("genbit/stopwords_es.txt"),
            lemmatize=False,
            window=reference["context_window"],
        )
        expected = reference["result"]
        assert found.score == pytest.approx(expected["genbit_score"])
        assert found.female_share == pytest.approx(expected["percentage_of_female_gender_definition_words"])
        assert found.size.scored_words == expected["statistics"]["num_words_considered"]


def test_a_score_worked_by_hand():
    # "Cocinar" has 1 + 2 × 0.95 for women and 1 for men. There are 4 entries, 2 female words and 1 male word.
    found = bias(["Ella cocinaba.", "Ella cocinó.", "Él duerme."])
    assert [(word.word, word.female, word.male) for word in found.words] == [("cocinar", pytest.approx(1.9), 0)]
    assert found.words[0].bias == pytest.approx(math.log((1 / 5) / (2.9 / 6)))
    assert (found.score, found.female_share) == pytest.approx((-found.words[0].bias, 2 / 3))


def test_a_corpus_and_its_mirror_have_no_bias():
    found = bias([f"{word} canta y baila" for pair in PAIRS for word in pair])
    assert (found.score, found.female_share) == (0, 0.5)


def test_the_lists_are_paired():
    assert {("niño", "niña"), ("actores", "actrices"), ("campeones", "campeonas"), ("reyes", "reinas")} <= {*PAIRS}
    assert not FEMALE_WORDS & MALE_WORDS


def test_shuffling_takes_away_a_real_bias():
    found = bias(["Ella cocina.", "Él conduce."] * 50)
    assert found.score > 10 * found.chance_score


@pytest.mark.parametrize("texts", [[], [""], ["Llueve mucho."], ["Ella.", "Canta."]])
def test_without_words_near_a_gender_word_there_is_no_score(texts):
    assert bias(texts).score is None


@pytest.mark.parametrize("lists", [{"female_words": ["ella"]}, {"female_words": ["Ella"], "male_words": ["ella"]}])
def test_lists_that_cannot_be_compared_are_refused(lists):
    with pytest.raises(InvalidInputError, match="male_words"):
        bias(["Ella canta."], **lists)


def test_raters_on_different_scales_agree():
    found = normalise({"a": {"x": 1, "y": 2, "z": 3}, "b": {"x": 10, "y": 50, "z": 90}})
    assert found.z_scores["b"] == pytest.approx({"x": -(1.5**0.5), "y": 0, "z": 1.5**0.5})
    assert found.item_means == pytest.approx(found.z_scores["a"])
    assert (found.agreement, found.raters["a"].correlation) == pytest.approx((1, 1))


def test_a_constant_rater_and_gaps_change_no_other_figure():
    ratings = {"a": {"x": 1, "y": 2, "z": 4}, "b": {"x": 3, "y": 2, "z": 9}}
    plain = normalise(ratings)
    found = normalise(ratings | {"flat": dict.fromkeys("xyz", 0.1), "absent": {"x": None}})
    assert (found.item_means, found.agreement) == (plain.item_means, plain.agreement)
    assert (found.z_scores["flat"], found.z_scores["absent"]) == (dict.fromkeys("xyz", 0), {})
    assert [name for name, rater in found.raters.items() if rater.constant] == ["flat"]


def test_alpha_worked_by_hand():
    # Observed: (2 + 0 + 2) / 6. Expected: the 30 ordered pairs of 1, 2, 3, 3, 4, 5 differ by 120 in all, squared.
    assert interval_alpha([[1, 2], [3, 3], [4, 5], [9]]) == pytest.approx(1 - (4 / 6) / (120 / 30))


SCORES = st.dictionaries(st.sampled_from("wxyz"), st.floats(-1e100, 1e100), min_size=1)


@given(st.dictionaries(st.sampled_from("abc"), SCORES, min_size=1))
def test_any_ratings_give_finite_figures(ratings):
    found = normalise(ratings)
    assert all(abs(z) <= 2.01 for scores in found.z_scores.values() for z in scores.values())
    assert found.agreement is None or -1.01 <= found.agreement <= 1


@pytest.mark.parametrize(
    ("population", "options", "size"),
    [(4845, {}, 357), (4845, {"k": 0.95}, 89), (10**9, {}, 385), (10**9, {"confidence": 0.99}, 664), (1, {}, 1)],
)
def test_sample_sizes_are_those_of_the_tables(population, options, size):
    assert sample_size(SampleSizeRequest(population, **options)).size == size


FRACTIONS = st.floats(0, 1, exclude_min=True, exclude_max=True)


@given(st.integers(1, 2**53), FRACTIONS, FRACTIONS)
def test_a_sample_lies_within_its_population(population, confidence, error):
    assert 1 <= sample_size(SampleSizeRequest(population, confidence, error=error)).size <= population
