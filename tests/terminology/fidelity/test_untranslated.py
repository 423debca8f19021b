import pytest
from hypothesis import given
from hypothesis import strategies as st

SOURCE = [
    "Il comune pubblica il bando sul proprio sito internet.",
    "Le domande tardive vengono archiviate dal segretario.",
    "I genitori ricevono una lettera con la decisione della scuola.",
    "Il pagamento avviene con bonifico bancario entro 30 giorni.",
]
TEXT = [
    "Die Gemeinde veröffentlicht die Ausschreibung auf ihrer Internetseite.",
    "Verspätete Anträge werden vom Sekretär archiviert.",
    "Die Eltern erhalten einen Brief mit der Entscheidung der Schule.",
    "Die Zahlung erfolgt mit Banküberweisung innerhalb von 30 Tagen.",
]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Via Crispi 3, 39100 Bolzano", "Via Crispi 3, 39100 Bolzano"),
        ("Dott.ssa Maria Rossi", "Dott.ssa Maria Rossi"),
        ("Cass. civ., sez. III, sent. n. 1234/2020", "Cass. civ., sez. III, sent. n. 1234/2020"),
        ("Alfa Costruzioni S.r.l.", "Alfa Costruzioni S.r.l."),
        ("info@comune.bolzano.it - www.comune.bolzano.it", "info@comune.bolzano.it - www.comune.bolzano.it"),
        (
            "Banca Popolare dell'Alto Adige S.p.A., via del Macello 55",
            "Banca Popolare dell'Alto Adige S.p.A., via del Macello 55",
        ),
        ("Art. 5", "Art. 5"),
    ],
)
async def test_a_name_an_address_or_a_citation_may_be_the_same_in_both(outline, source, text):
    assert await outline(source, text) == []


@pytest.mark.parametrize(
    "source", ["Disposizioni finali", "DISPOSIZIONI GENERALI", "Il Sindaco firma.", " ".join(SOURCE)]
)
async def test_a_copy_is_one_error(outline, source):
    assert await outline(source, source) == [("untranslated", "error", source, source)]


async def test_an_empty_translation_is_one_error(outline):
    assert await outline(" ".join(SOURCE), " \n") == [("untranslated", "error", " ".join(SOURCE), None)]


async def test_a_sentence_left_in_italian_is_an_error_and_a_clause_a_warning(outline):
    text = " ".join([TEXT[0], SOURCE[1], *TEXT[2:]])
    assert await outline(" ".join(SOURCE), text) == [("untranslated", "error", SOURCE[1], SOURCE[1])]
    clause = "se il beneficiario non presenta il rendiconto"
    assert await outline(
        f"Il contributo è revocato dal comune e va restituito, {clause}.",
        f"Der Beitrag wird von der Gemeinde widerrufen und ist auch wieder zu erstatten, {clause}.",
    ) == [("untranslated", "warning", clause, clause)]


async def test_sentences_in_a_row_with_no_counterpart_get_one_finding(outline):
    assert await outline(" ".join(SOURCE), f"{TEXT[0]} {TEXT[3]}") == [
        ("untranslated", "error", " ".join(SOURCE[1:3]), None)
    ]
    assert await outline(f"{SOURCE[0]} {SOURCE[3]}", " ".join(TEXT)) == [
        ("added", "warning", None, " ".join(TEXT[1:3]))
    ]


@pytest.mark.parametrize("text", ["The municipality pays the contribution.", "Il Comune versa la somma dovuta.", "..."])
async def test_a_text_with_no_german_is_an_error(outline, text):
    assert [each[:2] for each in await outline("Il Comune paga il contributo.", text)] == [("untranslated", "error")]


async def test_half_a_sentence_is_a_warning(outline):
    source = "Il contributo è revocato se il beneficiario vende la casa o trasferisce la residenza in un altro comune."
    assert await outline(source, "Der Beitrag wird widerrufen.") == [("untranslated", "warning", source, None)]


async def test_a_text_about_something_else_gets_one_finding(outline):
    text = "Am Wochenende wandern wir gern in den Bergen."
    assert await outline(SOURCE[0], text) == [("untranslated", "error", SOURCE[0], text)]


WORDS = "non nicht può muss deve kann kein , . und e ma 1 30 anni Tage {text} İ vietato zu zahlen ist lettera b) bis"
sentences = st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join)


@given(source=sentences, text=sentences)
async def test_a_finding_quotes_the_words_at_its_offsets(faults, source, text):
    for finding in await faults(source, text):
        assert finding.text is None or text[finding.start : finding.end] == finding.text
        assert (span := finding.source_span) is None or source[span.start : span.end] == span.text


@pytest.mark.parametrize(
    ("source", "text"), [("Il tasso è dell'1,5%.", "The rate is 1.5%."), ("Il sindaco firma.", "The mayor signs.")]
)
async def test_a_short_english_sentence_is_no_translation(outline, source, text):
    assert await outline(source, text) == [("untranslated", "error", source, text)]


async def test_an_english_loan_is_german_enough(outline):
    assert await outline("Il programma è aggiornato.", "Die Software ist up to date.") == []
