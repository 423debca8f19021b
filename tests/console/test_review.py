import json
import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.console.browsing import PHONE, settle, visit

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


def decide(http, collection, reviewer, action, stage="review", **edits):
    passage = http.post(f"{PATH}/{collection}/next", json={"reviewer": reviewer, "stage": stage}).json()["passage"]
    body = {"reviewer": reviewer, "revision": passage["revision"], "action": action, **edits}
    return http.post(f"{PATH}/{collection}/passages/{passage['id']}", json=body).raise_for_status().json()


def press_and_lose_the_reply(page, key):
    def deliver(route):
        route.fetch()
        route.abort()

    page.route(re.compile(r"/passages/\w+$"), deliver, times=1)
    press(page, key)
    expect(page.get_by_role("alert")).to_be_visible()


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
    expect(page.locator(".tally")).to_have_text("You have accepted 1 · 0 waiting · 1 ignored")

    with visit(browser, url, viewport=PHONE) as phone:
        start(phone, name, "Ben", "Second check")
        shows(phone, 2, 3)
        expect(phone.locator(".editor .earlier")).to_contain_text("a fair pair")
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
    expect(page.locator(".outcome .error p")).to_contain_text(["Not added", "blank.txt is empty", "scan.txt"])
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
    passage = decide(http, collection, "Ada", "reject")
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


def test_u_takes_back_the_last_decision_among_ignored_passages_and_after_a_reload(page, http, collection):
    for note in ("one", "two", "three"):
        decide(http, collection, "Ada", "ignore", note=note)
    ignored = reviews(http, collection)
    start(page, collection, "Ada")
    page.get_by_role("button", name="Revisit the 3").click()
    shows(page, 2)
    press(page, "a")
    shows(page, 5)
    press(page, "u")
    expect(page.locator(".status")).to_contain_text(f"Undone: you had accepted “{LINES[2]}”")
    assert reviews(http, collection) == ignored
    press(page, "r")
    shows(page, 5)
    page.reload()
    shows(page, 5)
    press(page, "u")
    expect(page.locator(".status")).to_contain_text(f"Undone: you had rejected “{LINES[2]}”")
    assert reviews(http, collection) == ignored


def test_a_refused_undo_leads_to_no_older_decision_and_the_history_shows_why(page, http, collection):
    decide(http, collection, "Ada", "reject", note="older")
    start(page, collection, "Ada")
    shows(page, 5)
    press(page, "a")
    shows(page, 7)
    decide(http, collection, "Ben", "reject", "check", note="two subjects")
    for _ in range(2):
        with page.expect_response(lambda response: response.status == 409):
            press(page, "u")
        expect(page.get_by_role("alert")).to_contain_text("Ben has decided on it")
    assert reviews(http, collection)[0] == [("Ada", "rejected", "older")]
    press(page, "Escape")
    page.get_by_role("tab", name="History").click()
    expect(page.get_by_role("row", name=LINES[5])).to_contain_text("overruled by Bentwo subjects")
    page.get_by_role("button", name="Undo").click()
    shows(page, 2)
    press(page, "Escape")
    expect(page.locator(".undone")).to_contain_text("rejected by Ada, then undoneolder")


def test_an_action_whose_reply_was_lost_counts_once(page, http, collection):
    decide(http, collection, "Ada", "reject")
    start(page, collection, "Ada")
    shows(page, 5)
    press_and_lose_the_reply(page, "ArrowDown")
    press(page, "ArrowDown", "i")
    shows(page, 7)
    press_and_lose_the_reply(page, "a")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("No passage is left for you.")).to_be_visible()
    press_and_lose_the_reply(page, "u")
    press(page, "u")
    shows(page, 7)
    assert reviews(http, collection) == [[("Ada", "rejected", "")], [("Ada", "ignored", "")], []]


def test_a_tab_keeps_its_name_and_back_returns_to_the_collection(page, http, collection):
    decide(http, collection, "Ada", "accept")
    start(page, collection, "Ada", "Second check")
    expect(page.locator(".tally")).to_have_text("You have checked 0 · 0 waiting")
    other = page.context.new_page()
    start(other, collection, "Ben")
    shows(other, 5)
    page.reload()
    expect(page.locator(".editor .muted").first).to_have_text("Ada")
    other.go_back()
    expect(other.get_by_label("Your name")).to_be_visible()
    assert decide(http, collection, "Cy", "release")["root"] == 5
    other.go_forward()
    shows(other, 5)


def test_a_note_begun_before_its_passage_has_come_is_kept(page, http, collection):
    start(page, collection, "Ada")
    shows(page, 2)
    held = []
    page.route("**/next", lambda route: held.append(route), times=1)
    with page.expect_request("**/next"):
        press(page, "a", "n")
    page.keyboard.type("a ra")
    held[0].continue_()
    shows(page, 5)
    page.keyboard.type("re one\n")
    press(page, "r")
    shows(page, 7)
    assert reviews(http, collection)[:2] == [[("Ada", "accepted", "")], [("Ada", "rejected", "a rare one")]]


def test_an_overlap_is_marked_and_the_export_explains_what_it_lacks(page, http, collection):
    decide(http, collection, "Ada", "accept", last=5)
    start(page, collection, "Ben")
    shows(page, 5)
    expect(page.locator(".root .badge")).to_have_text("accepted under hospital")
    expect(page.locator(".dispute")).to_have_text([re.compile("runs on here")])
    press(page, "a")
    shows(page, 7)
    press(page, "Escape")
    page.get_by_role("tab", name="Export").click()
    expect(page.get_by_role("tabpanel").locator(".notice p")).to_contain_text(["its edge: 1.", "no dev or test pairs"])
    expect(page.get_by_role("button", name="Dev pairs (0)")).to_be_disabled()


def test_a_document_gets_nothing_from_the_one_before_and_can_be_renamed_and_deleted(page, http, name):
    def add(text, **fields):
        page.get_by_role("textbox", name="Text").fill(text)
        for label, value in fields.items():
            page.get_by_role("textbox", name=label).fill(value)
        page.get_by_role("button", name="Extract passages").click()
        expect(page.get_by_role("textbox", name="Text")).to_be_empty()
        settle(page)

    def documents():
        listed = http.get(f"{PATH}/{name}/documents").json()["documents"]
        return [(each["title"], each["source"], each["split"]) for each in listed]

    page.goto("/#/review")
    page.get_by_label("To the collection").fill(name)
    add(TEXT, Topics="education:school\ntaxes", Source="https://example.org/a")
    http.delete(f"{PATH}/{name}/topics", params={"topic": "taxes"}).raise_for_status()
    page.get_by_label("Split").select_option("dev")
    add("Good night.", Title="Second")
    add("Good morning.")
    assert documents() == [("", "https://example.org/a", "train"), ("Second", None, "dev"), ("", None, "test")]
    assert http.get(f"{PATH}/{name}").json()["topics"] == [{"name": "education", "aliases": ["school"]}]

    page.get_by_role("tab", name="Documents").click()
    page.get_by_role("button", name="Rename").first.click()
    page.get_by_role("dialog").get_by_label("Title").fill("First")
    press(page, "Enter")
    expect(page.get_by_role("link", name="First")).to_be_visible()
    page.get_by_role("row", name="Second").get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("row", name="Second")).to_have_count(0)
    assert [title for title, _, _ in documents()] == ["First", ""]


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
