"""Settings that every process shares. Each is read from the variable COTEXT_<NAME>."""

from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_cache_path, user_data_path
from pydantic import AfterValidator, Field, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from cotext.api.errors import SetupError

MIB = 2**20


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="COTEXT_", env_nested_delimiter="__", env_ignore_empty=True)

    models_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_cache_path("cotext") / "models"
    )
    database_url: str = Field(default_factory=lambda: f"sqlite:///{user_data_path('cotext') / 'cotext.db'}")
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    device: Literal["cpu", "cuda"] = "cpu"
    precision: Literal["auto", "fp32", "int8", "fp16"] = "auto"
    cache_bytes: NonNegativeInt = 32 * MIB
    threads: PositiveInt | None = None
    batch_tokens: PositiveInt | None = None
    queue_tokens: PositiveInt = 16_384

    max_body_bytes: PositiveInt = 16 * MIB
    max_termbase_bytes: PositiveInt = 256 * MIB
    max_backlog_bytes: PositiveInt = 32 * MIB
    max_characters: PositiveInt = 2_000_000
    max_items: PositiveInt = 20_000
    timeout_seconds: PositiveFloat = 300

    @classmethod
    def load(cls) -> Self:
        """Read the environment. A wrong value is reported by the name of its variable."""
        try:
            return cls()
        except ValidationError as error:
            faults = (f"COTEXT_{str(f['loc'][0]).upper()}={f['input']}: {f['msg']}." for f in error.errors())
            raise SetupError(" ".join(faults)) from None
        except SettingsError as error:
            raise SetupError(f"A COTEXT_ variable is unreadable: {error}.") from None
