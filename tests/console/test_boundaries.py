from playwright.sync_api import expect

from tests.console.browsing import MARKUP, assert_no_markup, opened

GERMAN = """# Gemeinde 🙂

Der Gemeinderat hat gestern den Haushalt für das kommende Jahr beschlossen.

## Müll

- Die Tonnen werden ab Januar nur noch alle zwei Wochen geleert.
- Für Sperrmüll gibt es einen eigenen Termin.
"""


def split(part, text):
    part.get_by_label("Text", exact=True).fill(text)
    part.get_by_role("button", name="Find passages").click()


def test_the_example_is_split_with_six_rules_at_each_gap(page):
    with page.expect_response("**/v1/boundary/segments") as response:
        part = opened(page, "boundaries")
    answer = response.value.json()
    expect(part.get_by_role("heading", level=3)).to_have_count(len(answer["segments"]))
    text = part.get_by_label("Text", exact=True).input_value()
    assert " ".join(part.locator(".sentence").all_text_contents()) == text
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
    part.get_by_role("textbox", name="Topics").fill("<b>bees:hive, honey")
    part.get_by_label("Sentences at most").fill("1")
    split(part, "Good 🙂 morning. Our hives are empty. Thank you.")
    expect(part.get_by_role("heading", level=3)).to_have_text(["Passage 1<b>bees"])
    expect(part.locator(".sentence:not(.outside) .mention")).to_have_text("hives")
    expect(part.locator(".outside")).to_have_count(2)


def test_a_changed_option_replaces_the_result(page):
    part = opened(page, "boundaries")
    part.get_by_role("radio", name="Mentions").check()
    expect(part.locator("h3 .badge").first).to_be_visible()
    part.get_by_role("radio", name="Paragraphs").check()
    part.get_by_label("Tokens at most").fill("16")
    part.get_by_label("Tokens at most").blur()
    expect(part.locator("h3 .hint")).to_have_text(["1 sentence"] * 8)


def test_a_loose_gap_inside_a_passage_is_explained(page):
    part = opened(page, "boundaries")
    part.get_by_label("Characters at least").fill("500")
    split(part, "Jupiter has dozens of moons. Whisk the eggs with sugar.")
    expect(part.locator(".gap")).to_contain_text(["The wider text holds the passage together"])


def test_german_markdown_is_split_under_its_headings_without_the_rules(page):
    part = opened(page, "boundaries")
    part.get_by_label("Sentences at most").fill("3")
    file = {"name": "a.md", "mimeType": "text/markdown", "buffer": GERMAN.encode()}
    part.locator("input[type=file]").set_input_files(file)
    expect(part.locator(".headings").last).to_have_text("Gemeinde 🙂 › Müll")
    expect(part.locator("h2 ~ .badge")).to_have_text(["German", "Markdown"])
    expect(part.get_by_text("The six rules read only English")).to_be_visible()
    assert "".join(part.locator(".sentence").all_text_contents()).replace("\n", "") == GERMAN.replace("\n", "")
    part.get_by_label("Language").select_option("it")
    expect(part.get_by_role("alert")).to_contain_text("the text is in German")


def test_a_guessed_encoding_is_named_and_a_pdf_is_refused(page):
    part = opened(page, "boundaries")
    for content, shown in [(b"%PDF-1.7", "a.txt is a PDF"), (b"The caf\xe9\r\nis open.", "was read as cp1252")]:
        part.locator("input[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": content})
        expect(part).to_contain_text(shown)
    expect(part.locator(".sentence")).to_contain_text(["The café is open."])
