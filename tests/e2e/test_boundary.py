"""The boundary service through the gateway, the client and the commands."""

import csv
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from pathlib import Path

import docx
import httpx
import pytest

from cotext import AsyncClient, Client
from cotext.api.boundary import DOCUMENTS, NEXT_SENTENCE, PAIRS, PASSAGES, SEGMENTS, Pair, PairsRequest, SegmentsRequest
from cotext.api.errors import InvalidInputError
from cotext.api.review import COLLECTIONS_PATH
from tests.boundary.texts import BREAD, FRENCH, PLANETS, SENTENCES, TEXT
from tests.servers import cotext, metric, started, wait_for

PAIR = {"first": "The Senate passed the bill.", "second": "However, it still faces a veto."}


@pytest.fixture(scope="module")
def server():
    # With the hub switched off: built models need no network.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_OFFLINE", "1")
        limits = {"max_body_bytes": 200_000, "max_characters": 100_000, "max_items": 1000, "queue_tokens": 300}
        with started("serve", "boundary", **limits) as running:
            yield running


def problem(response, status):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    return response.json()


def queued_tokens(server):
    return metric(server.url_of("boundary"), "cotext_queued_tokens")


def test_the_client_gets_typed_results_and_raises_errors_by_kind(server):
    with Client(server.url) as client:
        response = client.call(PAIRS, PairsRequest([Pair(**PAIR)]))
        assert response.results[0].rules.transition_marker.evidence[0].text == "However"
        assert response.model.names[0] == "google-bert/bert-base-uncased"
        assert [(state.name, state.ready) for state in client.services()] == [("boundary", True)]
        with pytest.raises(InvalidInputError, match="either"):
            client.call(SEGMENTS, SegmentsRequest())


def test_a_real_address_gives_passages_with_their_links(server, data):
    address = json.loads((data / "boundary" / "sotu_dev.jsonl").read_text().splitlines()[4])
    text = " ".join(address["sentences"][:60])
    passages = server.http.post(PASSAGES.path, json={"text": text}).json()["passages"]
    assert len(passages) >= 3
    for passage in passages:
        roles = " ".join(sentence["role"] for sentence in passage["sentences"])
        assert re.fullmatch(r"(outside )?(inside )*root( inside)*( outside)?", roles)
        assert len(passage["links"]) == len(passage["sentences"]) - 1


@pytest.mark.parametrize("endpoint", [NEXT_SENTENCE, PAIRS])
def test_an_empty_list_has_no_results(server, endpoint):
    assert server.http.post(endpoint.path, json={"pairs": []}).json()["results"] == []


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        (b"", "empty"),
        (b"{", "JSON"),
        (b'{"pairs": [{"first": "\xff", "second": ""}]}', "UTF-8"),
        (rb'{"pairs": [{"first": "\ud800", "second": ""}]}', "JSON"),
        (b'{"on_error": "item", "pairs": ' + b"[" * 50_000, r"pairs\[0\]"),
        (b'{"pairs": [], "colour": 1}', "`colour`.*The fields are: pairs, decision, on_error"),
        (b'{"pairs": [], "decision": "vote"}', "decision: .*'vote'.*learned, rules"),
        (b'{"pairs": [{"first": "", "second": ""}, {"first": 1}]}', r"pairs\[1\]\.first"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_400_with_its_cause(server, body, detail):
    assert re.search(detail, problem(server.http.post(PAIRS.path, content=body), 400)["detail"])


def test_with_on_error_item_a_bad_item_gets_an_error_in_its_place(server):
    body = {"pairs": [PAIR, {"first": "No second."}, PAIR], "on_error": "item"}
    good, bad, again = server.http.post(NEXT_SENTENCE.path, json=body).json()["results"]
    assert good["probability"] == pytest.approx(again["probability"])
    assert re.match(r"pairs\[1\].*`second`", bad["error"]["detail"])


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"content": b" " * 200_001}, "body_too_large"),
        ({"content": [b" " * 100_000] * 3}, "body_too_large"),
        ({"json": {"text": "a" * 100_001}}, "too_many_characters"),
        ({"json": {"sentences": ["a"] * 1001}}, "too_many_items"),
    ],
    ids=["declared", "chunked", "characters", "items"],
)
def test_input_past_a_limit_gets_413(server, options, code):
    assert problem(server.http.post(SEGMENTS.path, **options), 413)["code"] == code


def test_input_at_a_limit_is_served(server):
    assert server.http.post(SEGMENTS.path, json={"text": "a" * 100_000, "granularity": "topic"}).is_success


