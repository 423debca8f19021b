import pytest

from cotext.api.terminology import Edit
from cotext_terminology.checking.summary import score


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "Il ricorso va presentato entro il termine perentorio di trenta giorni dalla notifica.",
            "Der Rekurs ist innerhalb der dreißigtägigen Ausschlussfrist ab Zustellung einzulegen.",
        ),
        (
            "L'incarico ha durata triennale ed è rinnovabile una sola volta.",
            "Der Auftrag gilt für drei Jahre und kann nur einmal erneuert werden.",
        ),
        ("Il contratto ha la durata di un anno.", "Der Vertrag hat eine Laufzeit von zwölf Monaten."),
        ("La spesa complessiva ammonta a euro 1.500.000,00.", "Die Gesamtausgabe beläuft sich auf 1,5 Mio. Euro."),
        (
            "È dovuto un diritto di segreteria di € 1.500,00 (millecinquecento/00).",
            "Es ist eine Sekretariatsgebühr von 1 500,- € zu entrichten.",
        ),
        (
            "Ai sensi dell'art. 14-bis, comma 2, lettera b), della legge 7 agosto 1990, n. 241.",
            "Im Sinne von Artikel 14/bis Absatz 2 Buchstabe b) des Gesetzes Nr. 241 vom 7. August 1990.",
        ),
        (
            "Visto il secondo comma dell'articolo 5 del D.Lgs. 81/08.",
            "Nach Einsicht in Art. 5 Abs. 2 des GvD Nr. 81/2008.",
        ),
        (
            "Lo sportello è aperto dal lunedì al venerdì dalle ore 9.00 "
            "alle ore 12.30 e il giovedì dalle 14 alle 17.30.",
            "Der Schalter ist von Montag bis Freitag von 9 bis 12:30 Uhr "
            "und donnerstags von 14:00 bis 17:30 Uhr geöffnet.",
        ),
        (
            "Le domande si presentano dal 1° gennaio al 28 febbraio 2025.",
            "Die Anträge sind vom 1. Jänner bis zum 28. Feber 2025 einzureichen.",
        ),
        ("L'appartamento ha 3 vani.", "Es ist eine Dreizimmerwohnung."),
        ("Bolzano, lì 03/04/2024", "Bozen, am 3. April 2024"),
        (
            "La delibera è approvata con la maggioranza dei due terzi dei componenti.",
            "Der Beschluss wird mit Zweidrittelmehrheit der Mitglieder gefasst.",
        ),
        ("Il contributo copre la metà delle spese ammesse.", "Der Beitrag deckt 50 Prozent der zugelassenen Ausgaben."),
        (
            "È punito con la reclusione da sei mesi a tre anni e con la multa da euro 51 a euro 1.032.",
            "Er wird mit Gefängnisstrafe von sechs Monaten bis zu drei "
            "Jahren und mit Geldstrafe von 51 bis 1.032 Euro bestraft.",
        ),
        ("La relazione è trasmessa con cadenza semestrale.", "Der Bericht wird alle sechs Monate übermittelt."),
        (
            "Per l'anno scolastico 2024/2025 le iscrizioni chiudono il 31.01.",
            "Für das Schuljahr 2024/25 enden die Einschreibungen am 31. Jänner.",
        ),
        (
            "Gli alunni della scuola secondaria di primo grado e di secondo grado sono esonerati.",
            "Die Schüler der Mittel- und Oberschule sind befreit.",
        ),
        (
            "Secondo il terzo, prima della firma mancava un documento.",
            "Laut dem Dritten fehlte vor der Unterzeichnung ein Dokument.",
        ),
        (
            "Il servizio è attivo 24 ore su 24, 7 giorni su 7.",
            "Der Dienst ist rund um die Uhr an sieben Tagen in der Woche erreichbar.",
        ),
        ("Tel. 0471 41 12 34, fax 0471/411235", "Tel. 0471 411234, Fax 0471 411235"),
        ("L'aliquota è dello 0,76 per cento.", "Der Steuersatz beträgt 7,6 Promille."),
        ("Il preavviso è di due settimane.", "Die Kündigungsfrist beträgt 14 Tage."),
        (
            "Entrambe le parti firmano il contratto in duplice copia.",
            "Die zwei Parteien unterzeichnen den Vertrag in zweifacher Ausfertigung.",
        ),
        (
            "La convocazione deve pervenire almeno cinque giorni prima della seduta.",
            "Die Einberufung muss spätestens fünf Tage vor der Sitzung zugehen.",
        ),
        ("La riunione inizia alle tre del pomeriggio.", "Die Sitzung beginnt um 15 Uhr."),
        ("Sono stanziati 2 milioni e 500 mila euro.", "Es werden 2,5 Millionen Euro bereitgestellt."),
        ("La prova dura un'ora e trenta minuti.", "Die Prüfung dauert 90 Minuten."),
    ],
)
async def test_the_same_numbers_in_another_spelling_are_no_fault(outline, source, text):
    assert await outline(source, text) == []


