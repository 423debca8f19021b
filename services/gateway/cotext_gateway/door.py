"""Every request to the gateway passes here: host, origin, key, and then on to a service or to the gateway's pages."""

import re
from collections.abc import AsyncIterator
from functools import partial

from litestar.types import ASGIApp, Receive, Scope, Send

from cotext.runtime.health import METRICS_PATH
from cotext.serving.access import bearer_key, check_host, foreign_origin
from cotext.serving.exchange import Exchange
from cotext_gateway import origins
from cotext_gateway.keys import Clients, key_in_form
from cotext_gateway.pool import Pool
from cotext_gateway.proxy import forward
from cotext_gateway.routes import Role, Route, canonical, route_of
from cotext_gateway.service import GatewaySettings
from cotext_gateway.upstreams import Upstreams

_PUBLIC = re.compile(r"/|/docs|/openapi\.json|/favicon\.ico|/console|/(?:console|static|health)/.*")
_PROXY_HEADERS = frozenset({"forwarded", "x-forwarded-for", "x-real-ip"})
# Whoever has shown no key yet shares one lane, and so cannot crowd out those who have.
_STRANGERS = "(no key)"


class GatewayDoor:
    def __init__(self, pages: ASGIApp, settings: GatewaySettings, upstreams: Upstreams) -> None:
        self._pages, self._settings, self._upstreams = pages, settings, upstreams
        self._clients = Clients(settings)
        self._origins = origins.Origins(settings)

    def __call__(self, exchange: Exchange) -> ASGIApp:
        if not self._clients.need_keys:
            check_host(exchange.headers, self._settings)
        path = exchange.scope["path"] = canonical(exchange.scope["path"])
        route = route_of(exchange.method, path)
        if route and route.service in self._upstreams:
            exchange.scope["path_template"] = route.template
        if self._is_preflight(exchange, bool(route and route.is_languagetool)):
            return partial(_answer_preflight, exchange)
        key = bearer_key(exchange.headers)
        if route is None:
            role = _role_for_page(path, exchange)
            self._clients.admit(exchange, key, role)
            exchange.lane = "" if role or exchange.is_probe else _STRANGERS
            return self._pages
        return self._to_service(exchange, route, key)

    def _is_preflight(self, exchange: Exchange, is_languagetool: bool) -> bool:
        """Add CORS headers for a page that may call, and refuse one that may not."""
        exchange.reply_headers.append((b"vary", b"origin"))
        if (origin := foreign_origin(exchange.headers)) is None:
            return False
        is_preflight = exchange.method == "OPTIONS" and "access-control-request-method" in exchange.headers
        if self._origins.allows(origin, is_languagetool):
            exchange.reply_headers += origins.permission(origin)
        # A key is proof enough, and a proxy in front may have changed Host, so that the console looks foreign.
        elif is_preflight or not self._clients.need_keys:
            raise origins.refusal(origin, is_languagetool)
        return is_preflight

    def _to_service(self, exchange: Exchange, route: Route, key: str) -> ASGIApp:
        if route.is_languagetool and self._clients.need_keys:
            key = key or key_in_form(exchange.scope["query_string"])
            if not key and route.role:
                exchange.lane = _STRANGERS
                return partial(self._forward_by_form_key, exchange, route)
        self._clients.admit(exchange, key, route.role)
        pool = self._upstreams.pool(route.service)
        exchange.lane = route.service if route.role else _STRANGERS
        # A termbase may be hundreds of megabytes, so it is never held here.
        exchange.is_streamed = exchange.is_termbase_upload
        return partial(_forward, exchange, route, pool)

    async def _forward_by_form_key(
        self, exchange: Exchange, route: Route, _scope: Scope, receive: Receive, _send: Send
    ) -> None:
        body = await _whole_body(receive)
        self._clients.admit(exchange, key_in_form(body, exchange.headers.get("content-type", "")), route.role)
        await forward(exchange, route, self._upstreams.pool(route.service), body)


def _role_for_page(path: str, exchange: Exchange) -> Role:
    # Prometheus scrapes each pod itself. What comes through an ingress is from outside.
    is_scrape = path == METRICS_PATH and _PROXY_HEADERS.isdisjoint(exchange.headers)
    return Role.ANYONE if is_scrape or _PUBLIC.fullmatch(path) else Role.USER


async def _answer_preflight(exchange: Exchange, *_: object) -> None:
    await exchange.answer(204, origins.preflight_permission(exchange.headers.get("access-control-request-headers", "")))


async def _forward(exchange: Exchange, route: Route, pool: Pool, _scope: Scope, receive: Receive, _send: Send) -> None:
    await forward(
        exchange, route, pool, partial(_pieces, receive) if exchange.is_streamed else await _whole_body(receive)
    )


async def _whole_body(receive: Receive) -> bytes:
    return b"".join([piece async for piece in _pieces(receive)])


async def _pieces(receive: Receive) -> AsyncIterator[bytes]:
    """An exchange hands over only pieces of the body. It cancels its app if the body breaks off."""
    while (message := await receive())["type"] == "http.request":
        yield message["body"]
        if not message.get("more_body"):
            return
