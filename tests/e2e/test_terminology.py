import csv
import json

import language_tool_python
import pytest

from tests.servers import cotext, started
from tests.terminology.glossary import TSV

CHECK, METRIC = "/v1/terminology/check", "/v1/terminology/metric"
SOURCE = "La giunta comunale approva il piano."


@pytest.fixture(scope="module")
def server():
    with started("serve", "terminology", max_characters=50_000) as running:
        running.http.put("/v1/terminology/termbases/glossary?format=tsv", content=TSV).raise_for_status()
        yield running


def post(server, path, *segments, **options):
    return server.http.post(path, json={"termbase": "glossary", "segments": segments, **options})


def test_a_check_gives_findings_scores_and_a_summary(server):
    wrong = {"id": "a", "text": "🙂 Beschluss des Gemeinderates", "source": SOURCE}
    answer = post(server, CHECK, wrong, {"text": "Der Gemeindeausschuss tagt."}, {"text": ""}).json()
    assert [(result["id"], result["score"]) for result in answer["results"]] == [("a", 0), (None, 1), (None, None)]
    assert answer["results"][0]["findings"] == [
        {
            "start": 16,
            "end": 29,
            "text": "Gemeinderates",
            "term": "Gemeinderat",
            "concept": "giunta",
            "verdict": "foreign",
            "severity": "error",
            "scored": True,
            "systems": ["CH"],
            "replacements": ["Gemeindeausschusses"],
            "edits": [{"start": 16, "end": 29, "text": "Gemeindeausschusses"}],
            "needs_rewording": False,
            "message": '"Gemeinderat" is the term for "giunta comunale" in Switzerland. '
            'South Tyrol uses "Gemeindeausschuss".',
            "source_span": {"start": 3, "end": 18, "text": "giunta comunale"},
        }
    ]
    assert answer["summary"]["score"] == 0.5
    assert answer["summary"]["consistency"] == [
        {
            "concept": "giunta",
            "terms": [{"term": "Gemeinderat", "segments": [0]}, {"term": "Gemeindeausschuss", "segments": [1]}],
        }
    ]
    assert answer["termbase"] == {"name": "glossary", "version": 1}


def test_the_starter_termbase_is_the_default(server):
    answer = server.http.post(CHECK, json={"segments": [{"text": "Der Gemeindevorstand tagt."}]}).json()
    assert answer["results"][0]["findings"][0]["replacements"][0] == "Gemeindeausschuss"


def test_a_replaced_termbase_is_used_at_once(server):
    for system, verdict in [("ST", "accepted"), ("AT", "foreign")]:
        table = f"concept,language,term,system\n1,de,Jänner,{system}\n"
        server.http.put("/v1/terminology/termbases/changing?format=csv", content=table).raise_for_status()
        assert post(server, CHECK, {"text": "Im Jänner"}, termbase="changing").json()["summary"]["counts"][verdict] == 1


def test_bad_input_is_refused_by_its_place(server):
    segments = {"text": "Die Gemeinde"}, {"text": "Text", "concepts": ["none"]}
    refusal = post(server, CHECK, *segments)
    assert (refusal.status_code, refusal.json()["detail"][:11]) == (400, "segments[1]")
    results = post(server, CHECK, *segments, on_error="item").json()["results"]
    assert (results[0]["score"], results[1]["error"]["code"]) == (1, "unknown_concept")
    assert post(server, CHECK, {"text": "Text"}, termbase="none").status_code == 404
    assert post(server, METRIC, {"text": "a" * 50_001}).status_code == 413


def test_the_metric_ranks_terms_and_meaning(server):
    texts = ["Der Gemeindeausschuss genehmigt den Plan.", "Der Gemeindevorstand genehmigt den Plan.", "Es regnet.", ""]
    for yardstick in ({"source": SOURCE}, {"reference": texts[0]}):
        results = post(server, METRIC, *({"text": text, **yardstick} for text in texts)).json()["results"]
        scores = [result["score"] for result in results]
        assert scores[0] > scores[1] > scores[2] >= scores[3] == 0
        assert [result["parts"]["terms"] for result in results] == [1, 0, 0, 0]
    assert results[0]["parts"] == {"terms": 1, "similarity": 1, "contrastive": None, "regression": None}


def test_the_metric_is_null_with_nothing_to_go_by(server):
    assert post(server, METRIC, {"text": "Es regnet."}).json()["results"][0]["score"] is None


