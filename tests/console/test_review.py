import json
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.console.browsing import PHONE, visit

PATH = "/v1/boundary/collections"
MARKUP = "<img src=x onerror=alert(1)>"
# A turn for each sentence: a candidate never leaves its turn, so its ends don't depend on a model.
LINES = [
    "Good evening.",
    "Let us begin.",
    "Our cafe\u0301 👩‍⚕️ hospital needs nurses.",
    "They work too long.",
    "The festival was a success.",
    "Every school has a gym.",
    "Parking is next.",
    "Taxes will not rise.",
    "Good night.",
]
TEXT = "\n\n".join(f"{('HOST', 'GUEST')[number % 2]}: {line}" for number, line in enumerate(LINES))


@pytest.fixture
def name():
    return f"c{uuid4().hex[:8]}"


@pytest.fixture
def collection(http, name):
    topics = [{"name": topic} for topic in ("hospital", "school", "taxes")]
    http.post(f"{PATH}/{name}/add", json={"documents": [{"text": TEXT}], "topics": topics}).raise_for_status()
    return name


def start(page, collection, reviewer, stage="Review"):
    page.goto(f"/#/review?collection={collection}")
    page.get_by_label("Your name").fill(reviewer)
    page.get_by_role("radio", name=stage).check()
    page.get_by_label("Your name").press("Enter")


def shows(page, *inside):
    expect(page.locator(".editor")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".inside .words, .root .words")).to_have_text([LINES[number] for number in inside])


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def reviews(http, collection):
    passages = http.get(f"{PATH}/{collection}/passages").json()["passages"]
    return [[(r["reviewer"], r["verdict"], r["note"]) for r in passage["reviews"]] for passage in passages]


