from pydantic import PositiveFloat, PositiveInt

from cotext.settings import Settings


class TerminologySettings(Settings):
    languagetool_termbase: str = "starter"
    terminology_encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    termbase_poll_seconds: PositiveFloat = 1
    termbases_in_memory: PositiveInt = 16
