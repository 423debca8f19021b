import json
import subprocess
import sys

import httpx
import pytest
from litestar import Request, get, post
from litestar.params import FromQuery

from cotext.api.errors import InvalidInputError
from cotext.serving.app import App
from cotext.serving.queries import check_query
from cotext.settings import Settings
from tests.cotext.serving.caches import is_cached


@get("/search", before_request=check_query)
async def search(q: FromQuery[str]) -> int:
    return len(q)


@post("/small")
async def small(request: Request) -> int:
    return len(await request.body())


@post("/large", request_max_body_size=100, opt={"body_limit_setting": "max_termbase_bytes"})
async def large(request: Request) -> int:
    return len(await request.body())


@get("/refuse")
async def refuse() -> None:
    raise InvalidInputError('"\ud800" is not a word.')


async def call(path, content=None, headers=None):
    async with (
        App([search, small, large, refuse], {}).opened(Settings(max_body_bytes=10)) as app,
        httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as client,
    ):
        response = await client.request("POST" if content else "GET", path, content=content, headers=headers)
        return response.status_code, response.json()


async def test_a_refused_query_does_not_stay_in_any_cache():
    assert await call("/search?q=word") == (200, 4)
    assert (await call("/search?q=word&apiKey=zorblatt"))[0] == 400
    assert not is_cached("zorblatt")


@pytest.mark.parametrize(
    ("path", "limit", "setting"),
    [("/small", 10, "COTEXT_MAX_BODY_BYTES"), ("/large", 100, "COTEXT_MAX_TERMBASE_BYTES")],
)
async def test_a_body_past_its_routes_limit_is_told_the_setting(path, limit, setting):
    assert await call(path, b"x" * limit) == (201, limit)
    status, problem = await call(path, b"x" * (limit + 1))
    assert (status, problem["code"]) == (413, "body_too_large")
    assert f"{limit} bytes" in problem["detail"]
    assert setting in problem["detail"]


@pytest.mark.parametrize("host", ["localhost:80008000", "[localhost]"])
async def test_a_malformed_host_is_refused_also_where_a_parameter_is_missing(host):
    status, problem = await call("/search", headers={"host": host})
    assert (status, problem["detail"].partition(". ")[0]) == (400, f'Host: "{host}" is malformed')


async def test_an_error_may_quote_a_lone_surrogate():
    status, problem = await call("/refuse")
    assert (status, problem["detail"]) == (400, r'"\ud800" is not a word.')


def test_what_libraries_log_or_warn_becomes_json_without_its_values():
    script = """
import logging, sys, warnings
from cotext.runtime.logs import configure_logs
configure_logs("wsi", "info")
word = sys.argv[1]
logging.getLogger("a").warning("cannot read %s", word)
logging.getLogger("b").error(f"cannot read {word}", exc_info=ValueError(word))
warnings.warn(word)
"""
    log = subprocess.run([sys.executable, "-c", script, "zorblatt"], capture_output=True, text=True, check=True).stderr
    entries = [json.loads(line) for line in log.splitlines()]
    assert [entry.get("template") or entry["kind"] for entry in entries] == [
        "cannot read %s",
        "ValueError",
        "UserWarning",
    ]
    assert "zorblatt" not in log
