import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext_terminology.evaluation.systems import index_of
from cotext_terminology.matching.index import Matcher
from cotext_terminology.matching.matches import longest
from cotext_terminology.termbase import Concept, Term


def found(terms, source):
    matcher = Matcher(index_of(Concept(term, (Term(term, "it"),)) for term in terms))
    matches = longest(match for batch in matcher.in_source(source) for match in batch)
    return [(source[match.start : match.end], match.entries[0].concept.id) for match in matches]


@pytest.mark.parametrize(
    ("term", "written"),
    [
        ("codice civile", "cod. civ."),
        ("codice di procedura penale", "cod.proc.pen."),
        ("c.p.c.", "cod. proc. civ."),
        ("Corte costituzionale", "Corte cost."),
        ("D.Lgs.", "d.lgs.vo"),
        ("D.Lgs.", "D. L.vo"),
        ("decreto del direttore di ripartizione", "decreto del direttore/della direttrice di ripartizione"),
        ("decreto del Presidente della Provincia", "decreto del/della Presidente della Provincia"),
        ("assessore provinciale", "assessore/a provinciale"),
        ("datore di lavoro", "datore o la datrice di lavoro"),
        ("permesso di soggiorno", "permesso provvisorio di soggiorno"),
    ],
)
def test_a_term_is_found_as_people_write_it(term, written):
    assert found([term], f"Si legge: {written} qui.") == [(written, term)]


@pytest.mark.parametrize(
    ("source", "term", "written"),
    [
        ("le imposte di bollo e di registro", "imposta di registro", "registro"),
        ("l'imposta di bollo e registro", "imposta di registro", "registro"),
        ("le leggi statali, regionali e provinciali", "legge regionale", "regionali"),
        ("le leggi statali, regionali e provinciali", "legge provinciale", "provinciali"),
        ("il Consiglio e la Giunta comunale", "consiglio comunale", "Consiglio"),
    ],
)
def test_a_coordination_holds_each_of_its_terms(source, term, written):
    assert found([term], source) == [(written, term)]


@pytest.mark.parametrize(
    ("source", "term"),
    [
        ("Il datore parla di lavoro.", "datore di lavoro"),
        ("il Consiglio e il segretario comunale", "consiglio comunale"),
        ("le sedi di uffici", "d'ufficio"),
        ("il D.L.vo 81", "D.L."),
    ],
)
def test_words_that_only_stand_near_each_other_are_no_term(source, term):
    assert found([term], source) == []


def test_an_adjective_that_makes_another_term_is_not_skipped():
    terms = ["contratto di lavoro", "contratto collettivo"]
    assert found(terms, "il contratto collettivo di lavoro") == [("contratto collettivo", "contratto collettivo")]


PIECES = ["imposta", " di ", "bollo", " e ", ", ", "/", "a", "della ", "cod.", " civ.", "l.vo", " ", "annuale", "\n\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_a_match_is_always_words_of_the_source(source):
    for written, _ in found(["imposta di bollo", "codice civile", "c.c.", "D.Lgs."], source):
        assert written[0].isalpha()
        assert written == written.strip()
