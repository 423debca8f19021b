import pytest

from cotext_terminology.formats.termbases.reading import read_termbase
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


INFLECTED = read_termbase(
    "id,it,de\nboard,giunta comunale,Gemeindeausschuss\nclerk,segretario comunale,Gemeindesekretär\n"
    "deal,contratto collettivo,Kollektivvertrag\nfee,tassa per il bollo,Steuer für Stempel\n"
    "gear,DPI,persönliche Schutzausrüstung\nsub,sottocommissione,Gemeindeausschusssitzung\n"
    "mail,PEC,PEC-Adresse".encode()
).termbase("t")


@pytest.mark.parametrize(
    ("query", "concept"),
    [
        ("Gemeindeausschusses", "board"),
        ("gemeindeausschüsse", "board"),
        ("GEMEINDEAUSSCHUESSEN", "board"),
        ("Gemeindeausschuß", "board"),
        ("Ausschusses", "board"),
        ("giunte comunali", "board"),
        ("Gemeindesekretaer", "clerk"),
        ("sekretaer", "clerk"),
        ("Gemeindesekretaerin", "clerk"),
        ("Kollektivvertraegen", "deal"),
        ("Steuern fuer Stempel", "fee"),
        ("persoenlichen Schutzausruestungen", "gear"),
        ("PEC-Adressen", "mail"),
    ],
)
def test_a_term_is_found_in_any_form_and_spelling(query, concept):
    assert search(INFLECTED, query, 0, 1).concepts[0].id == concept


@pytest.mark.parametrize("query", ["Gemeinderates", "giunte provinciali", "Steuern für Hunde", "(", "und"])
def test_a_form_of_another_term_finds_nothing(query):
    assert search(INFLECTED, query, 0, 1).total == 0
