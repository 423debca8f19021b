"""Pass a request to its service, and the answer back."""

from typing import Any
from urllib.parse import quote, unquote_to_bytes

from litestar import HttpMethod, Request, Response, route

from cotext.api.errors import NotFoundError
from cotext.serving.context import this_request
from cotext_gateway.upstreams import Upstreams

_METHODS = [HttpMethod.GET, HttpMethod.POST, HttpMethod.PUT, HttpMethod.DELETE]
_REQUEST_HEADERS = ("accept", "content-type", "content-length")
_HOP_HEADERS = {"connection", "content-length", "date", "keep-alive", "transfer-encoding"}
_URL_CHARACTERS = "%/?:@!$&'()*+,;="


@route("/v1/{service:str}/{rest:path}", http_method=_METHODS, include_in_schema=False)
async def to_service(request: Request[Any, Any, Any], upstreams: Upstreams) -> Response[bytes]:
    return await _forward(request, upstreams, request.path_params["service"])


@route(["/v2/{rest:path}", "/termbases/{rest:path}"], http_method=_METHODS, include_in_schema=False)
async def to_languagetool(request: Request[Any, Any, Any], upstreams: Upstreams) -> Response[bytes]:
    """LanguageTool's clients fix these paths."""
    return await _forward(request, upstreams, "terminology")


async def _forward(request: Request[Any, Any, Any], upstreams: Upstreams, service: str) -> Response[bytes]:
    context = this_request()
    headers = {name: request.headers[name] for name in _REQUEST_HEADERS if name in request.headers}
    headers = {name: value for name, value in headers.items() if value.isascii() and value.isprintable()}
    headers["x-request-id"] = context.request_id
    # A termbase may be hundreds of megabytes, so it is never held here.
    body = request.stream() if request.method == "PUT" else await request.body()
    headers["x-timeout-ms"] = str(max(1, round((context.timeout - context.elapsed) * 1000)))
    answer = await upstreams.send(service, request.method, _target(request), headers, body)
    passed = {name: value for name, value in answer.headers.items() if name not in _HOP_HEADERS}
    return Response(answer.content, status_code=answer.status_code, headers=passed)


def _target(request: Request[Any, Any, Any]) -> bytes:
    path, query = request.scope["raw_path"], request.scope["query_string"]
    if {b".", b".."} & set(unquote_to_bytes(path).split(b"/")):
        raise NotFoundError("There is no such path: it has a dot segment. /docs lists the endpoints.")
    return quote(path + b"?" + query if query else path, safe=_URL_CHARACTERS).encode()
