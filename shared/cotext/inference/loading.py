"""How a service gets its models: at the start or on first use, each once, and all closed together."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import Context
from typing import Any, Generic, Self, TypeVar

from cotext.api.errors import UnavailableError
from cotext.inference.background_builds import BackgroundBuilds, can_build
from cotext.inference.model import Model
from cotext.inference.store import ModelError, ModelSpec, ModelStore
from cotext.runtime.logs import keep_logs_off_standard_output, log
from cotext.settings import Settings

M = TypeVar("M", bound=Model[Any, Any])
S = TypeVar("S", bound=Settings)

Lazy = Callable[[], Awaitable[M]]


class ModelLoader:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store = ModelStore(settings.models_dir)
        self._builds = BackgroundBuilds(self._store)
        self._loads: dict[tuple[type, ModelSpec], asyncio.Task[Any]] = {}
        self._opened = AsyncExitStack()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._builds.stop()
        await asyncio.gather(*self._loads.values(), return_exceptions=True)
        await self._opened.aclose()

    async def load(self, kind: type[M], spec: ModelSpec) -> M:
        """Give the model, warm and running. Concurrent callers share one load, and a failed one is tried again."""
        load = self._loads.get((kind, spec))
        if load is None or (load.done() and load.exception()):
            # A context of its own, or the batcher's workers would keep the first request's for good.
            load = self._loads[kind, spec] = asyncio.create_task(self._open(kind, spec), context=Context())
        # Shielded: a request that ends early must not cancel the load for the others.
        model: M = await asyncio.shield(load)
        return model

    def lazy(self, kind: type[M], spec: ModelSpec) -> Lazy[M]:
        """Put off loading until a request needs the model. One that is missing is built then, or else reported now."""
        if not self._store.path(spec).exists() and not can_build():
            raise ModelError(spec, self._store.root, "missing")

        async def load() -> M:
            if (kind, spec) not in self._loads and not self._store.path(spec).exists():
                await self._builds.wait_for(spec)
            try:
                return await self.load(kind, spec)
            except ModelError as error:
                log.error("model unusable", cause=error.detail)
                detail = f"The model for this request is {error.state}. On the server, run: cotext models build"
                raise UnavailableError(detail, code="model_unavailable") from error

        return load

    async def _open(self, kind: type[M], spec: ModelSpec) -> M:
        model = await asyncio.to_thread(kind, spec, self._settings)
        await self._opened.enter_async_context(model)
        return model


class Loadable(ABC, Generic[S]):
    """A part of a service that runs on models. Servers, evaluations and training jobs all get one from `open`."""

    @classmethod
    @abstractmethod
    async def load(cls, models: ModelLoader, settings: S) -> Self:
        """Take the models from `models`, read what was fitted on them, and check that the two belong together."""

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: S) -> AsyncIterator[Self]:
        keep_logs_off_standard_output()
        async with ModelLoader(settings) as models:
            yield await cls.load(models, settings)
