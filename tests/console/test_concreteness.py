import csv

from playwright.sync_api import expect

from tests.console.browsing import MARKUP, assert_no_markup, opened, saved


def test_words_are_coloured_by_their_scores(page):
    part = opened(page, "concreteness")
    text = f"🙂 The cafe\u0301 🙂 sells apples. Justice is a theory. {MARKUP}"
    part.get_by_label("Text", exact=True).fill(text)
    part.get_by_role("button", name="Rate the words").click()
    expect(part.locator(".rated")).to_have_text(text)
    assert part.locator(".rated mark").all_text_contents()[:5] == ["cafe\u0301", "sells", "apples", "Justice", "theory"]
    expect(part.locator("mark.concrete", has_text="apples")).to_be_visible()
    expect(part.locator("mark.abstract", has_text="Justice")).to_be_visible()
    expect(part.get_by_role("img", name="Legend")).to_be_visible()
    assert_no_markup(page)

    file = saved(page, part.get_by_role("button", name="Save as CSV")).path()
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    assert [text[int(row["start"]) : int(row["end"])] for row in rows] == [row["word"] for row in rows] != []
    assert [row["sentence"] for row in rows if row["word"] == "theory"] == ["Justice is a theory."]
    assert all(len(row["score"]) <= 4 for row in rows)


def test_italian_has_its_own_example_but_never_replaces_a_text(page):
    part = opened(page, "concreteness")
    part.get_by_role("radio", name="Italian").check()
    expect(part.locator("mark.concrete", has_text="mele")).to_be_visible()
    part.get_by_label("Text", exact=True).fill("and the of")
    part.get_by_role("radio", name="English").check()
    expect(part.get_by_text("no content words")).to_be_visible()
    expect(part.get_by_label("Text", exact=True)).to_have_value("and the of")


def test_the_language_is_detected_and_a_wrong_one_is_named(page):
    part = opened(page, "concreteness")
    part.get_by_label("Text", exact=True).fill("L'era glaciale finì, e il gatto dor-\nme.")
    part.get_by_role("button", name="Rate the words").click()
    expect(part.locator(".figures")).to_contain_text("Detected languageItalian")
    assert part.locator(".rated mark").all_text_contents() == ["era", "glaciale", "finì", "gatto", "dor-\nme"]
    part.get_by_role("radio", name="English").check()
    expect(part.get_by_role("alert")).to_contain_text("This is Italian. Choose Detect")
    expect(part.locator(".rated")).to_have_count(0)


def test_a_pasted_list_is_rated_word_by_word(page):
    part = opened(page, "concreteness")
    part.get_by_label("Text", exact=True).fill("1. hammer\n2. flirp\n3. justice, apple")
    part.get_by_role("button", name="Rate the words").click()
    part.get_by_role("button", name="Rate each word alone").click()
    expect(part.get_by_role("row", name="flirp")).to_contain_text("Not a known word")
    file = saved(page, part.get_by_role("button", name="Save as CSV")).path()
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    assert [row["word"] for row in rows if row["known"] == "true"] == ["hammer", "justice", "apple"]
    assert float(rows[0]["score"]) > 5 > 3 > float(rows[2]["score"])
