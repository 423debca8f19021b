"""What travels through a gateway with no keys, and what it keeps out."""

import json
import select
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from hashlib import sha256
from itertools import permutations
from uuid import uuid4

import httpx
import psutil
import pytest

from tests.gateway.stand_in import arrivals, stand_in
from tests.gateway.wire import answer, connected, exchange, head, is_closed
from tests.servers import cotext, free_port, metric, started, wait_for

CHECK, TERMBASE = "/v1/terminology/check", "/v1/terminology/termbases/law"
TRACEPARENT = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"


@pytest.fixture(scope="module")
def service():
    with stand_in("terminology") as server:
        yield server


@pytest.fixture(scope="module")
def gateway(service):
    with started(
        "run",
        "gateway",
        upstreams=json.dumps({"terminology": service.url, "wsi": [f"http://127.0.0.1:{free_port()}"]}),
        allowed_hosts="Cotext.Example.org",
        cors_origins="https://app.example.org/, https://*.staging.example.org:443",
        languagetool_origins="moz-extension://*",
        max_body_bytes=100_000,
        max_termbase_bytes=3_000_000,
        max_backlog_bytes=2**20,
        read_seconds=1,
    ) as server:
        yield server


@pytest.mark.parametrize(
    "host", ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80", "0.0.0.0", "["]
)
@pytest.mark.parametrize("path", [TERMBASE, "/", "/metrics"])
def test_a_foreign_host_reads_nothing(gateway, service, host, path):
    for server in (gateway, service):
        assert server.http.get(path, headers={"host": host}).json()["code"] == "foreign_host"


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:1", "[::1]:8080", "127.0.0.2", "cotext.example.org:8443"])
def test_this_machine_and_listed_names_are_served(gateway, host):
    assert gateway.http.get(TERMBASE, headers={"host": host}).is_success


@pytest.mark.parametrize(
    "origin",
    [
        "https://evil.example",
        "null",
        "",
        "http://localhost:3000",
        "https://app.example.org.evil.example",
        "moz-extension://1",
    ],
)
def test_a_foreign_page_changes_nothing(gateway, service, origin):
    for server in (gateway, service):
        response = server.http.post(f"{TERMBASE}/restore", headers={"origin": origin, "x-request-id": "foreign"})
        assert (response.status_code, response.json()["code"]) == (403, "foreign_origin")
        assert "access-control-allow-origin" not in response.headers
    assert arrivals(service, "foreign") == 0


def test_the_gateways_own_page_may_write(gateway):
    assert gateway.http.put(TERMBASE, headers={"origin": gateway.url}).is_success


@pytest.mark.parametrize(
    ("origin", "path"),
    [("https://app.example.org", CHECK), ("https://7.staging.example.org", CHECK), ("moz-extension://1", "/v2/check")],
)
def test_an_allowed_page_may_read_answers_and_refusals(gateway, origin, path):
    asking = {"access-control-request-method": "POST", "access-control-request-headers": "content-type"}
    responses = [
        gateway.http.options(path, headers={"origin": origin} | asking),
        gateway.http.post(path, headers={"origin": origin}),
        gateway.http.post(path, headers={"origin": origin}, content=b"x" * 100_001),
    ]
    assert [(r.status_code, r.headers["access-control-allow-origin"]) for r in responses] == [
        (status, origin) for status in (204, 200, 413)
    ]
    assert responses[0].headers["access-control-allow-headers"] == "content-type"


def test_the_deadline_the_id_and_the_trace_reach_the_service_and_cookies_do_not(gateway):
    passed = {"x-request-id": "id-1", "traceparent": TRACEPARENT, "tracestate": "vendor=1"}
    private = {"cookie": "a=b", "authorization": "Bearer mine"}
    response = gateway.http.post(f"{CHECK}?q=a%26b+%C3%A4", headers=passed | private | {"x-timeout-ms": "60000"})
    seen = response.json()["headers"]
    assert passed.items() <= seen.items()
    assert not private.keys() & seen.keys()
    assert 0 < int(seen["x-timeout-ms"]) <= 60_000
    assert response.json()["query"] == "q=a%26b+%C3%A4"
    assert response.headers.get_list("x-request-id") == ["id-1"]
    wait_for(lambda: TRACEPARENT.split("-")[1] in gateway.log())


def test_a_passed_deadline_gives_504(gateway):
    assert gateway.http.post(f"{CHECK}?sleep=60", headers={"x-timeout-ms": "50"}).status_code == 504


@pytest.mark.parametrize(("method", "path"), [("POST", CHECK), ("PUT", TERMBASE)])
def test_a_client_that_leaves_ends_the_work_in_the_service(gateway, service, method, path):
    with connected(gateway) as connection:
        connection.sendall(
            head(method, f"{path}?sleep=200", f"X-Request-ID: left-{method}", "Content-Length: 2") + b"{}"
        )
        wait_for(lambda: arrivals(service, f"left-{method}"))
    wait_for(lambda: metric(service.url, "cotext_requests_total", method=method, status="499"))
    assert metric(gateway.url, "cotext_upstream_in_flight") == 0


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_termbase_larger_than_the_backlog_arrives_whole(gateway, is_chunked):
    pieces = [bytes([number]) * 100_000 for number in range(30)]
    response = gateway.http.put(TERMBASE, content=iter(pieces) if is_chunked else b"".join(pieces))
    assert response.json()["sha256"] == sha256(b"".join(pieces)).hexdigest()


@pytest.mark.parametrize(("method", "path", "pieces"), [("POST", CHECK, 2), ("PUT", CHECK, 2), ("PUT", TERMBASE, 31)])
def test_a_chunked_body_past_its_limit_gets_413_and_is_not_cut_short(gateway, service, method, path, pieces):
    served = metric(service.url, "cotext_requests_total", status="200")
    assert gateway.http.request(method, path, content=[b"x" * 100_000] * pieces).json()["code"] == "body_too_large"
    wait_for(lambda: not metric(service.url, "cotext_requests_in_flight"))
    assert metric(service.url, "cotext_requests_total", status="200") == served


def test_a_services_early_refusal_of_an_upload_comes_back(gateway):
    assert {gateway.http.put(f"{TERMBASE}?refuse=1", content=b"x" * 3_000_000).status_code for _ in range(10)} == {400}


@pytest.mark.parametrize("connection", ["close", "keep-alive"])
def test_a_client_that_writes_all_before_it_reads_gets_its_refusal(gateway, connection):
    request = head("POST", CHECK, f"Connection: {connection}", "Content-Length: 20000000") + b"x" * 20_000_000
    assert {exchange(gateway, request)[1]["code"] for _ in range(20)} == {"body_too_large"}


def test_a_client_that_asks_before_it_sends_is_refused_and_not_told_to_continue(gateway):
    with connected(gateway) as connection:
        connection.sendall(head("POST", CHECK, "Expect: 100-continue", "Content-Length: 20000000"))
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_gateway_does_not_grow_with_the_requests_it_has_served(gateway):
    def megabytes_after(rounds):
        for _ in range(rounds):
            word = uuid4().hex
            for path in (f"{CHECK}?{word}", f"/v1/terminology/{word}", f"/v1/{word}/x", "/v1/wsi/induce", f"/{word}"):
                gateway.http.post(path, content=word * 3000)
        return psutil.Process(gateway.process.pid).memory_info().rss / 2**20

    warm = megabytes_after(20)
    assert megabytes_after(100) < 1.1 * warm


def test_a_large_answer_arrives_whole(gateway):
    assert gateway.http.get(f"{TERMBASE}/export?bytes=20000000").content == b"x" * 20_000_000


def trickle(gateway, opening, drop):
    with connected(gateway) as connection:
        connection.sendall(opening)
        while not select.select([connection], [], [], 0.13)[0]:
            connection.sendall(drop)
        return answer(connection)[0]


def test_a_stalled_or_trickling_body_gets_408(gateway):
    requests = [
        (head("POST", CHECK, "Content-Length: 9000"), b""),
        (head("POST", CHECK, "Content-Length: 9000"), b"x"),
        (head("PUT", TERMBASE, "Transfer-Encoding: chunked"), b"1\r\nx\r\n"),
    ]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda request: trickle(gateway, *request), requests)) == [408] * 3


