"""Which web pages may call the API.

Litestar's `CORSConfig` matches the origins and gives the headers. Its middleware would not see a forwarded request.
"""

from collections.abc import Mapping

from litestar.config.cors import CORSConfig

from cotext.api.errors import ForbiddenError
from cotext.locale import tr
from cotext.serving.request import Header

_EXPOSED = ["content-disposition", "etag", "retry-after", "server-timing", "x-request-id"]
_EXPOSED += ["x-edited", "x-noted", "x-skipped", "x-unmarked"]  # What a corrected document's headers say of it.
# Matching an origin with several wildcards takes more than linear time.
_LONGEST_ORIGIN = 300


class CorsPolicy:
    def __init__(self, origins: tuple[str, ...], setting: str) -> None:
        self._config = CORSConfig(list(origins), expose_headers=_EXPOSED)
        self._setting = setting

    def allows(self, origin: str) -> bool:
        return 0 < len(origin) <= _LONGEST_ORIGIN and self._config.is_origin_allowed(origin.lower())

    def headers(self, origin: str, request_headers: Mapping[str, str], is_preflight: bool) -> list[Header]:
        headers = self._config.simple_headers
        if is_preflight:
            headers = self._config.preflight_headers | {
                "Access-Control-Allow-Headers": request_headers.get("access-control-request-headers", ""),
                "Access-Control-Allow-Private-Network": "true",
            }
        headers = headers | {"Access-Control-Allow-Origin": origin}
        return [(name.lower().encode(), value.encode("latin-1")) for name, value in headers.items() if name != "Vary"]

    def refusal(self, origin: str) -> ForbiddenError:
        return ForbiddenError(
            tr(
                'Origin: "{origin}" may not call this server. To allow it, add it to {setting}.',
                origin=origin[:100],
                setting=self._setting,
            ),
            code="foreign_origin",
        )
