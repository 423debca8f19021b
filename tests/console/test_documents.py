import openpyxl
from playwright.sync_api import expect

from tests.console.browsing import MARKUP, assert_no_markup, run_in_shell, saved, settle, shown_command
from tests.console.writing import drop_files

DOCUMENTS = "**/v1/terminology/documents?*"
ITALIAN = "La giunta comunale approva il bilancio della città.\n\nPer tutto il personale vale il contratto collettivo."
GERMAN = "Der Gemeindevorstand genehmigt den Haushalt der Stadt.\n\nFür das ganze Personal gilt der Tarifvertrag."


def test_two_files_dropped_on_a_draft_are_told_apart_and_come_back_corrected(page, own, tmp_path):
    draft = page.get_by_label("German text")
    draft.fill("Mein Entwurf")
    files = {"delibera; 1.txt": ITALIAN.encode(), "Beschluß, ä.txt": f"{GERMAN} {MARKUP}".encode()}
    assert not drop_files(draft, files)
    expect(page.locator(".segment mark.error")).to_have_text(
        ["giunta comunale", "Gemeindevorstand", "contratto collettivo", "Tarifvertrag"]
    )
    expect(page.get_by_role("group", name="Italian source")).to_contain_text("delibera; 1.txt")
    expect(page.locator(".segment h3").first).to_have_text("1:1")
    page.locator(".segment mark", has_text="Tarifvertrag").click()
    expect(page.get_by_role("complementary").locator(".local")).to_contain_text("Kollektivvertrag")

    corrected = saved(page, page.get_by_role("button", name="Download corrected"))
    assert corrected.suggested_filename == "Beschluß, ä-corrected.txt"
    right = GERMAN.replace("vorstand", "ausschuss").replace("Tarif", "Kollektiv")
    assert corrected.path().read_text() == f"{right} {MARKUP}"
    expect(page.get_by_text("Corrections: 2.")).to_be_visible()
    assert "Gemeindevorstand" in saved(page, page.get_by_role("button", name="Report as HTML")).path().read_text()
    with saved(page, page.get_by_role("button", name="Report for Excel")).path().open("rb") as sheet:
        assert "Gemeindevorstand" in str(list(openpyxl.load_workbook(sheet).active.values))

    page.get_by_role("radio", name="Whole text").check()
    assert_no_markup(page)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    page.get_by_role("radio", name="Deutsch").check()
    expect(page.locator(".segment").first).to_be_visible()
    assert run_in_shell(shown_command(page), tmp_path)["summary"]["severities"]["error"] >= 2
    page.get_by_role("tab", name="Schreiben").click()
    expect(page.get_by_label("Deutscher Text")).to_have_value("Mein Entwurf")


def test_a_long_bilingual_table_is_drawn_in_portions_and_keeps_its_place_after_an_edit(page, own):
    rows = ["it,de", *["giunta comunale,Gemeindevorstand"] * 59, "contratto collettivo,Tarifvertrag"]
    drop_files(page.get_by_role("heading", level=1), {"units.csv": "\n".join(rows).encode()})
    expect(page.locator(".segment")).to_have_count(50)
    page.get_by_role("button", name="Show more (10 left)").click()
    page.get_by_role("button", name="Tarifvertrag", exact=True).click()
    page.keyboard.press("Shift+F8")
    expect(page.locator(".segment", has=page.locator(".active")).get_by_role("heading")).to_contain_text("line 60")
    page.keyboard.press("F8")
    page.get_by_role("button", name="Accept “Tarifvertrag”").click()
    expect(page.locator(".segment")).to_have_count(59)
    expect(page.locator(".segment").last).to_be_in_viewport()


def test_skipped_text_and_a_mix_of_terms_are_listed(desk):
    text = "Das Amt prüft die Rangordnung.\n\nDie Rangliste gilt.\n\n" + ITALIAN.split("\n")[0]
    drop_files(desk.get_by_role("heading", level=1), {"mixed.txt": text.encode()})
    findings = desk.get_by_role("region", name="Findings")
    expect(findings.locator(".notice")).to_contain_text("Not checked: 1")
    findings.get_by_role("button", name="Rangliste").click()
    expect(desk.locator(".segment .active")).to_have_text("Rangliste")


def test_no_answer_shows_for_another_file_or_termbase(page, own):
    heading, held = page.get_by_role("heading", level=1), []
    drop_files(heading, {"first.txt": b"Der Tarifvertrag gilt."})
    expect(page.locator(".segment")).to_have_count(1)
    page.route(DOCUMENTS, lambda route: held.append(route))
    with page.expect_request(DOCUMENTS) as slow:
        page.get_by_role("combobox", name="Termbase").select_option("starter")
    expect(page.locator(".segment")).to_have_count(0)
    with page.expect_event("requestfailed") as dropped:
        drop_files(heading, {"second.txt": b"Das Finanzamt zahlt."})
    assert dropped.value == slow.value
    page.unroute_all(behavior="ignoreErrors")
    drop_files(heading, {"third.txt": ITALIAN.encode()})
    expect(page.get_by_role("alert")).to_contain_text("third.txt is in Italian")
    page.get_by_role("button", name="Swap the files").click()
    settle(page)
    expect(page.get_by_text("Now choose the German translation.")).to_be_visible()
    expect(page.locator(".segment")).to_have_count(0)
