"""What a method and a path mean to the gateway: which service, which key, and whether to try twice."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from cotext.api import languagetool
from cotext.api.endpoints import ENDPOINTS, find_endpoint, has_path
from cotext.api.envelope import Role
from cotext.api.errors import NotFoundError
from cotext.locale import tr

_READS = frozenset({"GET", "HEAD", "OPTIONS"})
_SERVICE = re.compile(r"/v1/([^/]+)/")


@dataclass(frozen=True)
class Route:
    service: str
    template: str
    """For logs and metrics."""
    role: Role
    is_repeatable: bool
    is_streamed: bool
    body_limit: str = "max_body_bytes"


def canonical(path: str) -> str:
    """Give the one spelling of a decoded path. It is judged, and it alone is sent on."""
    segments = [segment for segment in path.split("/") if segment]
    if "." in segments or ".." in segments:
        raise NotFoundError(tr("There is no such path: it has a dot segment. /docs lists the endpoints."))
    return "/" + "/".join(segments)


def target(path: str, query: bytes) -> str:
    """Encode a canonical path, so that a service decodes it to exactly what was judged."""
    return quote(path) + ("?" + quote(query, safe="%/?:@!$&'()*+,;=") if query else "")


def route_of(method: str, path: str) -> Route | None:
    """Give None for a path of the gateway's own."""
    if match := _SERVICE.match(path):
        service = match[1]
    elif any(has_path(endpoint, path) for endpoint in languagetool.ENDPOINTS):
        service = "terminology"
    else:
        return None
    if endpoint := find_endpoint(method, path):
        return Route(
            service, endpoint.path, endpoint.role, endpoint.is_repeatable, endpoint.is_streamed, endpoint.body_limit
        )
    # A replica may be of a later release. Whatever is not a read is taken to store or to spend something.
    return Route(service, f"/v1/{service}/*", _default_role(method, service), method in _READS, False)


def _default_role(method: str, service: str) -> Role:
    """An undeclared POST needs as much as any other POST to its service does."""
    if method == "POST":
        return max([Role.USER, *(each.role for each in ENDPOINTS.get(service, []) if each.method == "POST")])
    return Role.USER if method in _READS else Role.ADMIN
