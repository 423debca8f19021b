"""A gateway with keys, before two services that ask for the gateway's own."""

import json
import time
from hashlib import sha256
from urllib.parse import quote

import httpx
import pytest

from cotext_gateway.keys import TokenBucket
from tests.gateway.stand_in import arrivals, stand_in
from tests.gateway.wire import exchange, head
from tests.servers import metric, started

USE, ADMIN, BUSY, SERVICE = "use-s3cret+/=", "admin-s3cret", "busy-s3cret", "service-s3cret"
TERMBASE = "/v1/terminology/termbases/law"


def bearer(key):
    return {"authorization": f"Bearer {key}"}


@pytest.fixture(scope="module")
def service():
    with stand_in("terminology", service_keys=f"next-s3cret,{SERVICE}") as server:
        yield server


@pytest.fixture(scope="module")
def gateway(service):
    keys = {"api_keys": f"{USE}, {BUSY}", "admin_keys": ADMIN, "service_keys": SERVICE}
    with (
        stand_in("wsi", service_keys="another") as misconfigured,
        started(
            "run",
            "gateway",
            upstreams__terminology=service.url,
            upstreams__wsi=misconfigured.url,
            rate_limit=0.01,
            rate_burst=100,
            cors_origins="https://app.example.org",
            **keys,
        ) as server,
    ):
        yield server


@pytest.mark.parametrize(
    "authorization",
    [None, "Bearer", "Bearer wrong", f"Bearer {USE[:-1]}", f"Basic {USE}", f"Bearer {SERVICE}", "Bearer é"],
)
@pytest.mark.parametrize("path", ["/v1/terminology/termbases", "/v1/services", "/v1/none/x", "/schema"])
def test_without_a_valid_key_the_answer_is_401(gateway, path, authorization):
    response = gateway.http.get(path, headers={"authorization": authorization.encode()} if authorization else {})
    assert (response.status_code, response.json()["code"]) == (401, "unauthorized")
    assert response.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize(
    "path",
    ["/", "/docs", "/static/docs.js", "/openapi.json", "/health/live", "/health/ready", "/metrics", "/v2/languages"],
)
def test_pages_and_probes_need_no_key_and_take_a_pod_address_as_host(gateway, path):
    assert gateway.http.get(path, headers={"host": "10.4.0.7:8080"}).status_code == 200


def test_metrics_need_a_key_from_behind_an_ingress(gateway):
    outside = {"x-forwarded-for": "203.0.113.9"}
    assert gateway.http.get("/metrics", headers=outside).status_code == 401
    assert gateway.http.get("/metrics", headers=outside | bearer(USE)).status_code == 200


def test_the_openapi_document_asks_for_a_bearer_key(gateway):
    document = gateway.http.get("/openapi.json").json()
    assert document["security"] == [{"key": []}]
    assert document["components"]["securitySchemes"]["key"]["scheme"] == "bearer"


@pytest.mark.parametrize(("method", "path"), [("PUT", TERMBASE), ("DELETE", TERMBASE), ("POST", f"{TERMBASE}/restore")])
def test_only_an_admin_key_changes_a_termbase(gateway, method, path):
    assert gateway.http.request(method, path, headers=bearer(USE)).json()["code"] == "forbidden"
    assert gateway.http.request(method, path, headers=bearer(ADMIN)).status_code == 200


@pytest.mark.parametrize("key", [USE, ADMIN])
def test_either_key_checks_a_text_and_the_service_sees_only_the_gateways(gateway, key):
    seen = gateway.http.post("/v1/terminology/check", headers={"authorization": f"bearer {key}"}).json()
    assert seen["headers"]["authorization"] == f"Bearer {SERVICE}"


@pytest.mark.parametrize(
    "spelling",
    [
        "/v1/terminology/termbases/law/restore/",
        "//v1//terminology//termbases/law/restore",
        "/v1/terminology/%74ermbases/law/restore",
        "/v1/terminology%2Ftermbases%2Flaw%2Frestore",
        "/v1/terminology/check/../termbases/law/restore",
        "/v1/terminology/check%2F%2E%2E%2Ftermbases/law/restore",
        "/v1/terminology/check%252F..%252Ftermbases/law/restore",
        "/v1/terminology/check;/termbases/law/restore",
        "/v1/terminology/termbases/law/restore#/v1/terminology/check",
        "/v1/terminology/termbases/law/restore?/v2/check",
        "/v1/terminology/termbases/law/v2/check",
        "/v2/../v1/terminology/termbases/law/restore",
        "/v2/languages/../../v1/terminology/termbases/law/restore",
        "/termbases/../v1/terminology/termbases/law/restore",
        "/static/../v1/terminology/termbases/law/restore",
        "/V1/Terminology/termbases/law/restore",
        "http://localhost/v1/terminology/termbases/law/restore",
    ],
)
def test_no_spelling_takes_a_use_key_to_a_change(gateway, service, spelling):
    headers = [f"Authorization: Bearer {USE}", "X-Request-ID: spelling", "X-HTTP-Method-Override: GET"]
    assert exchange(gateway, head("POST", spelling, *headers))[0] in {403, 404}
    assert arrivals(service, "spelling") == 0


