import csv
import json
import lzma
import re
from collections import Counter
from pathlib import Path

import pytest

from cotext_terminology.store import starter
from cotext_terminology.termbase import Status, System
from cotext_terminology.verdicts import valid_terms

STARTER = starter.read_starter()
FOLDER = Path(starter.__file__).parent
GERMAN_TERMS = [term for concept in STARTER.concepts for term in concept.terms_in("de")]
FOREIGN = [term for term in GERMAN_TERMS if System.ST not in term.systems]
CALQUES = [term for term in GERMAN_TERMS if term.status is Status.DEPRECATED]


def texts(terms):
    return {term.text.casefold() for term in terms}


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def listed(rows, *columns):
    return {term.casefold() for row in rows for column in columns for term in row[column].split("|") if term}


def test_the_starter_has_800_concepts_each_with_examples_in_both_languages_and_a_domain_in_three():
    assert len({concept.id for concept in STARTER.concepts}) == len(STARTER.concepts) >= 800
    for concept in STARTER.concepts:
        italian, german = concept.terms_in("it")[0], concept.terms_in("de")[0]
        assert all([italian.contexts, german.contexts, german in valid_terms(concept)]), concept.id
        assert len(set(concept.domains)) == 3, concept.id


def test_the_starter_says_what_it_is():
    assert "model-compiled, is not bistro, and has no official standing" in STARTER.description


def test_every_row_of_the_tables_is_used():
    assert sum(len(rows_of(path)) for path in (FOLDER / "concepts").iterdir()) == len(STARTER.concepts)
    assert listed(rows_of(FOLDER / "genders.tsv"), "term") == texts(term for term in GERMAN_TERMS if term.gender)


def test_a_calque_is_right_for_no_concept():
    assert not texts(CALQUES) & texts(term for concept in STARTER.concepts for term in valid_terms(concept))


@pytest.fixture
def public_concepts(data):
    """Each concept of the starter, with the public ones that share an Italian term with it."""
    rows = [(listed([row], "it_terms"), row) for row in rows_of(data / "terminology" / "concepts_dev.tsv")]
    own = [(concept, texts(concept.terms_in("it"))) for concept in STARTER.concepts]
    return [(concept, [row for theirs, row in rows if theirs & ours]) for concept, ours in own]


def test_the_starter_rejects_no_term_that_the_public_concepts_give_as_south_tyrolean(public_concepts):
    rejected = set()
    for concept, same in public_concepts:
        rejected |= (texts(concept.terms_in("de")) - texts(valid_terms(concept))) & listed(
            same, "st_terms", "st_variants"
        )
    # Germany's court is listed there as a variant of Verfassungsgerichtshof.
    assert rejected == {"bundesverfassungsgericht"}


def test_the_starter_accepts_few_terms_that_the_public_concepts_give_as_foreign(public_concepts):
    accepted = set()
    for concept, same in public_concepts:
        foreign = listed(same, "AT", "DE", "CH", "foreign_unspecified") - listed(same, "st_terms", "st_variants")
        accepted |= texts(valid_terms(concept)) & foreign
    # South Tyrol's official texts use these too.
    assert accepted == {"stadtrat", "volksentscheid", "erfolgsrechnung", "kleine und mittlere unternehmen"}


def test_a_term_is_standardised_only_where_the_public_concepts_say_so(public_concepts):
    for concept, same in public_concepts:
        ours = texts(term for term in concept.terms if term.status is Status.STANDARDISED)
        assert ours <= listed([row for row in same if row["standardised"] == "yes"], "st_terms"), concept.id


@pytest.fixture
def count_in_statutes(data):
    """How often a country's federal statutes have the rarest word of a term, in any of its commoner forms."""
    with lzma.open(data / "terminology" / "statute_word_counts.jsonl.xz", "rt", encoding="utf-8") as file:
        counts = {row["word"]: row["count"] for row in map(json.loads, file)}

    def count_word(word, system):
        forms = {stem + ending for stem in (word, word.removesuffix("r")) for ending in ("", "e", "en", "n", "s", "es")}
        return sum(counts[form][system] for form in forms & counts.keys())

    def count(term, system):
        # The counts leave out words of one or two letters.
        return min((count_word(word, system) for word in re.findall(r"\w{3,}", term.text.casefold())), default=0)

    return count


def test_a_foreign_term_that_statutes_have_is_in_those_of_one_of_its_countries(count_in_statutes):
    """Austria's statutes are thinly covered, and municipal and cantonal terms are in no federal statute."""
    confirmed = Counter()
    for term in FOREIGN:
        systems = [system for system in term.systems if count_in_statutes(term, system)]
        confirmed.update(systems)
        if not systems and System.AT not in term.systems:
            assert not any(count_in_statutes(term, system) for system in (System.AT, System.DE, System.CH)), term.text
    assert min(confirmed[system] for system in (System.AT, System.DE, System.CH)) >= 50


def test_no_statute_has_a_calque(count_in_statutes):
    words = [term for term in CALQUES if term.text.isalpha()]
    used = [term for term in words if any(count_in_statutes(term, each) for each in (System.AT, System.DE, System.CH))]
    assert used == []
