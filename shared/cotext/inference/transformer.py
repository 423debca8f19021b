"""A stored transformer, loaded and warm, behind its batcher."""

import asyncio
import os
from abc import ABC, abstractmethod
from typing import Generic, Self, TypeVar

import numpy as np
from tokenizers import Encoding, Tokenizer

from cotext.inference.batcher import Batcher, Policy
from cotext.inference.cores import usable_cores
from cotext.inference.pace import idle_seconds
from cotext.inference.session import TOKENIZER, Floats, Session, Tokens
from cotext.inference.store import ModelSpec, ModelStore
from cotext.settings import Settings

Row = TypeVar("Row", bound=Tokens)
Output = TypeVar("Output")

# The tokenizer's own pool is sized by the node's cores, not by this container's.
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")


class Transformer(ABC, Generic[Row, Output]):
    """Use it as an async context manager. Loading blocks, so make it in a thread once the process is serving."""

    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        stored = ModelStore(settings.models_dir).open(spec)
        self.info = stored.info
        self.fingerprint = stored.origin.fingerprint
        self.max_tokens = stored.origin.max_tokens
        self._tokenizer = Tokenizer.from_file(str(stored.path / TOKENIZER))
        self._tokenizer.encode_special_tokens = True  # A "[SEP]" in a user's text is text.
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._session = Session(stored.path, settings.device)
        self._policy = _policy(settings, spec)
        self._batcher = Batcher(self.info.names[0], self._infer, self._policy)

    async def __aenter__(self) -> Self:
        rows = [Tokens(np.full(32, self._closing))] * 4
        seconds = await asyncio.to_thread(idle_seconds, lambda: self._session.run(rows))
        self._batcher.seconds_per_token = seconds / sum(map(len, rows)) / self._policy.workers
        await self._batcher.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._batcher.__aexit__()

    def _tokenize(self, text: str) -> Encoding:
        # Only the batch call lets go of the interpreter lock.
        return self._tokenizer.encode_batch([text], add_special_tokens=False)[0]

    def _infer(self, rows: list[Row]) -> list[Output]:
        return [self._read_output(row, output) for row, output in zip(rows, self._session.run(rows), strict=True)]

    @abstractmethod
    def _read_output(self, row: Row, output: Floats) -> Output:
        """Reduce the graph's output for one row, in the worker's thread."""


def _policy(settings: Settings, spec: ModelSpec) -> Policy:
    if settings.device == "cuda":
        return Policy(settings.batch_tokens or 16_384, settings.queue_tokens, max_padding=0.5)
    # A CPU gains little past a few hundred tokens, and pays for padding in full unless the graph is packed.
    max_padding = 0.6 if spec.task == "next_sentence" else 0.05
    return Policy(settings.batch_tokens or 256, settings.queue_tokens, max_padding, settings.threads or usable_cores())
