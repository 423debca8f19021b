"""Each occurrence of an Italian term is paired with a German one. The sentences are model-written."""

import pytest

from tests.terminology.glossary import brief, termbase_of

ROWS = """
giunta | it | giunta comunale
giunta | de | Gemeindeausschuss | ST
giunta | de | Gemeindevorstand | AT
giunta | de | Gemeinderat | CH
consiglio | it | consiglio comunale
consiglio | de | Gemeinderat | ST
esecutivo | it | Giunta provinciale
esecutivo | de | Landesregierung | ST
esecutivo | de | Provinzregierung | ST | deprecated
assemblea | it | Consiglio provinciale
assemblea | de | Landtag | ST
assemblea | de | Provinzrat | ST | deprecated
datore | it | datore di lavoro
datore | de | Arbeitgeber | ST
datore | de | Dienstgeber | AT
locatore | it | locatore
locatore | de | Vermieter | ST
conduttore | it | conduttore
conduttore | de | Mieter | ST
collettivo | it | contratto collettivo
collettivo | de | Kollektivvertrag | ST
collettivo | de | Tarifvertrag | DE
codice | it | codice civile
codice | de | Zivilgesetzbuch | ST
codice | de | BGB | DE
ordinanza | it | ordinanza
ordinanza | de | Anordnung | ST
ordinanza | de | Beschluss | ST
delibera | it | deliberazione
delibera | de | Beschluss | ST
"""
TERMBASE = termbase_of(ROWS)


@pytest.fixture
def faults(check):
    async def found(source, text, **options):
        findings = await check(text, source, termbase=TERMBASE, **options)
        return [finding for finding in findings if finding.severity != "ok"]

    return found


@pytest.mark.parametrize("mark", [" e il", ". Il"])
@pytest.mark.parametrize(
    ("noun", "expected"),
    [
        ("Dienstgeber", "Dienstgeber datore foreign error"),
        ("Chef", "None datore missing error"),
        ("Vermieter", "Vermieter datore wrong_sense error"),
    ],
)
async def test_a_term_that_is_right_once_is_found_when_it_is_wrong_the_next_time(faults, mark, noun, expected):
    source = f"Il datore di lavoro valuta i rischi{mark} datore di lavoro informa il personale."
    joint = " und der" if mark == " e il" else ". Der"
    found = await faults(source, f"Der Arbeitgeber bewertet die Risiken{joint} {noun} informiert das Personal.")
    assert brief(found) == [expected]
    assert found[0].source_span.start == source.rindex("datore")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "Il datore di lavoro valuta i rischi e il datore di lavoro informa il personale.",
            "Der Arbeitgeber bewertet die Risiken und informiert das Personal.",
        ),
        (
            "Il datore di lavoro valuta i rischi. Il datore di lavoro informa il personale.",
            "Der Arbeitgeber bewertet die Risiken. Er informiert das Personal.",
        ),
        (
            "La giunta comunale approva il progetto. La giunta comunale paga i lavori.",
            "Der Gemeindeausschuss genehmigt das Projekt. Der Ausschuss bezahlt die Arbeiten.",
        ),
        (
            "Il conduttore paga il locatore e il locatore rilascia una ricevuta al conduttore.",
            "Der Mieter bezahlt den Vermieter, und dieser stellt ihm eine Quittung aus.",
        ),
        ("Il locatore o la locatrice firma.", "Die Vermieterin unterschreibt."),
        ("Il locatore firma.", "Die Vermieterin oder der Vermieter unterschreibt."),
    ],
)
async def test_a_pronoun_a_short_form_or_nothing_may_stand_for_a_repeated_term(faults, source, text):
    assert await faults(source, text) == []


async def test_a_pronoun_needs_a_term_to_refer_to(faults):
    found = await faults("Il datore di lavoro informa il personale.", "Er informiert das Personal.")
    assert brief(found) == ["None datore missing error"]


async def test_one_party_for_the_other_is_an_error(faults):
    assert brief(await faults("Il conduttore paga.", "Der Vermieter zahlt.")) == [
        "Vermieter conduttore wrong_sense error"
    ]


async def test_a_pair_formula_renders_one_mention(faults):
    found = await faults(
        "I datori di lavoro pagano i contributi e i datori di lavoro tengono i registri.",
        "Die Arbeitgeberinnen und Arbeitgeber zahlen die Beiträge und die Chefs führen die Register.",
    )
    assert brief(found) == ["None datore missing error"]


async def test_a_word_for_two_concepts_goes_to_the_one_that_has_no_other(faults):
    source = "L'ordinanza revoca la deliberazione precedente."
    assert await faults(source, "Der frühere Beschluss wird durch die Anordnung widerrufen.") == []


