"""Editors that are set up as the manual says, before a gateway with keys and one without."""

import re
from pathlib import Path

import pytest

from tests.e2e import editors
from tests.e2e.editors import CLIENTS
from tests.servers import started
from tests.terminology.glossary import TSV

KEY, ADMIN = "us3r+s3cret/=", "admin-s3cret"
TEXT = "🙂 Die Müller & Co. zahlt 20%ab 1+1 Tagen, wenn der Gemeindevorstand es will."
MANUALS_SERVER = "http://127.0.0.1:8080"
MANUAL = (Path(__file__).parents[2] / "docs/editors.md").read_text()
ROWS = {name: cells for name, *cells in re.findall(r"^\| (.+) \| `(http.+?)` \| (.+) \| (.+) \|$", MANUAL, re.M)}
ORIGINS = ",".join(origin for *_, cell in ROWS.values() for origin in re.findall("`(.+?)`", cell))

each_client = pytest.mark.parametrize(("name", "client"), CLIENTS, ids=[client.__name__ for _, client in CLIENTS])


@pytest.fixture(scope="module")
def service():
    with started("run", "terminology", max_characters=5000) as server:
        server.http.put("/v1/terminology/termbases/law?format=tsv", content=TSV).raise_for_status()
        yield server


@pytest.fixture(scope="module")
def gateway(service):
    with started("run", "gateway", upstreams__terminology=service.url, languagetool_origins=ORIGINS) as server:
        yield server


@pytest.fixture(scope="module")
def locked(service):
    settings = {"languagetool_origins": ORIGINS, "api_keys": KEY, "admin_keys": ADMIN}
    with started("run", "gateway", upstreams__terminology=service.url, **settings) as server:
        yield server


def set_up(name, server, key=""):
    """The URL and the API key that a user enters."""
    url, key_cell, _ = ROWS[name]
    if key and (keyed := re.search("`(http.+)`", key_cell)):
        url, key = keyed[1].replace("KEY", key), ""
    return url.replace(MANUALS_SERVER, server.url), key


def underlined(response, text):
    units = text.encode("utf-16-le")
    matches = response.raise_for_status().json()["matches"]
    return [units[2 * each["offset"] :][: 2 * each["length"]].decode("utf-16-le") for each in matches]


def is_error_text(response, status):
    media_type = response.headers["content-type"]
    return (response.status_code, media_type, response.text[:7]) == (status, "text/plain; charset=utf-8", "Error: ")


def test_every_editor_in_the_manual_is_tested():
    assert ROWS.keys() == dict(CLIENTS).keys()


@each_client
@pytest.mark.parametrize("key", ["", KEY])
def test_an_editor_underlines_the_wrong_term(gateway, locked, name, client, key):
    server = locked if key else gateway
    response = server.http.send(client(*set_up(name, server, key), TEXT))
    assert underlined(response, TEXT) == ["Gemeindevorstand"]
    assert response.headers.get("access-control-allow-origin") == response.request.headers.get("origin")


@each_client
@pytest.mark.parametrize("key", ["", "wrong"])
def test_an_editor_without_a_valid_key_can_read_why(locked, name, client, key):
    response = locked.http.send(client(*set_up(name, locked, key), TEXT))
    assert is_error_text(response, 400 if client is editors.texstudio else 401)
    assert response.headers.get("access-control-allow-origin") == response.request.headers.get("origin")


@pytest.mark.parametrize("client", [editors.libreoffice, editors.texstudio, editors.ltex])
@pytest.mark.parametrize("end", ["", "/", "/v2", "/v2/", "/v2/check"])
@pytest.mark.parametrize("termbase", ["", "/termbases/law"])
def test_the_url_of_one_editor_suits_another(locked, client, termbase, end):
    response = locked.http.send(client(f"{locked.url}/key/{KEY}{termbase}{end}", "", TEXT))
    assert underlined(response, TEXT) == ["Gemeindevorstand"]


def test_omegat_connects_and_checks_a_segment_against_its_source(locked):
    url, _ = set_up("OmegaT", locked, KEY)
    assert underlined(locked.http.send(editors.omegat_probe(url)), "Test") == []
    assert {"it", "de-IT"} <= {each["longCode"] for each in locked.http.send(editors.omegat_languages(url)).json()}
    source, text = "La <f0>giunta</f0> comunale decide.", "Der <f0>Gemeinderat</f0> entscheidet."
    assert underlined(locked.http.send(editors.omegat(url, "", text, source)), text) == ["Gemeinderat"]
    assert underlined(locked.http.send(editors.omegat(url, "", source, text, ("de", "it"))), source) == []


