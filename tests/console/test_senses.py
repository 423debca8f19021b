import gzip
import json

from playwright.sync_api import expect

from tests.console.browsing import MARKUP, assert_no_markup, opened, saved, shown_command
from tests.servers import cotext
from tests.wsi.uses import BANK, BURDEN


def test_each_use_has_a_dot_and_a_line_in_its_senses_concordance(page, http):
    with page.expect_response("**/v1/wsi/induce") as response:
        part = opened(page, "senses")
    answer = response.value.json()
    expect(part.locator(".plot circle")).to_have_count(len(answer["instances"]))
    assert len(answer["senses"]) > 1
    for sense in answer["senses"]:
        lines = part.get_by_role("region", name=f"Sense {sense['label']}").locator(".line > :first-child")
        expect(lines).to_have_text([str(use["id"]) for use in answer["instances"] if use["sense"] == sense["label"]])

    # Two senses this clear part along the first axis.
    boxes = [cloud.bounding_box() for cloud in part.locator(".plot > g").all()]
    clouds = sorted([(box["x"], box["x"] + box["width"]) for box in boxes])
    assert clouds[0][1] < clouds[1][0]
    part.locator(".use-dot").get_by_text("8", exact=True).dispatch_event("click")
    expect(part.locator(".line", has_text="heron")).to_be_focused()

    inventory = json.loads(saved(page, part.get_by_role("button", name="Save the inventory")).path().read_text())
    request = {"inventory": inventory, "instances": [{"id": 1, "text": "The bank lends money."}]}
    assert http.post("/v1/wsi/assign", json=request).status_code == 200


def test_lines_are_read_as_typed_and_one_without_the_word_is_named(page):
    part = opened(page, "senses")
    lines = [f"🙂 {MARKUP} zinc banks fail.", "", "Nothing here.", "A bank 🙂 by a <head>bank</head> above."]
    part.get_by_label("Uses, one a line").fill("\n".join(lines))
    part.get_by_label("Senses", exact=True).fill("1")
    part.get_by_role("button", name="Find senses").click()
    expect(part.get_by_text("Line 3: the word is not in it.")).to_be_visible()
    expect(part.locator(".line .use")).to_have_text([lines[0], "A bank 🙂 by a bank above."])
    expect(part.locator(".line mark")).to_have_text(["banks", "bank"])
    assert_no_markup(page)
    part.get_by_label("Sort by").select_option("Words before")
    expect(part.locator(".line mark")).to_have_text(["bank", "banks"])


def test_a_refusal_gives_the_servers_remedy(page):
    part = opened(page, "senses")
    part.get_by_label("Language").fill("Klingonish")
    page.keyboard.press("Enter")
    expect(part.get_by_role("alert")).to_contain_text('"Klingonish" is not a language code. Send one such as zh')
    expect(part.locator(".plot")).to_be_hidden()


def test_the_language_is_detected_and_a_wrong_one_is_named(page):
    part = opened(page, "senses")
    part.get_by_label("Word", exact=True).fill("包袱")
    part.get_by_label("Uses, one a line").fill("\n".join(BURDEN["bundle"]))
    part.get_by_role("button", name="Find senses").click()
    expect(part.locator(".summary")).to_have_text("Chinese, detected.")
    part.get_by_label("Language").fill("en")
    page.keyboard.press("Enter")
    expect(part.get_by_role("alert")).to_contain_text("the text is in Chinese")


def test_no_two_senses_have_one_colour(page):
    part = opened(page, "senses")
    part.get_by_label("Senses", exact=True).fill("14")
    page.keyboard.press("Enter")
    expect(dots := part.locator(".sense h2 .dot")).to_have_count(14)
    assert len(set(dots.evaluate_all("dots => dots.map((dot) => getComputedStyle(dot).backgroundColor)"))) == 14


def choose(page, part, button, files):
    with page.expect_file_chooser() as chooser:
        part.get_by_role("button", name=button).click()
    chooser.value.set_files(files)


def test_corpus_files_are_searched_and_compared(page, tmp_path):
    (money := tmp_path / "money.txt").write_text(" ".join(["You can bank on it.", *BANK["money"]]), encoding="utf-16")
    (river := tmp_path / "river.txt.gz").write_bytes(gzip.compress("\n".join([*BANK["river"], MARKUP]).encode()))
    part = opened(page, "senses")
    part.get_by_label("Corpus files").check()
    choose(page, part, "Choose files", [money, river])
    part.get_by_label("Part of speech").select_option("Noun")
    part.get_by_role("button", name="Find senses").click()
    expect(part.locator(".summary")).to_contain_text("12 uses (money.txt 6, river.txt.gz 6)")
    comparison = part.get_by_role("region", name="Comparison")
    expect(comparison.get_by_role("row", name="loan").locator(".share")).to_have_text(["100% 61–100 ▲", "0% 0–39 ▼"])
    expect(part.locator(".line", has_text="heron").locator("> :first-child")).to_have_text("river.txt.gz:5")
    assert shown_command(part).count("-F 'file=@") == 2
    assert_no_markup(page)


def test_a_saved_inventory_labels_uses_on_the_page_and_in_the_command(page, url, tmp_path):
    part = opened(page, "senses")
    label = part.get_by_role("row", name="river").get_by_role("textbox")
    label.fill("shore")
    label.blur()
    saved(page, part.get_by_role("button", name="Save the inventory")).save_as(inventory := tmp_path / "inventory.json")
    use = "Reeds cover the bank of the stream."
    assert cotext("wsi", "--word", "bank", "--inventory", inventory, stdin=use, url=url).stdout.startswith(
        "bank 1 shore/"
    )

    (other := tmp_path / "other.json").write_text("[null]")
    choose(page, part, "Open an inventory", other)
    expect(part.get_by_role("alert")).to_contain_text("holds no inventory")
    choose(page, part, "Open an inventory", inventory)
    part.get_by_label("Uses, one a line").fill(use)
    part.get_by_role("button", name="Label the uses").click()
    expect(part.get_by_role("region", name="Sense shore").locator(".use")).to_have_text([use])


def test_a_use_has_its_position_whatever_the_order(http):
    texts = ["The bank lends money.", "Nothing here.", "A steep river bank.", "My bank is shut.", "My bank is shut."]
    request = {"word": "bank", "language": "en", "on_error": "item", "positions": True}
    forwards, backwards = (
        http.post("/v1/wsi/induce", json=request | {"instances": instances}).json()["positions"]
        for instances in ([{"id": n, "text": text} for n, text in enumerate(order)] for order in (texts, texts[::-1]))
    )
    assert forwards == backwards[::-1]
    assert forwards[1] is None
    assert forwards[3] == forwards[4] != forwards[0]
