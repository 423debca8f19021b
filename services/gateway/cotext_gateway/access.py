"""Every request to the gateway passes here: host, origin, key, and then on to a service or to the gateway's pages."""

import re
from functools import partial

from cotext.api.envelope import Role
from cotext.api.gateway import TABLE, TEXT
from cotext.api.languagetool import is_languagetool
from cotext.runtime.health import METRICS_PATH
from cotext.services import GATEWAY
from cotext.serving.access import bearer_key, check_host, foreign_origin
from cotext.serving.request import Handler, RequestState
from cotext_gateway.bodies import ForwardedBody
from cotext_gateway.cors import CorsPolicy
from cotext_gateway.editor_urls import split_key, with_one_v2
from cotext_gateway.keys import ApiKeys, take_key
from cotext_gateway.proxy import forward
from cotext_gateway.routes import Route, canonical, route_of
from cotext_gateway.service import GatewaySettings
from cotext_gateway.upstreams import Upstreams

_PUBLIC = re.compile(r"/|/docs|/openapi\.json|/favicon\.ico|/console|/(?:console|static|health)/.*")
_PROXY_HEADERS = frozenset({"forwarded", "x-forwarded-for", "x-real-ip"})
# Requests that have shown no key yet share one part of the backlog, and so cannot crowd out the others.
_ANONYMOUS = "(no key)"
# The type that TeXstudio alone gives its form. It shows the message of a 400, and takes other errors for a clean text.
_TEXSTUDIO = "text/json"


class GatewayAccessPolicy:
    def __init__(self, pages: Handler, settings: GatewaySettings, upstreams: Upstreams, **_resources: object) -> None:
        self._pages, self._settings, self._upstreams = pages, settings, upstreams
        self._keys = ApiKeys(settings)
        self._api_cors = CorsPolicy(settings.cors_origins, "COTEXT_CORS_ORIGINS")
        self._languagetool_cors = CorsPolicy(
            settings.cors_origins + settings.languagetool_origins, "COTEXT_LANGUAGETOOL_ORIGINS"
        )

    def __call__(self, request: RequestState) -> Handler:
        if request.headers.get("content-type") == _TEXSTUDIO and is_languagetool(split_key(request.scope["path"])[1]):
            request.error_status = 400
        if not self._settings.is_protected:
            check_host(request.headers, self._settings)
        path_key, path = split_key(request.scope["path"])
        path = request.scope["path"] = with_one_v2(canonical(path))
        route = route_of(request.method, path)
        if route and route.service in self._upstreams:
            request.scope["path_template"] = route.template
        request.response_headers.append((b"vary", b"origin"))
        if (origin := foreign_origin(request.headers)) is not None:
            is_preflight = request.method == "OPTIONS" and "access-control-request-method" in request.headers
            cors = self._cors_for(path, route)
            if cors.allows(origin):
                request.response_headers += cors.headers(origin, request.headers, is_preflight)
            # A key is proof enough, and a proxy in front may have changed Host, so that the console looks foreign.
            elif is_preflight or not self._settings.is_protected:
                raise cors.refusal(origin)
            if is_preflight:
                return lambda preflight: preflight.respond(204, [])
        return self._to_service(request, route, path_key) if route else self._to_page(request, path)

    def _cors_for(self, path: str, route: Route | None) -> CorsPolicy:
        """Browser add-ons may need every origin allowed. Without keys, any page could then change a termbase."""
        is_unguarded_write = route and route.role == Role.ADMIN and not self._settings.is_protected
        return self._languagetool_cors if is_languagetool(path) and not is_unguarded_write else self._api_cors

    def _to_page(self, request: RequestState, path: str) -> Handler:
        # Prometheus scrapes each pod itself. What comes through an ingress is from outside.
        is_scrape = path == METRICS_PATH and _PROXY_HEADERS.isdisjoint(request.headers)
        role = Role.ANYONE if is_scrape or _PUBLIC.fullmatch(path) or is_languagetool(path) else Role.USER
        self._keys.authorize(request, bearer_key(request.headers), role)
        request.backlog_group = "" if role or request.is_probe else _ANONYMOUS
        if path in (TEXT.path, TABLE.path):  # Like a service's requests, files leave room for the others.
            request.backlog_group = GATEWAY
        return self._pages

    def _to_service(self, request: RequestState, route: Route, path_key: str) -> Handler:
        key = bearer_key(request.headers)
        if is_languagetool(request.scope["path"]):
            query_key, request.scope["query_string"] = take_key(request.scope["query_string"])
            key = key or path_key or query_key
            if not key and route.role and self._settings.is_protected:
                request.backlog_group = _ANONYMOUS
                return partial(self._forward_by_form_key, route, ForwardedBody(request, route, self._settings))
        self._keys.authorize(request, key, route.role)
        request.backlog_group = route.service if route.role else _ANONYMOUS
        request.is_streamed = route.is_streamed
        return partial(
            forward, route, self._upstreams.pool(route.service), ForwardedBody(request, route, self._settings)
        )

    async def _forward_by_form_key(self, route: Route, body: ForwardedBody, request: RequestState) -> None:
        key, form = take_key(await body.read(), request.headers.get("content-type", ""))
        body.replace(form)
        self._keys.authorize(request, key, route.role)
        await forward(route, self._upstreams.pool(route.service), body, request)
