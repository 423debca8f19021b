"""The sentence encoder, loaded on first use: only `check` and `generate` need its 500 MB."""

import asyncio
from contextlib import AsyncExitStack
from contextvars import Context
from typing import Self

from cotext.api.errors import UnavailableError
from cotext.inference.encoder import Encoder
from cotext.inference.store import ModelError, ModelStore
from cotext.serving.logs import log
from cotext_corpus.service import CorpusSettings


class LazyEncoder(AsyncExitStack):
    def __init__(self, settings: CorpusSettings) -> None:
        super().__init__()
        self._settings = settings
        self._load: asyncio.Task[Encoder] | None = None

    async def __aenter__(self) -> Self:
        store, spec = ModelStore(self._settings.models_dir), self._settings.encoder_spec
        if not store.path(spec).exists():
            raise ModelError(spec, store.root, "missing")
        return self

    async def get(self) -> Encoder:
        if self._load is None or (self._load.done() and self._load.exception()):
            # A context of its own, or the batcher's workers would keep the first request's for good.
            self._load = asyncio.create_task(self._open(), context=Context())
        try:
            return await asyncio.shield(self._load)
        except ModelError as error:
            log.error("model unusable", cause=error.detail)
            detail = f"The encoder is {error.state}. On the server, run: cotext models build"
            raise UnavailableError(detail, code="model_unavailable") from error

    async def _open(self) -> Encoder:
        return await self.enter_async_context(
            await asyncio.to_thread(Encoder, self._settings.encoder_spec, self._settings)
        )
