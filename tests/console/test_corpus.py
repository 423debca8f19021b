import json
from threading import Event

import pytest
from playwright.sync_api import expect

from tests.chat import failure, mock_chat
from tests.console.browsing import PHONE, saved, visit
from tests.servers import started, wait_for
from tests.workbooks import workbook_of

CONTEXT = "Faltaba una hora para el tren y no tenía nada que leer durante el trayecto."


def panel(page):
    return page.get_by_role("tabpanel").filter(visible=True)


def test_a_reply_is_cleaned_and_its_problems_are_marked(page):
    page.goto("/#/corpus")
    result = page.get_by_role("region", name="Checked context")
    expect(result.locator("mark.error")).to_have_text(["[ciudad]", "libros"])
    expect(result).not_to_contain_text("Aquí tienes")
    page.get_by_label("Context", exact=True).fill(f"😀 <i>Compraba</i> de todo. {CONTEXT}")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(result.locator("mark.error")).to_have_text(["<i>", "Compraba"])
    page.get_by_label("Context", exact=True).fill(CONTEXT)
    page.get_by_role("button", name="Check", exact=True).click()
    expect(result.get_by_text("Valid", exact=True)).to_be_visible()


def test_without_a_chat_endpoint_keywords_are_drawn_and_the_setting_is_named(page):
    page.goto("/#/corpus?step=build")
    expect(panel(page).locator("mark.accent")).to_have_count(12)
    expect(panel(page).get_by_role("listitem").nth(2)).to_contain_text("3 words")
    page.get_by_role("button", name="Write contexts").click()
    expect(page.get_by_role("alert")).to_contain_text("COTEXT_CHAT_URL")


def choose(page, name, content):
    panel(page).locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_a_corpus_is_built_mended_saved_and_measured_and_no_context_is_lost(browser):
    sentences = ["Mi madre compró un libro en la estación.", "El tren salió de la estación con retraso."]
    failing, edited = (
        "El bebé lloró cuando apagaron la luz anoche.",
        "Nevaba mucho y los viajeros esperaban en el andén.",
    )
    may_answer, questions = Event(), []

    def respond(body):
        may_answer.wait(90)
        return failure(400) if "bebé" in json.dumps(body, ensure_ascii=False) else CONTEXT

    def click(name, within=None):
        (within or panel(page)).get_by_role("button", name=name, exact=True).click()

    with mock_chat(respond) as chat, started("serve", "corpus", **chat.settings) as server:
        wait_for(lambda: server.http.post("/v1/corpus/sample-size", json={"population": 1}).is_success)
        with visit(browser, server.url) as page:
            page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
            page.goto("/")
            expect(page.get_by_role("region", name="Checked context")).to_be_visible()
            expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["Corpus", "Status"])
            page.get_by_role("tab", name="Build").click()
            rows, verdicts = panel(page).locator(".entry"), panel(page).locator(".entry > .badge")
            expect(rows).to_have_count(5)
            choose(page, "spa.tsv", "".join(f"7\tspa\t{each}\n" for each in [failing, *sentences]).encode())
            expect(rows).to_have_count(3)
            click("Write contexts")
            page.get_by_label("Sentences").fill(f"{failing}\nHace frío.\n{sentences[0]}")
            click("Draw keywords")
            expect(verdicts).to_have_text(["Writing…", "2 words", "Writing…", "Writing…"])
            may_answer.set()
            expect(verdicts).to_have_text(["Failed", "2 words", "Valid", "Not valid"])

            chat.reset("La niña dormía tranquila en su cuna hasta que todo quedó a oscuras.")
            click("Retry", rows.first)
            expect(verdicts.first).to_have_text("Valid")
            click("Edit", rows.last)
            page.get_by_label("Edited context").fill(edited)
            page.reload()
            expect(verdicts).to_have_text(["Valid", "2 words", "Valid", "Not valid"])
            click("Check", rows.last)
            expect(verdicts.last).to_have_text("Valid")
            expect(rows.last).to_contain_text("Other versions (1)")
            assert page.evaluate("localStorage.length") == 0

            buttons = [page.get_by_role("button", name=f"Save as {kind}") for kind in ("JSON Lines", "CSV", "xlsx")]
            files = [(each.suggested_filename, each.path().read_bytes()) for each in (saved(page, b) for b in buttons)]
            lines = list(map(json.loads, files[0][1].splitlines()))
            assert [(row["sentence"], row["context"]) for row in lines[1:]] == [
                *zip(sentences, [CONTEXT, edited], strict=True)
            ]
            page.get_by_role("tab", name="Gender bias").click()
            for name, content in files:
                page.get_by_label("Texts").fill("")
                choose(page, name, content)
                expect(page.get_by_label("Texts")).to_have_value(
                    "\n".join(f"{row['context']} {row['sentence']}" for row in lines)
                )
            expect(panel(page)).to_contain_text("Female words: 2")
            page.reload()
            assert questions == ["beforeunload"]