@pytest.mark.parametrize("path", ["/v2/check", "/termbases/law/v2/check"])
@pytest.mark.parametrize("place", ["params", "data", "files"])
def test_languagetool_clients_send_their_key_as_a_field(gateway, path, place):
    def status(key):
        fields = {"text": "a&apiKey=wrong", "apiKey": key}
        form = {name: (None, value) for name, value in fields.items()} if place == "files" else fields
        return gateway.http.post(path, **{place: form}).status_code

    assert (status(USE), status("wrong"), status("")) == (200, 401, 401)


@pytest.mark.parametrize("path", [f"/key/{USE}/v2/check", f"/key/{quote(USE, safe='')}/v2/check", "/v2/check"])
def test_an_editors_key_does_not_reach_the_service(gateway, path):
    assert "s3cret" not in gateway.http.get(path, params={"apiKey": USE}).raise_for_status().text.replace(SERVICE, "")
    seen = gateway.http.post("/v2/check", data={"text": "a", "apiKey": USE, "language": "de"}).json()
    assert seen["sha256"] == sha256(b"text=a&apiKey=&language=de").hexdigest()


@pytest.mark.parametrize(
    "target", [f"{TERMBASE}?apiKey={ADMIN}", f"/key/{ADMIN}{TERMBASE}", f"/key/{ADMIN}/v1/services"]
)
def test_a_key_in_the_url_opens_nothing_else(gateway, target):
    assert gateway.http.get(target).status_code in {401, 404}


@pytest.mark.parametrize("status", [429, 500, 503])
def test_an_editor_gets_a_services_error_as_text(gateway, status):
    response = gateway.http.get(f"/key/{USE}/v2/check", params={"fail": status})
    assert (response.status_code, response.text[:7]) == (status, "Error: ")
    assert ("retry-after" in response.headers) is (status != 500)


def test_a_key_past_its_rate_gets_429_and_others_go_on(gateway):
    responses = [gateway.http.get("/v1/services", headers=bearer(BUSY)) for _ in range(101)]
    assert [response.status_code for response in responses] == [200] * 100 + [429]
    assert responses[-1].json()["code"] == "rate_limited"
    assert 1 < int(responses[-1].headers["retry-after"]) <= 100
    refusal = gateway.http.post("/v2/check", data={"apiKey": BUSY})
    assert (refusal.status_code, refusal.text[:7], "retry-after" in refusal.headers) == (429, "Error: ", True)
    assert gateway.http.get("/v1/services", headers=bearer(ADMIN)).status_code == 200
    assert metric(gateway.url, "cotext_rate_limited_total", client="api-2") == 2


def test_a_token_bucket_refills_at_its_rate_up_to_its_burst():
    bucket = TokenBucket(per_second=4, burst=2)
    assert [bucket.take(now) for now in (10, 10, 10, 10.125, 10.25)] == [0, 0, 0.25, 0.125, 0]
    assert [bucket.take(99) for _ in range(3)] == [0, 0, 0.25]
    unlimited = TokenBucket(per_second=0, burst=1)
    assert not any(unlimited.take(time.monotonic()) for _ in range(5))


def test_an_allowed_page_can_ask_before_it_has_a_key_and_can_read_the_refusal(gateway):
    page = {"origin": "https://app.example.org"}
    preflight = gateway.http.options(TERMBASE, headers=page | {"access-control-request-method": "PUT"})
    refusal = gateway.http.put(TERMBASE, headers=page)
    assert (preflight.status_code, refusal.status_code) == (204, 401)
    assert refusal.headers["access-control-allow-origin"] == "https://app.example.org"


def test_another_page_gets_no_permission_even_with_a_key(gateway):
    page = {"origin": "https://other.example.org"} | bearer(USE)
    assert gateway.http.options(TERMBASE, headers=page | {"access-control-request-method": "GET"}).status_code == 403
    assert "access-control-allow-origin" not in gateway.http.get(TERMBASE, headers=page).headers


def test_a_service_answers_only_its_gateway_and_probes(service):
    statuses = [service.http.put(TERMBASE, headers=bearer(key)).status_code for key in (ADMIN, SERVICE, "next-s3cret")]
    assert statuses == [401, 200, 200]
    assert httpx.get(f"{service.url}/health/ready", headers={"host": "10.4.0.7:8080"}).is_success


def test_a_wrong_service_key_is_not_blamed_on_the_user(gateway):
    response = gateway.http.post("/v1/wsi/induce", headers=bearer(USE))
    assert (response.status_code, response.json()["code"]) == (503, "service_key_refused")


def test_logs_are_json_and_hold_no_key_query_or_text(gateway, service):
    gateway.http.get("/termbases/zorblatt/v2/check", params={"apiKey": USE, "text": "zorblatt", "fail": 500})
    for rest in ("/termbases/zorblatt/v2/check?fail=500", "/v2/none", ""):
        gateway.http.get(f"/key/{USE}{rest}")
    gateway.http.post("/v1/zorblatt/x", content="zorblatt", headers=bearer(ADMIN))
    exchange(gateway, b"zorblatt s3cret\r\n\r\n")
    logs = gateway.log() + service.log()
    assert {"fault", "request"} <= {json.loads(line)["event"] for line in logs.splitlines()}
    assert '"client": "admin-1"' in logs
    everything = logs + gateway.http.get("/metrics").text
    assert "zorblatt" not in everything
    assert "s3cret" not in everything
