import asyncio
import sys
from itertools import repeat
from threading import Event

import pytest

from cotext.api.concreteness import TextsRequest
from cotext.inference.tokenizing import pieces_of
from cotext.language.sentences import split_sentences
from cotext.runtime.context import RequestContext, current
from cotext.runtime.stopping import LARGE_CHARACTERS, AbandonedError, in_thread, run_program, with_checkpoints
from cotext.runtime.threads import in_file_thread, off_loop
from cotext.serving.items import prepare_each
from cotext.storage.threads import DatabaseThreads
from tests.abandoned import stops


async def as_request(characters, work):
    current.set(RequestContext(characters=characters))
    return await work


def as_item(work):
    return prepare_each(TextsRequest("en", ["a"]), lambda _: work())


def as_step(work):
    return off_loop(work() for _ in range(1))


def as_query(work):
    return DatabaseThreads().run(work)


@pytest.mark.parametrize("characters", [1, LARGE_CHARACTERS + 1])
@pytest.mark.parametrize("run", [in_thread, in_file_thread, as_item, as_step, as_query])
@pytest.mark.parametrize(
    "steps",
    [
        pytest.param(lambda: with_checkpoints(repeat(0, 10)), id="any steps"),
        pytest.param(lambda: split_sentences("(" * 10_000, "en"), id="one sentence"),
        pytest.param(lambda: pieces_of("a" * 100_000), id="one word"),
    ],
)
async def test_a_thread_ends_when_its_request_is_cancelled(characters, run, steps):
    begun, cancelled, ended, outcome = Event(), Event(), Event(), []

    def work():
        begun.set()
        cancelled.wait(60)
        try:
            outcome.append(list(steps()))
        except AbandonedError:
            outcome.append("stopped")
        ended.set()

    request = asyncio.create_task(as_request(characters, run(work)))
    await asyncio.to_thread(begun.wait, 60)
    request.cancel()
    await asyncio.wait([request])
    cancelled.set()
    await asyncio.to_thread(ended.wait, 60)
    assert outcome == ["stopped"]


async def test_large_requests_take_turns_and_a_small_one_passes_them():
    release, order = Event(), []

    def first():
        release.wait(60)
        order.append("first")

    large = [in_thread(first), in_thread(order.append, "second")]
    waiting = [asyncio.create_task(as_request(LARGE_CHARACTERS + 1, work)) for work in large]
    await asyncio.create_task(as_request(1, in_thread(order.append, "small")))
    release.set()
    await asyncio.gather(*waiting)
    assert order == ["small", "first", "second"]


def test_a_program_whose_request_is_cancelled_is_killed():
    assert stops(run_program, [sys.executable, "-c", "import threading; threading.Event().wait()"], bytes(2**20))
