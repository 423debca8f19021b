"""Who may talk to a process: the holder of a key or, where there are none, a program on this machine."""

import re
from collections.abc import Mapping
from hashlib import sha256
from hmac import compare_digest
from typing import Generic, TypeVar

from pydantic import SecretStr

from cotext.api.errors import ForbiddenError, UnauthorizedError
from cotext.locale import tr
from cotext.loopback import is_loopback
from cotext.serving.request import Handler, RequestState
from cotext.settings import Settings

Holder = TypeVar("Holder")

_AUTHORITY = re.compile(r"(?:\[([^\]]+)\]|([^:]+))(?::\d*)?")


class Keyring(Generic[Holder]):
    def __init__(self, holders: Mapping[SecretStr, Holder]) -> None:
        self._holders = [(_digest(key.get_secret_value()), holder) for key, holder in holders.items()]

    def __bool__(self) -> bool:
        return bool(self._holders)

    def holder_of(self, key: str) -> Holder | None:
        """Compare digests, and all of them, so that the time tells nothing of a key's letters, length or place."""
        digest = _digest(key)
        holders = [holder for known, holder in self._holders if compare_digest(known, digest)]
        return holders[0] if holders else None


def _digest(key: str) -> bytes:
    return sha256(key.encode()).digest()


def bearer_key(headers: Mapping[str, str]) -> str:
    scheme, _, key = headers.get("authorization", "").partition(" ")
    return key.strip(" ") if scheme.lower() == "bearer" else ""


def check_host(headers: Mapping[str, str], settings: Settings) -> None:
    """A web page can point its own name at 127.0.0.1, and then call this port as its own origin."""
    host = (headers.get("host") or "localhost").lower()  # HTTP/1.0 has none, and no browser leaves it out.
    match = _AUTHORITY.fullmatch(host)
    name = (match[1] or match[2]) if match else ""
    if not (is_loopback(name) or name in settings.allowed_hosts or host in settings.allowed_hosts):
        raise ForbiddenError(
            tr(
                'Host: "{host}" is not this machine. Call localhost, or add the name to COTEXT_ALLOWED_HOSTS.',
                host=host[:80],
            ),
            code="foreign_host",
        )


def foreign_origin(headers: Mapping[str, str]) -> str | None:
    """Give the origin of the page that sent this request, unless it is one of this server's own."""
    origin = headers.get("origin")
    return None if origin is None or origin.partition("://")[2] == headers.get("host") else origin


class ServiceAccessPolicy:
    """A service leaves users' keys to the gateway. It only makes sure that no request bypasses it."""

    def __init__(self, routes: Handler, settings: Settings) -> None:
        self._routes, self._settings = routes, settings
        self._keys = Keyring(dict.fromkeys(settings.service_keys, True))

    def __call__(self, request: RequestState) -> Handler:
        if not self._keys:
            check_host(request.headers, self._settings)
            if foreign_origin(request.headers) is not None:
                raise ForbiddenError(tr("A service answers no web page. Call the gateway."), code="foreign_origin")
        elif not request.is_probe and not self._keys.holder_of(bearer_key(request.headers)):
            raise UnauthorizedError(tr("A service answers only to one of its COTEXT_SERVICE_KEYS. Call the gateway."))
        return self._routes
