"""Termbases through real processes: the gateway and the whole service first, then replicas of the endpoints alone."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest

from tests.postgres import postgres as postgres
from tests.servers import cotext, started, wait_for
from tests.terminology.termbase_server import COMMAND

TERMBASES = "/v1/terminology/termbases"
TABLE = """concept,language,term,system,status,source
1,it,giunta comunale,,,
1,de,Gemeindeausschuss,ST,standardised,Art. 53
1,de,Gemeindevorstand,AT|DE,,
2,de,,,,
2,de,Geheimwort,,,
"""
SMALL = "it,de\nufficio,Amt\n"
HOLD_UPDATES = """
CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
CREATE TRIGGER hold BEFORE UPDATE ON termbases FOR EACH ROW EXECUTE FUNCTION hold();
"""


@pytest.fixture(scope="module")
def server():
    with started("serve", "terminology", max_termbase_bytes=100_000) as running:
        yield running


def put(server, name, table, **query):
    return server.http.put(f"{TERMBASES}/{name}", content=table, params=query)


def terms(server, name):
    page = server.http.get(f"{TERMBASES}/{name}/concepts").json()
    return [term["text"] for concept in page.get("concepts", []) for term in concept["terms"]]


def test_an_import_reports_what_it_stored_and_what_it_left_out(server):
    response = put(server, "report", TABLE, format="csv", default_system="EU")
    assert response.status_code == 200
    assert response.json() == {
        "name": "report",
        "version": 1,
        "format": "csv",
        "concepts": 2,
        "terms": 4,
        "by_language": {"it": 1, "de": 3},
        "by_system": {"ST": 1, "AT": 1, "DE": 1, "EU": 1},
        "by_status": {"standardised": 1},
        "unmapped_fields": ["source"],
        "skipped": [{"where": "line 5", "reason": "The term is empty."}],
        "changes": {"before": 0, "after": 2, "added": 2, "updated": 0, "removed": 0},
    }
    assert "Geheimwort" not in server.log()


def test_checks_use_a_new_version_at_once(server):
    request = {"termbase": "live", "segments": [{"text": "Der Gemeindevorstand tagt."}]}
    for version, (table, verdicts) in enumerate([(TABLE, ["foreign"]), (SMALL, [])], 1):
        put(server, "live", table)
        answer = server.http.post("/v1/terminology/check", json=request).json()
        assert answer["termbase"] == {"name": "live", "version": version}
        assert [finding["verdict"] for finding in answer["results"][0]["findings"]] == verdicts


def test_a_dry_run_stores_nothing(server):
    report = put(server, "dry", TABLE, dry_run="true").json()
    assert (report["version"], report["concepts"]) == (None, 2)
    assert server.http.get(f"{TERMBASES}/dry").status_code == 404


@pytest.mark.parametrize(
    ("table", "query", "status", "cause"),
    [
        ("", {}, 400, "empty"),
        ("it,de\n", {}, 400, "no concept"),
        ("<mtf><conceptGrp>", {}, 400, "not well-formed"),
        (TABLE, {"format": "pdf"}, 400, "Send one of: tbx, multiterm, csv, tsv, xlsx"),
        (TABLE, {"default_system": "XX"}, 400, "default_system: 'XX' is unknown. Send one of: ST, AT"),
        (TABLE, {"mapping": "[1]"}, 400, "mapping"),
        (TABLE, {"dryrun": "true"}, 400, "dryrun"),
        (TABLE, {"dry_run": ""}, 400, "dry_run"),
        (TABLE * 1000, {}, 413, "COTEXT_MAX_TERMBASE_BYTES"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failed_import_leaves_the_old_version_in_use(server, table, query, status, cause):
    put(server, "kept", SMALL)
    response = put(server, "kept", table, **query)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)
    assert terms(server, "kept") == ["ufficio", "Amt"]


def test_an_upload_that_breaks_off_stores_nothing(server):
    put(server, "cut", SMALL)
    logged = server.log().count('"PUT"')
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)) as connection:
        connection.sendall(f"PUT {TERMBASES}/cut HTTP/1.1\r\nHost: a\r\nContent-Length: 9999\r\n\r\n{TABLE}".encode())
    wait_for(lambda: server.log().count('"PUT"') > logged)
    assert server.http.get(f"{TERMBASES}/cut").json()["version"] == 1


def test_the_commands_look_after_a_termbase(server, tmp_path):
    def run(*arguments):
        result = cotext("termbase", *arguments, url=server.url)
        assert result.returncode == 0, result.stderr
        return result.stdout

    (tmp_path / "terms.csv").write_text(TABLE.replace("system", "Geltung"))
    report = run("import", "cli", tmp_path / "terms.csv", "--map", "Geltung=system", "--description", "Über [b]uns")
    assert all(part in report for part in ["version 1: 2 concepts, 4 terms", "AT 1", "line 5"])
    run("export", "cli", "--output", tmp_path / "terms.tbx")
    assert json.loads(run("import", "cli", tmp_path / "terms.tbx", "--json"))["format"] == "tbx"
    assert "Gemeindevorstand (AT|DE)" in run("search", "cli", "giunta")
    run("delete", "cli")
    assert "Deleted, and can be restored: cli" in run("list")
    assert "as version 3" in run("restore", "cli", 2)
    assert all(part in run("versions", "cli") for part in ["restored from 2", "Über [b]uns"])


def test_several_files_become_one_termbase_or_none(server, tmp_path):
    (tmp_path / "a.csv").write_text(TABLE)
    done = cotext("termbase", "import", "both", tmp_path / "a.csv", "-", "--csv", stdin=SMALL, url=server.url)
    assert 'a.csv, line 5","The term is empty."' in done.stdout
    imported = ["giunta comunale", "Gemeindeausschuss", "Gemeindevorstand", "Geheimwort", "ufficio", "Amt"]
    assert sorted(terms(server, "both")) == sorted(imported)
    done = cotext("termbase", "import", "both", tmp_path / "a.csv", "-", stdin="No table", url=server.url)
    assert (done.returncode, "Nothing was imported" in done.stderr) == (2, True)
    assert sorted(terms(server, "both")) == sorted(imported)


def test_a_failed_export_leaves_the_file_alone(server, tmp_path):
    (tmp_path / "terms.csv").write_text("precious")
    result = cotext("termbase", "export", "nowhere", "-o", tmp_path / "terms.csv", url=server.url)
    assert (result.returncode, "no termbase 'nowhere'" in result.stderr) == (2, True)
    assert (tmp_path / "terms.csv").read_text() == "precious"


def test_an_import_killed_while_it_writes_leaves_the_old_version_on_every_replica(postgres):
    url = postgres.new_database()
    with started(command=COMMAND, database_url=url) as first, started(command=COMMAND, database_url=url) as second:
        put(first, "t", SMALL)
        with psycopg.connect(url) as blocker, ThreadPoolExecutor(1) as pool:
            # This lets the import write its version, and holds it just before it would put that in use.
            blocker.execute(HOLD_UPDATES)
            blocker.commit()
            blocker.execute("SELECT pg_advisory_xact_lock(1)")
            pool.submit(put, first, "t", TABLE)
            wait_for(lambda: blocker.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
            first.process.kill()
            first.process.wait()
        assert terms(second, "t") == ["ufficio", "Amt"]
        assert put(second, "t", TABLE).json()["version"] == 2