def test_languagetools_java_client_reads_the_limit_and_the_rules_with_no_key(locked):
    assert locked.http.post("/v2/maxtextlength", content=b"\0").text == "5000"
    configuration = locked.http.post("/termbases/law/v2/configinfo", content="language=de-DE").json()
    assert configuration["parameter"] == {"maxTextLength": 5000}
    assert {"COTEXT_FOREIGN", "COTEXT_NUMBER"} <= {rule["ruleId"] for rule in configuration["rules"]}
    assert locked.http.get("/v2/info").json()["software"] == configuration["software"]


@pytest.mark.parametrize(
    ("path", "options", "status"),
    [
        ("/v2/check", {"data": {"language": "de"}}, 400),
        ("/v2/check", {"data": {"text": "a"}, "headers": {"x-timeout-ms": "soon"}}, 400),
        ("/v2/check", {"headers": {"origin": "https://example.org"}}, 403),
        ("//key/a/check", {"headers": {"host": "example.org"}}, 403),
        ("/v2", {}, 404),
        ("/v2/synonyms", {}, 404),
        ("/termbases/none/v2/check", {"data": {"text": "a"}}, 404),
        ("/v2/languages", {}, 405),
        ("/v2/check", {"data": {"text": "a" * 3000, "srctext": "a" * 3000}}, 413),
        ("/v2/check", {"data": {"text": "<f0>a" * 2000}}, 413),
        ("/v2/check", {"data": {"data": editors.annotated("a" * 6000)}}, 413),
    ],
)
def test_errors_of_the_gateway_and_the_service_are_plain_text(gateway, path, options, status):
    assert is_error_text(gateway.http.post(gateway.url + path, **options), status)


def test_the_samples_of_the_docs_page_run_as_they_are(gateway):
    paths = gateway.http.get("/openapi.json").json()["paths"]
    samples = [(path, *each) for path, item in paths.items() if path.startswith("/termbases/") for each in item.items()]
    assert len(samples) == 11
    for path, method, operation in samples:
        query = {each["name"]: each["example"] for each in operation["parameters"] if each["in"] == "query"}
        assert gateway.http.request(method, path.format(name="law"), params=query).is_success, path


def test_an_added_word_is_not_flagged_until_it_is_deleted(locked):
    def change(action, key, **fields):
        return locked.http.post(f"/termbases/law/v2/words/{action}", params={"apiKey": key, **fields})

    def flagged():
        return underlined(locked.http.post(f"/key/{KEY}/termbases/law/v2/check", data={"text": TEXT}), TEXT)

    def words(**page):
        return locked.http.get("/termbases/law/v2/words", params={"apiKey": KEY, **page}).json()["words"]

    assert is_error_text(change("add", KEY, word="Gemeindevorstand"), 403)
    assert [change("add", ADMIN, word="Gemeindevorstand").json()["added"] for _ in range(2)] == [True, False]
    assert change("add", ADMIN, mode="batch", words="Amt\nZoll").json() == {"added": True}
    assert (flagged(), words(), words(offset=1, limit=1)) == ([], ["Amt", "Gemeindevorstand", "Zoll"], words()[1:2])
    assert [change("delete", ADMIN, word="Gemeindevorstand").json()["deleted"] for _ in range(2)] == [True, False]
    assert flagged() == ["Gemeindevorstand"]


@pytest.mark.parametrize("target", ["/add", "/add?word=+", "/delete?mode=batch", "?limit=-1", "?offset=a"])
def test_a_request_for_words_with_a_bad_field_is_refused(gateway, target):
    assert is_error_text(gateway.http.request("POST" if target[0] == "/" else "GET", f"/v2/words{target}"), 400)


@pytest.mark.parametrize("origin", ["moz-extension://8c1f", "https://example.org", "null"])
def test_without_keys_a_page_that_may_check_text_still_cannot_add_a_word(gateway, origin):
    assert is_error_text(gateway.http.post("/v2/words/add", data={"word": "Amt"}, headers={"origin": origin}), 403)
    assert gateway.http.get("/v2/words").json() == {"words": []}
