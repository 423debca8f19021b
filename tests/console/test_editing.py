from playwright.sync_api import expect

from tests.console.browsing import MARKUP, assert_no_markup, settle
from tests.console.writing import write


def stored(http, path, query):
    found = http.get(f"{path}/concepts", params={"q": query}).json()["concepts"]
    return found[0] if found else None


def edit(page, term):
    page.get_by_role("tab", name="Search").click()
    page.get_by_role("button", name=f"Edit “{term}”").click()
    return page.get_by_role("dialog")


def undo(page):
    page.get_by_role("region", name="Last change").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("region", name="Last change")).to_contain_text("was undone")


def test_a_finding_is_accepted_or_never_flagged_and_both_are_undone(page, own):
    write(page, "Der Gemeindevorstand tagt.", "La giunta comunale si riunisce.")
    for offer in ("Accept “Gemeindevorstand” for South Tyrol", "Never flag “Gemeindevorstand”"):
        page.get_by_role("button", name="Gemeindevorstand", exact=True).click()
        page.get_by_role("button", name=offer).click()
        expect(page.get_by_role("group", name="Gemeindevorstand")).to_have_count(0)
        undo(page)
        expect(page.get_by_role("group", name="Gemeindevorstand")).to_have_count(1)
    page.get_by_role("tab", name="Termbases").click()
    expect(page.locator(".version p.hint")).to_have_text(
        [
            "Undoes version 4 · Checked again: Gemeindevorstand",
            "Edited · Never flagged: Gemeindevorstand",
            "Undoes version 2 · 1 changed (a/../1)",
            "Edited · 1 changed (a/../1)",
            "Imported · 2 concepts",
        ]
    )


def test_a_missing_term_is_added_from_its_finding(page, own):
    write(page, "Der Ortsvorstand tagt.", "La giunta comunale si riunisce.")
    page.get_by_role("button", name="giunta comunale", exact=True).click()
    page.get_by_role("button", name="Add my term to the concept").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.type("Ortsvorstand\n")
    expect(page.get_by_text("Every term that was found is right.")).to_be_visible()


def test_the_form_changes_what_was_typed_and_nothing_else(page, http, own):
    concept = stored(http, own, "giunta")
    dialog = edit(page, "giunta comunale")
    expect(dialog.get_by_label("Domains")).to_have_value("labour law")
    dialog.get_by_label("Domains").fill(f"labour law; {MARKUP.rstrip(';')}")
    dialog.get_by_role("group", name="Gemeindevorstand").get_by_label("Switzerland").check()
    dialog.get_by_role("button", name="Save").click()
    expect(page.get_by_role("region", name="Last change")).to_contain_text("“giunta comunale” was changed.")
    concept["domains"].append(MARKUP.rstrip(";"))
    concept["terms"][2]["systems"].append("CH")
    assert stored(http, own, "giunta") == concept
    settle(page)
    assert_no_markup(page)

    edit(page, "giunta comunale").get_by_role("button", name="Delete the concept").click()
    expect(page.get_by_role("article")).to_have_count(1)
    undo(page)
    assert stored(http, own, "giunta") == concept


def test_two_editors_both_keep_their_changes(page, http, own):
    dialog = edit(page, "contratto collettivo")
    dialog.get_by_role("button", name="+ German term").click()
    page.keyboard.type("Gesamtvertrag")
    theirs = stored(http, own, "contratto")
    theirs["terms"][2]["status"] = "deprecated"
    theirs["terms"].append({"text": "CCNL", "language": "it"})
    theirs["notes"] = [{"field": "Quelle", "text": "Amtsblatt"}]
    http.put(f"{own}/concepts/2", json=theirs).raise_for_status()
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("Someone else has changed this concept")
    assert stored(http, own, "Gesamtvertrag") is None
    dialog.get_by_role("button", name="Save").click()
    expect(dialog).to_have_count(0)
    both = stored(http, own, "contratto")
    assert {term["text"]: term["status"] for term in both["terms"]} == {
        "contratto collettivo": None,
        "CCNL": None,
        "Kollektivvertrag": None,
        "Tarifvertrag": "deprecated",
        "Gesamtvertrag": None,
    }
    assert both["notes"] == theirs["notes"]


def test_a_concept_that_was_deleted_meanwhile_is_saved_only_after_a_warning(page, http, own):
    dialog = edit(page, "contratto collettivo")
    dialog.get_by_label("Definition").fill("Vertrag der Sozialpartner")
    http.delete(f"{own}/concepts/2").raise_for_status()
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Someone else has deleted this concept")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog).to_have_count(0)
    assert stored(http, own, "contratto")["definitions"][0]["text"] == "Vertrag der Sozialpartner"


def test_the_ignored_list_is_kept(page, http, own):
    page.get_by_role("tab", name="Termbases").click()
    for word in ("Gemeindevorstand von Lienz", MARKUP):
        page.get_by_label("Word or phrase").fill(word)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name=f"Check “{word}” again")).to_be_visible()
    assert_no_markup(page)
    page.get_by_role("button", name=f"Check “{MARKUP}” again").click()
    expect(page.get_by_role("region", name="Last change")).to_contain_text("is checked again")
    assert http.get(f"{own}/ignored").json()["ignored"] == ["Gemeindevorstand von Lienz"]
