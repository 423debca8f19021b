import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.concreteness import TargetItem
from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext_concreteness.words.targets import locate, occurrences


def found(text, target, language="en"):
    return [text[span.start : span.end] for span in occurrences(text, target, language)]


def test_a_lemma_finds_its_forms_and_no_word_that_only_looks_alike():
    assert found("Ears, an ear and an earring.", "ear") == ["Ears", "ear"]
    assert found("Gli Stati e lo stato.", "stato", "it") == ["Stati", "stato"]


def test_a_capitalised_german_target_is_a_verb_or_adjective_where_the_text_has_no_such_noun():
    assert locate(TargetItem("Ein kleines Haus.", target="Klein"), "de") == Span(4, 11)
    assert locate(TargetItem("Er lebt des Lebens froh.", target="Leben"), "de") == Span(12, 18)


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
