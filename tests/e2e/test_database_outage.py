"""PostgreSQL crashes and comes back while two terminology replicas, started together, serve checks and imports."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest

from tests.postgres import postgres as postgres
from tests.servers import metric, started, wait_for

TERMBASES = "/v1/terminology/termbases"
OFFICE = "concept,language,term,system\n1,it,giunta comunale,\n1,de,Gemeindeausschuss,ST\n1,de,Gemeindevorstand,AT\n"
CHECK = {"termbase": "office", "segments": [{"text": "Der Gemeindevorstand tagt."}]}


@pytest.fixture(scope="module")
def replicas(postgres):
    url = postgres.new_database()
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        starts = [started("run", "terminology", database_url=url) for _ in range(2)]
        yield list(threads.map(stack.enter_context, starts))


@pytest.fixture(scope="module")
def gateway(replicas):
    with started("run", "gateway", upstreams__terminology=",".join(replica.url for replica in replicas)) as running:
        wait_for(lambda: metric(running.url, "cotext_upstream_replicas", state="ready") == 2)
        yield running


@contextmanager
def repeating(call, clients):
    """Gives the list to which the clients append what `call` returns for 0, 1, 2…"""
    results, numbers, stop = [], count(), threading.Event()

    def client():
        while not stop.is_set():
            results.append(call(next(numbers)))
            time.sleep(0.02)

    with ThreadPoolExecutor(clients) as threads:
        running = [threads.submit(client) for _ in range(clients)]
        try:
            yield results
        finally:
            stop.set()
        for finished in running:
            finished.result()


def next_few(results, number=12):
    start = len(results)
    wait_for(lambda: len(results) >= start + number)
    return results[start : start + number]


def test_replicas_that_start_together_store_the_starter_once(gateway):
    versions = gateway.http.get(f"{TERMBASES}/starter/versions").json()["versions"]
    assert [(version["version"], version["origin"]) for version in versions] == [(1, "shipped")]


def test_checks_go_on_writes_get_503_and_nothing_is_lost(postgres, replicas, gateway):
    def check(_):
        return gateway.http.post("/v1/terminology/check", json=CHECK)

    def write(number):
        return number, gateway.http.put(f"{TERMBASES}/log", content=f"it,de\nufficio,Amt{number}\n")

    gateway.http.put(f"{TERMBASES}/office", content=OFFICE).raise_for_status()
    for replica in replicas:
        replica.http.post("/v1/terminology/check", json=CHECK).raise_for_status()

    with repeating(check, clients=3) as checks, repeating(write, clients=2) as writes:
        assert {response.status_code for _, response in next_few(writes)} == {200}
        with postgres.down("immediate"):
            wait_for(lambda: all("database unavailable" in replica.log() for replica in replicas))
            refusals = {(r.status_code, r.json()["code"], "retry-after" in r.headers) for _, r in next_few(writes)}
            assert refusals == {(503, "database_unavailable", True)}
            next_few(checks, 30)
            assert all(replica.is_ready() for replica in replicas)
        wait_for(lambda: all("database available" in replica.log() for replica in replicas))
        assert {response.status_code for _, response in next_few(writes)} == {200}

    assert {response.status_code for response in checks} == {200}
    assert {response.json()["results"][0]["findings"][0]["verdict"] for response in checks} == {"foreign"}
    assert {response.status_code for _, response in writes} == {200, 503}
    assert all(metric(replica.url, "cotext_database_calls_total", outcome="unavailable") for replica in replicas)

    acknowledged = [(response.json()["version"], number) for number, response in writes if response.is_success]
    assert len(dict(acknowledged)) == len(acknowledged)
    for version, number in acknowledged:
        exported = gateway.http.get(f"{TERMBASES}/log/export", params={"format": "csv", "version": version})
        assert f'"Amt{number}"' in exported.text
