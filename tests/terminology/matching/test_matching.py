import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext_terminology.matching.index import Matcher, TermIndex
from cotext_terminology.matching.matches import longest
from cotext_terminology.matching.tokens import PIECE, Tokens, pieces
from cotext_terminology.termbase import Concept, System, Term, Termbase


def found(language, terms, text):
    systems = (System.ST,) if language == "de" else ()
    concepts = tuple(Concept(term, (Term(term, language, systems),)) for term in terms)
    matcher = Matcher(TermIndex(Termbase("test", 1, concepts)))
    batches = matcher.in_text(text) if language == "de" else matcher.in_source(text)
    return [text[match.start : match.end] for match in longest(match for batch in batches for match in batch)]


@pytest.mark.parametrize(
    ("term", "written"),
    [
        ("Gemeinde", "Gemeinden"),
        ("Kollektivvertrag", "Kollektivverträgen"),
        ("Gemeindeausschuss", "Gemeindeausschusses"),
        ("Grundbuch", "Grundbüchern"),
        ("Sachmangel", "Sachmängeln"),
        ("Zeitraum", "Zeiträume"),
        ("Vermächtnis", "Vermächtnissen"),
        ("Referendum", "Referenden"),
        ("Restrisiko", "Restrisiken"),
        ("Firma", "Firmen"),
        ("Kinder", "Kindes"),
        ("Amtssachverständiger", "Amtssachverständige"),
        ("Standesbeamter", "Standesbeamtin"),
        ("Rechtsanwalt", "Rechtsanwältinnen"),
        ("Landeshauptmann", "Landeshauptfrau"),
        ("Kaufmann", "Kaufleuten"),
        ("Mieter/in", "Mieter"),
        ("Mieter:innen", "Mieterin"),
        ("Betriebsarzt/Betriebsärztin", "Betriebsärzte"),
        ("Mieter", "Mieter:innen"),
        ("Mieter", "Mieter*innen"),
        ("Mieter", "MieterInnen"),
        ("Mieter", "Mieter/-in"),
        ("Mieter", "Mieter(in)"),
        ("Ehegatte", "Ehegatt:innen"),
        ("Vorgesetzter", "Vorgesetzte/r"),
        ("zurechnungsfähig", "zurechnungsfähigen"),
        ("nacktes Eigentum", "nackten Eigentums"),
        ("Bürgerliches Gesetzbuch", "bürgerlichen Gesetzbuches"),
        ("Durchsuchung der Person", "Durchsuchungen einer Person"),
        ("Vermächtnis einer bestimmten Sache", "Vermächtnisse bestimmter Sachen"),
        ("Missbrauch in der Familie", "Missbrauchs in Familien"),
        ("Aufforderung zum Selbstmord", "Aufforderung zu einem Selbstmord"),
        ("Gewinn- und Verlustrechnung", "Gewinn- und Verlustrechnungen"),
        ("Gewinn- und Verlustrechnung", "Gewinn- u. Verlustrechnung"),
        ("Gewinn- und Verlustrechnung", "Gewinn-und-Verlust-Rechnung"),
        ("Sicherungsmaßnahme", "SICHERUNGSMASSNAHMEN"),
        ("soziale Miete", "SOZIALE MIETE"),
        ("Ausschluss kraft Gesetzes", "Ausschluß kraft Gesetzes"),
        ("Zivilprozessordnung", "Zivilprozeßordnung"),
        ("Schifffahrt", "Schiffahrt"),
        ("Gemeindeausschuss", "Gemeinde\u00adaus\u00adschuss"),
        ("Gemeindeausschuss", "Gemeinde-\r\nausschuss"),
        ("Gemeindeausschuss", "Gemeinde-Ausschuss"),
        ("tätige Reue", "tätiger\u00a0Reue"),
        ("tätige Reue", "tätige\n  Reue"),
        ("tätige Reue", unicodedata.normalize("NFD", "tätige Reue")),
        ("Aufenthaltspflicht", "Aufenthaltsp\ufb02icht"),
        ("gemeinde", "Gemeinden"),
        ("beschuldigter", "Beschuldigten"),
        ("Steuerbescheid und -erklärung", "Steuerbescheide und -erklärungen"),
        ("GEMEINDERAT", "Gemeinderäte"),
        ("SOZIALE MIETE", "sozialen Miete"),
        ("Kurator (im Verfahren)", "Kuratoren"),
        ("GmbH", "G.m.b.H."),
        ("GmbH", "GmbHs"),
        ("i.g.F.", "i. g. F."),
        ("i.g.F.", "igF"),
        ("MwSt.", "Mwst"),
        ("WEG", "WEG"),
    ],
)
def test_a_german_term_is_found_in_its_forms(term, written):
    assert found("de", [term], f"Dort steht {written} geschrieben.") == [written]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("Nutzen", "Der Nutzer zahlt."),
        ("Nutzer", "Der Nutzen ist gering."),
        ("Gesellschaft", "Die Gesellschafter und die Gesellschafterin stimmen zu."),
        ("Gesellschafter", "Die Gesellschaften stimmen zu."),
        ("Miete", "Der Mieter und die Mieterin zahlen."),
        ("Mieter", "Die Mieten steigen."),
        ("Arbeit", "Die Arbeiter streiken."),
        ("Gläubiger", "Die Gläubigen beten."),
        ("Eigentum", "Die Eigentümer zahlen."),
        ("Rat", "Die Rate ist fällig."),
        ("Burg", "Der Bürge haftet."),
        ("Forderung", "Die Förderung endet."),
        ("Masse", "Die Maße stimmen."),
        ("Parken", "Der Park ist offen, und wir parken dort."),
        ("Ehe", "Er zahlt, ehe er geht."),
        ("Gemeinde", "Der Gemeindesekretär der Marktgemeinde prüft den Gemeinde-Haushalt."),
        ("Gemeinde", "Gemeinde- und Landessteuern"),
        ("Abgabe", "Gemeindesteuern und -abgaben"),
        ("MwSt.", "Der MwSt.-Satz steigt."),
        ("Ausmaß der Strafe", "In welchem Ausmaß die Strafe gilt, ist offen."),
        ("tätige Reue", "Das sind Tätige. Reue zeigt keiner."),
        ("tätige Reue", "Tätige\n\nReue"),
        ("WEG", "Der Weg ist weg."),
        ("WEG", "DER WEG ZUM AMT"),
    ],
)
def test_another_german_word_is_not_the_term(term, text):
    assert found("de", [term], text) == []


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        (["Landessteuer", "Gemeindesteuer"], "die Landes- und Gemeindesteuern", ["Landes-", "Gemeindesteuern"]),
        (["Staatssteuer"], "Staats-, Landes- oder Gemeindesteuern", ["Staats-"]),
        (["Landessteuer"], "der Landes- bzw. der Gemeindesteuer", ["Landes-"]),
        (["Landessteuer"], "Landes-\nund Gemeindesteuern", ["Landes-"]),
        (["Gemeindeabgabe"], "Gemeindesteuern und -abgaben", ["-abgaben"]),
        (["vertragliches Pfand"], "ein vertragliches oder gesetzliches Pfand", ["vertragliches"]),
    ],
)
def test_a_coordination_stands_for_each_of_its_terms(terms, text, expected):
    assert found("de", terms, text) == expected


