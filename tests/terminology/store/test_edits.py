"""Concepts that are sent by hand, and accepting a term."""

import msgspec
import pytest

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.api.termbases import ConceptInput
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.store.concept_input import read_concept, read_german_term
from cotext_terminology.store.edits import accept_term, change_ignored, find_concept
from cotext_terminology.store.starter import read_starter
from cotext_terminology.verdicts import valid_terms, verdict_of
from tests.benchmarks.termbase_import import generate_concepts
from tests.terminology.glossary import TERMBASE


def sent(**fields):
    return read_concept(msgspec.convert(fields, ConceptInput))


def test_a_concept_that_is_sent_as_it_was_read_is_unchanged():
    for concept in [*read_starter().concepts, *generate_concepts(100), *TERMBASE.concepts]:
        assert read_concept(msgspec.json.decode(msgspec.json.encode(concept), type=ConceptInput)) == concept


def test_a_concept_is_cleaned_as_a_file_is():
    terms = [
        {"text": " Bu\u0308ro\u00ad\n", "language": "Deutsch"},
        {"text": "Büro", "language": "de-AT"},
        {"text": "ufficio\0", "language": "it-IT", "systems": ["AT"]},
    ]
    [imported] = read_termbase("it,ST,AT,domain\nufficio,Büro,Büro,law".encode()).concepts
    assert sent(terms=terms, domains=["law", " law", ""]) == imported


def test_a_changed_status_drops_the_files_word_for_the_old_one():
    [term] = sent(terms=[{"text": "Amt", "language": "de", "status": "deprecated", "original_status": "genormt"}]).terms
    assert (term.status, term.original_status) == ("deprecated", "deprecated")


@pytest.mark.parametrize(
    ("term", "cause"),
    [
        ({"text": "a" * 501, "language": "de"}, r"terms\[1\]: .*the limit is 500"),
        ({"text": " ", "language": "de"}, r"terms\[1\]: The term is empty"),
        ({"text": "Amt", "language": "Tirolerisch"}, r"terms\[1\]: .*is no language"),
    ],
)
def test_a_term_that_an_import_would_skip_is_refused(term, cause):
    with pytest.raises(InvalidInputError, match=cause):
        sent(terms=[{"text": "ufficio", "language": "it"}, term])


@pytest.mark.parametrize(
    ("concept_id", "written", "valid"),
    [
        ("datore", "Dienstgebern", ["Arbeitgeber", "Dienstgeber"]),
        ("datore", "Brotherr", ["Arbeitgeber", "Brotherr"]),
        ("datore", "Firmenchef", ["Arbeitgeber", "Firmenchef"]),
        ("potesta", "elterlichen Gewalt", ["elterliche Verantwortung", "elterliche Gewalt"]),
        ("sfratto", "Delogierung", ["Zwangsräumung", "Delogierung"]),
    ],
)
def test_an_accepted_term_is_valid_and_is_suggested_last(concept_id, written, valid):
    accepted = accept_term(TERMBASE, concept_id, read_german_term(written))
    concept = find_concept(accepted, concept_id)
    assert [term.text for term in valid_terms(concept)] == valid
    assert {verdict_of(term) for term in concept.terms if term.text == valid[-1]} == {"accepted"}
    assert accept_term(accepted, concept_id, read_german_term(written)) is accepted


def test_an_accepted_foreign_term_stays_a_term_of_its_country():
    concept = find_concept(accept_term(TERMBASE, "sfratto", read_german_term("Delogierung")), "sfratto")
    assert concept.terms[-1].systems == ("ST", "AT")


def test_the_ignored_list_has_a_limit():
    with pytest.raises(TooLargeError, match="10,000"):
        change_ignored(TERMBASE, map(str, range(10_001)))
