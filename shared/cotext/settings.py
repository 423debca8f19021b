"""Settings that every process shares. Each is read from the variable COTEXT_<NAME>."""

import re
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    AliasChoices,
    BeforeValidator,
    Field,
    HttpUrl,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict, SettingsError

from cotext.api.errors import SetupError
from cotext.locale import MessageLanguage
from cotext.loopback import resolves_to_loopback

MIB = 2**20
_DRAIN_SECONDS = 5
# Over a balancer's usual idle time of 60 s, so that none sends on a connection that is closing.
_HEAD_SECONDS = 75


def _split(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _sendable(keys: tuple[SecretStr, ...]) -> tuple[SecretStr, ...]:
    if not keys or not all(re.fullmatch(r"[!-~]{1,512}", key.get_secret_value()) for key in keys):
        raise ValueError("a key has 1 to 512 visible ASCII characters, and commas stand between keys")
    return keys


def _host_name(name: str) -> str:
    if re.search(r"[/*\s]", name):
        raise ValueError("give a whole name with no scheme, as in cotext.example.org")
    return name.lower()


COMMA_SEPARATED = BeforeValidator(_split)
Keys = Annotated[
    tuple[SecretStr, ...], NoDecode, COMMA_SEPARATED, AfterValidator(_sendable), Field(validate_default=False)
]
HostName = Annotated[str, AfterValidator(_host_name)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="COTEXT_", env_nested_delimiter="__", env_ignore_empty=True)

    models_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_cache_path("cotext") / "models"
    )
    database_url: str = Field(default_factory=lambda: f"sqlite:///{user_data_path('cotext') / 'cotext.db'}")
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    languagetool_messages: MessageLanguage = "en"
    """For editors, most of which send no Accept-Language. The gateway words some of their errors."""

    device: Literal["cpu", "cuda"] = "cpu"
    precision: Literal["auto", "fp32", "int8", "fp16"] = "auto"
    cache_bytes: NonNegativeInt = 0
    threads: PositiveInt | None = None
    batch_tokens: PositiveInt | None = None
    queue_tokens: PositiveInt = 16_384
    queue_seconds: PositiveFloat = 4

    max_body_bytes: PositiveInt = 16 * MIB
    max_termbase_bytes: PositiveInt = 256 * MIB
    max_document_bytes: PositiveInt = 64 * MIB
    max_backlog_bytes: PositiveInt = 32 * MIB
    max_characters: PositiveInt = 2_000_000
    max_items: PositiveInt = 20_000
    timeout_seconds: PositiveFloat = Field(default=300, allow_inf_nan=False)
    read_seconds: PositiveFloat = Field(default=30, allow_inf_nan=False)
    drain_seconds: NonNegativeInt | None = None

    service_keys: Keys = ()
    """The secret between the gateway and the services. A service takes any of them, and the gateway sends the first."""
    allowed_hosts: Annotated[tuple[HostName, ...], NoDecode, COMMA_SEPARATED] = ()
    otlp_endpoint: HttpUrl | None = Field(
        default=None, validation_alias=AliasChoices("COTEXT_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
    )

    KEY_REMEDY: ClassVar[str] = "Set COTEXT_SERVICE_KEYS to the same secret here and in the gateway"

    @classmethod
    def load(cls) -> Self:
        """Read the environment. A wrong value is reported by the name of its variable."""
        try:
            return cls()
        except ValidationError as error:
            raise SetupError(" ".join(map(_described, error.errors()))) from None
        except SettingsError as error:
            raise SetupError(f"A COTEXT_ variable is unreadable: {error}.") from None

    @property
    def is_protected(self) -> bool:
        """Whether this process asks its callers for a key."""
        return bool(self.service_keys)

    @property
    def head_seconds(self) -> float:
        """How long a connection may wait for a whole head. The server counts its idle time between requests too."""
        return self.read_seconds if "read_seconds" in self.model_fields_set else _HEAD_SECONDS

    def check_address(self, host: str) -> None:
        """Refuse to open an unprotected port to other machines."""
        if not self.is_protected and not resolves_to_loopback(host):
            raise SetupError(
                f"Other machines could reach {host}, and no key is set. {self.KEY_REMEDY}, or listen on 127.0.0.1."
            )

    def drain_seconds_on(self, host: str) -> int:
        if self.drain_seconds is not None:
            return self.drain_seconds
        return 0 if resolves_to_loopback(host) else _DRAIN_SECONDS


def _described(fault: ErrorDetails) -> str:
    name = "COTEXT_" + str(fault["loc"][0]).upper().removeprefix("COTEXT_") if fault["loc"] else "A COTEXT_ variable"
    is_secret = not fault["loc"] or name.endswith(("_KEY", "_KEYS")) or "@" in str(fault["input"])
    value = "" if is_secret else f"={fault['input']}"
    return f"{name}{value}: {fault['msg'].removeprefix('Value error, ')}."
