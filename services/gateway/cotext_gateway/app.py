from contextlib import nullcontext
from typing import Any

from litestar import MediaType, Request, Response, get

from cotext.api.gateway import SERVICES, ServicesResponse
from cotext.serving.app import App, Resources
from cotext.serving.file_reader import FileReader
from cotext_gateway import console
from cotext_gateway.access import GatewayAccessPolicy
from cotext_gateway.docs import PAGES
from cotext_gateway.files import read_text, write_table
from cotext_gateway.openapi import merged_document
from cotext_gateway.service import GatewaySettings
from cotext_gateway.upstreams import Upstreams


@get(SERVICES.path, summary="Which services are ready, with their replicas and models")
async def list_services(upstreams: Upstreams) -> ServicesResponse:
    return ServicesResponse(upstreams.states())


@get("/openapi.json", include_in_schema=False)
async def openapi(request: Request[Any, Any, Any], upstreams: Upstreams, settings: GatewaySettings) -> Response[bytes]:
    document = merged_document(request.app, await upstreams.schemas(), settings.is_protected)
    return Response(document, media_type=MediaType.JSON)


def create_app(settings: GatewaySettings) -> App:
    resources: Resources = {"upstreams": Upstreams.open(settings), "files": nullcontext(FileReader(settings))}
    return App(
        [list_services, read_text, write_table, openapi, *PAGES, *console.ROUTES], resources, GatewayAccessPolicy
    )
