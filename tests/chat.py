"""A stand-in for an OpenAI-compatible chat endpoint, on a real port."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    body: object
    headers: dict | None = None


HANG_UP = Answer(0, None)


def completion(text, finish_reason="stop", **fields):
    choice = {"index": 0, "message": {"role": "assistant", "content": text, **fields}, "finish_reason": finish_reason}
    return Answer(200, {"id": "chatcmpl-1", "object": "chat.completion", "model": "mock", "choices": [choice]})


def failure(status, code=None, message="It failed.", param=None, headers=None):
    return Answer(status, {"error": {"message": message, "type": "error", "param": param, "code": code}}, headers)


class MockChat(ThreadingHTTPServer):
    """Gives the answers of `script` in turn, and then what `respond` makes of a request's body.

    An answer is a reply's text or an `Answer`. `requests` and `headers` hold what came in.
    """

    request_queue_size = 64

    def __init__(self, respond, host):
        super().__init__((host, 0), _Handler)
        self.url = f"http://{host}:{self.server_port}/v1"
        self.settings = {"chat_url": self.url, "chat_model": "mock"}
        self._lock = threading.Lock()
        self._at_once = 0
        self.reset(respond=respond)

    def reset(self, *script, respond=None):
        self.script, self.respond = list(script), respond or (lambda _: failure(400))
        self.requests, self.headers, self.most_at_once = [], [], 0

    def answer(self, body, headers):
        with self._lock:
            self.requests.append(body)
            self.headers.append(headers)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            answer = self.script.pop(0) if self.script else None
        try:
            answer = self.respond(body) if answer is None else answer
        finally:
            with self._lock:
                self._at_once -= 1
        return completion(answer) if isinstance(answer, str) else answer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        answer = self.server.answer(body, self.headers) if self.path == "/v1/chat/completions" else failure(404)
        if answer is HANG_UP:
            return
        content = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        headers = {"content-type": "application/json", "content-length": len(content), **(answer.headers or {})}
        with suppress(ConnectionError):
            self.send_response(answer.status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def mock_chat(respond=None, host="127.0.0.1"):
    with MockChat(respond, host) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
