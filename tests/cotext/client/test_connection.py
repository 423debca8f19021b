"""Both clients against a scripted server, which can fail in ways that a real one can't be made to on cue."""

import asyncio
import inspect
import json
import threading
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cotext import AsyncClient, Client
from cotext.api import corpus, errors, review
from cotext.api.review import NewDocument
from cotext.cli.transport import LoopbackTransport
from tests.servers import free_port

SIZE = (200, {}, {"size": 7, "k": 2})
HANG_UP, STALL = "hang up", "stall"


def refusal(status, code="code", retry_after=None):
    headers = {"retry-after": retry_after} if retry_after else {}
    return status, headers, {"title": "", "status": status, "code": code, "detail": "Why."}


class Scripted(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.requests.append(self)
        answer = self.server.script.pop(0)
        if answer == STALL:
            self.rfile.read()
        elif answer != HANG_UP:
            status, headers, body = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_GET = do_PUT = do_DELETE = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def listener():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as running:
        running.url = f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def server(listener, monkeypatch):
    listener.requests, listener.script = [], []
    monkeypatch.setenv("COTEXT_URL", listener.url)
    monkeypatch.delenv("COTEXT_API_KEY", raising=False)
    return listener


@pytest.fixture
def pauses(monkeypatch):
    """The pauses that a client asks for. They are noted and not waited."""
    noted, real = [], asyncio.sleep

    def note(seconds):
        noted.extend([seconds] if seconds else [])

    monkeypatch.setattr(time, "sleep", note)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: note(seconds) or real(0))
    return noted


def sample_size(client):
    return client.corpus.sample_size(100)


@pytest.fixture(params=[Client, AsyncClient, "command"])
def run(request, server, pauses):
    async def run(*script, call=sample_size, **options):
        server.script += script
        if request.param is AsyncClient:
            async with AsyncClient(**options) as client:
                return await call(client)
        with Client(transport=LoopbackTransport() if request.param == "command" else None, **options) as client:
            return call(client)

    return run


async def test_a_full_or_starting_server_is_waited_for_as_long_as_it_asks(run, pauses):
    assert (await run(refusal(429, retry_after="3"), refusal(503, retry_after="8"), SIZE)).size == 7
    assert 3 <= pauses[0] <= 3.75
    assert 8 <= pauses[1] <= 10


async def test_retry_after_may_be_a_date(run, pauses):
    await run(refusal(503, retry_after=format_datetime(datetime.now(UTC) + timedelta(seconds=20), usegmt=True)), SIZE)
    assert 10 < pauses[0] <= 25


@pytest.mark.parametrize(("retry_after", "attempts"), [("4", 3), ("3600", 1), ("soon", 1), ("9" * 400, 1), (None, 1)])
async def test_waiting_is_bounded(run, server, pauses, retry_after, attempts):
    with pytest.raises(errors.QueueFullError):
        await run(*[refusal(429, retry_after=retry_after)] * 5, max_wait=11)
    assert (len(server.requests), sum(pauses) <= 11) == (attempts, True)


async def test_an_error_says_how_long_the_server_asked_to_wait(run):
    with pytest.raises(errors.QueueFullError) as raised:
        await run(refusal(429, "rate_limited", "90"))
    assert (raised.value.code, raised.value.retry_after) == ("rate_limited", 90)


async def test_a_computation_is_sent_again_after_a_broken_connection(run):
    assert (await run(HANG_UP, SIZE)).size == 7
    with pytest.raises(errors.UnavailableError, match="broke"):
        await run(HANG_UP, HANG_UP, HANG_UP, SIZE)


@pytest.mark.parametrize("failure", [HANG_UP, refusal(503, retry_after="1")], ids=["broken", "503"])
@pytest.mark.parametrize(
    "call",
    [
        lambda client: client.corpus.generate(["Una frase."]),
        lambda client: client.termbases.upload("t", b"it,de"),
        lambda client: client.termbases.restore("t", 1),
        lambda client: client.termbases.delete("t"),
        lambda client: client.review.add("c", [NewDocument("Text.")]),
        lambda client: client.call(corpus.GENERATE, corpus.GenerateRequest(["Una frase."])),
        lambda client: client.send("POST", "/v1/new"),
    ],
    ids=["generate", "upload", "restore", "delete", "add", "call", "unknown"],
)
async def test_a_write_that_may_have_arrived_is_sent_once(run, server, call, failure):
    with pytest.raises(errors.UnavailableError):
        await run(failure, SIZE, call=call)
    assert len(server.requests) == 1


async def test_a_write_that_was_refused_as_too_many_is_sent_again(run, server):
    await run(refusal(429, retry_after="1"), (204, {}, b""), call=lambda client: client.termbases.delete("t"))
    assert len(server.requests) == 2


async def test_call_repeats_what_its_endpoint_declares_repeatable(run):
    def call(client):
        return client.call(corpus.SAMPLE_SIZE, corpus.SampleSizeRequest(100))

    assert (await run(HANG_UP, refusal(503, retry_after="1"), SIZE, call=call)).size == 7


