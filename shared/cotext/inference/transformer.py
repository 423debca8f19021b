"""A model that reads tokens and runs on ONNX Runtime."""

import os
from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar, TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from cotext.inference.batcher import BatchPolicy, is_only_batch
from cotext.inference.cache import Cache
from cotext.inference.cores import usable_cores
from cotext.inference.model import Model, Output
from cotext.inference.precision import fastest_session
from cotext.inference.rows import Floats, TokenRow
from cotext.inference.session import TOKENIZER, Session
from cotext.inference.store import ModelSpec, StoredModel
from cotext.inference.tokenizing import pieces_of
from cotext.settings import Settings

Row = TypeVar("Row", bound=TokenRow)

WINDOW_TOKENS = 256
"""Sentence encoders are trained on no more, and longer rows keep short requests waiting."""
_MOST_THREADS = 4
_GPU_QUEUE_TOKENS = 2**21

# The tokenizer's own pool is sized by the node's cores, not by this container's.
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")


class Transformer(Model[Row, Output]):
    needs_fp32: ClassVar[bool] = False

    def __init__(self, spec: ModelSpec, settings: Settings) -> None:
        super().__init__(spec, settings)
        if settings.cache_bytes:
            self._run = Cache(self._run, settings.cache_bytes).run

    def _load(self, stored: StoredModel, settings: Settings) -> BatchPolicy:
        self.max_tokens = stored.build.max_tokens
        self._capacity = min(self.max_tokens, WINDOW_TOKENS) - 2
        self._tokenizer = Tokenizer.from_file(str(stored.path / TOKENIZER))
        self._tokenizer.encode_special_tokens = True  # A "[SEP]" in a user's text is text.
        self._opening, self._closing = self._tokenizer.encode("").ids
        session = Session(stored.path, device=settings.device) if self.needs_fp32 else fastest_session(stored, settings)
        self._session = self._threaded_session = session
        self.info = replace(stored.info, precision=session.precision)
        policy = _policy(settings, session)
        # One batch a core does the most work, but a single request is answered soonest by several cores. That takes a
        # second copy of the weights, which only int8's are small enough for.
        if session.precision == "int8" and policy.workers > 1:
            self._threaded_session = Session(stored.path, "int8", threads=min(policy.workers, _MOST_THREADS))
        return policy

    def _warm_up_batch(self) -> int:
        rows = [TokenRow(np.full(32, self._closing))] * max(4, self._policy.batch_tokens // 256)
        self._session.run(rows)
        return sum(map(len, rows))

    def _tokenize(self, text: str) -> Encoding:
        """Callers bound the text's length, or pass its `pieces_of`."""
        # Only the batch call releases the interpreter lock.
        return self._tokenizer.encode_batch([text], add_special_tokens=False)[0]

    def _split(self, text: str) -> Iterator[list[int]]:
        """Cut the ids of `text` into equal parts that each fit a window. An empty text has one empty part."""
        ids = np.concatenate([np.array(self._tokenize(piece).ids, np.int32) for _, piece in pieces_of(text)])
        return (part.tolist() for part in np.array_split(ids, max(1, -(-len(ids) // self._capacity))))

    def _with_special_tokens(self, ids: list[int]) -> NDArray[np.int32]:
        return np.array([self._opening, *ids, self._closing], np.int32)

    def _infer(self, rows: list[Row]) -> list[Output]:
        outputs = (self._threaded_session if is_only_batch() else self._session).run(rows)
        return [self._reduce(row, output) for row, output in zip(rows, outputs, strict=True)]

    @abstractmethod
    def _reduce(self, row: Row, output: Floats) -> Output:
        """Reduce the graph's output for one row, in the worker's thread."""


def _policy(settings: Settings, session: Session) -> BatchPolicy:
    if settings.device == "cuda":
        queue_tokens = settings.queue_tokens if "queue_tokens" in settings.model_fields_set else _GPU_QUEUE_TOKENS
        # While one worker waits for the GPU, the other lays out the next batch.
        return BatchPolicy(settings.batch_tokens or 16_384, queue_tokens, max_padding=0.6, workers=2)
    # A CPU gains little past a few hundred tokens, and pays for padding in full unless the graph is packed.
    max_padding = None if session.is_packed else 0.05
    workers = settings.threads or usable_cores()
    return BatchPolicy(settings.batch_tokens or 256, settings.queue_tokens, max_padding, workers)
