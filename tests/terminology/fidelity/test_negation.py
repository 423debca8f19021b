import pytest


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "Nessuno può essere punito se non in forza di una legge entrata in vigore prima del fatto.",
            "Bestraft werden darf jemand nur aufgrund eines Gesetzes, das vor der Tat in Kraft getreten ist.",
        ),
        (
            "Il dipendente non deve accettare regali né altre utilità.",
            "Der Bedienstete darf weder Geschenke noch sonstige Vorteile annehmen.",
        ),
        ("È vietato fumare nei locali chiusi.", "In geschlossenen Räumen darf nicht geraucht werden."),
        ("È vietato l'accesso ai non addetti ai lavori.", "Unbefugten ist der Zutritt verboten."),
        ("Le domande non firmate sono inammissibili.", "Nicht unterzeichnete Anträge sind nicht zulässig."),
        (
            "In mancanza di opposizione il decreto diventa esecutivo.",
            "Wird kein Widerspruch erhoben, wird das Dekret vollstreckbar.",
        ),
        ("Il mancato pagamento comporta la decadenza.", "Wer nicht zahlt, verliert den Anspruch."),
        (
            "Il contratto resta in vigore finché una delle parti non lo disdice.",
            "Der Vertrag bleibt in Kraft, bis ihn eine der Parteien kündigt.",
        ),
        (
            "L'ufficio avvisa l'interessato non appena la pratica è conclusa.",
            "Das Amt verständigt den Betroffenen, sobald das Verfahren abgeschlossen ist.",
        ),
        (
            "Le associazioni senza scopo di lucro sono esenti dall'imposta.",
            "Gemeinnützige Vereine zahlen die Steuer nicht.",
        ),
        (
            "Il contratto a tempo indeterminato può essere risolto senza preavviso.",
            "Der unbefristete Vertrag kann fristlos aufgelöst werden.",
        ),
        (
            "I cittadini extracomunitari esibiscono il permesso di soggiorno.",
            "Nicht-EU-Bürger müssen die Aufenthaltsgenehmigung vorweisen.",
        ),
        (
            "Il richiedente dichiara di non aver mai riportato condanne e di non avere procedimenti pendenti.",
            "Der Antragsteller erklärt, dass gegen ihn weder Verurteilungen vorliegen noch Verfahren anhängig sind.",
        ),
        (
            "Salvo diversa disposizione, le spese sono a carico dell'acquirente.",
            "Sofern nicht anders bestimmt, trägt der Käufer die Kosten.",
        ),
        ("Resta fermo quanto previsto dall'articolo 7.", "Artikel 7 bleibt unberührt."),
        (
            "Il pagamento avviene non oltre il giorno 16 del mese successivo.",
            "Die Zahlung erfolgt bis zum 16. des Folgemonats.",
        ),
        (
            "La norma tutela non solo i lavoratori, ma anche i terzi.",
            "Die Bestimmung schützt sowohl die Arbeitnehmer als auch Dritte.",
        ),
        (
            "Il giudice valuta se il termine sia stato rispettato o meno.",
            "Das Gericht prüft, ob die Frist eingehalten wurde oder nicht.",
        ),
        ("La superficie non può superare i 110 mq.", "Die Fläche darf höchstens 110 m² betragen."),
    ],
)
async def test_a_negation_may_be_said_in_another_way(outline, source, text):
    assert await outline(source, text) == []


@pytest.mark.parametrize(
    ("source", "text", "italian", "german"),
    [
        ("Il contratto è valido.", "Der Vertrag ist ungültig.", None, "ungültig"),
        ("Nessun compenso è dovuto ai membri.", "Den Mitgliedern steht eine Vergütung zu.", "Nessun", None),
        (
            "Chi non presenta la domanda non riceve il contributo.",
            "Wer den Antrag nicht stellt, erhält den Beitrag.",
            "non",
            None,
        ),
        ("La pena non è superiore a quattro anni.", "Die Strafe beträgt mehr als vier Jahre.", "non", None),
    ],
)
async def test_an_added_or_dropped_negation_is_an_error(outline, source, text, italian, german):
    assert await outline(source, text) == [("negation", "error", italian, german)]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "Il conduttore può sublocare, ma non può cedere il contratto.",
            "Der Mieter darf nicht untervermieten, aber er darf den Vertrag abtreten.",
        ),
        (
            "Se il debitore non paga, il creditore risolve il contratto.",
            "Wenn der Schuldner zahlt, löst der Gläubiger den Vertrag nicht auf.",
        ),
        ("Il ricorso è inammissibile.", "Der Rekurs ist zulässig."),
        ("Il contratto è nullo.", "Der Vertrag ist gültig."),
        ("Il recesso è possibile senza preavviso.", "Der Rücktritt ist mit Vorankündigung möglich."),
        ("Le spese di viaggio sono escluse dal rimborso.", "Die Reisekosten sind in der Erstattung enthalten."),
        ("Il conduttore non paga e il locatore recede.", "Der Mieter zahlt und der Vermieter tritt nicht zurück."),
        ("Il Comune non può rinunciare.", "Die Gemeinde kann verzichten."),
        ("Restano ferme le sanzioni penali.", "Die strafrechtlichen Sanktionen bleiben nicht aufrecht."),
        ("È vietato accendere fuochi nel bosco.", "Es ist erlaubt, im Wald Feuer zu machen."),
    ],
)
async def test_a_moved_negation_and_a_word_turned_into_its_opposite_are_found(faults, source, text):
    assert [(each.verdict, each.needs_rewording) for each in await faults(source, text)] == [("negation", True)]


async def test_a_ban_that_became_a_permission_is_an_error_whatever_the_verb(outline):
    found = await outline("Il conduttore non può sublocare.", "Der Mieter darf untervermieten.")
    assert found == [("negation", "error", "non", None)]


async def test_the_commas_of_a_list_part_no_clauses(outline):
    source = "Non sono ammissibili gli interessi di mora, le sanzioni e le spese di viaggio."
    assert await outline(source, "Verzugszinsen, Strafen und Reisekosten sind nicht zulässig.") == []
