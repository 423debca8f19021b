"""The web console: plain modules and styles, all served by this process."""

import html
import re
from pathlib import Path

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath

from cotext.api.errors import NotFoundError
from cotext_gateway.service import GatewaySettings

_FOLDER = Path(__file__).parent
_ASSET = re.compile(r"/(?:frame|pages)(?:/[a-z0-9_-]{1,60}){1,2}\.(?:css|js|svg)")
# Python's own table comes from the system, and some Windows machines call scripts text/plain.
_MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    # With no policy allowed, the browser refuses every way of turning a string into markup.
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "cache-control": "no-cache",
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


@get("/", include_in_schema=False, sync_to_thread=True)
def console(settings: NamedDependency[GatewaySettings]) -> Response[bytes]:
    """The page is told the services, since it must choose its first view before it has a key to ask with."""
    response, services = _served(_FOLDER / "index.html"), html.escape(" ".join(settings.upstreams))
    response.content = response.content.replace(b"{services}", services.encode())
    return response


@get("/console/{asset:path}", include_in_schema=False, sync_to_thread=True)
def console_asset(asset: FromPath[str]) -> Response[bytes]:
    if not _ASSET.fullmatch(asset) or not (file := _FOLDER / asset[1:]).is_file():
        raise NotFoundError("The console has no such file. Its first page is at /.")
    return _served(file)


def _served(file: Path) -> Response[bytes]:
    return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix], headers=_HEADERS)


ROUTES = [console, console_asset]
