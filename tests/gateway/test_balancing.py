"""Two replicas behind a gateway. Each test leaves both ready."""

import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from threading import Event

import httpx
import pytest

from tests.gateway.stand_in import arrivals, stand_in
from tests.gateway.wire import answer, connected, head
from tests.servers import metric, started, wait_for

COMPUTATION, WRITE = "/v1/boundary/pairs", "/v1/boundary/collections/speeches"


class Cluster:
    def __init__(self, stack):
        self._stack = stack
        self.replicas = [stack.enter_context(stand_in("boundary", drain_seconds=2)) for _ in range(2)]
        urls = ",".join(replica.url for replica in self.replicas)
        self.gateway = stack.enter_context(started("run", "gateway", upstreams__boundary=urls, silence_seconds=3))
        self.http = self.gateway.http

    def restart(self, index, **settings):
        self.replicas[index].process.wait(60)
        self.replicas[index] = self._stack.enter_context(
            stand_in("boundary", port=self.replicas[index].port, **settings)
        )

    def ready(self):
        return self.http.get("/v1/services").json()["services"][0]["replicas"]["ready"]

    def ports(self, query="", requests=30):
        """Count who answers requests that come one by one over one connection."""
        return Counter(self.http.post(COMPUTATION + query).raise_for_status().json()["port"] for _ in range(requests))

    def arrivals(self, request_id):
        return sum(arrivals(replica, request_id) for replica in self.replicas)

    @contextmanager
    def under_load(self, paths):
        """Collect the statuses while a client for each path sends request after request."""
        statuses, done = [], Event()

        def client(path):
            with httpx.Client(base_url=self.gateway.url, timeout=120) as http:
                while not done.is_set():
                    statuses.append(http.post(f"{path}?sleep=0.05", content=b"{}").status_code)

        with ThreadPoolExecutor(len(paths)) as pool:
            clients = [pool.submit(client, path) for path in paths]
            try:
                wait_for(lambda: len(statuses) > len(paths))
                yield statuses
            finally:
                done.set()
        for finished in clients:
            finished.result()


@pytest.fixture(scope="module")
def running():
    with ExitStack() as stack:
        yield Cluster(stack)


@pytest.fixture
def cluster(running):
    wait_for(lambda: running.ready() == 2 and len(running.ports()) == 2)
    return running


def listens(server):
    with suppress(ConnectionError), connected(server):
        return True
    return False


def test_requests_avoid_the_replica_that_has_work_outstanding(cluster):
    with connected(cluster.gateway) as connection:
        connection.sendall(head("POST", f"{COMPUTATION}?sleep=200", "X-Request-ID: long"))
        wait_for(lambda: cluster.arrivals("long"))
        [idle] = [replica.port for replica in cluster.replicas if not arrivals(replica, "long")]
        assert cluster.ports() == {idle: 30}


def test_a_full_replica_hands_over_to_the_other(cluster):
    first, second = (replica.port for replica in cluster.replicas)
    assert cluster.ports(f"?fail=429&on={first}") == {second: 30}
    response = cluster.http.post(f"{COMPUTATION}?fail=429")
    assert (response.status_code, response.headers["retry-after"]) == (429, "1")


@pytest.mark.parametrize(
    ("path", "status", "deliveries"), [(COMPUTATION, 500, 2), (COMPUTATION, 503, 1), (WRITE, 500, 1)]
)
def test_a_request_that_fails_everywhere_takes_no_replica_out(cluster, path, status, deliveries):
    name = f"fails-{status}-{deliveries}"
    for _ in range(8):
        assert cluster.http.post(f"{path}?fail={status}", headers={"x-request-id": name}).status_code == status
    assert cluster.arrivals(name) == 8 * deliveries
    assert len(cluster.ports()) == 2


def test_a_rolling_restart_fails_no_request_and_no_write(cluster):
    with cluster.under_load([COMPUTATION] * 4 + [WRITE] * 2) as statuses:
        for index in (0, 1):
            wait_for(lambda: cluster.ready() == 2)
            old = cluster.replicas[index]
            old.process.terminate()
            cluster.restart(index)
            assert old.process.returncode == 0
            wait_for(lambda new=cluster.replicas[index]: '"arrived"' in new.log())
    assert set(statuses) == {200}


