import json
from io import BytesIO

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.console.browsing import PHONE, opened, run_in_shell, saved, settle, shown_command, visit
from tests.servers import started
from tests.terminology.documents.word_files import paragraph, word_file

PAGES = ["terminology", "boundaries", "review", "concreteness", "senses", "corpus", "status"]
HOSTILE = 'It\'s "a" $(touch ran) `touch ran` $HOME \\n \\ !! 🙂 \x7f\u202e\nJSON\ntouch ran\n'

# The least contrast of any text on the page with what is painted behind it, by WCAG's formula.
LEAST_CONTRAST = """() => {
  const paint = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of ["white", ...colours]) { paint.fillStyle = colour; paint.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const behind = (node) => (node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : []);
  const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
  const texts = [...document.querySelectorAll("body *")]
    .filter((node) => hasText(node) && node.checkVisibility() && !node.closest("[aria-hidden], :disabled"));
  return texts.map((node) => {
    const pair = [luminance(behind(node)), luminance([...behind(node), getComputedStyle(node).color])].sort();
    return [(pair[1] + 0.05) / (pair[0] + 0.05), node.textContent];
  }).sort((a, b) => a[0] - b[0])[0];
}"""


def in_module(page, module, body, argument=None):
    """Run `body` with a module of the console as `it`."""
    return page.evaluate(f"async (argument) => {{ const it = await import('/console/{module}'); {body} }}", argument)


def test_every_page_fits_a_phone_and_can_be_read(browser, url):
    with visit(browser, url, viewport=PHONE) as tab:
        for name in PAGES:
            expect(opened(tab, name).get_by_role("alert")).to_have_count(0)
            for scheme, viewport in [("dark", PHONE), ("light", {"width": 320, "height": 640})]:
                tab.emulate_media(color_scheme=scheme)
                tab.set_viewport_size(viewport)
                tab.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
                assert tab.evaluate("document.documentElement.scrollWidth") == viewport["width"], name
                contrast, text = tab.evaluate(LEAST_CONTRAST)
                assert contrast >= 4.5, (name, scheme, text)


