import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.language.german.compounds import compound_parts
from cotext_terminology.matching.index import Matcher, TermIndex
from tests.terminology.glossary import termbase_of

ROWS = """
contratto | de | Kollektivvertrag | ST
contratto | de | Tarifvertrag | DE
usufrutto | de | Nießbrauch | DE
iva | de | Umsatzsteuer | DE
iva | de | USt | DE
scuola | de | Volksschule | AT
ufficio | de | amtswegig | AT
apprendista | de | Auszubildender | DE
registro | de | Firmenbuch | AT
imposta | de | Grundsteuer | DE
camera | de | Bundestag | DE
giunta | de | Gemeindevorstand | AT
curatore | de | Kurator | AT
curatore | de | Pfleger | DE
disabile | de | Behinderter | ST | forbidden
dichiarazione | de | Steuererklärung | ST
importazione | de | Einfuhrumsatzsteuer | ST
"""
INDEX = TermIndex(termbase_of(ROWS))


def parts_in(text):
    return [match for found in Matcher(INDEX).in_text(text) for match in found if match.part]


@pytest.mark.parametrize(
    "marked",
    [
        "Mantel[tarifvertrag]",
        "Mantel[tarifverträgen]",
        "MANTEL[TARIFVERTRAG]",
        "Haus\u00ad[tarif\u00advertrag]",
        "Covid-[Tarifvertrag]",
        "[Tarifvertrags]parteien",
        "Branchen[tarifvertrags]recht",
        "[tarifvertrag]lichen",
        "[Nießbrauchs]recht",
        "[Niessbrauchs]recht",
        "[USt]-Satz",
        "[Umsatzsteuer]satz",
        "[Umsatzsteuer]erklärung",
        "[umsatzsteuer]frei",
        "[Volksschul]lehrerin",
        "[Amtswegig]keit",
        "[Auszubildenden]vergütung",
        "[Behinderten]parkplatz",
        "Sonder[kurators]",
    ],
)
def test_a_faulty_term_is_found_inside_a_word_with_its_ending(marked):
    word = marked.replace("[", "").replace("]", "")
    (match,) = parts_in(f"Zum {word} dort.")
    assert (match.start, match.end) == (4, 4 + len(word))
    assert (match.part.start, match.part.end) == (4 + marked.index("["), 3 + marked.index("]"))


def test_a_modifier_whose_head_comes_later_is_found():
    (match,) = parts_in("Umsatzsteuer- und Zollrecht")
    assert (match.start, match.end, match.part.end, match.elliptic) == (0, 13, 12, True)


@pytest.mark.parametrize(
    "word",
    [
        *("Tarifvertrag", "Tarifverträgen", "Einfuhrumsatzsteuer", "Einfuhrumsatzsteuersatz"),
        *("Krankenpfleger", "Altenpflegerinnen", "Kuratorium", "Prokurator"),
        *("Firmenbuchhaltung", "Hintergrundsteuerung", "Bundestagung", "Kirchengemeindevorstand", "Lust-Spiel"),
    ],
)
def test_a_whole_term_a_valid_term_and_another_word_hold_no_faulty_part(word):
    assert parts_in(word) == []


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*"s -ß\u00ad\u0308İ\n:", "Tarifvertrag", "USt", "recht", "lich", "und"]), max_size=8))
def test_a_part_lies_inside_its_word(pieces):
    text = "".join(pieces)
    for match in parts_in(text):
        assert match.start <= match.part.start < match.part.end <= match.end <= len(text)


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("Bankbürgschaft", "Bank Bürgschaft"),
        ("Landesgesetzes", "Land Gesetz"),
        ("Schulgebäude", "Schule Gebäude"),
        ("Tarifvertragsparteien", "Tarif Vertrag Partei"),
        ("Nießbrauchsrecht", "Nießbrauch Recht"),
        ("USt-Satz", "USt Satz"),
        ("Vorstand", "Vorstand"),
        ("Xqzt", "Xqzt"),
    ],
)
def test_a_compound_is_split_into_lemmas(word, parts):
    assert compound_parts(word) == tuple(parts.split())