def test_a_connection_that_says_nothing_or_goes_on_after_a_refusal_is_closed(gateway):
    with connected(gateway) as silent, connected(gateway) as refused:
        refused.sendall(head("POST", CHECK, "Content-Length: 999999999"))
        assert answer(refused)[0] == 413
        refused.sendall(b"more")
        assert is_closed(silent)
        assert is_closed(refused)


@pytest.mark.parametrize("drop", [b"", b"x"])
def test_a_stalled_or_trickling_head_loses_its_connection(gateway, drop):
    with connected(gateway) as connection:
        connection.sendall(b"POST /v1/services HTTP/1.1\r\nX-Slow: ")
        while not select.select([connection], [], [], 0.13)[0]:
            connection.sendall(drop)
        assert is_closed(connection)


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (head("GET", "/v2/check?text=" + "a" * 66_000), 414),
        (b"GET / HTTP/1.1\r\nX-Long: " + b"a" * (256 * 1024 - 24), 431),
        (head("POST", CHECK, "Content-Length: 2", "Content-Length: 3"), 400),
        (head("POST", CHECK, "Content-Length: -2"), 400),
        (b"\x16\x03\x01", 400),
    ],
    ids=["url", "header", "two lengths", "negative length", "tls"],
)
def test_the_server_refuses_a_huge_or_broken_head(gateway, data, status):
    assert exchange(gateway, data)[0] == status


