import pytest
from playwright.sync_api import expect

from cotext.api.termbases import System
from cotext.api.terminology import Verdict
from tests.console.browsing import MARKUP, PHONE, assert_no_markup, opened, settle, visit

GERMAN_MARKS = ".editor:lang(de) mark"
ITALIAN_MARKS = ".editor:lang(it) mark"


def write(page, text, source=""):
    page.get_by_label("Italian source").fill(source)
    page.get_by_label("German text").fill(text)
    settle(page)


def click_on(page, mark):
    """Click where an underline is seen. The click lands in the textarea in front of it."""
    mark.scroll_into_view_if_needed()
    box = mark.evaluate("mark => mark.getClientRects()[0].toJSON()")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.fixture
def desk(page):
    opened(page, "terminology")
    return page


def test_a_click_shows_the_concept_and_its_replacement_can_be_undone(desk):
    write(desk, "Beschluss des Gemeinderates", "Delibera della giunta comunale")
    click_on(desk, desk.locator(f"{GERMAN_MARKS}.error"))
    inspector = desk.get_by_role("complementary")
    expect(inspector).to_contain_text("This is the term for “giunta comunale” in Switzerland")
    expect(inspector.locator("dl > div", has_text="Austria")).to_contain_text("Gemeindevorstand")
    inspector.get_by_role("button", name="Gemeindeausschusses").click()
    expect(desk.get_by_label("German text")).to_have_value("Beschluss des Gemeindeausschusses")
    expect(desk.locator(f"{GERMAN_MARKS}.ok")).to_have_text("Gemeindeausschusses")
    desk.keyboard.press("Control+z")
    expect(desk.get_by_label("German text")).to_have_value("Beschluss des Gemeinderates")


def test_underlines_sit_right_after_emoji_and_combining_accents(desk):
    start = "👩‍👩‍👧 🇮🇹 Cafe\u0301 𝔸\t"
    card = "Identita\u0308tskarte"
    write(
        desk,
        f"{start}Die {card} 🙂.\n\n{start * 9}Der Tarifvertrag 🙂 gilt.",
        f"{start}La carta d’identita\u0300.\n\n{start}Il contratto collettivo.",
    )
    assert desk.locator(GERMAN_MARKS).all_text_contents() == [card, "Tarifvertrag"]
    assert desk.locator(ITALIAN_MARKS).all_text_contents() == ["carta d’identita\u0300", "contratto collettivo"]
    click_on(desk, desk.locator(f"{GERMAN_MARKS}.error"))
    around_caret = desk.get_by_label("German text").evaluate("box => box.value.substr(box.selectionStart - 2, 4)")
    assert around_caret in "Tarifvertrag"
    desk.keyboard.press("Control+Enter")
    expect(desk.get_by_label("German text")).to_have_value(
        f"{start}Die {card} 🙂.\n\n{start * 9}Der Kollektivvertrag 🙂 gilt."
    )


def test_until_the_next_answer_underlines_and_replacements_follow_the_text(desk):
    write(desk, "Der Tarifvertrag und der Gemeindevorstand.")
    held = []
    desk.route("**/v1/terminology/check", lambda route: held.append(route))
    text = desk.get_by_label("German text")
    text.press("Control+End")
    text.press("ArrowLeft")
    text.press("Backspace")
    text.press("Control+Home")
    desk.keyboard.insert_text("🙂 Neu: ")
    assert desk.locator(GERMAN_MARKS).all_text_contents() == ["Tarifvertrag"]
    desk.get_by_role("button", name="Gemeindeausschuss").click()
    desk.get_by_role("button", name="Kollektivvertrag").click()
    expect(text).to_have_value("🙂 Neu: Der Kollektivvertrag und der Gemeindevorstan.")
    desk.unroute_all(behavior="ignoreErrors")


def test_the_copy_under_the_text_keeps_its_lines_through_any_edits(desk):
    write(desk, "Die öffentliche\nVerwaltung\n\n" + "Der  Tarifvertrag\tgilt. " * 5 + "x" * 90 + "\n")
    assert desk.locator(GERMAN_MARKS).all_text_contents()[:2] == ["öffentliche", "Verwaltung"]
    mismatches = desk.get_by_label("German text").evaluate(
        """(box) => {
          let seed = 1;
          const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
          const pieces = ["", "\\n", "\\n\\n", " ", "🙂", "Gemeinde ", "a\\nb"];
          return Array.from({ length: 150 }, () => {
            const start = below(box.value.length + 1);
            box.setRangeText(pieces[below(pieces.length)], start, start + below(4), "end");
            box.dispatchEvent(new Event("input"));
            const copy = [...box.previousSibling.children].map((line) => line.textContent).join("\\n");
            return copy === box.value && box.scrollHeight === box.clientHeight ? [] : [box.value];
          }).flat();
        }"""
    )
    assert mismatches == []


