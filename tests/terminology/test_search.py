import pytest

from cotext_terminology.formats.termbases import read_termbase
from cotext_terminology.store.search import search

TERMBASE = read_termbase(
    "id,it,de\n1,ufficio anagrafe,Meldeamt\n2,d'ufficio,von Amts wegen\n3,direttore,Amtsdirektor\n"
    "4,ufficio,Amt\n5,identità,Straße 100%".encode()
).termbase("t")


def found(query, offset=0, limit=10):
    return [concept.id for concept in search(TERMBASE, query, offset, limit).concepts]


def test_whole_terms_come_before_beginnings_and_parts():
    assert found("amt") == ["4", "3", "1", "2"]


@pytest.mark.parametrize(
    ("query", "concept"), [("IDENTITA", "5"), ("strasse", "5"), (" d’ufficio ", "2"), ("%", "5"), ("3", "3")]
)
def test_a_query_is_plain_text_as_people_type_it(query, concept):
    assert found(query) == [concept]


def test_an_empty_query_pages_through_everything():
    assert (found("", offset=3), search(TERMBASE, "", 0, 2).total) == (["4", "5"], 5)
