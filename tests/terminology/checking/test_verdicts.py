from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.api.errors import InvalidInputError
from cotext_terminology.checking.summary import score, summarise
from tests.terminology.glossary import TERMBASE, brief


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("Il consiglio comunale vota.", "Der Gemeinderat stimmt ab.", ["Gemeinderat consiglio standardised ok"]),
        ("La giunta comunale vota.", "Der Gemeinderat stimmt ab.", ["Gemeinderat giunta foreign error"]),
        ("Il datore di lavoro paga.", "Der Arbeitgeber zahlt.", ["Arbeitgeber datore standardised ok"]),
        ("Il datore di lavoro paga.", "Der Brotherr zahlt.", ["Brotherr datore deprecated error"]),
        (
            "La giunta comunale informa il Consiglio.",
            "Der Gemeindeausschuss informiert den Gemeinderat.",
            ["Gemeindeausschuss giunta standardised ok"],
        ),
        ("Paga la Alfa S.r.l. di Trento.", "Es zahlt die Alfa S.r.l. aus Trient.", []),
        (None, "Es zahlt die Alfa S.r.l. aus Trient.", []),
        ("Una S.r.l. paga.", "Eine S.r.l. zahlt.", ["S.r.l. srl untranslated error"]),
        ("Vale l'art. 45 c.p.", "Es gilt Art. 45 StGB", ["StGB cp accepted ok"]),
        ("Il comune paga.", "Die Gemeinde zahlt.", ["Gemeinde comune accepted ok"]),
        ("L'avvocato firma.", "Der Anwalt zeichnet.", ["Anwalt avvocato accepted ok"]),
        ("I D.P.I. servono.", "Die DPI helfen.", ["DPI dpi untranslated error"]),
        ("Lo sfratto è eseguito.", "Der Sfratto erfolgt.", ["Sfratto sfratto untranslated error"]),
        ("Lo sfratto è eseguito.", "Die Zwangsräumung (sfratto) erfolgt.", ["Zwangsräumung sfratto accepted ok"]),
        ("Serve la firma.", "Die Unterschrift der Firma fehlt.", ["Unterschrift ditta accepted ok"]),
        ("La responsabilità genitoriale", "Die elterliche Gewalt", ["elterliche Gewalt potesta obsolete error"]),
        ("La potestà dei genitori", "Die elterliche Gewalt", ["elterliche Gewalt potesta accepted ok"]),
        ("L'alienante firma.", "Der Veräusserer zeichnet.", ["Veräusserer alienante foreign error"]),
        ("L'alienante firma.", "DER VERÄUSSERER", ["VERÄUSSERER alienante accepted ok"]),
        ("I DPI servono.", "Die DPIs helfen.", ["DPIs dpi untranslated error"]),
        ("Più IVA", "Zuzüglich MWST", ["MWST iva foreign error"]),
        ("Più IVA", "Zuzüglich MwSt", ["MwSt iva accepted ok"]),
        (
            "L'ergastolo e la reclusione",
            "Lebenslange Freiheitsstrafe und Gefängnisstrafe",
            ["Lebenslange Freiheitsstrafe ergastolo foreign error", "Gefängnisstrafe reclusione accepted ok"],
        ),
    ],
)
async def test_the_italian_term_decides_the_verdict(check, source, text, expected):
    assert brief(await check(text, source)) == expected


async def test_a_valid_synonym_does_not_hide_a_foreign_term_beside_it(check):
    findings = await check("Der Arbeitgeber, also der Dienstgeber, zahlt.", "Il datore di lavoro paga.")
    assert [finding.verdict for finding in findings] == ["standardised", "foreign"]
    assert score(findings) == 0.5


async def test_one_word_for_two_concepts_is_right_once_and_foreign_once(check):
    source = "La giunta comunale riferisce ogni anno al consiglio comunale."
    assert brief(await check("Der Gemeinderat berichtet jedes Jahr dem Gemeinderat.", source)) == [
        "Gemeinderat giunta foreign error",
        "Gemeinderat consiglio standardised ok",
    ]
    assert {finding.severity for finding in await check("Der Gemeindeausschuss, der Gemeinderat", source)} == {"ok"}
    assert brief(await check("Man berichtet dem Gemeinderat.", source))[1] == "None giunta missing error"


