from pathlib import Path

from cotext.inference.store import ModelSpec
from cotext.services import Service
from cotext.settings import Settings

SHIPPED_HEAD = Path(__file__).with_name("weights") / "head.safetensors"


class ConcretenessSettings(Settings):
    concreteness_encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    concreteness_layers: tuple[int, ...] = (7, 8, 9)
    concreteness_head: Path = SHIPPED_HEAD
    concreteness_masked_model_en: str = "google-bert/bert-base-uncased"
    concreteness_masked_model_it: str = "google-bert/bert-base-multilingual-cased"
    """These two find the substitutes of `cotext eval concreteness --compare`, and are never served."""

    @property
    def encoder_spec(self) -> ModelSpec:
        return ModelSpec(self.concreteness_encoder, "vectors", self.concreteness_layers)


SERVICE = Service("cotext_concreteness.app:create_app", ConcretenessSettings, lambda settings: [settings.encoder_spec])
