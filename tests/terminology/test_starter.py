import csv

from cotext_terminology.store.starter import read_starter
from cotext_terminology.termbase import System

STARTER = read_starter()


def listed(row, *columns):
    return {term.casefold() for column in columns for term in row[column].split("|") if term}


def texts(terms):
    return {term.text.casefold() for term in terms}


def test_the_starter_has_150_concepts_each_with_examples_in_both_languages():
    assert len(STARTER.concepts) >= 150
    assert (STARTER.skipped, STARTER.unmapped_fields) == ([], [])
    for concept in STARTER.concepts:
        italian, german = concept.terms_in("it")[0], concept.terms_in("de")[0]
        assert all([concept.domains, italian.contexts, german.contexts, System.ST in german.systems]), concept.id


def test_the_starter_says_what_it_is():
    assert "model-compiled, is not bistro, and has no official standing" in STARTER.description


def test_the_starter_agrees_with_the_public_concepts(data):
    with (data / "terminology" / "concepts_dev.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for concept in STARTER.concepts:
        same = [row for row in rows if listed(row, "it_terms") & texts(concept.terms_in("it"))]
        if not same:
            continue
        german = concept.terms_in("de")
        ours = texts(term for term in german if System.ST in term.systems)
        theirs = set().union(*(listed(row, "st_terms", "st_variants") for row in same))
        standardised = set().union(*(listed(row, "st_terms") for row in same if row["standardised"] == "yes"))
        assert ours <= theirs, concept.id
        assert not (texts(german) - ours) & theirs, concept.id
        assert texts(term for term in german if term.status) == ours & standardised, concept.id
