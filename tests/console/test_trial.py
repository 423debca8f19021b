"""A translator's whole job, in German: two Word files in, a term added, the corrected file out."""

import io
import shutil
import zipfile

import docx
import pytest
from playwright.sync_api import expect

from cotext.api.termbases import TERMBASES_PATH
from tests.console.browsing import PATIENCE_MS, saved
from tests.deploy.programs import find
from tests.servers import wait_for

PARAGRAPHS = {
    "delibera.docx": ["La giunta comunale approva il progetto.", "Il maso chiuso non può essere diviso tra gli eredi."],
    "Beschluss.docx": [
        "Der Gemeindevorstand genehmigt das Projekt.",
        "Der Erbhof darf nicht unter den Erben geteilt werden.",
    ],
}
# Every name resolves to this machine, so that none of Firefox's own services can be reached.
OFFLINE = {"network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0, "network.trr.mode": 5}


@pytest.fixture
def word_files(tmp_path):
    for name, paragraphs in PARAGRAPHS.items():
        document = docx.Document()
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
        document.save(tmp_path / name)
    return [tmp_path / name for name in PARAGRAPHS]


@pytest.fixture
def firefox(tmp_path):
    """Playwright needs a WebDriver BiDi command that Firefox ESR lacks, so Selenium drives it."""
    binary = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("there is no Firefox on PATH")
    driver = find("geckodriver")
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path / "saved")}
    (tmp_path / "saved").mkdir()
    for preference in {**OFFLINE, **downloads, "intl.accept_languages": "de-IT"}.items():
        options.set_preference(*preference)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as running:
        running.set_window_size(1280, 900)
        running.implicitly_wait(PATIENCE_MS / 1000)
        yield running


def assert_corrected(content):
    xml = zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")
    body = docx.oxml.parse_xml(xml)
    accepted = ["".join(paragraph.xpath(".//w:t/text()")) for paragraph in body.xpath("//w:p")]
    assert accepted == [
        "Der Gemeindeausschuss genehmigt das Projekt.",
        "Der Familienhof darf nicht unter den Erben geteilt werden.",
    ]
    assert len(body.xpath("//w:del")) == 2


def test_in_chromium(page, own, word_files):
    page.get_by_role("radio", name="Deutsch").check()
    page.get_by_role("tab", name="Dokumente").click()
    page.get_by_role("tabpanel").locator("input[type=file]").last.set_input_files(word_files)
    expect(page.locator(".segment .subject")).to_have_text(["Gemeindevorstand"])
    page.get_by_role("button", name="Terminus hinzufügen").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Terminus (Italienisch)").fill("maso chiuso")
    dialog.get_by_label("Terminus (Deutsch)").fill("Familienhof")
    dialog.get_by_role("button", name="+ Deutscher Terminus").click()
    page.keyboard.type("Erbhof")
    dialog.get_by_label("Status").last.select_option("unzulässig")
    dialog.get_by_role("button", name="Speichern").click()
    expect(page.locator(".segment .subject")).to_have_text(["Gemeindevorstand", "Erbhof"])
    assert_corrected(saved(page, page.get_by_role("button", name="Korrigiert herunterladen")).path().read_bytes())
    expect(page.get_by_text("Korrekturen: 2.")).to_be_visible()


def test_in_firefox(firefox, url, http, name, word_files, tmp_path):
    def shown(path):
        return firefox.find_element("xpath", f"{path}[not(ancestor-or-self::*[@hidden or @inert])]")

    def press(label):
        shown(f"//button[.='{label}']").click()

    glossary = "it,ST,AT\ngiunta comunale,Gemeindeausschuss,Gemeindevorstand\n"
    http.put(f"{TERMBASES_PATH}/{name}", content=glossary).raise_for_status()
    firefox.get(url)
    shown(f"//select/option[.='{name}']").click()
    press("Dokumente")
    firefox.find_element("css selector", ".documents input[type=file]").send_keys("\n".join(map(str, word_files)))
    shown("//article//button[.='Gemeindevorstand']")
    press("Terminus hinzufügen")
    shown("//input[@aria-label='Terminus (Italienisch)']").send_keys("maso chiuso")
    shown("//input[@aria-label='Terminus (Deutsch)']").send_keys("Familienhof")
    press("+ Deutscher Terminus")
    firefox.switch_to.active_element.send_keys("Erbhof")
    shown("(//dialog//option[.='unzulässig'])[last()]").click()
    press("Speichern")
    shown("//article//button[.='Erbhof']")
    press("Korrigiert herunterladen")
    shown("//p[starts-with(., 'Korrekturen: 2.')]")
    assert_corrected(wait_for(lambda: b"".join(file.read_bytes() for file in tmp_path.glob("saved/*.docx"))))