async def test_parameters_fill_the_path_and_then_the_query(run, server):
    def call(client):
        return client.call(review.EXPORT, name="a b?", split="dev", content=None)

    assert await run((200, {}, b"not JSON"), call=call) == b"not JSON"
    assert server.requests[0].path == "/v1/boundary/collections/a%20b%3F/export?split=dev"


async def test_a_server_that_asks_for_no_wait_is_not_called_without_end(run, server, pauses):
    with pytest.raises(errors.QueueFullError):
        await run(*[refusal(429, retry_after="0")] * 100, max_wait=5)
    assert (len(server.requests) < 10, sum(pauses)) == (True, pytest.approx(5, abs=0.1))


def test_a_body_that_can_be_read_only_once_is_sent_once(server, pauses):
    server.script += [refusal(429, retry_after="1"), SIZE]
    with pytest.raises(errors.QueueFullError):
        Client().send("PUT", "/v1/new", content=iter([b"ab"]), headers={"content-length": "2"})


async def test_headers_for_httpx_go_with_every_request(run, server):
    await run(SIZE, headers={"x-team": "legal"})
    assert server.requests[0].headers["x-team"] == "legal"


async def test_the_chat_endpoints_refusal_is_passed_on_at_once(run):
    with pytest.raises(errors.QueueFullError):
        await run(refusal(429, "chat_rate_limited", "1"), call=lambda client: client.corpus.generate(["Una frase."]))


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (refusal(400), errors.InvalidInputError),
        (refusal(401), errors.UnauthorizedError),
        (refusal(403), errors.ForbiddenError),
        (refusal(404), errors.NotFoundError),
        (refusal(409), errors.ConflictError),
        (refusal(413), errors.TooLargeError),
        (refusal(500), errors.CotextError),
        (refusal(504), errors.DeadlineError),
        ((413, {}, b"<html>A proxy's page"), errors.TooLargeError),
        ((414, {}, b""), errors.TooLargeError),
        ((431, {}, b""), errors.TooLargeError),
        ((502, {}, b"<html>\xff"), errors.UnavailableError),
        ((200, {}, b"<html>Another program"), errors.CotextError),
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
async def test_each_kind_of_error_has_its_class(run, answer, kind):
    with pytest.raises(errors.CotextError) as raised:
        await run(answer)
    assert type(raised.value) is kind


async def test_the_key_comes_from_the_argument_or_else_the_environment(run, server, monkeypatch):
    await run(SIZE)
    monkeypatch.setenv("COTEXT_API_KEY", "stored\n")
    await run(SIZE)
    await run(SIZE, key="given")
    assert [request.headers["authorization"] for request in server.requests] == [None, "Bearer stored", "Bearer given"]


async def test_a_timeout_is_the_servers_deadline_and_ends_the_wait_for_a_silent_one(run, server, monkeypatch):
    monkeypatch.setattr("cotext.client.connection._GRACE_SECONDS", 0)
    with pytest.raises(errors.DeadlineError):
        await run(STALL, timeout=0.5)
    assert [request.headers["x-timeout-ms"] for request in server.requests] == ["500"]


async def test_no_server_is_reported_with_how_to_start_one_and_without_secrets(run):
    with pytest.raises(errors.UnavailableError, match="cotext serve") as raised:
        await run(url=f"http://me:secret@127.0.0.1:{free_port()}", key="secret")
    assert "secret" not in str(raised.value)


async def test_a_url_may_lack_its_scheme_and_have_a_path(run, server):
    await run(SIZE, url=f"{server.url.removeprefix('http://')}/nlp/")
    assert server.requests[0].path == "/nlp/v1/corpus/sample-size"


async def test_a_server_on_this_machine_is_not_reached_through_a_proxy(run, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    assert (await run(SIZE)).size == 7


@pytest.mark.parametrize(
    "options", [{"url": "ftp://localhost"}, {"url": "localhost:port"}, {"key": "a\nb"}, {"key": "ä"}, {"timeout": 0}]
)
def test_a_wrong_option_is_refused(options):
    with pytest.raises(errors.InvalidInputError):
        Client(**options)


@pytest.mark.parametrize("name", ["", "..", "a/versions"])
def test_a_name_cannot_lead_to_another_endpoint(server, name):
    with pytest.raises(errors.InvalidInputError, match="cannot be a name"):
        Client().termbases.delete(name)


def public_signatures(owner):
    members = {name: member for name, member in inspect.getmembers(owner) if not name.startswith("_")}
    return {
        name: inspect.signature(each) if callable(each) else public_signatures(each) for name, each in members.items()
    }


def test_both_clients_have_the_same_methods():
    awaited = public_signatures(AsyncClient())
    awaited["close"] = awaited.pop("aclose")
    assert public_signatures(Client()) == awaited


def test_help_shows_a_methods_fields():
    method = Client().concreteness.texts
    assert (method.__name__, list(inspect.signature(method).parameters)) == ("texts", ["language", "texts", "on_error"])
