"""One encoder for Chinese, one for English and one for the rest. Only the first is loaded at the start."""

from typing import Self

from cotext.inference.encoder import Encoder
from cotext.inference.loading import Loadable, ModelLoader
from cotext.inference.store import ModelSpec
from cotext_wsi.language_codes import CHINESE
from cotext_wsi.service import WsiSettings


class Encoders(Loadable[WsiSettings]):
    def __init__(self, models: ModelLoader, settings: WsiSettings) -> None:
        self._encoders = {spec: models.lazy(Encoder, spec) for spec in settings.specs}
        self.spec_for = settings.spec_for

    @classmethod
    async def load(cls, models: ModelLoader, settings: WsiSettings) -> Self:
        encoders = cls(models, settings)
        await models.load(Encoder, settings.spec_for(CHINESE))
        return encoders

    async def get(self, spec: ModelSpec) -> Encoder:
        return await self._encoders[spec]()
