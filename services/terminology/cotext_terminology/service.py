from cotext.inference.store import ModelSpec
from cotext.services import Service
from cotext_terminology.settings import TerminologySettings


def encoder_spec(settings: TerminologySettings) -> ModelSpec:
    return ModelSpec(settings.terminology_encoder, "vectors")


SERVICE = Service("cotext_terminology.app:create_app", TerminologySettings, lambda settings: [encoder_spec(settings)])