def test_kill_9_of_a_replica_fails_no_request(cluster):
    retries = metric(cluster.gateway.url, "cotext_upstream_retries_total")
    with cluster.under_load([COMPUTATION] * 8) as statuses:
        wait_for(lambda: metric(cluster.replicas[0].url, "cotext_requests_in_flight") > 1)
        cluster.replicas[0].process.kill()
        wait_for(lambda: cluster.ready() == 1)
        assert cluster.http.put(WRITE, content=b"{}").is_success
        cluster.restart(0)
        wait_for(lambda: '"arrived"' in cluster.replicas[0].log())
    assert set(statuses) == {200}
    assert metric(cluster.gateway.url, "cotext_upstream_retries_total") > retries


@pytest.mark.parametrize("method", ["POST", "DELETE"])
def test_a_write_that_may_have_been_carried_out_is_never_repeated(cluster, method):
    response = cluster.http.request(method, f"{WRITE}?die=1", headers={"x-request-id": method})
    assert (response.status_code, response.json()["code"]) == (503, "outcome_unknown")
    assert cluster.arrivals(method) == 1
    # The gateway does not know yet that the replica is gone. A write that could not arrive goes to the other.
    assert all(cluster.http.request(method, WRITE).is_success for _ in range(10))
    cluster.restart(next(index for index, replica in enumerate(cluster.replicas) if arrivals(replica, method)))


def test_a_replica_that_freezes_loses_its_requests_to_the_other_and_comes_back(cluster):
    frozen, other = cluster.replicas
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(8) as pool:
            responses = list(pool.map(lambda _: cluster.http.post(f"{COMPUTATION}?sleep=0.2"), range(8)))
        assert {response.json()["port"] for response in responses} == {other.port}
        wait_for(lambda: cluster.ready() == 1)
    finally:
        frozen.process.send_signal(signal.SIGCONT)
    wait_for(lambda: frozen.port in cluster.ports())


def test_a_replica_that_fails_what_the_other_answers_is_taken_out(cluster):
    failing, healthy = cluster.replicas
    faults = failing.log().count('"fault"')
    assert cluster.ports(f"?fail=500&on={failing.port}", requests=40) == {healthy.port: 40}
    assert 3 <= failing.log().count('"fault"') - faults < 8
    assert '"state": "failing"' in cluster.gateway.log()


def test_on_sigterm_a_gateway_turns_unready_serves_on_finishes_its_work_and_exits(running):
    service = running.replicas[1]
    with started("run", "gateway", upstreams__boundary=service.url, drain_seconds=2) as gateway:
        with connected(gateway) as connection, connected(gateway) as late:
            connection.sendall(head("POST", f"{COMPUTATION}?sleep=3", "X-Request-ID: last"))
            wait_for(lambda: arrivals(service, "last"))
            gateway.process.terminate()
            wait_for(lambda: gateway.http.get("/health/ready").json().get("code") == "draining", seconds=10)
            assert gateway.http.get("/health/live").is_success
            wait_for(lambda: gateway.http.post(COMPUTATION).raise_for_status().headers.get("connection") == "close", 10)
            late.sendall(head("POST", f"{WRITE}?sleep=3"))
            wait_for(lambda: not listens(gateway))
            assert (answer(late)[0], answer(connection)[0]) == (200, 200)
        assert gateway.process.wait(60) == 0


def test_ctrl_c_lets_a_request_finish_and_a_second_ends_the_process():
    with stand_in("boundary", drain_seconds=200) as service, connected(service) as short, connected(service) as long:
        short.sendall(head("POST", f"{COMPUTATION}?sleep=1", "X-Request-ID: both"))
        long.sendall(head("POST", f"{COMPUTATION}?sleep=200", "X-Request-ID: both"))
        wait_for(lambda: arrivals(service, "both") == 2)
        service.process.send_signal(signal.SIGINT)
        wait_for(lambda: not listens(service))
        assert answer(short)[0] == 200
        assert service.process.poll() is None
        service.process.send_signal(signal.SIGINT)
        assert service.process.wait(60) == 0
        assert "Traceback" not in service.log()


def test_a_client_that_never_reads_does_not_keep_a_process_from_ending():
    with stand_in("boundary", timeout_seconds=1) as service, connected(service) as connection:
        connection.sendall(head("GET", f"{WRITE}?bytes=50000000"))
        connection.recv(1)
        service.process.terminate()
        assert service.process.wait(60) == 0
