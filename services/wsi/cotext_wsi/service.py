from cotext.inference.store import ModelSpec
from cotext.services import Service
from cotext.settings import Settings
from cotext_wsi.language_codes import ANY_LANGUAGE, CHINESE, ENGLISH, GERMAN_AND_ITALIAN


class WsiSettings(Settings):
    # An inventory opens only with the encoder and layers that made it, so other defaults would shut out stored ones.
    wsi_chinese_encoder: str = "google-bert/bert-base-chinese"
    wsi_chinese_layers: tuple[int, ...] = (10, 11)
    wsi_english_encoder: str = "google-bert/bert-base-uncased"
    wsi_english_layers: tuple[int, ...] = (11, 12)
    wsi_german_italian_encoder: str = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
    wsi_german_italian_layers: tuple[int, ...] = (9, 10)
    wsi_multilingual_encoder: str = "google-bert/bert-base-multilingual-cased"
    wsi_multilingual_layers: tuple[int, ...] = (10, 11)

    def spec_for(self, language: str) -> ModelSpec:
        if language == CHINESE:
            return ModelSpec(self.wsi_chinese_encoder, "vectors", self.wsi_chinese_layers)
        if language == ENGLISH:
            return ModelSpec(self.wsi_english_encoder, "vectors", self.wsi_english_layers)
        if language in GERMAN_AND_ITALIAN:
            return ModelSpec(self.wsi_german_italian_encoder, "vectors", self.wsi_german_italian_layers)
        return ModelSpec(self.wsi_multilingual_encoder, "vectors", self.wsi_multilingual_layers)

    @property
    def lazy_specs(self) -> list[ModelSpec]:
        return list(dict.fromkeys(map(self.spec_for, (ENGLISH, *GERMAN_AND_ITALIAN, ANY_LANGUAGE))))


SERVICE = Service(
    "cotext_wsi.app:create_app",
    WsiSettings,
    lambda settings: [settings.spec_for(CHINESE)],
    lazy_models=lambda settings: settings.lazy_specs,
)