@pytest.mark.parametrize(
    "data",
    [head("CONNECT", CHECK), head("put", TERMBASE), head("POST", CHECK, "Transfer-Encoding: chunked") + b"zz\r\n"],
    ids=["connect", "lower case", "chunk size"],
)
def test_an_unknown_method_or_a_broken_chunk_gets_a_problem(gateway, data):
    assert exchange(gateway, data)[1]["code"] == "invalid_input"


@pytest.mark.parametrize("framing", list(permutations(["Content-Length: 2", "Transfer-Encoding: chunked"])))
def test_a_body_with_a_length_and_chunks_is_read_as_chunks_and_ends_its_connection(gateway, framing):
    chunks = b"3\r\nwho\r\n2\r\nle\r\n0\r\n\r\n"
    with connected(gateway) as connection:
        connection.sendall(head("PUT", TERMBASE, *framing) + chunks + head("GET", TERMBASE))
        assert answer(connection)[1]["sha256"] == sha256(b"whole").hexdigest()
        assert is_closed(connection)


def test_a_health_checker_that_names_no_host_is_served(gateway):
    assert exchange(gateway, b"GET /v1/services HTTP/1.0\r\n\r\n")[0] == 200


def test_a_head_of_over_128_kib_gets_a_problem(gateway):
    assert exchange(gateway, head("GET", "/health/live", "X-Long: " + "a" * 130_000))[0] == 200
    assert exchange(gateway, head("GET", "/health/live", "X-Long: " + "a" * 131_060))[1]["code"] == "head_too_large"


@pytest.mark.parametrize("name", ["%00.js", "x" * 300, "docs.js/x"], ids=["null", "long", "under a file"])
def test_a_name_that_no_file_can_have_gets_404(gateway, name):
    assert gateway.http.get(f"/static/{name}").json()["code"] == "not_found"
    assert "/static" not in gateway.http.get("/openapi.json").text


def test_an_upload_that_breaks_off_is_not_taken_for_a_whole_one(gateway, service):
    served = metric(service.url, "cotext_requests_total", status="200")
    with connected(gateway) as connection:
        connection.sendall(head("PUT", TERMBASE, "X-Request-ID: cut", "Transfer-Encoding: chunked") + b"1\r\nx\r\n")
        wait_for(lambda: arrivals(service, "cut"))
    wait_for(lambda: not metric(service.url, "cotext_requests_in_flight"))
    assert metric(service.url, "cotext_requests_total", status="200") == served