@pytest.mark.parametrize(
    ("source", "text", "italian", "german"),
    [
        ("Il tasso è dell'1,5 per cento.", "Der Satz beträgt 5,1 Prozent.", "1,5", "5,1"),
        ("Il termine è di trenta giorni.", "Die Frist beträgt dreißig Monate.", "trenta giorni", "dreißig Monate"),
        ("Il termine è di un mese.", "Die Frist beträgt ein Jahr.", "un mese", "ein Jahr"),
        (
            "Il termine è di dieci giorni lavorativi.",
            "Die Frist beträgt zehn Tage.",
            "dieci giorni lavorativi",
            "zehn Tage",
        ),
        ("L'importo è di 1.500 euro.", "Der Betrag beläuft sich auf 1,500 Euro.", "1.500", "1,500"),
        (
            "L'importo è di 2 milioni di euro.",
            "Der Betrag beläuft sich auf 2 Milliarden Euro.",
            "2 milioni",
            "2 Milliarden",
        ),
        ("La sanzione va da 500 a 3.000 euro.", "Die Strafe beträgt 3.000 bis 500 Euro.", "500", "3.000"),
        ("Si applica l'articolo 14-bis.", "Es gilt Artikel 14.", "bis", None),
        ("Si applica il comma 1, lettera c).", "Es gilt Absatz 1 Buchstabe d).", "c", "d"),
        ("Si applica l'articolo 7, comma 1, a ogni domanda.", "Artikel 7 gilt für einen jeden Antrag.", "1", None),
        ("La scadenza è il 30 giugno.", "Die Frist endet am 30. Juli.", "giugno", "Juli"),
        ("L'incarico è quinquennale.", "Der Auftrag ist vierjährig.", "quinquennale", "vierjährig"),
        ("La domanda va presentata entro 30 giorni.", "Der Antrag ist einzureichen.", "30 giorni", None),
        (
            "La domanda va presentata all'ufficio.",
            "Der Antrag ist innerhalb von 30 Tagen beim Amt einzureichen.",
            None,
            "30 Tagen",
        ),
        (
            "La commissione ha almeno tre membri.",
            "Die Kommission hat höchstens drei Mitglieder.",
            "almeno tre",
            "höchstens drei",
        ),
        ("Visto il D.Lgs. 81/08.", "Nach Einsicht in das GvD 81/2009.", "08", "2009"),
        (
            "Serve la maggioranza dei due terzi.",
            "Es bedarf einer Dreiviertelmehrheit.",
            "due terzi",
            "Dreiviertelmehrheit",
        ),
    ],
)
async def test_a_changed_added_or_dropped_number_is_an_error(outline, source, text, italian, german):
    assert await outline(source, text) == [("number", "error", italian, german)]


async def test_an_article_and_its_paragraph_must_not_change_places(outline):
    assert await outline("Si applica l'articolo 5, comma 3.", "Es gilt Artikel 3 Absatz 5.") == [
        ("number", "error", "5", "3"),
        ("number", "error", "3", "5"),
    ]


async def test_numbers_may_move_with_their_clauses_but_not_without_them(outline):
    source = "Il ricorso si presenta entro 30 giorni, e i lavori di costruzione iniziano entro 90 giorni."
    text = "Die Bauarbeiten beginnen binnen {} Tagen, und der Rekurs wird binnen {} Tagen eingereicht."
    assert await outline(source, text.format(90, 30)) == []
    text = "Der Rekurs wird binnen 90 Tagen eingereicht, und die Bauarbeiten beginnen binnen 30 Tagen."
    assert await outline(source, text) == [("number", "error", "30", "90")]


async def test_wrong_digits_are_scored_and_corrected_at_their_place_in_the_paragraph(faults):
    source = "La domanda è gratuita. Il termine è di 30 giorni."
    [finding] = await faults(source, "Der Antrag ist kostenlos. Die Frist beträgt 60 Tage.")
    assert (finding.edits, finding.needs_rewording, finding.concept) == ([Edit(44, 46, "30")], False, None)
    assert (finding.source_span.start, score([finding])) == (39, 0)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Il termine è di trenta giorni.", "Die Frist beträgt 60 Tage."),
        ("Il termine è di 1 giorno.", "Die Frist beträgt 3 Tage."),
        ("Il termine è di 3 mesi.", "Die Frist beträgt 60 Tage."),
    ],
)
async def test_no_edit_is_offered_where_digits_alone_would_not_mend_the_sentence(faults, source, text):
    assert [(each.edits, each.needs_rewording) for each in await faults(source, text)] == [([], True)]


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("La casa risale agli anni Settanta.", "Das Haus stammt aus den 1970er-Jahren.", []),
        ("La casa risale agli anni ottanta.", "Das Haus stammt aus den Achtzigerjahren.", []),
        ("La casa risale agli anni '60.", "Das Haus stammt aus den sechziger Jahren.", []),
        ("La casa risale agli anni Settanta.", "Das Haus stammt aus den 1980er-Jahren.", ["error"]),
        ("La chiesa è del Settecento.", "Die Kirche ist aus dem 18. Jahrhundert.", []),
        ("La chiesa è del Settecento.", "Die Kirche ist aus dem 17. Jahrhundert.", ["error"]),
        ("Si paga entro quindici giorni.", "Gezahlt wird innerhalb von zwei Wochen.", ["warning"]),
        ("Si paga entro otto giorni.", "Gezahlt wird innerhalb einer Woche.", ["warning"]),
        ("Si paga entro venti giorni.", "Gezahlt wird innerhalb von zwei Wochen.", ["error"]),
        ("L'ufficio apre il lunedì.", "Das Amt öffnet montags.", []),
        ("L'ufficio apre dal lunedì al venerdì.", "Das Amt öffnet an allen Werktagen.", []),
        ("L'ufficio apre il lunedì.", "Das Amt öffnet am Dienstag.", ["error"]),
        ("Il saldo è di -200 euro.", "Der Saldo beträgt 200 Euro.", ["warning"]),
        ("Il saldo è di 200 euro.", "Der Saldo beträgt −200 Euro.", ["warning"]),
        ("Il saldo è di -200 euro.", "Der Saldo beträgt minus 200 Euro.", []),
        ("La tassa è di 100 -200 euro.", "Die Gebühr beträgt 100 bis 200 Euro.", []),
    ],
)
async def test_eras_weeks_weekdays_and_signs_are_compared_by_what_they_mean(faults, source, text, expected):
    assert [finding.severity for finding in await faults(source, text)] == expected
