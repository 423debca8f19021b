from typing import Annotated

from pydantic import AfterValidator, Field, HttpUrl, NonNegativeFloat, PositiveFloat, PositiveInt, StringConstraints
from pydantic_settings import NoDecode

from cotext.services import Service
from cotext.settings import COMMA_SEPARATED, MIB, Keys, Settings


def _bare(url: HttpUrl) -> HttpUrl:
    if url.username or url.query or url.path not in {None, "/"}:
        raise ValueError("give only the scheme, the host and the port, as in http://boundary:8080")
    return url


def _as_browsers_send_it(origin: str) -> str:
    scheme, _, host = origin.removesuffix("/").partition("://")
    if origin != "*" and (not scheme or not host or "/" in host):
        raise ValueError("an origin is a scheme and a host, as in https://app.example.org")
    default_port = {"http": ":80", "https": ":443"}.get(scheme, "")
    return origin.removesuffix("/").removesuffix(default_port)


Urls = Annotated[tuple[Annotated[HttpUrl, AfterValidator(_bare)], ...], COMMA_SEPARATED, Field(min_length=1)]
Origin = Annotated[str, StringConstraints(to_lower=True), AfterValidator(_as_browsers_send_it)]
Origins = Annotated[tuple[Origin, ...], NoDecode, COMMA_SEPARATED]


class GatewaySettings(Settings):
    upstreams: dict[str, Urls] = {}  # noqa: RUF012 (pydantic copies defaults)
    """Each service's URLs: COTEXT_UPSTREAMS as a JSON object, or one variable each, as COTEXT_UPSTREAMS__BOUNDARY."""
    silence_seconds: PositiveFloat = 30
    max_backlog_bytes: PositiveInt = 256 * MIB

    api_keys: Keys = ()
    admin_keys: Keys = ()
    rate_limit: NonNegativeFloat = 100
    rate_burst: PositiveInt | None = None
    cors_origins: Origins = ()
    languagetool_origins: Origins = ()

    KEY_REMEDY = "Set COTEXT_API_KEYS and COTEXT_ADMIN_KEYS (`openssl rand -hex 24` makes a key)"

    @property
    def is_protected(self) -> bool:
        return bool(self.api_keys or self.admin_keys)


SERVICE = Service("cotext_gateway.app:create_app", GatewaySettings)
