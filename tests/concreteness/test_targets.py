import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.concreteness import TargetItem
from cotext.api.errors import InvalidInputError
from cotext_concreteness.words.targets import locate, occurrences


def found(text, target, language="en"):
    return [text[span.start : span.end] for span in occurrences(text, target, language)]


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("en", "field:Fields child:children mouse:mice go:went run:running city:cities knife:knives win:won"),
        ("en", "leaf:leaves leave:leaves saw:saw see:saw build:building feel:felt grind:ground axis:axes"),
        ("it", "uomo:uomini amica:amiche aria:arie andare:andò detestare:detestarti concentrare:concentrandoti"),
        ("it", "porta:porte portare:porta concentrare:concentrati vedere:vista correre:corsa nutrirsi:nutrendosi"),
    ],
)
def test_a_lemma_finds_its_inflected_form(language, pairs):
    for lemma, form in (pair.split(":") for pair in pairs.split()):
        assert found(f"… {form}!", lemma, language) == [form]


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("en", "car:caring car:carpet see:seed be:bed art:start hop:hoping field:fielder the:thing"),
        ("it", "casa:caso arte:parte porta:portale dare:dalla pena:penna"),
    ],
)
def test_a_word_that_only_looks_alike_is_not_found(language, pairs):
    for lemma, other in (pair.split(":") for pair in pairs.split()):
        assert found(other, lemma, language) == []


def test_a_target_is_found_behind_an_elision_and_before_a_clitic():
    assert found("Regola l’aria fredda.", "aria", "it") == ["aria"]
    assert found("The dog's bone.", "dog") == ["dog"]


def test_decomposed_accents_and_soft_hyphens_hide_no_target():
    assert found("Una citta\u0300 antica.", "città", "it") == ["citta\u0300"]
    assert found("Two win\u00addows.", "window") == ["win\u00addows"]


def test_a_phrase_is_found_in_its_inflected_form():
    assert found("She gave up, and fields are magnetic.", "give up") == ["gave up"]


def test_occurrence_counts_from_one():
    span = locate(TargetItem("The field and the other fields.", target="field", occurrence=2), "en")
    assert (span.start, span.end) == (24, 30)


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ({"target": "field"}, "ambiguous_target", r"twice in the text \(at 4 and 24\)"),
        ({"target": "meadow"}, "target_not_found", '"meadow" does not occur'),
        ({"target": "field", "occurrence": 3}, "target_not_found", "occurrence is 3"),
        ({"target": " "}, "invalid_input", "must be a word"),
        ({"start": 4}, "invalid_input", "go together"),
        ({}, "invalid_input", "no word is named"),
        ({"start": 9, "end": 4}, "invalid_offsets", "no span"),
        ({"start": 4, "end": 99}, "invalid_offsets", "31 characters"),
    ],
)
def test_an_unclear_target_is_refused_with_its_cause(options, code, message):
    with pytest.raises(InvalidInputError, match=message) as refusal:
        locate(TargetItem("The field and the other fields.", **options), "en")
    assert refusal.value.code == code


@given(st.text(), st.text())
def test_a_word_is_found_at_its_code_points_whatever_surrounds_it(before, after):
    text = f"{before} zeppelins {after}"
    assert len(before) + 1 in [span.start for span in occurrences(text, "zeppelin", "en")]
