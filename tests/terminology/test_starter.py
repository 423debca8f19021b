import csv

from cotext_terminology.store.starter import read_starter
from cotext_terminology.termbase import Status, System

STARTER = read_starter()


def texts(terms):
    return {term.text.casefold() for term in terms}


def test_each_concept_has_examples_in_both_languages_and_a_domain_in_three():
    for concept in STARTER.concepts:
        italian, german = concept.terms_in("it")[0], concept.terms_in("de")[0]
        assert all([italian.contexts, german.contexts, System.ST in german.systems]), concept.id
        assert len(set(concept.domains)) == 3, concept.id


def test_the_starter_says_what_it_is():
    assert "model-compiled, is not bistro, and has no official standing" in STARTER.description


def listed(rows, *columns):
    return {term.casefold() for row in rows for column in columns for term in row[column].split("|") if term}


def test_a_term_is_standardised_only_where_the_public_concepts_say_so(data):
    with (data / "terminology" / "concepts_dev.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["standardised"] == "yes"]
    for concept in STARTER.concepts:
        same = [row for row in rows if listed([row], "it_terms") & texts(concept.terms_in("it"))]
        ours = texts(term for term in concept.terms if term.status is Status.STANDARDISED)
        assert ours <= listed(same, "st_terms"), concept.id
