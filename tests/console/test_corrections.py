from playwright.sync_api import expect

from tests.console.browsing import settle
from tests.console.writing import GERMAN_MARKS, ITALIAN_MARKS, checks_held, click_on, write


def test_a_correction_shows_and_changes_every_word_that_agrees_and_is_undone_at_once(desk):
    wrong = "🙂 Der Antrag geht an das zuständige Finanzamt, das ihn prüft."
    write(desk, wrong)
    correction = desk.locator(".problem .correction")
    expect(correction).to_have_text("die zuständige Agentur der Einnahmen, die")
    correction.click()
    text = desk.get_by_label("German text")
    expect(text).to_have_value("🙂 Der Antrag geht an die zuständige Agentur der Einnahmen, die ihn prüft.")
    expect(desk.locator(".problem")).to_have_count(0)
    desk.keyboard.press("Control+z")
    expect(text).to_have_value(wrong)


def test_a_preview_has_whole_words_and_leaves_out_a_long_unchanged_stretch(desk):
    text = "Ein 𝔸 neues, vom Land im Mai errichtetes Steueramt prüft."
    edits = [(0, 3, "Eine"), (10, 11, ""), (39, 40, ""), (47, 50, "stelle")]
    correction = desk.evaluate(
        """async ([text, edits]) => {
          const { correctionOf, edited } = await import("/console/pages/terminology/corrections.js");
          const { CodePoints } = await import("/console/frame/offsets.js");
          const finding = { start: 41, end: 50, edits: edits.map(([start, end, text]) => ({ start, end, text })) };
          const { range, preview, edits: placed } = correctionOf(finding, new CodePoints(text));
          return { range, preview, text: edited(text, placed) };
        }""",
        [text, edits[::-1]],
    )
    assert correction == {
        "range": {"start": 0, "end": 51},
        "text": "Eine 𝔸 neue, vom Land im Mai errichtete Steuerstelle",
        "preview": "Eine 𝔸 neue, … errichtete Steuerstelle",
    }


def test_a_term_is_corrected_inside_its_compound(desk):
    write(desk, "Es gelten die Regeln des Manteltarifvertrags.")
    desk.keyboard.press("F8")
    expect(desk.get_by_role("complementary")).to_contain_text("“Tarifvertrag” is the term in Germany")
    expect(desk.locator(".problem .correction")).to_contain_text("Mantelkollektivvertrag")


def test_corrections_in_a_row_need_no_answer_and_are_undone_one_by_one(desk):
    write(desk, "Das Finanzamt prüft den Tarifvertrag.")
    text = desk.get_by_label("German text")
    with checks_held(desk):
        first, second = desk.locator(".problem .correction").all()
        first.click()
        expect(first).to_be_disabled()
        second.click()
        expect(text).to_have_value("Die Agentur der Einnahmen prüft den Kollektivvertrag.")
        desk.keyboard.press("Control+z")
        expect(text).to_have_value("Die Agentur der Einnahmen prüft den Tarifvertrag.")


def test_until_the_next_answer_underlines_and_corrections_follow_the_text(desk):
    write(desk, "Der Tarifvertrag und der Gemeindevorstand.")
    text = desk.get_by_label("German text")
    with checks_held(desk):
        text.press("Control+End")
        text.press("ArrowLeft")
        text.press("Backspace")
        text.press("Control+Home")
        desk.keyboard.insert_text("🙂 Neu: ")
        assert desk.locator(GERMAN_MARKS).all_text_contents() == ["Tarifvertrag"]
        expect(desk.get_by_role("button", name="Replace with “Gemeindeausschuss”")).to_be_disabled()
        desk.get_by_role("button", name="Kollektivvertrag").click()
        expect(text).to_have_value("🙂 Neu: Der Kollektivvertrag und der Gemeindevorstan.")


def test_swapped_terms_are_put_back_with_a_click_each(desk):
    write(
        desk,
        "Der Gemeinderat schlägt vor und der Gemeindeausschuss genehmigt.",
        "La giunta comunale propone e il consiglio comunale approva.",
    )
    for _ in range(2):
        desk.locator(".problem .correction").first.click()
        settle(desk)
    right = "Der Gemeindeausschuss schlägt vor und der Gemeinderat genehmigt."
    expect(desk.get_by_label("German text")).to_have_value(right)
    expect(desk.locator(".problem")).to_have_count(0)


def test_a_word_typed_between_the_edits_withdraws_the_correction(desk):
    write(desk, "Das Finanzamt prüft.")
    text = desk.get_by_label("German text")
    with checks_held(desk):
        text.evaluate("box => box.setSelectionRange(4, 4)")
        desk.keyboard.type("neue ")
        desk.keyboard.press("F8")
        expect(desk.get_by_role("complementary").locator(".correction")).to_be_disabled()
        desk.keyboard.press("Control+Enter")
        expect(text).to_have_value("Das neue Finanzamt prüft.")


