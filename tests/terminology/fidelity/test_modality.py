import pytest

from cotext_terminology.fidelity.modality import judge_modality
from cotext_terminology.fidelity.passages import Passage, PassagePair


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("La superficie non può essere inferiore a 28 metri quadrati.", "Die Fläche muss mindestens 28 m2 betragen."),
        ("Non è necessario allegare la marca da bollo.", "Die Stempelmarke muss nicht beigelegt werden."),
        ("Non occorre presentare una nuova domanda.", "Ein neuer Antrag braucht nicht gestellt zu werden."),
        ("La sentenza non è impugnabile.", "Gegen das Urteil kann kein Rechtsmittel eingelegt werden."),
        (
            "Contro il provvedimento è ammesso ricorso al TAR.",
            "Gegen die Maßnahme kann Rekurs beim Verwaltungsgericht eingelegt werden.",
        ),
        ("La domanda può essere presentata esclusivamente online.", "Der Antrag muss online eingereicht werden."),
        (
            "I dati devono essere utilizzati solo per le finalità indicate.",
            "Die Daten dürfen nur für die angegebenen Zwecke verwendet werden.",
        ),
        (
            "L'amministrazione si riserva di effettuare controlli a campione.",
            "Die Verwaltung kann Stichprobenkontrollen durchführen.",
        ),
        (
            "I cittadini non comunitari devono esibire il permesso di soggiorno.",
            "Nicht-EU-Bürger haben die Aufenthaltsgenehmigung vorzuweisen.",
        ),
        (
            "Possono partecipare i cittadini che hanno compiuto il diciottesimo anno di età.",
            "Teilnahmeberechtigt sind Bürger ab 18 Jahren.",
        ),
    ],
)
async def test_the_same_duty_or_permission_may_be_said_in_another_way(outline, source, text):
    assert await outline(source, text) == []


@pytest.mark.parametrize(
    ("source", "text", "italian", "german"),
    [
        (
            "Il sindaco può delegare la firma e deve informare il consiglio.",
            "Der Bürgermeister muss die Unterschrift delegieren und kann den Rat informieren.",
            "può",
            "muss",
        ),
        (
            "Il dipendente non può svolgere altre attività.",
            "Der Bedienstete muss keine anderen Tätigkeiten ausüben.",
            "può",
            "muss",
        ),
        (
            "Il conduttore non è tenuto a pagare le spese.",
            "Der Mieter darf die Kosten nicht bezahlen.",
            "è tenuto",
            "darf",
        ),
        ("La domanda va firmata digitalmente.", "Der Antrag kann digital unterzeichnet werden.", "va", "kann"),
        ("Il giudice può sentire le parti.", "Das Gericht hat die Parteien anzuhören.", "può", "anzuhören"),
        ("La partecipazione è facoltativa.", "Die Teilnahme ist verpflichtend.", "è facoltativa", "verpflichtend"),
    ],
)
async def test_may_for_must_and_the_reverse_are_errors(outline, source, text, italian, german):
    assert await outline(source, text) == [("modality", "error", italian, german)]


@pytest.mark.parametrize(
    ("source", "text", "italian", "german"),
    [
        (
            "Il dipendente non deve divulgare i dati.",
            "Der Bedienstete muss die Daten nicht weitergeben.",
            "deve",
            "muss",
        ),
        ("L'ufficio revoca il contributo.", "Das Amt kann den Beitrag widerrufen.", None, "kann"),
        ("L'ufficio può revocare il contributo.", "Das Amt widerruft den Beitrag.", "può", None),
    ],
)
async def test_what_may_be_meant_otherwise_is_a_warning(outline, source, text, italian, german):
    assert await outline(source, text) == [("modality", "warning", italian, german)]


async def test_modals_may_move_with_their_clauses(outline):
    source = "Il conduttore può tenere animali domestici, ma deve pagare il canone ogni mese."
    assert await outline(source, "Der Mieter muss jeden Monat die Miete zahlen, aber er darf Haustiere halten.") == []


def test_the_encoder_reads_no_more_of_a_clause_however_long_it_is():
    def characters(repeats):
        pair = PassagePair(Passage("può deve " * repeats, "it"), Passage("muss kann " * repeats, "de"))
        return sum(len(text) for query in judge_modality(pair) for text in query.texts)

    assert 0 < characters(700) == characters(1400)


async def test_a_right_that_is_put_as_the_other_party_s_duty_is_no_error(outline):
    source = "Il paziente ha diritto di ricevere una copia del referto."
    found = await outline(source, "Dem Patienten muss eine Kopie des Befunds ausgehändigt werden.")
    assert found == [("modality", "warning", "ha diritto", "muss")]
