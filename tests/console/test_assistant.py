import re

from playwright.sync_api import expect

from cotext.api.termbases import System
from cotext.api.terminology import Verdict
from tests.console.browsing import MARKUP, PHONE, assert_no_markup, opened, settle, visit
from tests.console.writing import GERMAN_MARKS, ITALIAN_MARKS, checks_held, click_on, write

LANGUAGES = ["English", "Deutsch", "Italiano"]


def test_a_click_shows_the_concept_with_its_domain_in_the_pages_language(desk):
    write(desk, "Beschluss des Gemeinderates", "Delibera della giunta comunale")
    click_on(desk, desk.locator(f"{GERMAN_MARKS}.error"))
    inspector = desk.get_by_role("complementary")
    expect(inspector).to_contain_text("“Gemeinderat” is the term for “giunta comunale” in Switzerland")
    expect(inspector.locator("dl > div", has_text="Austria")).to_contain_text("Gemeindevorstand")
    expect(inspector.locator("dl > div", has_text="Not allowed")).to_contain_text("Gemeindejunta")
    expect(inspector.locator(".local")).not_to_contain_text("Gemeindejunta")
    expect(inspector.locator(".concept .row .badge")).to_have_text("local government")


def test_every_domain_of_the_starter_is_suggested_once_in_the_pages_language(desk, http):
    path = "/v1/terminology/termbases/starter/concepts"
    offsets = range(0, http.get(path).json()["total"], 100)
    concepts = [each for offset in offsets for each in http.get(path, params={"offset": offset}).json()["concepts"]]
    count = len({domain for concept in concepts for domain in concept["domains"]}) // len(LANGUAGES)
    for language, domain in zip(LANGUAGES, ["labour law", "Arbeitsrecht", "diritto del lavoro"], strict=True):
        desk.get_by_role("radio", name=language).check()
        settle(desk)
        desk.locator("input[list]:visible").focus()
        expect(desk.locator("datalist option")).to_have_count(count)
        expect(desk.locator(f"datalist option[value='{domain}']")).to_have_count(1)


