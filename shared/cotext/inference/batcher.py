"""The one batcher: it turns the items of many requests into batches."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from cotext.api.errors import QueueFullError
from cotext.locale import tr
from cotext.runtime import metrics
from cotext.runtime.context import RequestContext, this_request
from cotext.runtime.health import liveness_checks

Item = TypeVar("Item", bound=Sized)
Output = TypeVar("Output")

_STUCK_SECONDS = 120
_open: list["Batcher[Any, Any]"] = []


@dataclass(frozen=True)
class BatchPolicy:
    batch_tokens: int
    """The budget of a batch, padding included. A longer item runs alone."""
    queue_tokens: int
    max_padding: float | None = 0.15
    """None for a model that does not pad."""
    workers: int = 1

    def allows(self, rows: int, width: int, tokens: int) -> bool:
        if self.max_padding is None:
            return tokens <= self.batch_tokens
        return rows * width <= self.batch_tokens and tokens >= rows * width * (1 - self.max_padding)


@dataclass(eq=False)
class _Chunk(Generic[Item, Output]):
    """Items of one request that fit one batch, shortest first."""

    items: list[Item]
    request: RequestContext
    outputs: asyncio.Future[Sequence[Output]] = field(default_factory=asyncio.Future)
    queued_at: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        self.tokens = sum(map(len, self.items))
        self.width = len(self.items[-1])


class Batcher(Generic[Item, Output]):
    """Runs `infer` in worker threads. An item's length is its number of tokens.

    A batch starts as soon as a worker is free, so batches form only under load. The request that is due first is served
    first: a short one does not wait for a long document, and long ones end one after the other, not all late together.
    """

    def __init__(self, name: str, infer: Callable[[list[Item]], Sequence[Output]], policy: BatchPolicy) -> None:
        self.name = name
        self.seconds_per_token = 0.0
        """On an idle server, as the warm-up measured it."""
        self._infer = infer
        self._policy = policy
        self._queue: list[_Chunk[Item, Output]] = []
        self._arrival = asyncio.Event()
        self._threads = ThreadPoolExecutor(policy.workers, thread_name_prefix="inference")
        self._workers: list[asyncio.Task[None]] = []
        self._running_since: list[float] = []

    async def __aenter__(self) -> Self:
        self._workers = [asyncio.create_task(self._work()) for _ in range(self._policy.workers)]
        liveness_checks.add(self)
        _open.append(self)
        return self

    async def __aexit__(self, *_: object) -> None:
        liveness_checks.discard(self)
        _open.remove(self)
        for worker in self._workers:
            worker.cancel()
        await asyncio.wait(self._workers)
        self._threads.shutdown()

    @property
    def unfinished(self) -> int:
        """The number of running batches and queued chunks."""
        return len(self._running_since) + len(self._queue)

    def is_alive(self) -> bool:
        stuck = any(time.monotonic() - start > _STUCK_SECONDS for start in self._running_since)
        return not stuck and not any(worker.done() for worker in self._workers)

    async def run(self, items: Sequence[Item]) -> list[Output]:
        """Give one output for each item. Cancelling the call drops whatever has not started."""
        request = this_request()
        lengths = [len(item) for item in items]
        request.plan(sum(lengths) * self.seconds_per_token)
        with request.workload.working(request):
            return await self._run(items, lengths, request)

    async def _run(self, items: Sequence[Item], lengths: list[int], request: RequestContext) -> list[Output]:
        order = sorted(range(len(items)), key=lengths.__getitem__)
        outputs: list[Output] = []
        pending: deque[_Chunk[Item, Output]] = deque()
        gauge, unqueued = metrics.QUEUED_TOKENS.labels(self.name), sum(lengths)
        gauge.inc(unqueued)
        try:
            for chunk_items in self._chunks([items[index] for index in order]):
                if len(pending) == 2 * self._policy.workers:  # One for each worker, and its next.
                    outputs += await pending[0].outputs
                    pending.popleft()
                pending.append(self._enqueue(_Chunk(chunk_items, request)))
                unqueued -= pending[-1].tokens
            for chunk in pending:
                outputs += await chunk.outputs
        finally:
            gauge.dec(unqueued)
            for chunk in pending:
                self._cancel(chunk)
        by_index = dict(zip(order, outputs, strict=True))
        return [by_index[index] for index in range(len(items))]

    def _chunks(self, items: list[Item]) -> Iterator[list[Item]]:
        chunk: list[Item] = []
        tokens = 0
        for item in items:
            if chunk and not self._policy.allows(len(chunk) + 1, len(item), tokens + len(item)):
                yield chunk
                chunk, tokens = [], 0
            chunk.append(item)
            tokens += len(item)
        if chunk:
            yield chunk

    def _enqueue(self, chunk: _Chunk[Item, Output]) -> _Chunk[Item, Output]:
        if not chunk.request.admitted:
            due = chunk.request.due
            queued = sum(other.tokens for other in self._queue if other.request.due <= due)
            if queued and queued + chunk.tokens > self._policy.queue_tokens:
                raise QueueFullError(
                    tr(
                        "The queue of {model} is full, with {count:,} tokens. Try again shortly.",
                        model=self.name,
                        count=queued,
                    )
                )
            chunk.request.admitted = True
        self._queue.append(chunk)
        self._arrival.set()
        return chunk

    def _dequeue(self, chunk: _Chunk[Item, Output]) -> None:
        self._queue.remove(chunk)
        metrics.QUEUED_TOKENS.labels(self.name).dec(chunk.tokens)

    def _cancel(self, chunk: _Chunk[Item, Output]) -> None:
        if chunk in self._queue:
            self._dequeue(chunk)
        # Also keeps asyncio from logging an unread exception, whose message may quote the request.
        chunk.outputs.cancel()

    async def _work(self) -> None:
        while True:
            while not self._queue:
                self._arrival.clear()
                await self._arrival.wait()
            await self._run_batch(self._take_batch())

    def _take_batch(self) -> list[_Chunk[Item, Output]]:
        """Take the chunk that is due first, and with it those due next or, to save padding, those nearest in length."""
        first, *others = sorted(self._queue, key=lambda chunk: chunk.request.due)
        batch, rows, width, tokens = [first], len(first.items), first.width, first.tokens
        if is_padded := self._policy.max_padding is not None:
            others.sort(key=lambda chunk: abs(chunk.width - first.width))
        for chunk in others:
            grown = rows + len(chunk.items), max(width, chunk.width), tokens + chunk.tokens
            if self._policy.allows(*grown):
                batch.append(chunk)
                rows, width, tokens = grown
        for chunk in batch:
            self._dequeue(chunk)
            waited = time.monotonic() - chunk.queued_at
            chunk.request.queue_seconds += waited
            metrics.QUEUE_TIME.labels(self.name).observe(waited)
        metrics.BATCH_SIZE.labels(self.name).observe(rows)
        metrics.PADDING_SHARE.labels(self.name).observe(1 - tokens / max(1, rows * width) if is_padded else 0)
        return batch

    async def _run_batch(self, batch: list[_Chunk[Item, Output]]) -> None:
        batch = [chunk for chunk in batch if not chunk.outputs.done()]
        try:
            outputs = await self._timed_inference(batch) if batch else []
        except Exception as error:
            if len(batch) > 1:
                for chunk in batch:  # Alone, each shows whether the fault is its own.
                    await self._run_batch([chunk])
            elif not batch[0].outputs.done():
                batch[0].outputs.set_exception(error)
            return
        for chunk in batch:
            own, outputs = outputs[: len(chunk.items)], outputs[len(chunk.items) :]
            if not chunk.outputs.done():
                chunk.outputs.set_result(own)

    async def _timed_inference(self, batch: list[_Chunk[Item, Output]]) -> Sequence[Output]:
        items = [item for chunk in batch for item in chunk.items]
        start = time.monotonic()
        self._running_since.append(start)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._infer, items)
        finally:
            self._running_since.remove(start)
            seconds = time.monotonic() - start
            for chunk in batch:
                chunk.request.workload.record(chunk.request, chunk.tokens * self.seconds_per_token)
            metrics.INFERENCE_TIME.labels(self.name).observe(seconds)
            for request in {id(chunk.request): chunk.request for chunk in batch}.values():
                request.inference_seconds += seconds


def is_only_batch() -> bool:
    """Tell a running batch whether this process has no other, running or queued."""
    return sum(batcher.unfinished for batcher in _open) == 1