@pytest.mark.parametrize("path", ["", "/termbases/glossary/"])
def test_a_languagetool_client_corrects_a_text(server, path):
    with language_tool_python.LanguageTool("de-DE", remote_server=server.url + path) as tool:
        assert tool.correct("🙂 Der Sitz des Gemeindevorstands.") == "🙂 Der Sitz des Gemeindeausschusses."
        tool.disabled_rules.add("COTEXT_FOREIGN")
        assert tool.check("Der Gemeindevorstand tagt.") == []


def test_languagetool_offsets_count_utf16_units_of_annotated_data(server):
    parts = [{"text": "🙂 Der "}, {"markup": "<b>"}, {"text": "Gemeinde"}, {"markup": "</b>"}, {"text": "vorstand"}]
    parts += [{"markup": "<p>", "interpretAs": "\n\n"}, {"text": "tagt."}]
    form = {"data": json.dumps({"annotation": parts}), "useragent": "editor"}
    [match] = server.http.post("/v2/check?language=auto", data=form).json()["matches"]
    assert (match["offset"], match["length"]) == (10, 20)


def test_languagetool_takes_a_query_or_any_form(server):
    fields = {"language": "de", "text": "Der Gemeindevorstand tagt."}
    by_query = server.http.get("/v2/check", params=fields).json()
    assert len(by_query["matches"]) == 1
    assert (
        server.http.post("/v2/check", files={name: (None, value) for name, value in fields.items()}).json() == by_query
    )
    assert server.http.post("/v2/check", data=fields | {"mode": "textLevelOnly"}).json()["matches"] == []


@pytest.mark.parametrize(
    ("form", "status"),
    [
        ("language=de", 400),
        ("language=English&text=a", 400),
        ("text=%FF", 400),
        ("data=[", 400),
        ('data={"annotation":[{}]}', 400),
        ("text=" + "a" * 50_001, 413),
    ],
    ids=range(6),
)
def test_languagetool_refuses_bad_forms(server, form, status):
    assert server.http.post("/v2/check", content=form).status_code == status


def test_the_check_command_gates_on_errors(server, tmp_path):
    table, draft = tmp_path / "pairs.tsv", tmp_path / "[bold]draft.md"
    table.write_text(f"it\tde\n{SOURCE}\tDer Gemeinderat genehmigt den Plan.\n")
    draft.write_text("# Titel\n\nDer **Gemeindevorstand** tagt.\n")
    failed = cotext("check", table, draft, url=server.url)
    assert failed.returncode == 1
    assert all(part in failed.stdout for part in ("line 2", "3:7", "Gemeindeausschuss", "[bold]draft.md"))
    alone = cotext("check", draft, "--json", url=server.url)
    assert (alone.returncode, json.loads(alone.stdout)["findings"][0]["place"]) == (1, "3:7")


def test_a_doubtful_term_fails_only_a_strict_check(server):
    draft = "Der Bundestag hat zugestimmt."
    assert [cotext("check", *flags, stdin=draft, url=server.url).returncode for flags in ([], ["--strict"])] == [0, 1]


def test_an_unreadable_file_fails_the_check_and_the_others_are_still_read(server, tmp_path):
    (broken := tmp_path / "a.tmx").write_text("<tmx>")
    result = cotext("check", broken, "-", stdin="Die Gemeinde tagt.", url=server.url)
    assert (result.returncode, "a.tmx" in result.stderr, "1 ok" in result.stdout) == (2, True, True)


def test_a_segment_past_the_servers_limit_fails_the_check_and_the_others_are_still_checked(server):
    table = f"it;de\n{SOURCE};{'Wort ' * 11_000}\n" + f"{SOURCE};Der Gemeinderat genehmigt den Plan.\n" * 800
    result = cotext("check", "--csv", stdin=table, url=server.url)
    assert (result.returncode, "standard input, line 2: A request may have 50,000" in result.stderr) == (2, True)
    rows = [row for row in csv.DictReader(result.stdout.splitlines()) if row["verdict"] == "foreign"]
    assert [row["place"] for row in rows] == [f"line {number}" for number in range(3, 803)]


def test_the_eval_command_scores_a_users_file(tmp_path):
    item = {"source": SOURCE, "it_term": "giunta comunale", "st_term": "Gemeindeausschuss"}
    (file := tmp_path / "items.jsonl").write_text(
        json.dumps(item | {"translations": {"mine": "Der Gemeindeausschuss"}})
    )
    assert json.loads(cotext("eval", "terminology", file, "--json").stdout)["systems"]["mine"]["value"] == 1


def test_texts_stay_out_of_the_log(server):
    server.http.get("/v2/check", params={"text": "Geheimsache Gemeindevorstand"})
    assert "Geheimsache" not in server.log()
