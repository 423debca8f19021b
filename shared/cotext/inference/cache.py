"""A bounded cache of a model's outputs. It keeps a hash of each row, and no text."""

import hashlib
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

import msgspec
import numpy as np
from cachetools import LRUCache

from cotext.runtime.threads import off_loop_unless_short

Row = TypeVar("Row")
Output = TypeVar("Output")

_ENTRY_BYTES = 300


class Cache(Generic[Row, Output]):
    def __init__(self, run: Callable[[Sequence[Row]], Awaitable[list[Output]]], most_bytes: int) -> None:
        self._run = run
        self._outputs: LRUCache[bytes, Output] = LRUCache(most_bytes, _size)

    async def run(self, rows: Sequence[Row]) -> list[Output]:
        keys = await off_loop_unless_short(map(_key, rows))
        outputs = {key: self._outputs[key] for key in keys if key in self._outputs}
        missing = {key: row for key, row in zip(keys, rows, strict=True) if key not in outputs}
        for key, output in zip(missing, await self._run(list(missing.values())), strict=True):
            outputs[key] = output
            if _size(output) <= self._outputs.maxsize:
                self._outputs[key] = output
        return [outputs[key] for key in keys]


def _key(row: object) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode(row, enc_hook=np.ndarray.tobytes)).digest()


def _size(output: object) -> int:
    return sys.getsizeof(output) + _ENTRY_BYTES
