import pytest

from cotext.language.german.endings import by_longest_ending, changed
from cotext.language.german.nouns import feminine, noun
from cotext.language.german.phrases import phrase
from cotext.training.noun_endings import commonest, fit


@pytest.mark.parametrize(
    ("word", "gender", "genitive", "plural"),
    [
        ("Seilbahnkonzessionsvertrag", "m", "Seilbahnkonzessionsvertrags", "Seilbahnkonzessionsverträge"),
        ("Höfekommission", "f", "Höfekommission", "Höfekommissionen"),
        ("Landesraumordnungsamt", "n", "Landesraumordnungsamts", "Landesraumordnungsämter"),
        ("Zweisprachigkeitsverzeichnis", "n", "Zweisprachigkeitsverzeichnisses", "Zweisprachigkeitsverzeichnisse"),
        ("Bonifizierungskonsortium", "n", "Bonifizierungskonsortiums", "Bonifizierungskonsortien"),
        ("Hoferbe", "m", "Hoferben", "Hoferben"),
        ("Kunde", "m", "Kunden", "Kunden"),
        ("Funktionsebene", "f", "Funktionsebene", "Funktionsebenen"),
        ("PEC-Adresse", "f", "PEC-Adresse", "PEC-Adressen"),
    ],
)
def test_a_compound_declines_as_its_last_part(word, gender, genitive, plural):
    described = noun(word)
    assert (described.genders, described.genitive, described.plural) == ({gender}, genitive, plural)


@pytest.mark.parametrize("term", ["Verzugszinsen", "Verfahrenskosten", "Vorerhebungen", "anhängige Strafverfahren"])
def test_a_term_in_the_plural_is_known_as_one(term):
    assert phrase(term).head.is_plural


def test_a_listed_gender_outranks_the_guess():
    assert phrase("Gehalt", "neuter").head.genders == {"n"}


@pytest.mark.parametrize(
    ("word", "expected"), [("Landesrat", "Landesrätin"), ("Standesbeamter", "Standesbeamtin"), ("Bescheid", None)]
)
def test_only_a_person_has_a_feminine_form(word, expected):
    assert feminine(word) == expected


def test_fitted_rules_give_an_unseen_compound_the_gender_of_its_head():
    rules = fit({"amt": ["n"], "postamt": ["n"], "samt": ["m"], "frist": ["f"], "jurist": ["m"]}, commonest)
    assert [by_longest_ending(rules, word) for word in ("Zollamt", "Samt", "Notfrist")] == ["n", "m", "f"]


def test_a_change_adds_an_umlaut_drops_letters_and_adds_others():
    assert [changed("Rat", "¨e"), changed("Datum", "--en")] == ["Räte", "Daten"]


@pytest.mark.parametrize(("word", "gender"), [("Wohnrecht", "n"), ("Nutzungsart", "f"), ("Hauswart", "m")])
def test_a_compound_has_the_gender_of_its_common_last_part(word, gender):
    assert noun(word).genders == {gender}
