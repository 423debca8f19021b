import os

from playwright.sync_api import expect

from tests.console.browsing import MARKUP, assert_no_markup, opened, saved, settle
from tests.console.writing import drop_files

PATH = "/v1/terminology/termbases"
TABLE = f"""concept,language,term,Geltung,domain,{MARKUP}
1,it,maso chiuso,,{MARKUP},
1,de,geschlossener Hof,ST,,{MARKUP}
1,de,Erbhof,AT,,
1,en,{MARKUP},,,
2,,Waise,,,
"""


def choose_file(page, name, content, encoding="utf-8"):
    opened(page, "terminology").get_by_role("tab", name="Termbases").click()
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode(encoding)}
    page.get_by_role("tabpanel").locator("input[type=file]").set_input_files(file)


def test_a_termbase_is_previewed_mapped_imported_searched_used_and_exported(page, http, name):
    choose_file(page, f"{name}.csv", TABLE)
    report = page.get_by_role("region", name="Import report")
    expect(report).to_contain_text("This is a preview.")
    expect(report).to_contain_text("Left out or not understood: 1")
    expect(report).to_contain_text("South Tyrol 2")
    expect(report).to_contain_text(MARKUP)
    report.get_by_label("Geltung").select_option("Legal system")
    expect(report).to_contain_text("Austria 1")
    assert http.get(f"{PATH}/{name}").status_code == 404

    page.get_by_role("button", name="Import", exact=True).click()
    expect(report).to_contain_text(f"Imported as “{name}”, version 1.")
    expect(page.get_by_role("combobox", name="Termbase")).to_have_value(name)
    page.get_by_label("Format").select_option("CSV")
    export = saved(page, page.get_by_role("button", name="Export"))
    assert export.suggested_filename == f"{name}-v1.csv"
    assert export.path().read_bytes() == http.get(f"{PATH}/{name}/export?format=csv").content

    page.get_by_role("tab", name="Search").click()
    page.get_by_role("searchbox").fill("erbhof")
    expect(page.get_by_role("article")).to_contain_text(MARKUP)

    page.get_by_role("tab", name="Write").click()
    page.get_by_role("textbox", name="Italian source").fill("")
    page.get_by_label("German text").fill("Ein Erbhof")
    page.get_by_role("button", name="Erbhof", exact=True).click()
    expect(page.get_by_role("complementary").locator(".local")).to_contain_text("geschlossener Hof")
    assert_no_markup(page)


def test_an_unreadable_file_is_refused_with_the_servers_reason(page, http, name):
    choose_file(page, f"{name}.tbx", "<tbx><text>")
    detail = http.put(f"{PATH}/{name}", content="<tbx><text>").json()["detail"]
    expect(page.get_by_role("alert")).to_have_text(f"The input cannot be used.{detail}")
    page.get_by_role("radio", name="Deutsch").check()
    drop_files(page.get_by_role("heading", level=1), {f"{name}.tbx": b"<tbx><text>"})
    german = http.put(f"{PATH}/{name}", content="<tbx><text>", headers={"accept-language": "de"}).json()["detail"]
    expect(page.get_by_role("alert")).to_have_text(f"Die Eingabe lässt sich nicht verarbeiten.{german}")


def test_a_name_taken_since_the_page_loaded_asks_with_the_counts_and_asks_again_after_a_change(page, http, name):
    def concepts():
        settle(page)
        return http.get(f"{PATH}/{name}").json().get("concepts")

    choose_file(page, f"{name}.csv", "it,ST\ncomune,Gemeinde\nsindaco,Bürgermeister\n")
    expect(page.get_by_text("This is a preview.")).to_be_visible()
    http.put(f"{PATH}/{name}", content="it,ST\ncomune,Kommune\nlegge,Gesetz\ntassa,Gebühr\n").raise_for_status()
    start, dialog = page.get_by_role("button", name="Import", exact=True).first, page.get_by_role("dialog")
    start.click()
    expect(dialog.locator(".mode span")).to_have_text(
        [
            "Concepts now 3, afterwards 4 (1 added, 1 changed)",
            "Concepts now 3, afterwards 2 (1 added, 1 changed, 2 removed)",
        ]
    )
    dialog.press("Escape")
    assert concepts() == 3

    start.click()
    dialog.get_by_label("Replace it").check()
    http.put(f"{PATH}/{name}?mode=merge", content="it,ST\nufficio,Amt\n").raise_for_status()
    dialog.get_by_role("button", name="Import").click()
    expect(dialog).to_contain_text("Concepts now 4, afterwards 5")
    dialog.get_by_role("button", name="Import").click()
    expect(page.get_by_role("group", name="Version 3")).to_contain_text("Merged with a file · 1 added, 1 changed")
    assert concepts() == 5
    start.click()
    dialog.get_by_label("Replace it").check()
    dialog.get_by_role("button", name="Import").click()
    expect(page.get_by_role("group", name="Version 4")).to_contain_text("3 removed")
    assert concepts() == 2


