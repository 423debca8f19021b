import asyncio
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import QueueFullError, TooLargeError
from cotext.inference.batcher import Batcher, BatchPolicy
from cotext.runtime import metrics
from cotext.runtime.context import RequestContext, current
from cotext.runtime.health import failed_checks


class UppercaseModel:
    """A fake model. It holds its first batch until it is released, so that a queue can form."""

    def __init__(self):
        self.batches = []
        self.entered, self.released = threading.Event(), threading.Event()

    def __call__(self, items):
        self.batches.append(items)
        self.entered.set()
        self.released.wait(30)
        if "bad" in items:
            raise ValueError("bad item")
        return [item.upper() for item in items]

    async def queue(self, batcher, *requests):
        """Start the first request, and queue the others behind its first batch."""
        tasks = [asyncio.create_task(batcher.run(requests[0]))]
        await asyncio.to_thread(self.entered.wait)
        tasks += [asyncio.create_task(batcher.run(items)) for items in requests[1:]]
        await asyncio.sleep(0)
        return tasks


@pytest.fixture
def model():
    return UppercaseModel()


@pytest.fixture
async def batcher(model):
    async with Batcher("uppercase", model, BatchPolicy(batch_tokens=12, queue_tokens=24)) as running:
        running.seconds_per_token = 0.001
        yield running
        model.released.set()
        assert await running.run(["still alive"]) == ["STILL ALIVE"]
        assert metrics.QUEUED_TOKENS.labels("uppercase")._value.get() == 0


@given(st.lists(st.lists(st.text("abc", min_size=1, max_size=30), max_size=12), max_size=6), st.integers(1, 3))
async def test_each_item_gets_its_own_output_from_batches_within_the_budget(requests, workers):
    model = UppercaseModel()
    model.released.set()
    async with Batcher("property", model, BatchPolicy(20, 10_000, workers=workers)) as batcher:
        outputs = await asyncio.gather(*map(batcher.run, requests))
    assert outputs == [[item.upper() for item in items] for items in requests]
    assert all(len(batch) == 1 or len(batch) * max(map(len, batch)) <= 20 for batch in model.batches)


async def test_waiting_requests_of_like_length_share_a_batch(batcher, model):
    tasks = await model.queue(batcher, ["first"], ["aaa"], ["bbbbbb"], ["ccc"])
    model.released.set()
    await asyncio.gather(*tasks)
    assert model.batches == [["first"], ["aaa", "ccc"], ["bbbbbb"]]


async def test_without_padding_a_batch_is_filled_in_the_order_in_which_requests_are_due(model):
    async with Batcher("packed", model, BatchPolicy(12, 100, max_padding=None)) as batcher:
        tasks = await model.queue(batcher, ["first"], ["aaa"], ["b" * 9], ["ccc"])
        model.released.set()
        await asyncio.gather(*tasks)
    assert model.batches == [["first"], ["aaa", "b" * 9], ["ccc"]]


async def test_a_short_request_does_not_wait_for_a_long_document(batcher, model):
    tasks = await model.queue(batcher, ["page" * 3] * 50, ["hi"])
    model.released.set()
    await asyncio.gather(*tasks)
    assert model.batches[1] == ["hi"]


async def test_a_failing_item_fails_only_its_own_request(batcher, model):
    tasks = await model.queue(batcher, ["first"], ["one"], ["bad"], ["two"])
    model.released.set()
    _, one, bad, two = await asyncio.gather(*tasks, return_exceptions=True)
    assert model.batches[1] == ["one", "bad", "two"]
    assert (one, type(bad), two) == (["ONE"], ValueError, ["TWO"])


async def test_the_work_of_cancelled_requests_is_dropped(batcher, model):
    running, queued, kept = await model.queue(batcher, ["page" * 3] * 50, ["gone"], ["kept"])
    running.cancel()
    queued.cancel()
    model.released.set()
    assert await kept == ["KEPT"]
    assert model.batches == [["page" * 3], ["kept"]]


async def test_a_full_queue_refuses_new_requests_and_finishes_the_accepted(batcher, model):
    *accepted, refused = await model.queue(batcher, ["a" * 12] * 9, ["b" * 12], ["c" * 12], ["d" * 12])
    with pytest.raises(QueueFullError):
        await refused
    model.released.set()
    assert list(map(len, await asyncio.gather(*accepted))) == [9, 1, 1]


async def test_long_requests_end_one_after_the_other(batcher, model):
    tasks = await model.queue(batcher, ["a" * 12] * 5, ["b" * 12] * 5)
    model.released.set()
    await asyncio.gather(*tasks)
    assert "".join(batch[0][0] for batch in model.batches) == "aaaaabbbbb"


async def test_an_idle_batcher_takes_more_than_its_queue_holds(batcher, model):
    model.released.set()
    items = ["x" * 500, *["word"] * 100]
    assert await batcher.run(items) == [item.upper() for item in items]


async def test_work_that_cannot_meet_its_deadline_is_refused_with_the_size_that_fits(model):
    async def request():
        current.set(RequestContext(timeout=10, characters=400, items=100))
        await batcher.run(["word"] * 100)

    async with Batcher("slow", model, BatchPolicy(12, 24)) as batcher:
        batcher.seconds_per_token = 0.1
        with pytest.raises(TooLargeError, match=r"at least 40 s.*about 5 such items"):
            await asyncio.create_task(request())
    assert model.batches == []


async def test_liveness_fails_when_the_loop_has_stopped(model):
    async with Batcher("doomed", model, BatchPolicy(12, 24)) as batcher:
        assert failed_checks() == []
        batcher._workers[0].cancel()
        await asyncio.wait(batcher._workers)
        assert failed_checks() == ["doomed"]