@pytest.mark.parametrize(
    ("noun", "verdict"), [("Die Landesregierung", "wrong_sense"), ("Die Provinzregierung", "deprecated")]
)
async def test_the_term_of_another_concept_is_pointed_at_and_corrected(faults, noun, verdict):
    [finding] = await faults("Il Consiglio provinciale approva la legge.", f"{noun} genehmigt das Gesetz.")
    assert (finding.text, finding.verdict, finding.severity) == (noun.removeprefix("Die "), verdict, "error")
    assert [edit.text for edit in finding.edits] == ["Der", "Landtag"]
    assert finding.source_span.text == "Consiglio provinciale"


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("Si applica il CCNL commercio.", "Es gilt der Tarifvertrag für den Handel.", "Tarifvertrag foreign"),
        ("La Giunta decide.", "Die Provinzregierung entscheidet.", "Provinzregierung deprecated"),
        ("Vale l'accordo quadro.", "Es gilt der Manteltarifvertrag.", "Manteltarifvertrag foreign"),
        ("Nelle scuole tedesche vale l'accordo.", "An den Schulen gilt der Tarifvertrag.", "Tarifvertrag foreign"),
    ],
)
async def test_a_source_hides_no_fault_of_the_german(faults, source, text, expected):
    for given in (None, source):
        assert [f"{finding.text} {finding.verdict}" for finding in await faults(given, text)] == [expected]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Secondo il codice civile tedesco il contratto è nullo.", "Nach dem BGB ist der Vertrag nichtig."),
        ("Il § 433 BGB disciplina la vendita.", "§ 433 BGB regelt den Kauf."),
        ("La giunta comunale informa l'aula.", "Der Gemeindeausschuss informiert den Gemeinderat."),
    ],
)
async def test_a_source_can_show_that_a_foreign_term_is_right(faults, source, text):
    assert await faults(source, text) == []


async def test_a_sentence_has_the_same_findings_alone_and_in_a_document(faults):
    pairs = [
        ("Il consiglio comunale approva il bilancio.", "Der Gemeinderat genehmigt den Haushalt."),
        ("La giunta comunale assegna i lavori a un'impresa.", "Der Gemeinderat vergibt die Arbeiten an eine Firma."),
        ("Il contratto collettivo fissa l'orario.", "Der Kollektivvertrag legt die Arbeitszeit fest."),
        ("Il contratto collettivo scade nel 2027.", "Die Sammelabmachung läuft 2027 aus."),
    ]
    alone = [line for pair in pairs for line in brief(await faults(*pair))]
    assert alone == ["Gemeinderat giunta foreign error", "None collettivo missing error"]
    assert brief(await faults(*(" ".join(side) for side in zip(*pairs, strict=True)))) == alone


async def test_a_named_concept_may_be_rendered_in_any_sentence(faults):
    source = "La seduta è aperta alle ore 9. L'esecutivo approva il piano."
    text = "Die Sitzung wird um 9 Uhr eröffnet. Der {} genehmigt den Plan."
    for noun, expected in [
        ("Gemeindeausschuss", []),
        ("Gemeinderat", ["Gemeinderat giunta foreign error"]),
        ("Vorstand", ["None giunta missing error"]),
    ]:
        assert brief(await faults(source, text.format(noun), concepts=["giunta"])) == expected


async def test_an_untranslated_sentence_has_one_finding_however_many_its_terms(faults):
    sentence = "Il datore di lavoro applica il contratto collettivo e rispetta sempre il codice civile."
    assert [finding.verdict for finding in await faults(sentence, sentence)] == ["untranslated"]


async def test_a_thousand_terms_in_one_sentence_are_each_paired(faults):
    source = ", ".join(["il datore di lavoro paga"] * 1000)
    clauses = ["der Arbeitgeber zahlt"] * 1000
    clauses[700] = "der Dienstgeber zahlt"
    assert brief(await faults(source, ", ".join(clauses))) == ["Dienstgeber datore foreign error"]


async def test_a_term_in_the_place_of_an_unlisted_noun_is_a_warning(check):
    source, text = (
        "Il comodatario restituisce il bene alla scadenza.",
        "Der Vermieter gibt die Sache bei Ablauf zurück.",
    )
    (finding,) = await check(text, source, termbase=TERMBASE)
    assert (finding.text, finding.verdict, finding.severity) == ("Vermieter", "wrong_sense", "warning")
    assert not finding.scored
    assert not finding.edits


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("La contrattazione fissa gli orari.", "Der Kollektivvertrag legt die Zeiten fest."),
        ("Restituisce le chiavi.", "Der Mieter gibt die Schlüssel zurück."),
    ],
)
async def test_a_term_for_a_kindred_word_or_for_an_implied_one_is_no_fault(check, source, text):
    assert [each for each in await check(text, source, termbase=TERMBASE) if each.verdict == "wrong_sense"] == []
