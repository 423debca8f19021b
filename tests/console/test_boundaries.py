from playwright.sync_api import expect

from tests.console.browsing import MARKUP, assert_no_markup, opened


def split(part, text):
    part.get_by_label("English text").fill(text)
    part.get_by_role("button", name="Find passages").click()


def test_the_example_is_split_with_six_rules_at_each_gap(page):
    with page.expect_response("**/v1/boundary/segments") as response:
        part = opened(page, "boundaries")
    answer = response.value.json()
    expect(part.get_by_role("heading", level=3)).to_have_count(len(answer["segments"]))
    assert " ".join(part.locator(".sentence").all_text_contents()) == part.get_by_label("English text").input_value()
    gaps = part.locator(".gap").all()
    assert [index + 1 for index, gap in enumerate(gaps) if "cut" in gap.get_attribute("class")] == answer["boundaries"]
    for gap, link in zip(gaps, answer["links"], strict=True):
        shown = gap.locator(".chip").evaluate_all("chips => chips.map((chip) => chip.matches('.linked'))")
        assert shown == [rule["linked"] for rule in link["rules"].values()]


def test_linking_words_are_highlighted_after_emoji_and_markup(page):
    part = opened(page, "boundaries")
    split(part, f"The cafe\u0301 🙂🙂 opened {MARKUP} on Monday. However, nobody came.")
    expect(part.locator(".sentence").first).to_contain_text(MARKUP)
    marker = part.locator(".sentence mark[title^=Transition]")
    assert marker.all_text_contents() == ["However"]
    part.locator(".gap summary").last.press("Enter")
    expect(part.get_by_role("row", name="Transition")).to_contain_text("However adversative")
    assert_no_markup(page)
    part.get_by_role("checkbox", name="Transition").uncheck()
    expect(marker).to_have_count(0)


def test_passages_are_found_around_a_topic(page):
    part = opened(page, "boundaries")
    part.get_by_role("radio", name="Mentions").check()
    part.get_by_role("textbox", name="Topics").fill("<b>bees: hive, honey")
    part.get_by_label("Sentences at most").fill("1")
    split(part, "Good 🙂 morning. Our hives are empty. Thank you.")
    expect(part.get_by_role("heading", level=3)).to_have_text(["Passage 1<b>bees"])
    expect(part.locator(".sentence:not(.outside) .mention")).to_have_text("hives")
    expect(part.locator(".outside")).to_have_count(2)


def test_a_file_is_opened_only_if_its_letters_are_sure(page):
    part = opened(page, "boundaries")
    for encoding, shown in [("utf-16-le", part.get_by_role("alert")), ("cp1252", part.locator(".sentence"))]:
        file = {"name": "a.txt", "mimeType": "text/plain", "buffer": "The café\r\nis open.".encode(encoding)}
        part.locator("input[type=file]").set_input_files(file)
        expect(shown).to_contain_text(["The café is open." if encoding == "cp1252" else "is not plain text"])