def test_the_id_and_the_language_of_a_pasted_export_are_no_words(page):
    page.goto("/#/corpus?step=bias")
    page.get_by_label("Texts").fill("1\tspa\tElla cocina.\n2\teng\tShe cooks.\n3\tspa\tÉl duerme.")
    page.get_by_role("button", name="Measure").click()
    expect(panel(page).locator("dd")).to_contain_text(["2", "4"])


def test_an_opened_sheet_is_asked_about_and_shows_what_was_left_out(page):
    page.goto("/#/corpus?step=ratings")
    choose(page, "a.xlsx", workbook_of([[None, 1, 2, 3, "Total"], ["Ana", 2, 6, 4, 12], ["Luis", 10, 90, 50, 150]]))
    expect(page.get_by_role("alert")).to_contain_text("is each column a rater, or each row?")
    page.get_by_label("Raters in").select_option("rows")
    reading = page.get_by_role("region", name="How the sheet was read")
    expect(reading).to_contain_text("Rows read as raters: Ana, Luis.")
    expect(reading.get_by_role("row").last).to_contain_text("Total")
    expect(panel(page).locator("dd").first).to_have_text("1.00")


def test_bias_shows_the_words_that_drive_it(page):
    page.goto("/#/corpus?step=bias")
    page.get_by_label("Texts").fill("Ella cocinaba.\nElla cocinó.\nÉl duerme.")
    page.get_by_role("button", name="Measure").click()
    expect(panel(page)).to_contain_text("Female words: 2 (67%)")
    expect(panel(page).get_by_role("listitem")).to_have_text(["cocinar0.88"])


def test_pasted_ratings_are_plotted_and_a_bad_score_is_named(page):
    page.goto("/#/corpus?step=ratings")
    expect(panel(page).locator("output dd")).to_have_text("357")
    page.get_by_label("Scores", exact=True).fill("item\tAna\tLuis\tEva\n1\t1,5\t10\t3\n2\t3\t90\t3\n3\t\t\t3")
    page.get_by_role("button", name="Compare the raters").click()
    expect(panel(page).locator("circle")).to_have_count(4)
    expect(panel(page).get_by_role("row").last).to_contain_text("constant")
    page.get_by_label("Scores", exact=True).fill("item;Ana\n1;3\n2;good")
    page.get_by_role("button", name="Compare the raters").click()
    expect(page.get_by_role("alert")).to_contain_text("line 3")


@pytest.mark.parametrize("step", ["check", "build", "bias", "ratings"])
def test_each_step_fits_a_phone(browser, url, step):
    with visit(browser, url, viewport=PHONE) as page:
        page.goto(f"/#/corpus?step={step}")
        expect(panel(page).locator(".empty")).to_have_count(0)
        expect(panel(page).locator(".figures").last).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
