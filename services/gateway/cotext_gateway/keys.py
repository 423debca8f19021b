"""Users' keys: what each may do, and how often."""

import re
import time
from dataclasses import dataclass
from math import ceil
from urllib.parse import unquote

from cotext.api.envelope import Role
from cotext.api.errors import ForbiddenError, QueueFullError, UnauthorizedError
from cotext.api.languagetool import is_languagetool
from cotext.locale import tr
from cotext.serving.access import Keyring
from cotext.serving.request import RequestState
from cotext_gateway import metrics
from cotext_gateway.service import GatewaySettings

# Searched for, not parsed: the form may hold megabytes of text from somebody who has no key.
_FORM_FIELD = re.compile(rb"&apiKey=([^&]{0,2000})")
_MULTIPART_FIELD = re.compile(rb'; ?name="?apiKey"?\r\n(?:[^\r\n]{1,100}\r\n){0,3}\r\n([^\r]{0,2000})')


class TokenBucket:
    def __init__(self, per_second: float, burst: int | None) -> None:
        self.per_second = per_second
        self._burst = self._tokens = float(burst or max(1, 2 * per_second))
        self._counted_at = 0.0

    def take(self, now: float) -> float:
        """Take a token. If none is left, give the seconds until there is one."""
        if not self.per_second:
            return 0
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self.per_second)
        self._counted_at = now
        if self._tokens < 1:
            return (1 - self._tokens) / self.per_second
        self._tokens -= 1
        return 0


@dataclass(frozen=True)
class _KeyHolder:
    name: str
    """The key's place in its list, which logs and metrics may show."""
    role: Role
    bucket: TokenBucket


class ApiKeys:
    def __init__(self, settings: GatewaySettings) -> None:
        lists = (("api", Role.USER, settings.api_keys), ("admin", Role.ADMIN, settings.admin_keys))
        holders = {
            key: _KeyHolder(f"{kind}-{place}", role, TokenBucket(settings.rate_limit, settings.rate_burst))
            for kind, role, keys in lists
            for place, key in enumerate(keys, 1)
        }
        for holder in holders.values():
            metrics.RATE_LIMITED.labels(holder.name)
        self._keyring = Keyring(holders)

    def authorize(self, request: RequestState, key: str, role: Role) -> None:
        if not self._keyring or role == Role.ANYONE:
            return
        holder = self._keyring.holder_of(key)
        if holder is None:
            fault = tr("This key is not valid.") if key else tr("This server needs a key.")
            raise UnauthorizedError(f"{fault} {_how_to_send_a_key(request.scope['path'])}")
        request.log_fields["client"] = holder.name
        if wait := holder.bucket.take(time.monotonic()):
            metrics.RATE_LIMITED.labels(holder.name).inc()
            error = QueueFullError(
                tr(
                    "A key may make {rate:g} requests a second. Send more items in each request, "
                    "wait, or raise COTEXT_RATE_LIMIT.",
                    rate=holder.bucket.per_second,
                ),
                code="rate_limited",
            )
            error.retry_after = ceil(wait)
            raise error
        if holder.role < role:
            raise ForbiddenError(
                tr("This key may not change termbases or delete anything. Use one of COTEXT_ADMIN_KEYS.")
            )


def _how_to_send_a_key(path: str) -> str:
    if is_languagetool(path):
        return tr("Enter one as the API key, with any user name, or put /key/KEY at the start of the URL's path.")
    return tr("Send one as `Authorization: Bearer KEY`.")


def take_key(form: bytes, content_type: str = "") -> tuple[str, bytes]:
    """Give LanguageTool's `apiKey` in a query string or a body, and the form without its value."""
    is_multipart = content_type.lower().startswith("multipart/")
    match = _MULTIPART_FIELD.search(form) if is_multipart else _FORM_FIELD.search(b"&" + form)
    if not match:
        return "", form
    key, searched = match[1].decode("latin-1"), match.string
    rest = searched[: match.start(1)] + searched[match.end(1) :]
    # A plus sign stays one: no key has a space, and LibreOffice does not escape its key.
    return (key, rest) if is_multipart else (unquote(key), rest[1:])
