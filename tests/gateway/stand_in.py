"""A service with no model, on the real serving layer. It tells what reached it, and misbehaves when its query asks."""

import asyncio
import os
import sys
from contextlib import contextmanager
from hashlib import sha256

import uvloop
from litestar import Request, Response, Router, route

from cotext.api.envelope import ModelInfo
from cotext.api.errors import InvalidInputError, QueueFullError, UnavailableError
from cotext.runtime import health
from cotext.runtime.context import this_request
from cotext.runtime.logs import configure_logs, log
from cotext.serving import process
from cotext.serving.app import App
from cotext.settings import Settings

COMMAND = [sys.executable, "-P", __file__]


@contextmanager
def stand_in(service, **settings):
    from tests.servers import started

    with started(service, command=COMMAND, **settings) as server:
        yield server


def arrivals(server, request_id):
    return server.log().count(f'"request_id": "{request_id}", "event": "arrived"')


@route(
    ["/v1/{rest:path}", "/v2/{rest:path}", "/termbases/{rest:path}"],
    http_method=["GET", "POST", "PUT", "PATCH", "DELETE"],
    status_code=200,
    include_in_schema=False,
)
async def echo(request: Request) -> Response:
    log.info("arrived", request_id=this_request().request_id)
    asked, port = request.query_params, int(request.scope["server"][1])
    if "refuse" in asked:
        raise InvalidInputError("as asked, before the body")
    body = await request.body()
    if asked.get("on", str(port)) == str(port):
        await asyncio.sleep(float(asked.get("sleep", 0)))
        if "die" in asked:
            os._exit(1)
        if fault := {"429": QueueFullError, "500": RuntimeError, "503": UnavailableError}.get(asked.get("fail")):
            raise fault("as asked")
    if "bytes" in asked:
        return Response(b"x" * int(asked["bytes"]), media_type="text/plain")
    seen = {"port": port, "path": request.scope["path"], "query": request.scope["query_string"].decode()}
    return Response(seen | {"headers": dict(request.headers), "sha256": sha256(body).hexdigest()})


if __name__ == "__main__":
    name, settings = sys.argv[1], Settings.load()
    configure_logs(name, settings.log_level)
    health.register_model(ModelInfo(("a-model",), ("abc",), "int8"))
    process.exit_on_termination()
    # The gateway's limits are under test, so this takes all that it could pass on.
    routes = Router("/", route_handlers=[echo], request_max_body_size=None)
    uvloop.run(process.serve_app(name, App([routes], {}), settings, "127.0.0.1", int(sys.argv[-1])))
