import gc
import json
import subprocess
import sys

import httpx
from litestar import Request, get
from litestar.params import FromQuery

from cotext.api.errors import InvalidInputError
from cotext.serving.app import App
from cotext.settings import Settings


@get("/search")
async def search(request: Request, q: FromQuery[str]) -> int:
    return len(q) + len(request.url.query)


@get("/refuse")
async def refuse() -> None:
    raise InvalidInputError('"\ud800" is not a word.')


async def call(path):
    async with (
        App([search, refuse], {}).opened(Settings()) as app,
        httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as client,
    ):
        response = await client.get(path)
        return response.status_code, response.json()


async def test_a_query_does_not_stay_in_any_cache():
    assert await call("/search?q=zorblatt") == (200, 18)
    caches = [each for each in gc.get_objects() if type(each).__name__ == "_lru_cache_wrapper"]
    ours = [cache for cache in caches if cache.__module__.startswith("litestar")]
    assert ours
    assert not [cache for cache in ours if "zorblatt" in repr(gc.get_referents(cache))]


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
