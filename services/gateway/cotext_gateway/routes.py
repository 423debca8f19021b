"""What a method and a path mean to the gateway: which service, which key, and whether to try twice."""

import re
from dataclasses import dataclass
from enum import IntEnum
from urllib.parse import quote

from cotext.api.errors import NotFoundError


class Role(IntEnum):
    ANYONE = 0
    USER = 1
    ADMIN = 2


@dataclass(frozen=True)
class Route:
    service: str
    template: str
    """For logs and metrics."""
    role: Role
    is_repeatable: bool
    is_languagetool: bool = False


# An allow-list: a POST that is not named here is taken to store or to spend something.
_COMPUTATIONS = frozenset(
    f"/v1/{service}/{name}"
    for service, names in {
        "boundary": "next-sentence pairs segments passages",
        "concreteness": "targets texts",
        "corpus": "keywords check bias ratings sample-size",
        "terminology": "check metric",
        "wsi": "induce assign evaluate",
    }.items()
    for name in names.split()
)
_GENERATE = "/v1/corpus/generate"
_READS = frozenset({"GET", "HEAD", "OPTIONS"})
_LANGUAGETOOL = re.compile(r"(?:/termbases/[^/]+)?(/v2/(?:check|languages))")
_SERVICE = re.compile(r"/v1/([^/]+)/")


def canonical(path: str) -> str:
    """Give the one spelling of a decoded path. It is judged, and it alone is sent on."""
    segments = [segment for segment in path.split("/") if segment]
    if "." in segments or ".." in segments:
        raise NotFoundError("There is no such path: it has a dot segment. /docs lists the endpoints.")
    return "/" + "/".join(segments)


def target(path: str, query: bytes) -> str:
    """Encode a canonical path, so that a service decodes it to exactly what was judged."""
    return quote(path) + ("?" + quote(query, safe="%/?:@!$&'()*+,;=") if query else "")


def route_of(method: str, path: str) -> Route | None:
    """Give None for a path of the gateway's own."""
    if match := _LANGUAGETOOL.fullmatch(path):
        role = Role.ANYONE if match[1] == "/v2/languages" else Role.USER
        return Route("terminology", match[1], role, is_repeatable=True, is_languagetool=True)
    if not (match := _SERVICE.match(path)):
        return None
    service = match[1]
    template = path if path in _COMPUTATIONS or path == _GENERATE else f"/v1/{service}/*"
    if method in _READS or (method == "POST" and path in _COMPUTATIONS):
        return Route(service, template, Role.USER, is_repeatable=True)
    # All that the terminology service stores is termbases.
    role = Role.USER if method == "POST" and service != "terminology" else Role.ADMIN
    return Route(service, template, role, is_repeatable=False)
