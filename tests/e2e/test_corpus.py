import bz2
import json
import re
import subprocess
import threading

import psutil
import pytest

from cotext.client import Client
from cotext.files.inputs import InputFile
from cotext.files.tables import read_tables
from cotext_corpus.commands.evaluate import CASES
from tests.chat import completion, failure, mock_chat
from tests.servers import COTEXT, cotext, environment, started, wait_for

KEY = "sk-confidential"
SENTENCE, KEYWORDS = "El viajero compró un libro en la estación.", ["viajero", "compró", "libro"]
NEUTRAL = "Compré un libro muy barato en la estación."
GOOD = "Faltaba una hora para el tren y no tenía nada que leer durante el trayecto."
HERS = "Faltaba una hora para el tren y mi madre no tenía nada que leer."
HIS = "Faltaba una hora para el tren y mi padre no tenía nada que leer."
USES_KEYWORD = "Faltaba una hora para el tren y pensé en comprar algo para leer."
MANY = [f"Compré un libro por {price} euros en la estación." for price in range(2, 12)]


@pytest.fixture(scope="module")
def endpoint():
    with mock_chat() as server:
        yield server


@pytest.fixture(scope="module")
def server(endpoint):
    with started(
        "serve", "corpus", **endpoint.settings, chat_key=KEY, chat_retries=1, chat_concurrency=2, max_items=20
    ) as running:
        wait_for(lambda: running.http.post("/v1/corpus/sample-size", json={"population": 1}).is_success)
        yield running
        assert not [secret for secret in (KEY, "estación", "Faltaba") if secret in running.log()]


def post(server, path, **body):
    return server.http.post(f"/v1/corpus/{path}", json=body)


def results(server, path, **body):
    return post(server, path, **body).raise_for_status().json()["results"]


def codes(result):
    return [problem["code"] for problem in result["problems"]]


def sentence_of(request):
    return re.search("«(.*)»", request["messages"][0]["content"])[1]


def test_without_an_endpoint_only_generate_refuses_and_the_service_is_small():
    with started("run", "corpus", chat_url="") as bare:
        refusal = post(bare, "generate", sentences=[SENTENCE])
        assert (refusal.status_code, refusal.json()["code"]) == (503, "chat_not_configured")
        assert "COTEXT_CHAT_URL" in refusal.json()["detail"]
        eligible, short, empty = results(bare, "keywords", sentences=[SENTENCE, "Hola.", ""])
        assert (eligible["eligible"], sorted(eligible["tags"])) == (True, ["NOUN", "NOUN", "VERB"])
        assert [(each["eligible"], each["keywords"]) for each in (short, empty)] == [(False, [])] * 2
        assert post(bare, "bias", texts=["Ella canta.", "Él baila."]).json()["female_share"] == 0.5
        assert post(bare, "ratings", ratings={"a": {"1": 1, "2": 3}}).json()["item_means"] == {"1": -1, "2": 1}
        assert post(bare, "sample-size", population=4845).json()["size"] == 357
        assert psutil.Process(bare.process.pid).memory_info().rss < 250 * 2**20


def test_check_cleans_picks_and_judges_meaning(server):
    contexts = [
        f"¡Claro! Aquí tienes dos opciones:\n1. {USES_KEYWORD}\n2. {GOOD}",
        "El pasajero adquirió una novela en la terminal de trenes.",
        "El volcán lleva tres días expulsando ceniza sobre las aldeas cercanas.",
        f"😀 {USES_KEYWORD}",
        "",
    ]
    items = [{"sentence": SENTENCE, "keywords": KEYWORDS, "context": context} for context in contexts]
    picked, paraphrase, unrelated, keyword, empty = results(server, "check", items=items)
    assert (picked["valid"], picked["cleaned"], picked["offered"]) == (True, GOOD, 2)
    assert [codes(each) for each in (paraphrase, unrelated, empty)] == [
        ["paraphrases_sentence"],
        ["unrelated"],
        ["too_short"],
    ]
    assert unrelated["relatedness"] < picked["relatedness"] < paraphrase["relatedness"]
    assert keyword["cleaned"][keyword["problems"][0]["start"] : keyword["problems"][0]["end"]] == "comprar"