def test_a_double_click_restores_once_and_a_deleted_termbase_comes_back(page, http, name, own):
    http.put(own, content="it,ST\ncomune,Gemeinde\n").raise_for_status()
    page.get_by_role("tab", name="Termbases").click()
    page.get_by_role("group", name="Version 1").get_by_role("button", name="Restore").dblclick(delay=150)
    expect(page.get_by_role("group", name="Version 3")).to_contain_text("Restores version 1")
    settle(page)
    assert http.get(own).json()["version"] == 3

    card = page.get_by_role("region", name="Termbase", exact=True)
    card.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(card.get_by_role("heading")).to_have_text("starter")
    assert http.get(own).status_code == 404
    page.locator(".row", has_text=name).get_by_role("button", name="Restore").click()
    expect(card.get_by_role("heading")).to_have_text(name)
    assert http.get(own).json()["concepts"] == 2


def test_a_termbase_is_begun_without_a_file_and_exported_for_excel_and_for_an_engine(page, http, name):
    opened(page, "terminology").get_by_role("tab", name="Termbases").click()
    page.get_by_role("button", name="New termbase").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("starter")
    dialog.get_by_label("Term (Italian)").fill("maso chiuso")
    dialog.get_by_label("Term (German)").fill("geschlossener Hof")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("There already is a termbase “starter”.")
    dialog.get_by_label("Name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    files = []
    for label in ("Excel", "Glossary for machine translation"):
        page.get_by_label("Format").select_option(label=label)
        files.append(saved(page, page.get_by_role("button", name="Export")))
    assert files[0].suggested_filename == f"{name}-v1.xlsx"
    assert "maso chiuso\tgeschlossener Hof" in files[1].path().read_text()


def test_an_unknown_column_is_mapped_to_a_legal_system_and_the_pages_status_words_are_read(page, name):
    choose_file(page, f"{name}.csv", "it,ST,Status,Wien\ncomune,Gemeinde,unzulässig,Ortsgemeinde\nlegge,Gesetz,alt,\n")
    page.get_by_role("region", name="Import report").get_by_label("Wien").select_option("Terms: German, Austria")
    report = page.get_by_role("region", name="Import report")
    expect(report).to_contain_text("Austria 1")
    expect(report).to_contain_text("not allowed 1")
    page.get_by_text("Explain the file’s own words").click()
    page.get_by_label("One a line").fill("Wien = Österreich\nalt = vorgeschlagen")
    page.keyboard.press("Tab")
    expect(report).to_contain_text("proposed 1")
    expect(report).to_contain_text("Austria 1")


def test_a_search_goes_on_page_by_page(page):
    opened(page, "terminology").get_by_role("tab", name="Write").press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("article")).to_have_count(24)
    page.get_by_role("button", name="Show more").click()
    expect(page.get_by_role("article")).to_have_count(48)
    assert len(set(page.locator("article code").all_text_contents())) == 48
    page.get_by_role("searchbox").fill("GEMEINDEVORSTAND")
    expect(page.get_by_role("article")).to_have_count(1)
    expect(page.get_by_role("article")).to_contain_text("Gemeindeausschuss")


def test_a_files_own_headings_can_be_explained(page, name):
    choose_file(page, f"{name}.csv", "Links,Rechts,Wien\ncomune,Gemeinde,Ortsgemeinde\n")
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_text("Explain the file’s own words").click()
    page.get_by_label("One a line").fill("Links=it\n\n Rechts = de\nWien = AT")
    page.keyboard.press("Control+Enter")
    report = page.get_by_role("region", name="Import report")
    expect(report).to_contain_text("Imported as")
    expect(report).to_contain_text("Austria 1")


def test_a_file_that_was_saved_again_is_not_blamed_on_the_network(page, name, tmp_path):
    file = tmp_path / f"{name}.csv"
    file.write_text("it,ST\ncomune,Gemeinde\n")
    opened(page, "terminology").get_by_role("tab", name="Termbases").click()
    page.get_by_role("tabpanel").locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("This is a preview.")).to_be_visible()
    file.write_text("it,ST\nsindaco,Bürgermeister\n")
    os.utime(file, (1e9, 1e9))
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("alert")).to_have_text("The file has changed or moved since you chose it. Choose it again.")


def test_a_guessed_encoding_is_named_and_can_be_overridden(page, http, name):
    choose_file(page, f"{name}.csv", "it;de\nautorità;Behörde\ntassa;Gebühr\nmisura;Maßnahme\n", "mac-roman")
    report = page.get_by_role("region", name="Import report")
    expect(report).to_contain_text("was read as mac-roman")
    page.get_by_label("Character encoding").select_option("MS-DOS")
    expect(report).not_to_contain_text("was read as")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(report).to_contain_text("version 1.")
    assert "BehÜrde" in http.get(f"{PATH}/{name}/export?format=csv").text  # Mac Roman's ö is code page 850's Ü.


def test_the_preview_says_how_cells_were_read_and_the_question_what_a_merge_replaces(page, http, name):
    http.put(f"{PATH}/{name}", content="it,ST\nmalga,Almhütte\n").raise_for_status()
    choose_file(page, f"{name}.csv", "it,ST\nmalga,Alm / Hochalm\nB,\n")
    expect(page.get_by_role("region", name="Import report")).to_contain_text('is read as "Alm", "Hochalm".')
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("dialog").locator(".skipped p")).to_have_text(
        ['concept "malga": The file\'s terms replace "Almhütte" (ST).']
    )