def test_a_review_from_import_to_export_by_keys(page, browser, url, name):
    page.goto("/#/review")
    page.get_by_label("To the collection").fill(name)
    page.get_by_role("textbox", name="Topics").fill("health care, hospital, Q31207\nschool\ntaxes")
    page.locator("input[type=file]").set_input_files(
        {"name": "meeting.txt", "mimeType": "text/plain", "buffer": TEXT.encode()}
    )
    expect(page.locator(".outcome")).to_have_text("3 new passages")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ada\n")

    shows(page, 2)
    expect(page.locator("mark.match")).to_have_text("hospital")
    expect(page.get_by_role("link", name="Q31207")).to_have_attribute("href", "https://www.wikidata.org/wiki/Q31207")
    expect(page.locator(".gap").last).to_contain_text("→ They")
    press(page, "ArrowUp", "Shift+ArrowUp", "Shift+ArrowUp", "ArrowDown", "ArrowDown")
    shows(page, 1, 2, 3, 4)
    press(page, "Shift+ArrowDown", "ArrowUp", "n")
    page.keyboard.type("a fair pair\n")
    press(page, "a")
    shows(page, 5)
    press(page, "r")
    shows(page, 7)
    press(page, "u")
    shows(page, 5)
    press(page, "i")
    shows(page, 7)
    press(page, "r")
    expect(page.get_by_role("button", name="Revisit the 1 you ignored")).to_be_visible()
    expect(page.locator(".tally")).to_have_text("You have accepted 1 · 1 waiting")

    with visit(browser, url, viewport=PHONE) as phone:
        start(phone, name, "Ben", "Second check")
        shows(phone, 2, 3)
        expect(phone.locator(".earlier")).to_contain_text("a fair pair")
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        expect(phone.get_by_role("button", name="Accept")).to_be_in_viewport()
        phone.get_by_role("button", name="Accept").click()
        expect(phone.locator(".tally")).to_have_text("You have checked 1 · 0 waiting")

    press(page, "Escape")
    expect(page.get_by_role("row").filter(has_text="Ada").get_by_role("cell")).to_have_text(["Ada", *"11100"])
    page.get_by_role("tab", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Train pairs").click()
    pairs = map(json.loads, download.value.path().read_text(encoding="utf-8").splitlines())
    assert [(pair["first"], pair["second"], pair["label"]) for pair in pairs] == [
        (LINES[1], LINES[2], "not_continue"),
        (LINES[2], LINES[3], "continue"),
        (LINES[3], LINES[4], "not_continue"),
    ]


def test_the_example_gives_passages(page, name):
    page.goto("/#/review")
    expect(page.locator(".curl")).to_be_visible()
    page.get_by_label("To the collection").fill(name)
    page.get_by_role("button", name="Extract passages").click()
    expect(page.locator(".outcome .ok")).to_contain_text("new passages")
    expect(page.get_by_role("combobox", name="Collection")).to_have_value(name)


def test_neither_a_bad_file_nor_a_second_batch_keeps_a_document_out(page, http, name):
    def choose(**contents):
        files = [{"name": f"{stem}.txt", "mimeType": "text/plain", "buffer": text} for stem, text in contents.items()]
        page.locator("input[type=file]").set_input_files(files)

    page.goto("/#/review")
    page.get_by_label("To the collection").fill(name)
    page.get_by_role("textbox", name="Topics").fill("parking")
    held = []
    page.route("**/add", lambda route: held.append(route), times=1)
    with page.expect_request("**/add"):
        choose(blank=b" ", scan=b"%PDF-1.7", first="Good night.".encode("utf-16"))
    choose(second=b"Caf\xe9 time.")
    held[0].continue_()
    expect(page.locator(".outcome .error p")).to_contain_text(["Not added", "“blank.txt”, text: it has no", "scan.txt"])
    assert [each["title"] for each in http.get(f"{PATH}/{name}/documents").json()["documents"]] == ["first", "second"]
    assert [topic["name"] for topic in http.get(f"{PATH}/{name}").json()["topics"]] == ["parking"]


def test_a_reload_keeps_the_draft_and_undo_clears_it(page, collection):
    start(page, collection, "Ada")
    shows(page, 2)
    with page.expect_response(lambda response: "unsure" in (response.request.post_data or "")):
        press(page, "ArrowDown", "n")
        page.keyboard.type("unsure\n")
    page.reload()
    shows(page, 2, 3)
    expect(page.get_by_label("Note")).to_have_value("unsure")
    press(page, "u")
    shows(page, 2)
    expect(page.get_by_label("Note")).to_have_value("")


def test_a_passage_decided_or_deleted_elsewhere_is_not_overwritten(page, http, collection):
    start(page, collection, "Ada")
    shows(page, 2)
    passage = http.post(f"{PATH}/{collection}/next", json={"reviewer": "Ada"}).json()["passage"]
    rejection = {"reviewer": "Ada", "revision": passage["revision"], "action": "reject"}
    http.post(f"{PATH}/{collection}/passages/{passage['id']}", json=rejection).raise_for_status()
    press(page, "a")
    expect(page.get_by_role("alert")).to_contain_text("That was not saved")
    press(page, "Enter")
    shows(page, 5)
    assert reviews(http, collection) == [[("Ada", "rejected", "")], [], []]

    http.delete(f"{PATH}/{collection}/documents/{passage['document']['id']}").raise_for_status()
    press(page, "a")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("No passage is left for you.")).to_be_visible()


def test_a_broken_connection_loses_no_note_and_a_held_key_decides_once(page, http, collection):
    start(page, collection, "Ada")
    shows(page, 2)
    page.context.set_offline(True)
    press(page, "n")
    page.keyboard.type("ne")
    expect(page.get_by_role("alert")).to_be_visible()
    page.keyboard.type("ar\n")
    page.context.set_offline(False)
    page.keyboard.down("a")
    shows(page, 5)
    page.keyboard.down("a")
    shows(page, 5)
    assert reviews(http, collection) == [[("Ada", "accepted", "near")], [], []]


def test_markup_in_every_field_stays_text(page, http, name):
    document = {"text": TEXT.replace("nurses", MARKUP), "title": MARKUP, "source": 'https://example.org/"><img>'}
    topics = [{"name": MARKUP, "aliases": ["hospital"]}]
    http.post(f"{PATH}/{name}/add", json={"documents": [document], "topics": topics}).raise_for_status()
    start(page, name, MARKUP)
    expect(page.locator(".root .words")).to_contain_text(MARKUP)
    expect(page.get_by_role("link", name=MARKUP)).to_have_attribute("href", document["source"])
    page.get_by_label("Note").fill(MARKUP)
    page.get_by_role("button", name="Accept").click()
    page.get_by_role("button", name="Back to the collection").click()
    page.get_by_role("tab", name="History").click()
    expect(page.locator("td .note")).to_have_text(MARKUP)
    assert page.locator("main img").count() == 0
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".root .words")).to_contain_text(MARKUP)
    expect(page.locator(".status")).to_contain_text("Undone")