def test_the_checks_beat_string_matching_on_the_test_cases():
    report = json.loads(cotext("eval", "corpus", "check", CASES / "test.jsonl", "--json").stdout)
    scores = {score["name"]: score for score in report["scores"]}
    assert report["cases"] >= 150
    assert all(score["f1"]["value"] >= max(0.7, score["baseline_f1"]) for score in scores.values()), scores


@pytest.mark.parametrize(
    ("path", "body", "status", "named"),
    [
        ("keywords", {"sentences": [], "min_words": 10}, 400, "min_words"),
        ("check", {"items": [{"sentence": "…", "keywords": [], "context": ""}]}, 400, "items[0]"),
        ("check", {"items": [{"sentence": "a", "keywords": ["?"], "context": ""}]}, 400, "keywords[0]"),
        ("check", {"items": [{"sentence": "a", "keywords": [], "context": "a" * 20_001}]}, 413, "20,000"),
        ("generate", {"sentences": [SENTENCE, " "]}, 400, "sentences[1]"),
        ("generate", {"sentences": [SENTENCE], "url": "http://127.0.0.1"}, 400, "url"),
        ("ratings", {"ratings": {"a": {}}}, 400, "ratings"),
        ("sample-size", {"population": 10, "k": 2, "confidence": 0.9}, 400, "confidence"),
    ],
)
def test_bad_input_is_refused_by_name_before_any_chat_call(server, endpoint, path, body, status, named):
    endpoint.reset()
    response = post(server, path, **body)
    assert (response.status_code, endpoint.requests) == (status, [])
    assert named in response.json()["detail"]


def test_generate_states_the_constraints_and_retries_with_the_problems(server, endpoint):
    endpoint.reset(USES_KEYWORD, f"Contexto: {GOOD}")
    [result] = results(server, "generate", sentences=[SENTENCE], seed=3)
    assert (result["valid"], result["context"], result["attempts"]) == (True, GOOD, 2)
    assert result["keywords"] == results(server, "keywords", sentences=[SENTENCE], seed=3)[0]["keywords"]
    prompt, answer, correction = (message["content"] for message in endpoint.requests[1]["messages"])
    assert all(part in prompt for part in ("contexto lingüístico", SENTENCE, ", ".join(result["keywords"]), "45"))
    assert answer == USES_KEYWORD
    assert "palabra prohibida: «comprar»" in correction


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (USES_KEYWORD, "forbidden_keyword"),
        (completion(GOOD, "length"), "cut_off"),
        (completion(GOOD, "content_filter"), "refusal"),
        (completion(""), "too_short"),
        ("No incluyas la oración, ni otra que signifique lo mismo.", "repeats_prompt"),
    ],
)
def test_a_failed_context_is_never_valid(server, endpoint, answer, code):
    endpoint.reset(respond=lambda _: answer)
    [result] = results(server, "generate", sentences=[SENTENCE])
    assert (result["valid"], codes(result), result["attempts"], len(endpoint.requests)) == (False, [code], 3, 3)


def test_a_reply_that_was_all_thoughts_costs_no_attempt(server, endpoint):
    endpoint.reset(completion(None, "length", reasoning="Veamos."), GOOD)
    [result] = results(server, "generate", sentences=[SENTENCE], max_attempts=1)
    assert (result["valid"], result["attempts"]) == (True, 1)


def test_a_prompt_that_overflows_the_context_fails_its_sentence_alone(server, endpoint):
    overflow = failure(400, 400, "This model's maximum context length is 256 tokens.", "max_tokens")
    endpoint.reset(respond=lambda body: overflow if sentence_of(body) == NEUTRAL else GOOD)
    failed, written = results(server, "generate", sentences=[NEUTRAL, SENTENCE])
    assert (codes(failed), failed["attempts"], written["valid"]) == (["cut_off"], 1, True)
    assert "context window" in str(failed["problems"])


def test_a_reply_cut_off_early_gets_more_room_and_a_whole_context_in_it_counts(server, endpoint):
    endpoint.reset(completion("Faltaba", "length"), completion(f"1. {GOOD}\n2. Faltaba una", "length"))
    [result] = results(server, "generate", sentences=[SENTENCE])
    assert (result["valid"], result["context"]) == (True, GOOD)
    assert endpoint.requests[1]["max_tokens"] > endpoint.requests[0]["max_tokens"]


