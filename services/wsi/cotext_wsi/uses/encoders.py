"""The encoders for Chinese, for English, for German and Italian, and for the rest. The first loads at the start."""

from typing import Self

from cotext.inference.encoder import Encoder
from cotext.inference.loading import Loadable, ModelLoader
from cotext.inference.store import ModelSpec
from cotext_wsi.language_codes import CHINESE
from cotext_wsi.service import WsiSettings


class Encoders(Loadable[WsiSettings]):
    def __init__(self, models: ModelLoader, settings: WsiSettings) -> None:
        specs = [settings.spec_for(CHINESE), *settings.lazy_specs]
        self._encoders = {spec: models.lazy(Encoder, spec) for spec in specs}
        self.spec_for = settings.spec_for

    @classmethod
    async def load(cls, models: ModelLoader, settings: WsiSettings) -> Self:
        encoders = cls(models, settings)
        await models.load(Encoder, settings.spec_for(CHINESE))
        return encoders

    async def get(self, spec: ModelSpec) -> Encoder:
        return await self._encoders[spec]()
