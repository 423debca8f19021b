import pytest

from cotext_terminology.editing.replacements import replacements_for
from cotext_terminology.evaluation.systems import index_of
from cotext_terminology.matching.index import Matcher
from cotext_terminology.termbase import Concept, System, Term


def replaced(wrong, right, text):
    found, wanted = Term(wrong, "de", (System.AT,)), Term(right, "de", (System.ST,))
    [[match]] = Matcher(index_of([Concept("1", (found,))])).in_text(text)
    replacements = replacements_for(text, match, found, [wanted])
    return text[: match.start] + replacements.forms[0] + text[match.end :], replacements.changes_gender


@pytest.mark.parametrize(
    ("wrong", "right", "text", "expected"),
    [
        ("Gemeindevorstand", "Gemeindeausschuss", "Sitz des Gemeindevorstandes", "Sitz des Gemeindeausschusses"),
        ("Gemeindevorstand", "Gemeindeausschuss", "mit den Gemeindevorständen", "mit den Gemeindeausschüssen"),
        ("Gemeindevorstand", "Gemeindeausschuss", "alle Gemeindevorstände", "alle Gemeindeausschüsse"),
        ("Gemeindevorstand", "Gemeindeausschuss", "vom Gemeindevorstand", "vom Gemeindeausschuss"),
        ("Gemeindevorstand", "Gemeindeausschuss", "DER GEMEINDEVORSTAND", "DER GEMEINDEAUSSCHUSS"),
        ("Delogierung", "Zwangsräumung", "bei Delogierungen", "bei Zwangsräumungen"),
        ("Notarkammer", "Notariatskammer", "aus allen Notarkammern", "aus allen Notariatskammern"),
        (
            "Personenstandsbuch",
            "Personenstandsregister",
            "in den Personenstandsbüchern",
            "in den Personenstandsregistern",
        ),
        ("Versicherungsvertreter", "Versicherungsagent", "dem Versicherungsvertreter", "dem Versicherungsagenten"),
        ("Gatte", "Ehegatte", "des anderen Gatten", "des anderen Ehegatten"),
        ("Arbeitsmediziner", "Betriebsarzt", "die Arbeitsmediziner", "die Betriebsärzte"),
        ("Brandschutzhelfer", "Brandschutzbeauftragter", "Der Brandschutzhelfer", "Der Brandschutzbeauftragte"),
        ("Brandschutzhelfer", "Brandschutzbeauftragter", "ein Brandschutzhelfer", "ein Brandschutzbeauftragter"),
        ("Angeschuldigter", "Angeklagter", "dem Angeschuldigten", "dem Angeklagten"),
        ("Ehewohnung", "eheliche Wohnung", "in der früheren Ehewohnung", "in der früheren ehelichen Wohnung"),
        ("Ehewohnung", "eheliche Wohnung", "Ehewohnung und Hausrat", "Eheliche Wohnung und Hausrat"),
        ("Nackteigentum", "nacktes Eigentum", "das Nackteigentum", "das nackte Eigentum"),
        ("Nackteigentum", "nacktes Eigentum", "mit Nackteigentum", "mit nacktem Eigentum"),
        ("Kapitalverlust", "Verlust am Kapital", "wegen des Kapitalverlusts", "wegen des Verlusts am Kapital"),
        ("lebenslange Freiheitsstrafe", "lebenslange Haft", "zu lebenslanger Freiheitsstrafe", "zu lebenslanger Haft"),
        ("Bürgerliches Gesetzbuch", "Zivilgesetzbuch", "des Bürgerlichen Gesetzbuches", "des Zivilgesetzbuchs"),
        ("Fürsprecher", "Rechtsanwalt", "die Fürsprecherin", "die Rechtsanwältin"),
        ("Fürsprecher", "Rechtsanwalt", "alle Fürsprecher:innen", "alle Rechtsanwält:innen"),
        ("Dienstgeber", "Arbeitgeber", "die Dienstgeberinnen", "die Arbeitgeberinnen"),
        ("BGB", "Zivilgesetzbuch", "im Sinne des BGB", "im Sinne des Zivilgesetzbuchs"),
        ("USt.", "Mehrwertsteuer", "Preis samt USt. Der Rest folgt.", "Preis samt Mehrwertsteuer. Der Rest folgt."),
        ("Umsatzsteuer", "MwSt.", "Preis samt Umsatzsteuer.", "Preis samt MwSt."),
        ("ex officio", "von Amts wegen", "Ex officio wird geprüft.", "Von Amts wegen wird geprüft."),
    ],
)
def test_a_replacement_is_inflected_to_fit(wrong, right, text, expected):
    assert replaced(wrong, right, text) == (expected, False)


def test_where_the_number_is_open_the_termbases_form_is_offered():
    assert replaced("Fürsprecher", "Rechtsanwalt", "Gesucht: Fürsprecher")[0] == "Gesucht: Rechtsanwalt"


def test_a_change_of_gender_is_pointed_out():
    assert replaced("Versicherungsschein", "Versicherungspolizze", "des Versicherungsscheins") == (
        "des Versicherungspolizze",
        True,
    )


def test_a_feminine_singular_is_not_taken_for_a_plural():
    assert replaced("Auszubildender", "Lehrling", "Eine Auszubildende")[0].split()[-1] == "Lehrling"


@pytest.mark.parametrize(
    ("wrong", "rights", "text", "forms"),
    [
        ("Nießbrauch", ["Fruchtgenuss", "Fruchtgenussrecht"], "das Nießbrauchsrecht", ["Fruchtgenussrecht"]),
        ("Umsatzsteuer", ["Mehrwertsteuer", "MwSt"], "ist umsatzsteuerfrei", ["mehrwertsteuerfrei"]),
        ("Bundesland", ["Provinz", "Südtirol"], "aus Bundesländern", ["Provinzen", "Südtirol"]),
    ],
)
def test_further_replacements_are_real_words(wrong, rights, text, forms):
    found = Term(wrong, "de", (System.AT,))
    [[match]] = Matcher(index_of([Concept("1", (found,))])).in_text(text)
    assert replacements_for(text, match, found, [Term(each, "de", (System.ST,)) for each in rights]).forms == forms
