from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, PositiveFloat, PositiveInt

from cotext.settings import Settings


class TerminologySettings(Settings):
    languagetool_termbase: str = "starter"
    terminology_encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    terminology_metric: Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())] | None = None
    termbase_poll_seconds: PositiveFloat = 1
    termbases_in_memory: PositiveInt = 16