def test_the_rarer_gender_is_preferred_between_equal_candidates(server, endpoint):
    endpoint.reset(respond=lambda _: f"1. {HIS}\n2. {HERS}")
    answer = post(server, "generate", sentences=[NEUTRAL] * 4, genders={"female": 2}).json()
    assert [result["context"] for result in answer["results"]] == [HIS, HIS, HERS, HIS]
    assert answer["genders"] == {"female": 3, "male": 3}
    assert endpoint.most_at_once <= 2
    assert results(server, "generate", sentences=[SENTENCE], genders={"male": 9})[0]["context"] == HIS
    endpoint.reset(f"1. {HERS} [nombre]\n2. {HIS}")
    assert results(server, "generate", sentences=[NEUTRAL])[0]["context"] == HIS


def test_an_endpoints_faults_reach_the_caller_and_finished_rows_are_kept(server, endpoint):
    endpoint.reset(respond=lambda _: failure(401, message=f"Wrong key {KEY}"))
    refusal = post(server, "generate", sentences=MANY)
    assert (refusal.status_code, refusal.json()["code"], KEY in refusal.text) == (503, "chat_key_refused", False)
    assert len(endpoint.requests) <= 2

    limit = failure(429, headers={"retry-after": "600"})
    endpoint.reset(respond=lambda _: limit)
    refusal = post(server, "generate", sentences=MANY)
    assert (refusal.status_code, refusal.headers["retry-after"]) == (429, "600")

    endpoint.reset(respond=lambda request: GOOD if sentence_of(request) in MANY[:2] else limit)
    assert post(server, "generate", sentences=MANY).status_code == 503
    statuses = [result["status"] for result in results(server, "generate", sentences=MANY, on_error="item")]
    assert statuses == ["ok"] * 2 + ["error"] * 8


def test_a_killed_build_goes_on_without_losing_or_repeating_a_row(server, endpoint, tmp_path):
    source, out, killed = tmp_path / "sentences.csv", tmp_path / "corpus.jsonl", threading.Event()
    source.write_text("".join(f"{i}\tspa\t{text}\n" for i, text in enumerate([*MANY, "Hola.", MANY[0]])))

    def respond(request):
        if sentence_of(request) in MANY[4:]:
            killed.wait(120)
        return USES_KEYWORD if sentence_of(request) == MANY[1] else GOOD

    endpoint.reset(respond=respond)
    arguments = ["corpus", "build", source, "--out", out, "--batch", "2"]
    with subprocess.Popen([*COTEXT, *arguments], env=environment(url=server.url)) as first:
        wait_for(lambda: any(sentence_of(request) == MANY[4] for request in endpoint.requests))
        first.kill()
    killed.set()
    endpoint.reset(respond=respond)
    second = cotext(*arguments, url=server.url)
    assert second.returncode == 0, second.stderr
    assert {sentence_of(request) for request in endpoint.requests} == {*MANY[4:]}
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    assert [row["sentence"] for row in rows] == [MANY[0], *MANY[2:]]
    assert rows[0].keys() == {"sentence", "keywords", "context"}
    assert codes(json.loads((tmp_path / "corpus.jsonl.rejected.jsonl").read_text())) == ["forbidden_keyword"]
    assert re.search(r"Reference sentences +9\n +Keywords +27", second.stdout)
    assert "10 of 10" in second.stderr


def test_a_build_that_the_endpoint_stops_keeps_its_rows(server, endpoint, tmp_path):
    out = tmp_path / "corpus.csv"
    endpoint.reset(respond=lambda request: GOOD if sentence_of(request) in MANY[:3] else failure(402))
    stopped = cotext("corpus", "build", "-o", out, stdin="\n".join(MANY), url=server.url)
    assert stopped.returncode == 2
    assert re.search("Run the same command.*quota", stopped.stderr, re.S)
    assert [row.cells[0] for row in read_tables(InputFile.read(out), lambda cells: "context" in cells)[0].rows] == MANY[
        :3
    ]