@pytest.mark.parametrize("endpoint", [NEXT_SENTENCE, PAIRS])
def test_work_that_cannot_meet_its_deadline_gets_413_with_the_size_that_fits(server, endpoint):
    body = {"pairs": [{"first": "a " * 40, "second": "b"}] * 1000}
    response = server.http.post(endpoint.path, json=body, headers={"x-timeout-ms": "3000"})
    assert re.search(r"Send about \d+ such items", problem(response, 413)["detail"])


def test_a_passed_deadline_gets_504(server):
    response = server.http.post(PAIRS.path, json={"pairs": [PAIR]}, headers={"x-timeout-ms": "1"})
    assert problem(response, 504)["code"] == "deadline_exceeded"


@pytest.mark.parametrize("value", ["0", "-5", "soon", "nan"])
def test_a_bad_deadline_gets_400(server, value):
    assert "X-Timeout-Ms" in problem(server.http.get("/v1/services", headers={"x-timeout-ms": value}), 400)["detail"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/nothing", 404),
        ("/v1/wsi/induce", 404),
        ("/v1/boundary/x", 404),
        ("/v1/boundary/%2e%2e/x", 404),
        (PAIRS.path, 405),
    ],
)
def test_a_wrong_path_or_method_gets_a_problem(server, path, status):
    problem(server.http.get(path), status)


def test_overload_gets_429_with_retry_after(server):
    body = {"pairs": [{"first": "word " * 120, "second": "more"}]}
    with ThreadPoolExecutor(16) as pool:
        responses = list(pool.map(lambda _: server.http.post(NEXT_SENTENCE.path, json=body), range(16)))
    assert {(r.status_code, r.headers.get("retry-after")) for r in responses} == {(200, None), (429, "1")}


def test_a_busy_service_serves_others_and_drops_the_work_of_a_client_that_leaves(server):
    body = json.dumps({"pairs": [PAIR] * 1000}).encode()
    head = f"POST {NEXT_SENTENCE.path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    service = server.url_of("boundary")
    done_before = metric(service, "cotext_batch_size_sum")
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)) as connection:
        connection.sendall(head.encode() + body)
        wait_for(lambda: queued_tokens(server))
        assert httpx.get(f"{service}/health/live").is_success
        assert server.http.post(NEXT_SENTENCE.path, json={"pairs": [PAIR]}).is_success
        assert queued_tokens(server) > 0
    wait_for(lambda: metric(service, "cotext_requests_total", status="499"))
    assert queued_tokens(server) == 0
    assert metric(service, "cotext_batch_size_sum") - done_before < 1000


def test_a_request_id_reaches_the_service_and_comes_back_with_timings(server):
    response = server.http.post(NEXT_SENTENCE.path, json={"pairs": [PAIR]}, headers={"x-request-id": "trace-7"})
    assert response.headers["x-request-id"] == "trace-7"
    assert float(re.fullmatch(r"queue;dur=[\d.]+, inference;dur=([\d.]+)", response.headers["server-timing"])[1]) > 0
    wait_for(lambda: '"service": "boundary", "request_id": "trace-7"' in server.log())
    assert server.http.get("/nothing").headers["x-request-id"]


def test_logs_and_metrics_hold_no_word_of_a_user(server):
    server.http.post(PASSAGES.path, json={"text": "The zorblatt tax rose. It fell."})
    server.http.post(PASSAGES.path + "?zorblatt=1", json={"zorblatt": "zorblatt"})
    server.http.get("/v1/boundary/zorblatt")
    pages = [httpx.get(f"{url}/metrics").text for url in (server.url, server.url_of("boundary"))]
    assert "zorblatt" not in "".join([server.log(), *pages])
    for name in ("request_seconds", "queue_seconds", "batch_size", "batch_padding_share", "inference_seconds"):
        assert f"cotext_{name}_count" in pages[1]


def test_serving_processes_hold_no_torch_and_the_gateway_no_model_library(server):
    gateway, boundary = ("".join(m.path for m in server.child(name).memory_maps()) for name in ("gateway", "boundary"))
    assert "onnxruntime" in boundary
    assert "libtorch" not in boundary
    assert not re.search("libtorch|onnxruntime|numpy", gateway)


def test_the_openapi_document_has_every_endpoint_and_no_dangling_reference(server):
    document = server.http.get("/openapi.json").json()
    paths = {path.partition("/{")[0] for path in document["paths"]}
    endpoints = [NEXT_SENTENCE, PAIRS, SEGMENTS, DOCUMENTS, PASSAGES]
    assert paths == {
        "/v1/services",
        "/v1/text",
        "/v1/table",
        COLLECTIONS_PATH,
        *(endpoint.path for endpoint in endpoints),
    }
    references = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document)))
    assert references <= set(document["components"]["schemas"])


