"""HTTP messages: requests to an app in this process, and a chat endpoint's answers.

An input is a first line, headers, a blank line and a body. The termbase routes are the real ones, on SQLite. Other
handlers read the request as the real ones do, and stop before the model.
"""

import asyncio
import re
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from urllib.parse import parse_qsl, unquote, urlencode

import httpx
from litestar import Request, post, route

from cotext.api import languagetool, terminology
from cotext.api.endpoints import ENDPOINTS
from cotext.api.envelope import Input
from cotext.api.terminology import Edit
from cotext.chat.protocol import Reply, read_answer
from cotext.serving.app import App
from cotext.serving.uploads import FileForm
from cotext_terminology.languagetool.forms import count_in, fields_of, words_in
from cotext_terminology.languagetool.protocol import answer
from cotext_terminology.languagetool.query import query_of
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.routes import router
from cotext_terminology.store.store import TermbaseStore
from tests.fuzzing.mutation import mutated, mutated_text

# The HTTP server refuses any other request before the app sees it.
_REQUEST_LINE = re.compile(rb"([A-Z]+) (/[!-~]*)")
_HEADER = re.compile(rb"(?!content-length|transfer-encoding)([a-z-]+): ([\t -~\x80-\xff]*)")


def mutate(content, donors, random):
    head, _, body = content.partition(b"\n\n")
    if not body or random.random() < 0.3:
        lines = head.decode("latin-1").split("\n")
        at = random.randrange(len(lines))
        name, separator, value = lines[at].partition(": " if at else random.choice("?/"))
        value = _form(value, donors, random) if separator == "?" else mutated_text(value, donors, random)
        lines[at] = name + separator + value.replace("\n", "")
        head = "\n".join(lines).encode("latin-1", "replace")
    elif b"urlencoded" in head and random.random() < 0.7:
        body = _form(body.decode("latin-1"), donors, random).encode()
    else:
        body = mutated(body, tuple(donor.partition(b"\n\n")[2] for donor in donors), random)
    return head + b"\n\n" + body


def _form(form, donors, random):
    fields = parse_qsl(form) or [("a", "")]
    at = random.randrange(len(fields))
    fields[at] = fields[at][0], mutated_text(fields[at][1], donors, random)
    return urlencode(fields, errors="surrogatepass")


def _parts(content):
    head, _, body = content.partition(b"\n\n")
    first, *lines = head.split(b"\n")
    return first, [header.groups() for header in map(_HEADER.fullmatch, lines) if header], body


def chat_answer(content, random):
    first, headers, body = _parts(content)
    if status := re.fullmatch(rb"HTTP/1.1 ([2-5]\d\d)", first):
        read = read_answer(httpx.Response(int(status[1]), headers=headers, content=body))
        return read if isinstance(read, Reply) else (read.error.problem(), read.wait)
    return None


class Server:
    def __enter__(self):
        self._loop, self._stack = asyncio.new_event_loop(), AsyncExitStack()
        folder = self._stack.enter_context(TemporaryDirectory())
        self._stack.enter_context(patch("cotext.serving.middleware.log", new=_Silent()))
        self._faults = []
        self._stack.enter_context(patch("cotext.serving.problems.log_fault", lambda e, _: self._faults.append(e)))
        settings = TerminologySettings(database_url=f"sqlite:///{folder}/a.db", max_items=50)
        routes = [router(settings), _upload, _check, _words, *_json_routes()]
        app = App(routes, {"store": TermbaseStore.open(settings)})
        self._app = self._loop.run_until_complete(self._stack.enter_async_context(app.opened(settings)))

    def __exit__(self, *_):
        self._loop.run_until_complete(self._stack.aclose())
        self._loop.close()

    def request(self, content, random):
        first, headers, body = _parts(content)
        if line := _REQUEST_LINE.fullmatch(first):
            # Lists are counted before they are decoded only in a body with many commas.
            if b"[" in body and random.random() < 0.02:
                body = body.replace(b"[", b"[" + random.choice([b"0,", b"[],", b'"\\",",']) * 50_000, 1)
            self._loop.run_until_complete(self._send(line[1].decode(), line[2], headers, body))
        if self._faults:
            raise self._faults.pop()

    async def _send(self, method, url, headers, body):
        path, _, query = url.partition(b"?")
        scope = {"type": "http", "http_version": "1.1", "scheme": "http", "method": method, "root_path": ""}
        scope |= {"path": unquote(path), "raw_path": path, "query_string": query}
        scope |= {"headers": [*headers, (b"content-length", b"%d" % len(body))], "client": None, "server": None}
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "http.request", "body": body, "more_body": False})
        await self._app(scope, received.get, sent.put)
        assert sent.get_nowait()["status"] != 500 or self._faults


class _Silent:
    def info(self, *_, **__):
        pass


def _json_routes():
    for endpoint in (each for endpoints in ENDPOINTS.values() for each in endpoints):
        if issubclass(endpoint.request, Input) and "/termbases" not in endpoint.path:

            async def echo(data: endpoint.request) -> Any:
                return data

            yield route(re.sub(r"\{\w+\}", "a", endpoint.path), http_method=endpoint.method)(echo)


@post(terminology.DOCUMENTS.path)
async def _upload(request: Request) -> list[str]:
    return [file.name for file in (await FileForm(["file"], ["source"]).read(request, None)).values()]


@route(languagetool.CHECK.path, http_method=["GET", "POST"])
async def _check(request: Request) -> dict:
    query = query_of(await fields_of(request))
    text, units = query.text, query.text.original.encode("utf-16-le")
    for word in list(re.finditer(r"\S+", text.plain))[:50]:
        offset, length = text.span(*word.span())
        marked = units[2 * offset : 2 * (offset + length)].decode("utf-16-le")
        assert text.edited(*word.span(), [Edit(*word.span(), word[0])]) in (marked, None)
    query.is_german(text.plain)
    return answer(query.language, [])


@post(languagetool.ADD_WORD.path)
async def _words(request: Request) -> list:
    fields = await fields_of(request)
    return [count_in(fields, "limit"), *words_in(fields)]