def test_the_keyboard_alone_mends_the_example(desk):
    desk.get_by_label("German text").press("Escape")
    for left in (2, 1, 0):
        desk.keyboard.press("F8")
        desk.keyboard.press("Control+Enter")
        expect(desk.locator(".problem")).to_have_count(left)
    expect(desk.get_by_role("region", name="Findings")).to_contain_text("100%")
    assert desk.get_by_label("German text").input_value().endswith("gibt die Steuernummer an.")


def test_further_replacements_are_named_but_cannot_be_clicked(desk):
    write(desk, "Der Gemeindevorstand tagt.", "La giunta comunale si riunisce.")
    desk.keyboard.press("F8")
    inspector = desk.get_by_role("complementary")
    expect(inspector).to_contain_text("Also right")
    expect(inspector.get_by_role("listitem").first).to_be_visible()
    expect(inspector.locator(".correction")).to_have_text(["Gemeindeausschuss"])


def test_a_missing_term_is_advice_that_stays_until_it_is_followed(desk):
    write(desk, "Es gilt der", "Vale il contratto collettivo")
    expect(desk.locator(".problem")).to_contain_text("Reword with Kollektivvertrag")
    click_on(desk, desk.locator(f"{ITALIAN_MARKS}.error"))
    inspector, text = desk.get_by_role("complementary"), desk.get_by_label("German text")
    text.press("Control+Enter")
    expect(text).to_have_value("Es gilt der")
    expect(desk.locator(".correction")).to_have_count(0)
    desk.keyboard.type(" Koll")
    settle(desk)
    expect(inspector).to_contain_text("reword the sentence yourself")
    desk.keyboard.type("ektivvertrag")
    expect(inspector.locator(".badge").first).to_have_text("South Tyrolean")


def test_replace_all_is_one_step_that_spares_what_was_dismissed(desk):
    wrong = "🙂 Das Finanzamt prüft den Tarifvertrag.\nDer Tarifvertrag gilt.\nDer Tarifvertrag geht an das Finanzamt."
    write(desk, wrong)
    desk.locator(".problem").nth(2).get_by_role("button", name="Dismiss").click()
    desk.get_by_role("button", name="Replace all (4)").click()
    text = desk.get_by_label("German text")
    expect(text).to_have_value(
        "🙂 Die Agentur der Einnahmen prüft den Kollektivvertrag.\nDer Tarifvertrag gilt.\n"
        "Der Kollektivvertrag geht an die Agentur der Einnahmen."
    )
    settle(desk)
    expect(desk.locator(".problem")).to_have_count(0)
    desk.keyboard.press("Control+z")
    expect(text).to_have_value(wrong)


def test_one_term_is_replaced_in_all_its_places(desk):
    write(desk, "Der Tarifvertrag gilt. Das Finanzamt prüft die Tarifverträge.")
    desk.keyboard.press("F8")
    desk.get_by_role("button", name="In all 2 places").click()
    right = "Der Kollektivvertrag gilt. Das Finanzamt prüft die Kollektivverträge."
    expect(desk.get_by_label("German text")).to_have_value(right)


def test_a_double_click_applies_one_correction(desk):
    write(desk, "Der Tarifvertrag gilt. Der Tarifvertrag endet.")
    desk.locator(".problem .correction").first.hover()
    desk.mouse.down()
    desk.mouse.up()
    expect(desk.locator(".problem")).to_have_count(1)
    desk.locator(".problem .correction").hover()
    desk.mouse.down(click_count=2)
    desk.mouse.up(click_count=2)
    expect(desk.get_by_label("German text")).to_have_value("Der Kollektivvertrag gilt. Der Tarifvertrag endet.")


def test_a_missing_term_is_offered_in_its_sentence_and_a_selection_is_not_typed_over(desk):
    draft = "Das Amt prüft den Antrag. Für das Personal gilt der Text."
    write(desk, draft, "L’ufficio esamina la domanda. Per il personale vale il contratto collettivo.")
    text = desk.get_by_label("German text")
    text.press("Control+a")
    desk.get_by_role("button", name="contratto collettivo").click()
    expect(desk.get_by_role("complementary").locator(".context").first).to_have_text("Für das Personal gilt der Text.")
    expect(text).to_have_value(draft)
    assert text.evaluate("box => [box.selectionStart, box.selectionEnd]") == [draft.index("Für")] * 2


def test_replace_all_in_a_text_of_many_lines_is_undone_too(desk):
    wrong = "Der Tarifvertrag gilt." + "\n" * 150 + "Der Tarifvertrag endet."
    write(desk, wrong)
    desk.get_by_role("button", name="Replace all").click()
    text = desk.get_by_label("German text")
    desk.keyboard.type("!")
    for expected in (wrong.replace("Tarif", "Kollektiv"), wrong):
        desk.keyboard.press("Control+z")
        expect(text).to_have_value(expected)