def test_audit_reports_rows_bias_and_ratings(server, tmp_path):
    rows = [(NEUTRAL, HERS), (SENTENCE, USES_KEYWORD), (MANY[0], f"Contexto: {HIS}"), (NEUTRAL, GOOD), ("", GOOD)]
    corpus, ratings, sheet = tmp_path / "corpus.csv", tmp_path / "scores.csv", tmp_path / "sheet.csv"
    corpus.write_text("sentence;keywords;context\n" + "".join(f"{s};comprar, libro;{c}\n" for s, c in rows))
    ratings.write_text("item,Ana,Luis\n1,9,90\n2,1,10\n3,5,50\n")
    done = cotext("corpus", "audit", corpus, "--ratings", ratings, "--sample", sheet, "--json", url=server.url)
    report = json.loads(done.stdout)
    assert [(finding["place"], finding["code"]) for finding in report["findings"]] == [
        ("line 3", "forbidden_keyword"),
        ("line 4", "needs_cleaning"),
        ("line 5", "duplicate"),
        ("line 6", "unreadable"),
    ]
    assert (report["valid"], report["summary"]["keywords"], report["bias"]["size"]["texts"]) == (1, 10, 5)
    assert report["ratings"]["agreement"] == pytest.approx(1)
    assert "α = 1.00" in (tmp_path / "scores.plot.svg").read_text()
    assert len(read_tables(InputFile.read(sheet), lambda cells: "item" in cells)[0].rows) == report["sample_size"] == 5


def test_a_corpus_too_large_for_one_request_gets_the_bias_that_the_endpoint_would_give(server):
    def row(context):
        return json.dumps({"sentence": NEUTRAL, "keywords": [], "context": context}) + "\n"

    done = cotext("corpus", "audit", "--json", stdin=row(HERS) * 15 + row(HIS) * 5 + row(""), url=server.url)
    assert done.returncode == 0, done.stderr
    texts = [f"{HERS} {NEUTRAL}"] * 15 + [f"{HIS} {NEUTRAL}"] * 5
    assert post(server, "bias", texts=[*texts, NEUTRAL]).status_code == 413
    found, served = json.loads(done.stdout)["bias"], post(server, "bias", texts=texts).json()
    assert (found["size"]["texts"], found["female_share"]) == (21, 0.75)
    assert (found["score"], found["words"]) == (served["score"], served["words"])


def test_unnumbered_candidates_are_not_joined_into_one_context(server, endpoint):
    endpoint.reset(f"Disculpa el error.\n{HIS}\n{HERS}")
    assert results(server, "generate", sentences=[NEUTRAL])[0]["context"] == HERS


def test_files_are_read_and_written_within_the_limits(server):
    sheet = b"Ana;Luis;Media\n9;90;49,5\n1;10;5,5\n7;70;38,5\n"
    with Client(server.url) as client:
        read = client.corpus.rating_sheet(("s.csv", sheet))
        assert (read.agreement, read.reading.raters) == (pytest.approx(1), ["Ana", "Luis"])
        assert client.corpus.rating_sheet(("s.csv", sheet), leave_out="Luis, column 3").reading.raters == ["Ana"]
        saved = ("c.xlsx", client.table(["sentence", "keywords", "context"], [["=Hola.", "a", "Él vino."]], "xlsx"))
        assert client.corpus.texts(saved).texts == ["Él vino. =Hola."]
        assert client.corpus.texts(saved, part="sentence").texts == ["=Hola."]
        assert client.text(("a.txt", "Größe".encode("cp850")), encoding="cp850").text == "Größe"
    for path, body, code in [
        ("/v1/text", b"a " * 1_000_001, "too_many_characters"),
        ("/v1/text", b"a" * (2**24 + 1), "body_too_large"),
        ("/v1/corpus/texts", bz2.compress(b"Hola."), "unreadable_file"),
        ("/v1/corpus/rating-sheet?raters=rows", sheet, "invalid_input"),
        ("/v1/table", b'{"columns": ["a"], "rows": [[%b0]]}' % (b"0," * 500_000), "too_many_items"),
        ("/v1/table", b'{"columns": [], "rows": []}', "invalid_input"),
    ]:
        assert server.http.post(path, content=body).json()["code"] == code