def test_underlines_sit_right_after_emoji_and_combining_accents(desk):
    start = "👩‍👩‍👧 🇮🇹 Cafe\u0301 𝔸\t"
    card = "Identita\u0308tskarte"
    write(
        desk,
        f"{start}Die {card} 🙂.\n\n{start * 9}Der Tarifvertrag 🙂 gilt.",
        f"{start}La carta d’identita\u0300.\n\n{start * 9}Vale il contratto collettivo.",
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


def test_a_mix_of_terms_is_pointed_out(desk):
    write(desk, "Das Amt prüft die Rangordnung.\n\nDie Rangliste gilt.")
    expect(desk.locator(".inconsistent button:visible")).to_have_text(["Rangordnung× 1", "Rangliste× 1"])


def test_texts_whose_paragraphs_differ_are_sent_whole_and_compared_by_sentence(desk):
    source = "Il consiglio comunale approva il bilancio.\n\nLa giunta comunale nomina il segretario."
    text = "Der Gemeinderat genehmigt den Haushalt. Der Gemeinderat ernennt den Sekretär."
    write(desk, "")
    with desk.expect_request("**/v1/terminology/check") as sent:
        write(desk, text, source)
    assert sent.value.post_data_json["segments"] == [{"text": text, "source": source}]
    expect(desk.locator(f"{ITALIAN_MARKS}.error")).to_have_text("giunta comunale")
    expect(desk.locator(GERMAN_MARKS, has_text="Gemeinderat")).to_have_class(["ok", "error"])


def test_typing_drops_the_check_that_is_under_way(desk):
    with checks_held(desk):
        with desk.expect_request("**/v1/terminology/check") as sent:
            desk.get_by_label("German text").fill("Der Tarifvertrag")
        with desk.expect_event("requestfailed") as dropped:
            desk.keyboard.type(" ")
    assert dropped.value == sent.value


def test_an_answer_does_not_scroll_away_from_the_typing(desk):
    write(desk, "Der Tarifvertrag gilt." + "\n" * 80 + "Ende")
    click_on(desk, desk.locator(GERMAN_MARKS))
    desk.keyboard.press("Control+ArrowRight")
    desk.get_by_label("German text").evaluate("box => box.setSelectionRange(box.value.length, box.value.length)")
    desk.keyboard.type(" gut")
    settle(desk)
    expect(desk.get_by_role("complementary").get_by_role("heading", name="Tarifvertrag")).to_be_visible()
    expect(desk.locator(".editor:lang(de) .copy > div").last).to_be_in_viewport()


def test_f8_goes_on_from_the_caret_and_round_the_text(desk):
    write(desk, "Der Tarifvertrag gilt.\n\nDas Finanzamt prüft.\n\nDer Gemeindevorstand tagt.")
    desk.get_by_label("German text").evaluate("box => box.setSelectionRange(20, 20)")
    steps = [("F8", "Finanzamt"), ("F8", "Gemeindevorstand"), ("F8", "Tarifvertrag"), ("Shift+F8", "Gemeindevorstand")]
    for key, term in steps:
        desk.keyboard.press(key)
        expect(desk.locator(f"{GERMAN_MARKS}.active")).to_have_text(term)


def test_markup_stays_text(desk):
    write(desk, f"{MARKUP} Tarifvertrag", f"{MARKUP} contratto collettivo")
    expect(desk.locator(".editor:lang(de) .copy")).to_have_text(f"{MARKUP} Tarifvertrag")
    assert_no_markup(desk)


def test_the_page_speaks_the_browsers_language_until_another_is_chosen(browser, url):
    with visit(browser, url, locale="de-AT", viewport=PHONE) as tab:
        opened(tab, "terminology")
        tab.get_by_label("Deutscher Text").fill("Der Tarifvertrag")
        tab.get_by_role("textbox", name="Italienischer Ausgangstext").fill("")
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
    for group in ("verdicts", "explanations"):
        assert [path[1] for path in keys[0] if path[0] == group] == [*Verdict, "omitted", "copied", "mismatch"]
    assert [path[1] for path in keys[0] if path[0] == "inSystem"] == list(System)


def test_a_dismissal_keeps_to_its_place_through_edits_and_can_be_taken_back(desk):
    write(desk, "Der Tarifvertrag gilt.")
    desk.get_by_role("button", name="Dismiss", exact=True).click()
    expect(desk.locator(GERMAN_MARKS)).to_have_count(0)
    desk.get_by_label("German text").press("Control+Home")
    desk.keyboard.insert_text("Der Tarifvertrag endet.\n")
    settle(desk)
    desk.get_by_role("radio", name="Deutsch").check()
    expect(desk.get_by_text("Ausgeblendet: 1")).to_be_visible()
    assert [line.locator("mark").count() for line in desk.locator(".editor:lang(de) .copy > div").all()] == [1, 0]
    desk.get_by_role("button", name="Wieder anzeigen").click()
    expect(desk.locator(GERMAN_MARKS)).to_have_count(2)


def test_the_compared_sentences_are_shown_and_the_text_is_copied(desk):
    italian = ["🙂 Il consiglio comunale approva il bilancio.", "La giunta comunale nomina il segretario."]
    german = ["🙂 Der Gemeinderat genehmigt den Haushalt.", "Der Gemeindeausschuss ernennt den Sekretär."]
    write(desk, " ".join(german), "\n\n".join(italian))
    desk.get_by_text("Sentences compared: 2").click()
    expect(desk.locator(".alignment .pair p")).to_have_text([italian[0], german[0], italian[1], german[1]])
    desk.context.grant_permissions(["clipboard-read", "clipboard-write"])
    desk.get_by_role("button", name="Copy").click()
    expect(desk.get_by_role("button", name="Copied")).to_be_visible()
    assert desk.evaluate("navigator.clipboard.readText()") == " ".join(german)


def test_the_rest_of_the_example_goes_when_one_of_its_texts_is_pasted_over(desk):
    german, italian = desk.get_by_label("German text"), desk.get_by_role("textbox", name="Italian source")
    for pasted, other in [(german, italian), (italian, german)]:
        pasted.press("End")
        desk.keyboard.type(" x")
        expect(other).not_to_have_value("")
        pasted.press("Control+a")
        desk.keyboard.insert_text("Der Tarifvertrag")
        expect(other).to_have_value("")
        desk.get_by_role("button", name="Example").click()


def test_the_frame_and_the_requests_follow_the_pages_language(desk):
    with desk.expect_request("**/v1/terminology/check") as sent:
        desk.get_by_role("radio", name="Deutsch").check()
    assert sent.value.headers["accept-language"] == "de"
    expect(desk).to_have_title("Terminologie · cotext")
    expect(desk.get_by_role("navigation", name="Seiten").get_by_role("link").first).to_have_text("Terminologie")
    desk.get_by_role("tab", name="Termbanken").click()
    card = desk.get_by_role("region", name="Termbank", exact=True)
    expect(card).to_contain_text("von einem Sprachmodell erstellt")
    expect(card.locator(".figures dd").first).to_have_text(re.compile(r"^1\.\d{3}$"))
    desk.get_by_role("button", name="Hinzufügen", exact=True).click()
    message = desk.get_by_label("Wort oder Wendung").evaluate("input => input.validationMessage")
    assert message == "Füllen Sie dieses Feld aus."
    desk.get_by_role("link", name="Status").click()
    expect(desk.get_by_role("navigation", name="Pages").get_by_role("link").first).to_have_text("Terminology")
