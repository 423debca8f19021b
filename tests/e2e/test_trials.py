"""The whole system under odd input, mixed load and overload. The benchmarks run the last two at full length."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
import schemathesis

from cotext.services import service_names
from tests.benchmarks.overload import overload
from tests.benchmarks.traffic import Traffic
from tests.e2e.samples import SLOT, Samples, filled
from tests.servers import metric, started, wait_for

# More than the default also switches on schemathesis's slower phases.
EXAMPLES = int(os.environ.get("COTEXT_FUZZ_EXAMPLES", 5))
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"

ODD_JSON = {
    "lone surrogate": rb'"a\ud800b"',
    "NUL": rb'"a\u0000b"',
    "only NUL": rb'"\u0000"',
    "empty": b'""',
    "NaN": b"NaN",
    "past a float": b"1e999",
    "past an integer": b"9" * 30,
    "deep list": b"[" * 20_000 + b"]" * 20_000,
    "deep object": b'{"a":' * 20_000 + b"1" + b"}" * 20_000,
}
ODD_PARAMETERS = ["a%ED%A0%80b", "a%00b", "%FF", "NaN", "-1", "9" * 30, "%22%5Cud800%22", "%5B" * 5000]
TEXT = "Rain fell. The river rose. The tax rose too. Nobody liked it. Summer came."


@pytest.fixture(scope="module")
def server():
    with started("serve", queue_tokens=500) as running:
        yield running


@pytest.fixture(scope="module")
def document(server):
    return server.http.get("/openapi.json").json()


def is_fault(response):
    """With no chat endpoint configured, 503 is the right answer to a valid `generate`."""
    return response.status_code >= 500 and response.json()["code"] != "chat_not_configured"


def store_something(server):
    """Give path parameters that name something, so that requests get past a 404."""
    server.http.put("/v1/terminology/termbases/odd?format=csv", content="concept,language,term\n1,de,Haus\n1,it,casa\n")
    body = {"documents": [{"text": TEXT}], "topics": [{"name": "tax"}]}
    server.http.post("/v1/boundary/collections/odd/add", json=body).raise_for_status()
    return server.http.get("/v1/boundary/collections/odd/passages").json()["passages"][0]["id"]


def odd_requests(samples, path, operation, passage, valid):
    """Give a name, a URL and a body for each odd value in each place of an operation."""

    def url(**values):
        return re.sub(r"{(\w+)}", lambda match: values.get(match[1], "odd" if match[1] == "name" else passage), path)

    schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
    valid = valid or (schema and samples.valid(schema))
    body = filled(valid, b"") if schema else b""
    for parameter in operation.get("parameters", ()):
        for value in ODD_PARAMETERS:
            name = parameter["name"]
            place = url(**{name: value}) if parameter["in"] == "path" else f"{url()}?{name}={value}"
            yield f"{name}={value[:20]}", place, body
    for slotted in samples.with_slots(schema, valid) if schema else [SLOT]:
        for name, raw in ODD_JSON.items():
            yield f"{name} in {slotted}", url(), filled(slotted, raw)
    yield "nothing odd", url(), body


def test_the_document_covers_every_service_and_has_no_two_operations_of_one_id(document):
    operations = [operation for item in document["paths"].values() for operation in item.values()]
    assert {operation["tags"][0] for operation in operations} == {"gateway", *service_names()}
    assert len({operation["operationId"] for operation in operations}) == len(operations)


def test_surrogates_nul_nan_and_nesting_give_no_5xx_and_no_reply_outside_the_schema(server, document):
    samples, api = Samples(document), schemathesis.openapi.from_dict(document)
    instances = [{"id": 1, "text": "The bank rose."}]
    induced = server.http.post("/v1/wsi/induce", json={"word": "bank", "language": "en", "instances": instances})
    # No schema can say how to make an inventory.
    bodies = {"/v1/wsi/assign": {"inventory": induced.json()["inventory"], "instances": instances}}
    faults, statuses = [], set()
    for path, item in document["paths"].items():
        for method, operation in item.items():
            for name, url, body in odd_requests(samples, path, operation, store_something(server), bodies.get(path)):
                response = server.http.request(method, url, content=body)
                statuses.add(response.status_code)
                if is_fault(response) or not api[path][method].is_valid_response(response):
                    faults.append(f"{method} {path}, {name}: {response.status_code} {response.text[:200]}")
    assert not faults, "\n".join(faults)
    assert {200, 400, 404} <= statuses


@pytest.mark.parametrize("field", ["text", "data", "language", "mode", "disabledRules", "enabledOnly", "apiKey"])
def test_odd_values_in_languagetools_form_give_no_5xx(server, field):
    annotated = [quote(b'{"annotation": [{"text": %s}]}' % raw) for raw in ODD_JSON.values()]
    others = "language=de" if field == "data" else "language=de&text=Tarifvertrag"
    for value in ODD_PARAMETERS + annotated:
        assert server.http.post("/v2/check", content=f"{others}&{field}={value}").status_code in {200, 400}, value[:80]


def test_mixed_load_leaves_no_request_behind(server):
    for job in Traffic(server.http).jobs * 2:
        job()
    for url in (server.url, *map(server.url_of, service_names())):
        wait_for(
            lambda url=url: not metric(url, "cotext_requests_in_flight") and not metric(url, "cotext_queued_tokens")
        )


async def test_five_times_the_capacity_gives_only_200_429_and_504_and_health_answers(server):
    outcome = await overload(server, seconds=3)
    assert {200, 429} <= set(outcome.statuses) <= {200, 429, 504}
    assert set(outcome.health_statuses) == {200}
    pair = {"first": "Rain fell.", "second": "The river rose."}
    assert server.http.post("/v1/boundary/next-sentence", json={"pairs": [pair]}).is_success


# Last, since it may delete the starter termbase.
def test_schemathesis_finds_no_5xx_and_no_reply_outside_the_schema(server, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(
        '[[operations]]\ninclude-path = "/v1/corpus/generate"\n'
        'checks.not_a_server_error.expected-statuses = ["2xx", "4xx", "503"]\n'
    )
    phases = "examples,fuzzing" if EXAMPLES <= 5 else "examples,coverage,fuzzing,stateful"
    options = f"--checks {CHECKS} --phases {phases} --max-examples {EXAMPLES} --seed 1 --suppress-health-check all"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json", *options.split()]
    done = subprocess.run([*command, "--request-timeout", "300"], cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout)
    assert done.returncode == 0, done.stderr