def test_the_longest_term_wins():
    terms = ["Trennung", "gerichtliche Trennung"]
    assert found("de", terms, "Die gerichtliche Trennung ist eine Trennung.") == ["gerichtliche Trennung", "Trennung"]


@pytest.mark.parametrize(
    ("term", "written"),
    [
        ("giunta comunale", "Giunte comunali"),
        ("consiglio notarile", "CONSIGLI NOTARILI"),
        ("medico competente", "medici competenti"),
        ("area archeologica", "aree archeologiche"),
        ("datore di lavoro", "datrici di lavoro"),
        ("avvocato", "avvocata"),
        ("valutazione dei rischi", "valutazione del rischio"),
        ("addetto alle emergenze", "addetta all’emergenza"),
        ("corte d'assise d'appello", "Corti di assise d’appello"),
        ("lavoro all'aperto", "lavori all’ aperto"),
        ("istituto per l'edilizia", "istituti per l’edilizia"),
        ("facoltà", "FACOLTA"),
        ("facoltà", unicodedata.normalize("NFD", "facoltà")),
        ("DVR", "D.V.R."),
        ("DVR", "D. V. R."),
        ("DPI", "Dpi"),
        ("D.P.I.", "dpi"),
        ("c.c.", "c. c."),
        ("S.r.l.", "SRL"),
        ("ss.mm.ii.", "SS.MM.II."),
        ("d.lgs.", "D. Lgs."),
        ("avv.", "Avv."),
        ("SCIA", "s.c.i.a."),
        ("partita IVA", "partite I.V.A."),
    ],
)
def test_an_italian_term_is_found_in_its_forms(term, written):
    assert found("it", [term], f"Si legge dell’{written}, qui.") == [written]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("casa", "In questo caso no."),
        ("d'ufficio", "Il direttore dell'ufficio firma."),
        ("SCIA", "Sulla scia della riforma. Scia di polemiche."),
        ("CAP", "Si veda il cap. 3."),
        ("c.p.", "L'art. 5 c.p.c. e l'art. 6 c. p. c. valgono."),
        ("c.c.", "Il c.c.n.l. vale."),
    ],
)
def test_another_italian_word_is_not_the_term(term, text):
    assert found("it", [term], text) == []


