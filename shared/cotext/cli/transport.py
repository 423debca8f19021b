"""How commands reach a server on their own machine.

httpx's own transport imports httpcore, and with it anyio and trio, which takes longer than a short command's work.
Plain HTTP on loopback needs none of what they add: no TLS, no proxy, and no pool, since a connection costs little.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException

import httpx


class LoopbackTransport(httpx.BaseTransport):
    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url, timeouts = request.url, request.extensions["timeout"]
        with closing(HTTPConnection(url.host, url.port or 80, timeouts["connect"])) as connection:
            with _raising(httpx.ConnectError, httpx.ConnectTimeout):
                connection.connect()
            connection.sock.settimeout(timeouts["read"])
            with _raising(httpx.ReadError, httpx.ReadTimeout):
                _send(connection, request)
                with connection.getresponse() as answer:
                    headers = httpx.Headers(answer.getheaders(), encoding="latin-1")
                    return httpx.Response(answer.status, headers=headers.raw, stream=httpx.ByteStream(answer.read()))


def _send(connection: HTTPConnection, request: httpx.Request) -> None:
    connection.putrequest(request.method, request.url.raw_path.decode(), skip_host=True, skip_accept_encoding=True)
    for name, value in request.headers.raw:
        connection.putheader(name.decode(), value)
    # A server may refuse a request and hang up before the body ends. Its answer can still be read.
    with suppress(ConnectionError):
        connection.endheaders(request.read(), encode_chunked="transfer-encoding" in request.headers)


@contextmanager
def _raising(failure: type[httpx.TransportError], timeout: type[httpx.TimeoutException]) -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise timeout(str(error)) from error
    except (OSError, HTTPException, ValueError) as error:
        raise failure(str(error)) from error