def test_the_docs_page_loads_only_from_the_gateway(server):
    assets = re.findall(r'(?:src|href)="((?!data:)[^"]+)"', server.http.get("/docs").text)
    assert len(assets) == 3
    assert all(asset.startswith("/static/") and server.http.get(asset).is_success for asset in assets)


def test_segment_writes_a_line_of_json_for_each_file(server, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-16")
    done = cotext("segment", tmp_path / "a.txt", "-", "--json", stdin="\r\n".join(SENTENCES), url=server.url)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(Path(r["file"]).name, r["boundaries"]) for r in results] == [
        ("a.txt", [5, 10]),
        ("standard input", [5, 10]),
    ]


def test_passages_prints_reasons_and_keeps_markup_and_escapes_as_text(server):
    text = "The [/bold](x) tax\x1b[2J rose.\nHowever, it fell again."
    output = cotext("passages", "-", "--topic", "levies,tax", stdin=text, url=server.url).stdout
    assert "standard input:1  levies" in output
    assert "[/bold](x)" in output
    assert "\x1b" not in output
    assert "However)" in output


def test_segment_writes_csv_for_the_files_that_the_server_takes(server, tmp_path):
    (tmp_path / "fr.txt").write_text(FRENCH)
    options = ["--csv", "--max-sentences", 1]
    done = cotext("segment", tmp_path / "fr.txt", "-", *options, stdin="=Rain fell.\n\nIt rose.", url=server.url)
    assert (done.returncode, "fr.txt: The text is in French" in done.stderr) == (2, True)
    rows = csv.DictReader(StringIO(done.stdout))
    assert [(row["line"], row["text"].strip()) for row in rows] == [("1", "'=Rain fell."), ("3", "It rose.")]


def test_documents_answers_each_text_as_segments_does(server):
    texts = [TEXT, FRENCH, "a " * 60_000, "# Moons\n\nMars has two."]
    with Client(server.url) as client:
        response = client.boundary.documents(texts, max_tokens=40, on_error="item")
        alone = [client.boundary.segments(text, max_tokens=40) for text in texts[::3]]
    assert [(each.segments, each.format) for each in response.results[::3]] == [(a.segments, a.format) for a in alone]
    assert [(each.error.code, each.error.detail[:8]) for each in response.results[1:3]] == [
        ("unsupported_language", "texts[1]"),
        ("too_many_characters", "texts[2]"),
    ]
    assert response.tokenizer == "sentence-transformers/all-MiniLM-L6-v2"


def test_documents_answers_the_texts_beside_an_item_that_is_none(server):
    results = server.http.post(DOCUMENTS.path, json={"texts": ["", 3], "on_error": "item"}).json()["results"]
    assert (results[0]["segments"], results[1]["error"]["detail"][:8]) == ([], "texts[1]")


def test_segment_takes_a_word_documents_headings(server, tmp_path):
    document = docx.Document()
    for heading, level, sentences in [("Bread, at last.", 1, BREAD), ("Moons?", 2, PLANETS)]:
        document.add_heading(heading, level)
        document.add_paragraph("A short line")
        document.add_paragraph(" ".join(sentences))
    document.save(tmp_path / "a.docx")
    rows = csv.DictReader(StringIO(cotext("segment", tmp_path / "a.docx", "--csv", url=server.url).stdout))
    assert list(dict.fromkeys(row["headings"] for row in rows)) == ["Bread, at last.", "Bread, at last. › Moons?"]


def test_the_commands_take_more_than_one_request_may_hold(server):
    chapter = f"## Chapter\n\n{BREAD[0]}\n\n```\n" + "pass\n" * 6000 + "```\n\nThe tax rose.\n\n"
    text = "# Book\n\n" + chapter * 4
    segments = json.loads(cotext("segment", "--json", stdin=text, url=server.url).stdout)["segments"]
    assert "".join(text[each["start"] : each["end"]] for each in segments) == text
    assert {tuple(each["headings"]) for each in segments} == {("Book", "Chapter")}
    text = ("Bread is good." + "\n" * 30_000 + "The tax rose. ") * 4
    done = cotext("passages", "--topic", "tax", "--no-explain", "--json", stdin=text, url=server.url)
    found = [mention["start"] for each in json.loads(done.stdout)["passages"] for mention in each["mentions"]]
    assert found == [match.start() for match in re.finditer("tax", text)]


async def test_the_async_client_sends_more_than_one_request_may_hold(server):
    long = Pair(" " * 150_000 + PAIR["first"], PAIR["second"])
    async with AsyncClient(server.url) as client:
        response = await client.boundary.next_sentence([Pair(**PAIR), long, PAIR], on_error="item")
    first, refused, last = response.results
    assert first.probability == pytest.approx(last.probability, abs=0.02)
    assert (refused.error.code, refused.error.detail[:9]) == ("too_many_characters", "pairs[1]:")
