"""A stored transformer, loaded and warm, behind its batcher."""

import asyncio
import os
from abc import ABC, abstractmethod
from typing import Generic, Self, TypeVar

import numpy as np
from msgspec.structs import replace
from tokenizers import Encoding, Tokenizer

from cotext.inference.batcher import Batcher, Policy, is_alone
from cotext.inference.cache import Cache
from cotext.inference.cores import usable_cores
from cotext.inference.pace import idle_seconds
from cotext.inference.precision import fastest_session
from cotext.inference.rows import Floats, Tokens
from cotext.inference.session import TOKENIZER, Session
from cotext.inference.store import ModelSpec, ModelStore
from cotext.runtime.health import announce
from cotext.settings import Settings

Row = TypeVar("Row", bound=Tokens)
Output = TypeVar("Output")

_MOST_THREADS = 4

# The tokenizer's own pool is sized by the node's cores, not by this container's.
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")


class Transformer(ABC, Generic[Row, Output]):
    """Use it as an async context manager. Loading blocks, so make it in a thread once the process is serving."""

    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        stored = ModelStore(settings.models_dir).open(spec)
        self.fingerprint = stored.origin.fingerprint
        self.max_tokens = stored.origin.max_tokens
        self._tokenizer = Tokenizer.from_file(str(stored.path / TOKENIZER))
        self._tokenizer.encode_special_tokens = True  # A "[SEP]" in a user's text is text.
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._session = self._lone_session = fastest_session(stored, settings)
        self.info = replace(stored.info, precision=self._session.precision)
        self._policy = _policy(settings, self._session)
        # One batch a core does the most work, but a lone request is answered soonest by several cores. That takes a
        # second copy of the weights, which only int8's are small enough for.
        if self._session.precision == "int8" and self._policy.workers > 1:
            self._lone_session = Session(stored.path, "int8", threads=min(self._policy.workers, _MOST_THREADS))
        self._batcher = Batcher(self.info.names[0], self._infer, self._policy)
        self._run = Cache(self._batcher.run, settings.cache_bytes).run if settings.cache_bytes else self._batcher.run

    async def __aenter__(self) -> Self:
        rows = [Tokens(np.full(32, self._closing))] * max(4, self._policy.batch_tokens // 256)
        seconds = await asyncio.to_thread(idle_seconds, lambda: self._session.run(rows))
        self._batcher.seconds_per_token = seconds / sum(map(len, rows)) / self._policy.workers
        await self._batcher.__aenter__()
        announce(self.info)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._batcher.__aexit__()

    def _tokenize(self, text: str) -> Encoding:
        # Only the batch call lets go of the interpreter lock.
        return self._tokenizer.encode_batch([text], add_special_tokens=False)[0]

    def _infer(self, rows: list[Row]) -> list[Output]:
        outputs = (self._lone_session if is_alone() else self._session).run(rows)
        return [self._read_output(row, output) for row, output in zip(rows, outputs, strict=True)]

    @abstractmethod
    def _read_output(self, row: Row, output: Floats) -> Output:
        """Reduce the graph's output for one row, in the worker's thread."""


def _policy(settings: Settings, session: Session) -> Policy:
    queue = settings.queue_tokens, settings.queue_seconds
    if settings.device == "cuda":
        # While one worker waits for the GPU, the other lays out the next batch.
        return Policy(settings.batch_tokens or 16_384, *queue, max_padding=0.6, workers=2)
    # A CPU gains little past a few hundred tokens, and pays for padding in full unless the graph is packed.
    max_padding = 0.6 if session.is_packed else 0.05
    return Policy(settings.batch_tokens or 256, *queue, max_padding, settings.threads or usable_cores())
