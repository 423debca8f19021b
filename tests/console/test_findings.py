import pytest
from playwright.sync_api import expect

from tests.console.browsing import settle
from tests.console.writing import GERMAN_MARKS, ITALIAN_MARKS, click_on, write

SOURCE = "La domanda va presentata entro il 31 marzo. L’ufficio risponde per iscritto entro 60 giorni."
TEXT = "Der Antrag ist bis zum 31. März einzureichen. Das Amt antwortet schriftlich innerhalb von 60 Tagen."
EXTRA_ITALIAN = "Durante l’estate la piscina resta aperta anche la sera per tutte le famiglie del paese."
EXTRA_GERMAN = "Im Sommer feiern alle Familien des Dorfes, dass der Tarifvertrag ihnen lange Ferien bringt."
# The source, the text, the words underlined in each, and the label in English, German and Italian.
FAULTS = [
    (SOURCE, TEXT.replace("60", "90"), "60", "90", ["Number", "Zahl", "Numero"]),
    (
        "Il contributo non è concesso alle imprese.",
        "Der Beitrag wird den Unternehmen gewährt.",
        "non",
        None,
        ["Negation", "Verneinung", "Negazione"],
    ),
    (
        "L’ufficio può chiedere altri documenti.",
        "Das Amt muss weitere Unterlagen verlangen.",
        "può",
        "muss",
        ["May or must", "Kann oder muss", "Può o deve"],
    ),
    (
        "La giunta comunale propone e il consiglio comunale approva.",
        "Der Gemeinderat schlägt vor und der Gemeindeausschuss genehmigt.",
        "giunta comunale",
        "Gemeinderat",
        ["Swapped", "Vertauscht", "Scambiato"],
    ),
    (f"{SOURCE} {EXTRA_ITALIAN}", TEXT, "piscina", None, ["Left out", "Ausgelassen", "Omesso"]),
    (SOURCE, f"{TEXT} {EXTRA_GERMAN}", None, "Sommer", ["Added", "Hinzugefügt", "Aggiunto"]),
    (SOURCE, SOURCE, "marzo", "marzo", ["Still Italian", "Noch italienisch", "Ancora in italiano"]),
]


@pytest.mark.parametrize(("source", "text", "italian", "german", "labels"), FAULTS, ids=[row[4][0] for row in FAULTS])
def test_a_fault_is_listed_underlined_and_explained_in_each_language(desk, source, text, italian, german, labels):
    write(desk, text, source)
    inspector = desk.get_by_role("complementary")
    for language, label in zip(["English", "Deutsch", "Italiano"], labels, strict=True):
        desk.get_by_role("radio", name=language).check()
        settle(desk)
        desk.locator(".problem", has=desk.get_by_text(label, exact=True)).first.locator(".subject").click()
        expect(inspector.locator(".badge").first).to_have_text(label)
        for marks, words in [(ITALIAN_MARKS, italian), (GERMAN_MARKS, german)]:
            underlined = "".join(desk.locator(f"{marks}.active").all_text_contents())
            assert words in underlined if words else not underlined
        settle(desk)
        assert not any(gap in inspector.inner_text() for gap in ("undefined", "null", "“”", "„“", "«»"))


def test_a_changed_number_quotes_both_texts_and_names_no_concept(desk):
    write(desk, TEXT.replace("60", "90"), SOURCE)
    desk.keyboard.press("F8")
    settle(desk)
    inspector = desk.get_by_role("complementary")
    expect(inspector).to_contain_text("The source has “60” where the translation has “90”.")
    assert "termbase" not in inspector.inner_text()
    expect(inspector.locator(".concept")).to_have_count(0)


def test_a_wrong_term_inside_an_added_sentence_can_be_seen_and_chosen(desk):
    write(desk, f"{TEXT} {EXTRA_GERMAN}", SOURCE)
    active = desk.locator(f"{GERMAN_MARKS}.active")
    click_on(desk, desk.locator(f"{GERMAN_MARKS}:not(.passage)", has_text="Tarifvertrag"))
    expect(active).to_have_text("Tarifvertrag")
    click_on(desk, desk.locator(GERMAN_MARKS, has_text="Sommer"))
    assert "".join(active.all_text_contents()) == EXTRA_GERMAN


def test_a_fault_with_no_place_in_the_german_leads_to_its_sentence_there(desk):
    sentence = "Der Beitrag wird den Unternehmen gewährt."
    gap = "\n" * 60
    write(desk, f"🙂 {TEXT}{gap}{sentence}", f"🙂 {SOURCE}{gap}Il contributo non è concesso alle imprese.")
    text = desk.get_by_label("German text")
    text.press("Control+Home")
    desk.keyboard.press("F8")
    assert text.evaluate("box => box.value.slice(box.selectionStart)") == sentence
    expect(desk.locator(".editor:lang(de) .copy > div").last).to_be_in_viewport()
    expect(desk.locator(f"{ITALIAN_MARKS}.active")).to_be_in_viewport()


def test_texts_that_do_not_match_are_said_to_and_get_no_score(desk):
    write(desk, f"{EXTRA_GERMAN} Danach wandern sie gemeinsam auf die Alm und singen bis tief in die Nacht.", SOURCE)
    findings = desk.get_by_role("region", name="Findings")
    expect(findings.locator(".notice")).to_contain_text("The texts don’t match")
    expect(findings.locator(".figures dd").first).to_have_text("–")
    expect(desk.locator(f"{GERMAN_MARKS}:not(.ok)")).to_have_text("Tarifvertrag")
    expect(desk.locator(ITALIAN_MARKS)).to_have_count(0)


def test_a_term_that_can_only_be_wrong_is_an_error_without_a_source(desk):
    write(desk, "Es gilt der Tarifvertrag.")
    click_on(desk, desk.locator(f"{GERMAN_MARKS}.error"))
    expect(desk.get_by_role("complementary")).to_contain_text("“Tarifvertrag” is the term in Germany, but not")
