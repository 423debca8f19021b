"""`generate` against llama.cpp. `python -m tests.corpus.small_chat_model FILE` makes a model for it."""

import json
import os
import shutil
import subprocess
from collections import Counter

import httpx
import pytest

from cotext_corpus.commands.evaluate import CASES
from tests.servers import free_port, started, wait_for

SENTENCES = int(os.environ.get("COTEXT_TEST_CHAT_SENTENCES", 20))
KEY = "key-of-this-test"


@pytest.fixture(scope="module")
def llama():
    program, model = shutil.which("llama-server"), os.environ.get("COTEXT_TEST_GGUF")
    if not (program and model):
        pytest.skip("it needs llama-server on PATH, and a GGUF file in COTEXT_TEST_GGUF")
    port = free_port()
    line = [program, "-m", model, "--port", str(port), "--api-key", KEY, "-t", "1", "-c", "8192", "-np", "4"]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: httpx.get(f"http://127.0.0.1:{port}/health").is_success)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def test_a_real_model_gets_no_failed_context_past_the_checks(llama):
    lines = (CASES / "test.jsonl").read_text().splitlines()
    sentences = list(dict.fromkeys(json.loads(line)["sentence"] for line in lines))[:SENTENCES]
    patience = {"timeout_seconds": 3600, "chat_timeout_seconds": 3600}
    with started("run", "corpus", chat_url=llama, chat_key=KEY, **patience) as server:
        body = {"sentences": sentences, "candidates": 1, "max_attempts": 2}
        results = server.http.post("/v1/corpus/generate", json=body, timeout=3600).raise_for_status().json()["results"]
        items = [{name: result[name] for name in ("sentence", "keywords", "context")} for result in results]
        checked = server.http.post("/v1/corpus/check", json={"items": items}).raise_for_status().json()["results"]
        assert not [secret for secret in (KEY, *sentences) if secret in server.log()]
    assert [result["sentence"] for result in results] == sentences
    assert any(result["context"] for result in results)
    for result, again in zip(results, checked, strict=True):
        assert again["valid"] if result["valid"] else result["problems"] and result["attempts"] == 2
        print(result["valid"], result["sentence"], "←", result["context"][:300])
    problems = Counter(code for result in results for code in {problem["code"] for problem in result["problems"]})
    print(f"{sum(result['valid'] for result in results)} of {len(results)} passed. Problems: {dict(problems)}")