def test_the_keyboard_alone_mends_the_example(desk):
    desk.get_by_label("German text").press("Escape")
    for left in (2, 1, 0):
        desk.keyboard.press("F8")
        desk.keyboard.press("Control+Enter")
        expect(desk.locator(".problem")).to_have_count(left)
    expect(desk.get_by_role("region", name="Findings")).to_contain_text("100%")


def test_a_missing_term_is_marked_in_the_italian_and_can_be_inserted(desk):
    write(desk, "Es gilt der", "Si applica il contratto collettivo")
    click_on(desk, desk.locator(f"{ITALIAN_MARKS}.error"))
    desk.get_by_role("complementary").get_by_role("button", name="Insert “Kollektivvertrag”").click()
    expect(desk.get_by_label("German text")).to_have_value("Es gilt der Kollektivvertrag")


def test_a_change_of_gender_and_a_mix_of_terms_are_pointed_out(desk):
    write(desk, "Das Finanzamt prüft die Rangordnung. Die Rangliste gilt.")
    expect(desk.locator(".inconsistent button")).to_have_text(["Rangordnung× 1", "Rangliste× 1"])
    desk.get_by_role("button", name="Finanzamt").click()
    expect(desk.get_by_role("complementary")).to_contain_text("adjust the article")


def test_texts_are_paired_only_where_both_agree(desk):
    cases = [
        ("Eins.\n\n\nZwei.\n", "\nUno.\n \nDue.", [["Eins.", "Uno."], ["Zwei.", "Due."]]),
        ("Eins.\nZwei.", "Uno.\n\nDue.", [["Eins.", "Uno."], ["Zwei.", "Due."]]),
        ("Ein langer\nSatz.\nZwei.", "Una\nfrase.\nDue.", [["Ein langer\nSatz.", "Una\nfrase."], ["Zwei.", "Due."]]),
        ("Eins.\nZwei.", "Uno. E\ndue.", [["Eins.\nZwei.", "Uno. E\ndue."]]),
        ("Eins.", "Uno.\n\nDue.", [["Eins.", "Uno.\n\nDue."]]),
        ("Eins.\n\nZwei.", " ", [["Eins.\n\nZwei.", None]]),
    ]
    segments = desk.evaluate(
        """async (cases) => {
          const { prepareCheck } = await import("/console/pages/terminology/checking.js");
          return cases.map(([text, source]) =>
            prepareCheck({ text, source, domain: "" }).request.json.segments.map((each) => [each.text, each.source]));
        }""",
        cases,
    )
    assert segments == [expected for _, _, expected in cases]


def test_markup_stays_text(desk):
    write(desk, f"{MARKUP} Tarifvertrag", f"{MARKUP} contratto collettivo")
    expect(desk.locator(".editor:lang(de) .copy")).to_have_text(f"{MARKUP} Tarifvertrag")
    assert_no_markup(desk)


def test_the_page_speaks_the_browsers_language_until_another_is_chosen(browser, url):
    with visit(browser, url, locale="de-AT", viewport=PHONE) as tab:
        opened(tab, "terminology")
        tab.get_by_label("Deutscher Text").fill("Der Tarifvertrag")
        tab.get_by_label("Italienischer Ausgangstext").fill("")
        settle(tab)
        click_on(tab, tab.locator(GERMAN_MARKS))
        expect(tab.get_by_role("complementary").get_by_text("wird in Deutschland verwendet")).to_be_in_viewport()
        tab.get_by_role("radio", name="Italiano").check()
        expect(tab.get_by_label("Testo tedesco")).to_have_value("Der Tarifvertrag")
        expect(tab.get_by_role("group", name="Tarifvertrag")).to_contain_text("Altro ordinamento")
        tab.reload()
        expect(tab.get_by_text("La stessa chiamata con curl").first).to_be_visible()


def test_each_language_has_every_word(desk):
    keys = desk.evaluate(
        """() => Promise.all(["en", "de", "it"].map(async (code) => {
          const paths = (value, path) =>
            typeof value !== "object" ? [path] : Object.keys(value).flatMap((key) => paths(value[key], [...path, key]));
          return paths((await import(`/console/pages/terminology/words-${code}.js`)).default, []);
        }))"""
    )
    assert keys[0] == keys[1] == keys[2]
    assert [path[1] for path in keys[0] if path[0] == "explanations"] == list(Verdict)
    assert [path[1] for path in keys[0] if path[0] == "inSystem"] == list(System)
