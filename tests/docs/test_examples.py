"""Every example in the README and the docs, run as a reader would run it."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import httpx
import pytest

from tests.docs.comparison import shows
from tests.docs.pages import PAGES, blocks_of
from tests.servers import started

DEFAULT_ADDRESS = re.compile(r"(?:localhost|127\.0\.0\.1):8080")
# This needs a chat endpoint.
NO_SAMPLE = ("/v1/corpus/generate",)
# Without this, curl succeeds whatever the status.
STRICT_CURL = 'curl() { command curl --silent --show-error --fail-with-body "$@"; }\n'


@pytest.fixture(scope="module")
def url():
    if given := os.environ.get("COTEXT_DOCS_URL"):
        yield given
    else:
        with started("serve") as server:
            yield server.url


@pytest.fixture
def _empty_folder(url, tmp_path, monkeypatch):
    (tmp_path / ".venv").symlink_to(sys.prefix)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COTEXT_URL", url)
    for name in ("COTEXT_DATA", "COTEXT_API_KEY"):
        monkeypatch.delenv(name, raising=False)


def run_shell(code):
    command = ["bash", "-e", "-o", "pipefail", "-c", STRICT_CURL + code]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=600, encoding="utf-8")
    return done.returncode, done.stdout, done.stderr


def run_python(code, place, names):
    output = StringIO()
    # In a thread of its own, `asyncio.run` leaves the event loop of the other tests alone.
    with redirect_stdout(output), ThreadPoolExecutor(1) as pool:
        pool.submit(exec, compile(code, place, "exec"), names).result()
    return 0, output.getvalue(), ""


@pytest.mark.usefixtures("_empty_folder")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_work_as_written(page, url):
    names = {"__name__": "__main__"}
    for block in blocks_of(page.read_text(encoding="utf-8")):
        place = f"{page.name}, line {block.line}"
        code = DEFAULT_ADDRESS.sub(url.removeprefix("http://"), block.code)
        if block.file:
            Path(block.file).write_text(code, encoding="utf-8")
            continue
        status, output, errors = run_shell(code) if block.language == "sh" else run_python(code, place, names)
        assert status == block.status, f"{place} exits with {status}:\n{output}{errors}"
        assert not block.output or shows(block.output, output + errors), f"{place} prints:\n{output}{errors}"


def sample_of(schema, schemas):
    """The body that /docs offers: a field's example or default, and else something made up."""
    if "$ref" in schema:
        return sample_of(schemas[schema["$ref"].rpartition("/")[2]], schemas)
    if "examples" in schema or "default" in schema:
        return schema["examples"][0] if "examples" in schema else schema["default"]
    if "enum" in schema:
        return schema["enum"][0]
    if "oneOf" in schema:
        return sample_of(schema["oneOf"][0], schemas)
    if "items" in schema:
        return [sample_of(schema["items"], schemas)]
    fields = {name: sample_of(field, schemas) for name, field in schema.get("properties", {}).items()}
    return fields or {"string": "string", "boolean": True}.get(schema["type"], 0)


def test_the_sample_bodies_of_the_docs_page_run_as_they_are(url):
    document = httpx.get(f"{url}/openapi.json", timeout=60).json()
    refusals, tried = {}, 0
    for path, operations in document["paths"].items():
        content = operations.get("post", {}).get("requestBody", {}).get("content", {})
        if "application/json" in content and "{" not in path and path not in NO_SAMPLE:
            body = sample_of(content["application/json"]["schema"], document["components"]["schemas"])
            response, tried = httpx.post(url + path, json=body, timeout=600), tried + 1
            refusals |= {} if response.is_success else {path: response.text}
    assert tried >= 10
    assert not refusals
