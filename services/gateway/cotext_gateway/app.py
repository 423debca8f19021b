from typing import Any

from litestar import Request, get

from cotext.api.gateway import ServicesResponse
from cotext.services import GATEWAY
from cotext.serving.app import App
from cotext_gateway.docs import PAGES
from cotext_gateway.openapi import merge
from cotext_gateway.proxy import to_languagetool, to_service
from cotext_gateway.service import GatewaySettings
from cotext_gateway.upstreams import Upstreams


@get("/v1/services", summary="Which services are ready")
async def list_services(upstreams: Upstreams) -> ServicesResponse:
    return ServicesResponse(await upstreams.states())


@get("/openapi.json", include_in_schema=False)
async def openapi(request: Request[Any, Any, Any], upstreams: Upstreams) -> dict[str, Any]:
    return merge({GATEWAY: request.app.openapi_schema.to_schema(), **await upstreams.schemas()})


def create_app(settings: GatewaySettings) -> App:
    return App([list_services, openapi, to_service, to_languagetool, *PAGES], {"upstreams": Upstreams.open(settings)})
