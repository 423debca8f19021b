"""Encoders that are loaded on first use, since each takes hundreds of megabytes."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from contextvars import Context
from typing import Self

from cotext.api.errors import UnavailableError
from cotext.inference.encoder import Encoder
from cotext.inference.store import ModelError, ModelSpec, ModelStore
from cotext.runtime.logs import log
from cotext.settings import Settings


class LazyEncoders:
    def __init__(self, specs: Sequence[ModelSpec], settings: Settings) -> None:
        self._specs = specs
        self._settings = settings
        self._loads: dict[ModelSpec, asyncio.Task[Encoder]] = {}
        self._opened = AsyncExitStack()

    async def __aenter__(self) -> Self:
        store = ModelStore(self._settings.models_dir)
        for spec in self._specs:
            if not store.path(spec).exists():
                raise ModelError(spec, store.root, "missing")
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*self._loads.values(), return_exceptions=True)
        await self._opened.aclose()

    async def get(self, spec: ModelSpec) -> Encoder:
        try:
            # Shielded: a request that ends early must not take the load from those that wait with it.
            return await asyncio.shield(self._loading(spec))
        except ModelError as error:
            log.error("model unusable", cause=error.detail)
            detail = f"The encoder for this request is {error.state}. On the server, run: cotext models build"
            raise UnavailableError(detail, code="model_unavailable") from error

    def _loading(self, spec: ModelSpec) -> asyncio.Task[Encoder]:
        load = self._loads.get(spec)
        if load is None or (load.done() and load.exception()):
            # A context of its own, or the batcher's workers would keep the first request's for good.
            load = self._loads[spec] = asyncio.create_task(self._load(spec), context=Context())
        return load

    async def _load(self, spec: ModelSpec) -> Encoder:
        return await self._opened.enter_async_context(await asyncio.to_thread(Encoder, spec, self._settings))
