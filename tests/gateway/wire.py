"""HTTP written by hand, for what no client library would send."""

import json
import socket
from contextlib import contextmanager, suppress
from http.client import HTTPResponse


@contextmanager
def connected(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        yield connection


def head(method, target, *headers):
    return "\r\n".join([f"{method} {target} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode("latin-1")


def answer(connection):
    response = HTTPResponse(connection)
    response.begin()
    body = response.read()
    return response.status, json.loads(body) if "json" in response.getheader("content-type", "") else body


def is_closed(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


def exchange(server, data):
    with connected(server) as connection:
        connection.sendall(data)
        return answer(connection)