@pytest.mark.parametrize(
    ("source", "text", "right", "wrong"),
    [
        (
            "Il custode chiude le aule della scuola dopo le lezioni.",
            "Der {} schließt nach dem Unterricht die Klassen der Schule.",
            "Hausmeister",
            "Verwahrer",
        ),
        (
            "Il tribunale nomina un custode per i beni sequestrati al debitore.",
            "Das Gericht bestellt einen {} für die beim Schuldner beschlagnahmten Sachen.",
            "Verwahrer",
            "Hausmeister",
        ),
    ],
)
async def test_contexts_choose_a_homonyms_sense(check, source, text, right, wrong):
    assert [finding.verdict for finding in await check(text.format(right), source)] == ["accepted"]
    [finding] = await check(text.format(wrong), source)
    assert (finding.verdict, finding.severity, finding.replacements) == ("wrong_sense", "error", [right])


async def test_a_sense_that_the_contexts_only_favour_gives_a_warning(check):
    findings = await check("Der Verwahrer grüßt die Kinder.", "Il custode saluta i bambini.")
    assert brief(findings) == ["Verwahrer scuola wrong_sense warning"]


async def test_each_sentence_of_a_segment_has_its_own_sense(check):
    source = "Il custode pulisce le aule della scuola. Il giudice affida i beni pignorati al custode."
    findings = await check("Der Hausmeister putzt die Klassen. Das Gericht übergibt alles dem Hausmeister.", source)
    assert [finding.verdict for finding in findings] == ["accepted", "wrong_sense"]


async def test_an_unsettled_sense_is_ambiguous_and_unscored(check):
    [finding] = await check("Der Mieter zahlt.", "Il conduttore paga.")
    assert (finding.verdict, finding.severity, finding.scored) == ("ambiguous", "warning", False)
    assert finding.candidates == ["bestand", "miete"]


async def test_the_request_can_settle_a_sense(check):
    assert brief(await check("Der Mieter", "Il conduttore", concepts=["miete"])) == ["Mieter miete accepted ok"]
    findings = await check("Der Rechtsgrund", "La causa", domain="civil procedure")
    assert brief(findings) == ["Rechtsgrund lite wrong_sense error"]


async def test_a_concept_with_no_south_tyrolean_term_is_not_scored(check):
    assert score(await check("Der Regierungsrat tagt.", "Il governo cantonale si riunisce.")) is None
    assert await check("Die Regierung tagt.", "Il governo cantonale si riunisce.") == []


async def test_an_unknown_concept_is_refused(check):
    with pytest.raises(InvalidInputError, match='no concept "sindaco"'):
        await check("Text", concepts=["sindaco"])


async def test_the_summary_pools_findings_and_reports_several_renderings(check):
    texts = ["Der Rechtsanwalt und die Gemeinde", "Der Fürsprecher", "Die Rechtsanwältinnen der Gemeinden"]
    summary = summarise([await check(text) for text in texts])
    assert summary.score == 4 / 5
    assert (summary.counts["standardised"], summary.counts["foreign"], summary.counts["missing"]) == (2, 1, 0)
    [inconsistency] = summary.consistency
    assert [(each.term, each.segments) for each in inconsistency.terms] == [
        ("Rechtsanwalt", [0, 2]),
        ("Fürsprecher", [1]),
    ]


def _salad(language):
    terms = [term.text for concept in TERMBASE.concepts for term in concept.terms_in(language)]
    return st.lists(st.sampled_from([*terms, "il", "der", "und", "-", "(", ".", "🙂", "\n\n"]), max_size=8).map(
        " ".join
    )


@settings(max_examples=60)
@given(text=_salad("de"), source=st.none() | _salad("it"))
async def test_findings_point_at_their_text_in_order_and_never_overlap(check, text, source):
    placed = [finding for finding in await check(text, source) if finding.term is not None]
    assert all(text[finding.start : finding.end] == finding.text for finding in placed)
    assert all(first.end <= second.start for first, second in pairwise(placed))
