import pytest
from msgspec.structs import replace

from cotext_terminology.store.edits import change_ignored
from cotext_terminology.termbase import Lineage
from tests.terminology.glossary import TERMBASE


@pytest.fixture
def faults(check):
    async def found(ignored, text, source=None):
        termbase = change_ignored(replace(TERMBASE, lineage=Lineage()), ignored)
        findings = await check(text, source, termbase=termbase)
        return [finding.text or finding.verdict for finding in findings if finding.severity != "ok"]

    return found


@pytest.mark.parametrize(
    ("ignored", "text"),
    [
        ("Gemeindevorstand", "Die Sitzungen der Gemeindevorstände sind öffentlich."),
        ("gemeindevorstand", "Die Sitzung des GEMEINDEVORSTANDES ist öffentlich."),
        ("Gemeindevorstand", "Die Gemeindevorstandssitzung ist öffentlich."),
        ("Gemeindevorstandssitzung", "Die Gemeindevorstandssitzungen sind öffentlich."),
        ("Gemeindevorstandes", "Die Sitzung des Gemeindevorstandes ist öffentlich."),
        ("VEREIN DER DIENSTGEBER", "Das prüft der Verein  der\nDienstgeber."),
        ("Verein der Dienstgeber", "Das ist Sache des Vereins der Dienstgeber."),
        ("Verband (Dienstgeber) Tirol", "Das prüft der Verband (Dienstgeber) Tirol."),
        ("Dienstgeber & Co. KG", "Das prüft die Dienstgeber & Co. KG."),
        ("giunta comunale", "Der Beschluss geht an die giunte comunali und wird dort geprüft."),
    ],
)
async def test_an_ignored_phrase_is_not_flagged_in_any_form_case_or_spacing(faults, ignored, text):
    assert await faults([], text)
    assert await faults([ignored], text) == []


async def test_a_term_is_still_flagged_outside_an_ignored_phrase(faults):
    text = "Der Verein der Dienstgeber berät jeden Dienstgeber. Wir danken dem Verein. Der Dienstgeber zahlt."
    assert await faults(["Verein der Dienstgeber"], text) == ["Dienstgeber", "Dienstgeber"]


async def test_an_ignored_word_does_not_cover_a_longer_term(faults):
    assert await faults(["Gewalt"], "Die elterliche Gewalt endet.") == ["elterliche Gewalt"]


async def test_an_ignored_translation_leaves_no_term_missing(faults):
    pair = "Der Gemeindevorstand genehmigt den Plan.", "La giunta comunale approva il piano."
    assert (await faults([], *pair), await faults(["Gemeindevorstand"], *pair)) == (["Gemeindevorstand"], [])


async def test_an_ignored_italian_term_is_never_missing_and_a_foreign_term_for_it_is_still_flagged(faults):
    source = "Le giunte comunali approvano il piano."
    assert await faults([], "Die Behörden genehmigen den Plan.", source) == ["missing"]
    assert await faults(["giunta comunale"], "Die Behörden genehmigen den Plan.", source) == []
    assert await faults(["giunta comunale"], "Die Gemeindevorstände genehmigen den Plan.", source)


async def test_a_wrong_number_is_flagged_inside_an_ignored_phrase(faults):
    pair = "Der Antrag richtet sich nach dem Gesetz 104.", "La domanda è regolata dalla legge 105."
    assert await faults(["Gesetz 104"], *pair) == await faults([], *pair) != []
