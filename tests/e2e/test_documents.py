"""Whole files through the endpoint, the client and the command."""

import html
import json
from io import BytesIO

import docx
import httpx
import lxml.html
import openpyxl
import pytest

from cotext import Client
from tests.servers import cotext, started

DOCUMENTS = "/v1/terminology/documents"
ITALIAN = [
    "La giunta comunale approva il piano per il nuovo quartiere. Il conduttore paga entro 30 giorni.",
    "Chi abbandona rifiuti nel bosco viene punito con una multa da 500 a 900 euro.",
    "La giunta comunale si riunisce ogni lunedì nella sala grande.",
]
GERMAN = [
    "Der Gemeindevorstand genehmigt den Plan für das neue Viertel.",
    "Der Mieter zahlt binnen 60 Tagen.",
    "Der Gemeindeausschuss tagt jeden Montag im großen Saal.",
]


@pytest.fixture(scope="module")
def server():
    with started("serve", "terminology", max_characters=50_000, max_document_bytes=500_000) as running:
        yield running


def word_file(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(content := BytesIO())
    return content.getvalue()


def upload(server, name, content, source=None, headers=None, **query):
    files = {"file": (name, content)} | ({"source": ("original", source)} if source else {})
    return server.http.post(DOCUMENTS, files=files, params=query, headers=headers)


def test_two_documents_give_findings_at_their_places_with_offsets_into_their_segments(server):
    answer = upload(server, "de.docx", word_file(GERMAN), word_file(ITALIAN)).raise_for_status().json()
    errors = [each for each in answer["findings"] if each["severity"] == "error"]
    assert [(each["place"], each["verdict"]) for each in errors] == [
        ("paragraph 1", "foreign"),
        ("paragraph 2", "number"),
        ("source paragraph 2", "untranslated"),
    ]
    number, segment = errors[1], answer["segments"][errors[1]["segment"]]
    assert segment == {"place": "paragraph 2", "text": GERMAN[1], "source": "Il conduttore paga entro 30 giorni."}
    assert (number["start"], number["edits"]) == (24, [{"start": 24, "end": 26, "text": "30"}])
    assert number["source_span"] == {"start": 25, "end": 27, "text": "30"}
    assert [term["term"] for term in answer["summary"]["consistency"][0]["terms"]] == [
        "Gemeindevorstand",
        "Gemeindeausschuss",
    ]


def test_the_command_and_the_client_give_what_the_endpoint_does(server, tmp_path):
    (german := tmp_path / "de.docx").write_bytes(word_file(GERMAN))
    (italian := tmp_path / "it.docx").write_bytes(word_file(ITALIAN))
    by_endpoint = upload(server, "de.docx", german.read_bytes(), italian.read_bytes()).json()
    by_command = json.loads(cotext("check", german, "--source", italian, "--json", url=server.url).stdout)
    assert all(by_command[field] == by_endpoint[field] for field in ("findings", "segments", "skipped"))
    by_client = Client(server.url).terminology.documents(german, source=italian)
    assert (by_client.file, len(by_client.findings)) == ("de.docx", len(by_endpoint["findings"]))


def test_sentences_that_one_correction_spans_are_one_segment(server):
    source = "La domanda arriva all'Agenzia delle entrate. Essa decide entro un mese."
    text = "Der Antrag kommt zum Finanzamt. Dieses entscheidet binnen eines Monats."
    answer = upload(server, "de.txt", text, source.encode()).json()
    [finding] = [each for each in answer["findings"] if each["edits"]]
    segment = answer["segments"][finding["segment"]]["text"]
    assert [segment[edit["start"] : edit["end"]] for edit in finding["edits"]] == ["zum", "Finanzamt", "Dieses"]


@pytest.mark.parametrize("source", [None, word_file(GERMAN)])
def test_an_italian_file_is_named_as_such(server, source):
    answer = upload(server, "a.docx", word_file(ITALIAN), source)
    assert (answer.status_code, answer.json()["code"]) == (400, "wrong_language")
    assert ("in German" if source else "a.docx is in Italian") in answer.json()["detail"]


def test_italian_paragraphs_among_german_ones_are_said_to_be_uncompared(server):
    answer = upload(server, "a.txt", "\n\n".join([GERMAN[0], ITALIAN[0], GERMAN[2], ITALIAN[2]])).json()
    assert [(each["where"], "paragraphs: 2" in each["reason"]) for each in answer["skipped"]] == [("3:1", True)]


def test_an_unrelated_source_is_named_and_the_text_still_checked(server):
    source = "Il lago di montagna ghiaccia d'inverno, e i bambini ci vanno a pattinare con i nonni. " * 4
    answer = upload(server, "de.txt", "\n\n".join(GERMAN), source.encode()).json()
    assert {each["verdict"] for each in answer["findings"] if each["severity"] == "error"} == {
        "untranslated",
        "foreign",
    }


MARKUP = '<script>alert(1)</script> =HYPERLINK("x") <r><t>a</t></r>'
# As entities, since a tag in a cell counts as formatting and never reaches a report.
TABLE = html.escape(
    f"it\tde\n={ITALIAN[2]}\t=Der Gemeindevorstand tagt jeden Montag im großen Saal {MARKUP}\nsì\t<r><t>ja</t></r>\n",
    quote=False,
)


def test_the_html_report_sets_both_texts_side_by_side_as_text(server):
    answer = upload(server, '<img src=x>ä".tsv', TABLE, output="html").raise_for_status()
    page = lxml.html.fromstring(answer.content)
    assert not page.xpath("//script | //img")
    place, source, text, why = (cell.text_content().strip() for cell in page.xpath("//tr[@class='flagged']")[0])
    assert (place, source, text.endswith(MARKUP), "Gemeindeausschuss" in why) == (
        "line 2",
        f"={ITALIAN[2]}",
        True,
        True,
    )
    assert "Gemeindevorstand" in "".join(page.xpath("//td[@lang='de']/mark[@class='error']/text()"))
    assert answer.headers["content-disposition"].endswith("''%3Cimg%20src%3Dx%3E%C3%A4%22-report.html")


def test_the_xlsx_report_holds_no_formula(server):
    workbook = openpyxl.load_workbook(BytesIO(upload(server, "a.tsv", TABLE, output="xlsx").content))
    assert {cell.data_type for sheet in workbook for row in sheet.rows for cell in row if cell.value} == {"s"}
    assert [cell.value for cell in workbook["Findings"][2]][:2] == ["line 2", f"={ITALIAN[2]}"]
    assert workbook["Whole text"]["C3"].value == "<r><t>ja</t></r>"


def test_a_cell_too_long_for_excel_goes_on_in_the_next_rows(server):
    text = "Der Saal ist offen. " * 2000 + "Der Gemeindevorstand tagt."
    workbook = openpyxl.load_workbook(BytesIO(upload(server, "a.tsv", f"de\n{text}", output="xlsx").content))
    assert "".join(cell.value for cell in workbook["Whole text"]["C"][1:]) == text
    assert workbook["Findings"]["C2"].value.endswith("Der Gemeindevorstand tagt.")


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ({"content": b"Der Rat tagt."}, 400, "no form"),
        ({"content": b"--a\r\nx", "headers": {"content-type": "multipart/form-data; boundary=a"}}, 400, "malformed"),
        ({"files": {"source": b"Il comune"}}, 400, "lacks the field file"),
        ({"files": {"file": b"Der Rat"}, "data": {"termbase": "office"}}, 400, "options in the query"),
        ({"files": [("file", b"Der Rat"), ("file", b"Das Amt")]}, 400, "too many"),
        ({"files": {"file": b"Der Rat"}, "params": {"output": "pdf"}}, 400, "corrected, html, xlsx"),
        ({"files": {"file": b"Der Rat"}, "params": {"termbase": "none"}}, 404, "no termbase"),
        ({"files": {"file": ("a.txt", b"")}}, 400, "a.txt holds no German"),
        ({"files": {"file": b"%PDF-1.7"}}, 400, "is a PDF"),
        ({"files": {"file": b"Der Rat tagt. " * 5000}}, 413, "COTEXT_MAX_CHARACTERS"),
        ({"files": {"file": b" " * 600_000}}, 413, "COTEXT_MAX_DOCUMENT_BYTES"),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause(server, options, status, cause):
    answer = server.http.post(DOCUMENTS, **options)
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text


def test_a_source_that_a_browser_left_empty_is_none(server):
    body = httpx.Request("POST", server.url, files={"file": ("a.txt", GERMAN[0]), "source": ("", b"")})
    answer = server.http.post(DOCUMENTS, content=body.read(), headers={"content-type": body.headers["content-type"]})
    assert answer.json()["segments"] == [{"place": "1:1", "text": GERMAN[0], "source": None}]


def test_the_command_writes_a_report_and_never_overwrites_its_input(server, tmp_path):
    (draft := tmp_path / "draft.txt").write_text(GERMAN[0])
    (link := tmp_path / "link.txt").hardlink_to(draft)
    for arguments in (["--fix", link], ["--report", tmp_path / "a.pdf"], [draft, "--fix", tmp_path / "b.txt"]):
        assert cotext("check", draft, *arguments, url=server.url).returncode == 2
    assert cotext("check", draft, "--report", tmp_path / "r.HTML", url=server.url).returncode == 1
    assert (draft.read_text(), "Gemeindeausschuss" in (tmp_path / "r.HTML").read_text()) == (GERMAN[0], True)


def test_lookup_gives_the_terms_to_use_and_to_avoid(server):
    sources = [ITALIAN[2] + " La giunta comunale decide.", "Piove.", GERMAN[0]]
    first, empty, german = Client(server.url).terminology.lookup(sources, on_error="item").results
    [giunta] = [each for each in first.concepts if each.concept == "giunta-comunale"]
    assert (giunta.use[0], "Gemeindevorstand" in giunta.avoid, giunta.is_ambiguous) == (
        "Gemeindeausschuss",
        True,
        False,
    )
    assert [each.start for each in giunta.occurrences] == [3, 65]
    assert "- giunta comunale: Gemeindeausschuss" in first.prompt
    assert (first.prompt.endswith(sources[0]), empty.concepts, german.error.code) == (True, [], "wrong_language")


def test_lookup_chooses_a_homonyms_sense_by_the_domain(server):
    table = "it,ST,domain\ncustode,Verwahrer,procedure\ncustode,Hausmeister,housing\n"
    server.http.put("/v1/terminology/termbases/senses", content=table).raise_for_status()
    lookup = Client(server.url).terminology.lookup
    [both], [one] = (lookup(["Il custode firma."], "senses", domain).results for domain in (None, "housing"))
    assert [(each.use, each.is_ambiguous) for each in both.concepts] == [(["Verwahrer"], True), (["Hausmeister"], True)]
    assert [(each.use, each.is_ambiguous) for each in one.concepts] == [(["Hausmeister"], False)]


@pytest.mark.parametrize(
    ("language", "place", "message", "refusal", "saved_as"),
    [
        ("de-AT", "Absatz 1", "In Südtirol heißt es „Gemeindeausschuss“", "ist auf Italienisch", "de-korrigiert.docx"),
        ("it", "paragrafo 1", "In Alto Adige si usa «Gemeindeausschuss»", "è in italiano", "de-corretto.docx"),
        ("fr", "paragraph 1", 'South Tyrol uses "Gemeindeausschuss"', "is in Italian", "de-corrected.docx"),
    ],
)
def test_findings_files_and_refusals_are_in_the_language_asked_for(server, language, place, message, refusal, saved_as):
    headers, german = {"accept-language": language}, word_file(GERMAN)
    finding = upload(server, "de.docx", german, headers=headers).json()["findings"][0]
    assert (finding["place"], message in finding["message"]) == (place, True)
    corrected = upload(server, "de.docx", german, headers=headers, output="corrected")
    assert corrected.headers["content-disposition"].endswith(saved_as)
    assert refusal in upload(server, "it.docx", word_file(ITALIAN), headers=headers).json()["detail"]