def test_terms_are_found_all_through_a_long_text():
    assert len(found("de", ["tätige Reue"], "Er zeigt tätige Reue, wie vorgesehen. " * 3_000)) == 3_000


@given(st.text())
def test_words_and_gaps_give_the_text_back(text):
    tokens = Tokens(text)
    assert [text[tokens.start(index) : tokens.end(index)] for index in range(len(tokens.words))] == tokens.words


@given(st.text(max_size=30), st.integers(1, 3))
def test_pieces_tile_their_text(seed, length):
    text = (seed or " ") * (length * PIECE // max(len(seed), 1))
    assert "".join(piece for _, piece in pieces(text)) == text


@given(st.text(alphabet=st.characters(categories=["So", "Zs", "Nd", "Lo"])), st.sets(st.integers(1, 16)))
def test_offsets_count_code_points_whatever_precedes_or_softly_divides_a_term(before, cuts):
    word = "".join("\u00ad" * (index in cuts) + letter for index, letter in enumerate("Gemeindeausschuss"))
    assert found("de", ["Gemeindeausschuss"], f"{before} der {word} tagt") == [word]


@given(st.text(alphabet="aäAß .-'(:", max_size=12), st.text(alphabet="aäAß .-'(:\n", max_size=30))
def test_no_term_or_text_breaks_the_matcher(term, text):
    for language in ("de", "it"):
        assert all(found(language, [term], text))


@pytest.mark.parametrize(
    ("language", "term", "text", "count"),
    [
        ("de", "Tarifvertrag", "Siehe https://example.org/Tarifvertrag hier.", 0),
        ("de", "Tarifvertrag", "Siehe www.example.org/Tarifvertrag?seite=Tarifvertrag.", 0),
        ("de", "Gemeinde", "Schreiben Sie an Gemeinde@example.org.", 0),
        ("de", "Tarifvertrag", "Der [Tarifvertrag](https://example.org/Tarifvertrag) ist ein Tarifvertrag.", 2),
        ("it", "comune", "Il comune risponde a info@comune.example.org.", 1),
    ],
)
def test_a_word_of_an_address_is_no_term(language, term, text, count):
    assert found(language, [term], text) == [term] * count
