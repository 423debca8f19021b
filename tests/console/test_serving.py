import re
from pathlib import Path

import pytest

from cotext_gateway import console

FOLDER = Path(console.__file__).parent
ASSETS = sorted(path for path in FOLDER.rglob("*") if path.suffix in {".css", ".js", ".svg"})


def test_the_page_may_load_only_its_own_files(http):
    answer = http.get("/")
    policy = answer.headers["content-security-policy"]
    assert answer.headers["content-type"] == "text/html; charset=utf-8"
    assert "default-src 'none'" in policy
    assert set(re.findall(r"'[^']+'", policy)) == {"'none'", "'self'", "'script'"}
    assert ":" not in policy


def test_every_asset_is_served_as_its_kind(http):
    kinds = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
    for path in ASSETS:
        answer = http.get(f"/console/{path.relative_to(FOLDER).as_posix()}")
        assert answer.content == path.read_bytes(), path
        assert answer.headers["content-type"].split(";")[0] == kinds[path.suffix]


@pytest.mark.parametrize(
    "path", ["__init__.py", "frame", "frame/absent.js", "frame/%2e%2e/%2e%2e/static/docs.js", "frame/%00.js", "x" * 300]
)
def test_nothing_else_is_served(http, path):
    assert http.get(f"/console/{path}").status_code == 404