def test_the_keyboard_reaches_another_page_and_a_draft_survives_it(page):
    opened(page, "terminology").get_by_label("German text").fill("Mein Entwurf")
    page.get_by_role("link", name="Status").press("Enter")
    expect(page).to_have_title("Status · cotext")
    expect(page.get_by_role("button", name="Check now")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Check now")).to_be_focused()
    page.go_back()
    expect(page.get_by_label("German text")).to_have_value("Mein Entwurf")


def test_the_curl_call_gives_the_pages_answer_whatever_the_text(page, tmp_path):
    part = opened(page, "concreteness")
    part.get_by_label("Text", exact=True).fill(HOSTILE)
    with page.expect_response("**/v1/concreteness/texts") as response:
        page.keyboard.press("Control+Enter")
    command = shown_command(part)
    spans = [
        [(word["start"], word["end"]) for word in answer["results"][0]["words"]]
        for answer in (run_in_shell(command, tmp_path), response.value.json())
    ]
    assert spans[0] == spans[1] != []
    assert json.loads(command.split("<<'JSON'\n")[1].removesuffix("\nJSON"))["texts"] == [HOSTILE]
    assert not {"\x7f", "\u202e"} & set(command)
    assert not list(tmp_path.iterdir())


def test_the_curl_call_quotes_a_files_name_and_the_query(page, tmp_path):
    name = "-it's $(touch ran) [1].csv"
    (tmp_path / name).write_text("it,ST,Wien's\ncomune,Gemeinde,Ortsgemeinde\n")
    opened(page, "status")
    request = {
        "method": "PUT",
        "path": "/v1/terminology/termbases/quoted",
        "query": {"dry_run": True, "mapping": '{"Wien\'s": "AT"}'},
        "file": {"name": name},
    }
    report = run_in_shell(in_module(page, "frame/curl.js", "return it.curlCommand(argument)", request), tmp_path)
    assert report["by_system"] == {"ST": 1, "AT": 1}
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_slow_answer_never_replaces_a_newer_one(page):
    opened(page, "status")
    drawn = in_module(
        page,
        "frame/task.js",
        """const task = new it.Task(), drawn = [], draw = (answer) => drawn.push(answer);
        const [answer, fault] = [Promise.withResolvers(), Promise.withResolvers()];
        const slow = [answer, fault].map(({ promise }) => task.perform(() => promise, draw));
        await task.perform(async () => "new", draw);
        answer.resolve("old");
        fault.reject(new it.InputError("old"));
        await Promise.all(slow);
        return [drawn, task.element.textContent];""",
    )
    assert drawn == [["new"], ""]


def test_a_lost_connection_is_said_in_plain_words_and_can_be_retried(page):
    part = opened(page, "status")
    page.context.set_offline(True)
    part.get_by_role("button", name="Check now").click()
    expect(part.get_by_role("alert")).to_contain_text("The server cannot be reached.")
    expect(part.get_by_text("Ready", exact=True).first).to_be_hidden()
    page.context.set_offline(False)
    part.get_by_role("button", name="Try again").or_(part.get_by_role("button", name="Check now")).last.click()
    expect(part.get_by_text("Ready", exact=True).first).to_be_visible()


def test_a_saved_table_holds_no_formula(page):
    opened(page, "status")
    rows = [["=1+1", "b", "c"], [" @x", 'say "hi", you', -1.5], ["a;=1;b", "- We sat; -5 degrees.", None]]
    rows += [["<r><t>a</t></r>", "{=1}", 2]]
    body = "document.querySelector('h1').after(it.saveTableButtons('t', () => argument))"
    in_module(page, "frame/files.js", body, rows)
    lines = saved(page, page.get_by_role("button", name="Save as CSV")).path().read_bytes().decode().splitlines()
    assert lines[:2] == ['\ufeff"\'=1+1","b","c"', '"\' @x","say ""hi"", you",-1.5']
    assert lines[2] == '"a;\'=1;b","\'- We sat; -5 degrees.",""'
    download = saved(page, page.get_by_role("button", name="Save as xlsx"))
    cells = list(load_workbook(BytesIO(download.path().read_bytes())).active.rows)
    assert (download.suggested_filename, [[cell.value for cell in row] for row in cells]) == ("t.xlsx", rows)
    assert "f" not in {cell.data_type for row in cells for cell in row}


def test_text_files_and_word_documents_are_read_and_others_are_refused(page):
    text, chinese = "„Größe“ – 5 € für’s Café.\r\n", "他在银行工作，每天都很忙。"
    good = [text.encode(code) for code in ("utf-8", "utf-8-sig", "cp1252", "utf-16")]
    good += [chinese.encode("gb18030"), word_file(paragraph("Größe"))]
    bad = [b"%PDF-1.7", b"{\\rtf1 a}", b"PK\x03\x04", b""]
    opened(page, "status")
    body = """const read = (bytes) => it.readText(new File([new Uint8Array(bytes)], "a.txt"));
        return Promise.all(argument.map((bytes) => read(bytes).catch((error) => error.message)));"""
    read = in_module(page, "frame/files.js", body, [list(content) for content in good + bad])
    assert read[: len(good)] == [*[text] * 4, chinese, "Größe"]
    assert all(message.startswith("a.txt is ") for message in read[len(good) :])


def test_keys_are_asked_for_when_needed_and_never_shown(browser, tmp_path):
    user, admin = "user-" + "u" * 32, "admin-" + "a" * 32
    (tmp_path / "own.csv").write_text("it,ST\ncomune,Gemeinde\n")

    def enter(reason, key):
        expect(tab.get_by_role("dialog")).to_contain_text(reason)
        tab.get_by_label("API key").fill(key)
        tab.keyboard.press("Enter")

    with started("serve", "terminology", api_keys=user, admin_keys=admin) as server, visit(browser, server.url) as tab:
        tab.goto("/")
        tab.get_by_role("dialog").get_by_role("button", name="Cancel").click()
        expect(tab.get_by_role("alert")).to_contain_text("A valid key is needed.")
        tab.get_by_role("button", name="Key", exact=True).click()
        enter("Enter a key", "wrong")
        enter("did not accept that key", f" {user} ")
        expect(tab.get_by_role("group", name="Tarifvertrag")).to_be_visible()

        command = shown_command(tab)
        assert user not in tab.content() + tab.url + tab.evaluate("JSON.stringify(localStorage)")
        assert run_in_shell(command, tmp_path, COTEXT_API_KEY=user)["termbase"]["name"] == "starter"

        tab.reload()
        settle(tab)
        tab.get_by_role("tab", name="Termbases").click()
        assert saved(tab, tab.get_by_role("button", name="Export")).suggested_filename == "starter-v1.tbx"
        tab.get_by_role("tabpanel").locator("input[type=file]").set_input_files(tmp_path / "own.csv")
        enter("Enter an administrator’s key.", admin[:-1])
        expect(tab.get_by_role("dialog")).to_contain_text("did not accept that key")
        tab.keyboard.press("Escape")
        assert saved(tab, tab.get_by_role("button", name="Export")).suggested_filename == "starter-v1.tbx"
        tab.get_by_role("button", name="Enter a key").click()
        enter("Enter an administrator’s key.", admin)
        expect(tab.get_by_role("region", name="Import report")).to_be_visible()
