"""One encoder for Chinese, one for English and one for the rest. Only the first is loaded at the start."""

from typing import Self

from cotext.inference.lazy import LazyEncoders
from cotext_wsi.service import CHINESE, WsiSettings


class Encoders(LazyEncoders):
    def __init__(self, settings: WsiSettings) -> None:
        super().__init__(settings.specs, settings)
        self.spec_for = settings.spec_for

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        await self._loading(self.spec_for(CHINESE))
        return self