def test_a_client_that_never_reads_its_answer_gives_up_its_place_and_cannot_take_the_rest_for_whole():
    with stand_in("terminology", timeout_seconds=1) as service:
        with service.http.stream("GET", f"{TERMBASE}/export?bytes=50000000") as response:
            wait_for(lambda: metric(service.url, "cotext_requests_total"))
            assert metric(service.url, "cotext_requests_in_flight") == 0
            with pytest.raises(httpx.RemoteProtocolError):
                response.read()
        assert service.http.get(TERMBASE).is_success


def test_a_connection_serves_on_after_a_refused_body(gateway):
    with connected(gateway) as connection:
        connection.sendall(head("POST", CHECK, "Content-Length: 2000000") + b"x" * 2_000_000)
        assert answer(connection)[0] == 413
        connection.sendall(head("GET", TERMBASE))
        assert answer(connection)[0] == 200


def test_a_second_process_does_not_share_a_port(gateway, service):
    second = cotext("run", "gateway", "--port", gateway.port, upstreams__terminology=service.url)
    assert f"Cannot listen on 127.0.0.1:{gateway.port}" in second.stderr


def test_a_client_that_offers_http2_keeps_its_body(gateway):
    offer = ["Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk", "Content-Length: 6"]
    assert (
        exchange(gateway, head("POST", "/v2/check", *offer) + b"text=a")[1]["sha256"] == sha256(b"text=a").hexdigest()
    )


def test_a_dead_service_gets_503_while_the_gateway_and_the_others_go_on(gateway):
    for path in ("/v1/wsi/induce", "/v1/wsi/a-write"):
        response = gateway.http.post(path)
        assert (response.status_code, response.json()["code"], response.headers["retry-after"]) == (
            503,
            "unavailable",
            "2",
        )
    assert all(gateway.http.get(path).is_success for path in ("/health/ready", "/openapi.json", TERMBASE))
    model = {"names": ["a-model"], "revisions": ["abc"], "precision": "int8"}
    assert gateway.http.get("/v1/services").json()["services"] == [
        {"name": "terminology", "ready": True, "replicas": {"ready": 1, "total": 1}, "models": [model]},
        {"name": "wsi", "ready": False, "replicas": {"ready": 0, "total": 1}, "models": []},
    ]


def test_a_full_service_is_spared_like_requests_until_it_has_less_to_do(gateway, service):
    with connected(gateway) as connection:
        connection.sendall(head("POST", f"{CHECK}?sleep=200", "X-Request-ID: filling"))
        wait_for(lambda: arrivals(service, "filling"))

        def is_spared():
            assert gateway.http.post(f"{CHECK}?fail=429").status_code == 429
            return gateway.http.post(CHECK).json().get("code") == "queue_full"

        wait_for(is_spared)
        assert gateway.http.post("/v1/terminology/metric").is_success
        assert gateway.http.post(CHECK, headers={"x-timeout-ms": "99000"}).is_success
    wait_for(lambda: not metric(gateway.url, "cotext_upstream_in_flight"))
    assert gateway.http.post(f"{CHECK}?fail=429").status_code == 429
    assert gateway.http.post(CHECK).is_success


def test_a_stuck_service_fills_only_half_of_the_backlog(gateway):
    with ExitStack() as stack:
        for _ in range(8):  # 8 times 64 KiB is half of it.
            stack.enter_context(connected(gateway)).sendall(head("POST", f"{CHECK}?sleep=200"))
        wait_for(lambda: metric(gateway.url, "cotext_upstream_in_flight") == 8)
        assert gateway.http.post(CHECK).json()["code"] == "queue_full"
        assert gateway.http.post("/v1/wsi/induce").json()["code"] == "unavailable"
        assert gateway.http.get("/v1/services").is_success
    wait_for(lambda: gateway.http.post(CHECK).is_success)
