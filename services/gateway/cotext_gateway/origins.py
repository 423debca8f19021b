"""CORS: which web pages may call the API."""

import re
from collections.abc import Iterable

from cotext.api.errors import ForbiddenError
from cotext.serving.exchange import Header
from cotext_gateway.service import GatewaySettings

_EXPOSED = (b"access-control-expose-headers", b"content-disposition, retry-after, server-timing, x-request-id")
_LONGEST_ORIGIN = 300


class Origins:
    def __init__(self, settings: GatewaySettings) -> None:
        self._anywhere = _pattern(settings.cors_origins)
        self._languagetool = _pattern(settings.cors_origins + settings.languagetool_origins)

    def allows(self, origin: str, is_languagetool: bool) -> bool:
        pattern = self._languagetool if is_languagetool else self._anywhere
        return 0 < len(origin) <= _LONGEST_ORIGIN and bool(pattern.fullmatch(origin.lower()))


def _pattern(origins: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(origin).replace(r"\*", "[!-~]*") for origin in origins))


def permission(origin: str) -> list[Header]:
    return [(b"access-control-allow-origin", origin.encode()), _EXPOSED]


def preflight_permission(requested_headers: str) -> list[Header]:
    return [
        (b"access-control-allow-methods", b"GET, POST, PUT, PATCH, DELETE"),
        (b"access-control-allow-headers", requested_headers.encode("latin-1")),
        (b"access-control-allow-private-network", b"true"),
        (b"access-control-max-age", b"600"),
    ]


def refusal(origin: str, is_languagetool: bool) -> ForbiddenError:
    setting = "COTEXT_LANGUAGETOOL_ORIGINS" if is_languagetool else "COTEXT_CORS_ORIGINS"
    return ForbiddenError(
        f'Origin: "{origin[:100]}" may not call this server. To allow it, add it to {setting}.', code="foreign_origin"
    )
