import json

import pytest
from playwright.sync_api import expect

from tests.chat import mock_chat
from tests.console.browsing import PHONE, visit
from tests.servers import started, wait_for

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


def test_only_valid_rows_are_saved(browser):
    with mock_chat(lambda _: CONTEXT) as chat, started("serve", "corpus", **chat.settings) as server:
        wait_for(lambda: server.http.post("/v1/corpus/sample-size", json={"population": 1}).is_success)
        with visit(browser, server.url) as page:
            page.goto("/#/corpus?step=build")
            page.get_by_label("Sentences").fill(
                "Compré un libro muy barato en la estación.\nEl tren salió de la estación con retraso."
            )
            panel(page).get_by_role("button", name="Draw keywords").click()
            expect(panel(page).get_by_role("listitem")).to_have_count(2)
            page.get_by_role("button", name="Write contexts").click()
            expect(panel(page).get_by_text("Not valid")).to_be_visible()
            with page.expect_download() as download:
                page.get_by_role("button", name="Save as JSON Lines").click()
            row = json.loads(download.value.path().read_text())
    assert row == {
        "sentence": "Compré un libro muy barato en la estación.",
        "keywords": ["Compré", "libro", "estación"],
        "context": CONTEXT,
    }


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
    page.get_by_label("Scores", exact=True).fill("item;Ana\n\n1;good")
    page.get_by_role("button", name="Compare the raters").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 3")


@pytest.mark.parametrize("step", ["check", "build", "bias", "ratings"])
def test_each_step_fits_a_phone(browser, url, step):
    with visit(browser, url, viewport=PHONE) as page:
        page.goto(f"/#/corpus?step={step}")
        expect(panel(page).locator(".empty")).to_have_count(0)
        expect(panel(page).locator(".figures").last).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
