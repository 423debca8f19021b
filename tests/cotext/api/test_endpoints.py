from importlib import import_module
from types import NoneType
from typing import get_args, get_origin

import pytest
from litestar import Litestar, Response
from litestar.di import Provide

from cotext.api import gateway
from cotext.api.endpoints import ENDPOINTS, declared_in, find_endpoint
from cotext.api.envelope import Role

DECLARED = ENDPOINTS | {"gateway": declared_in(gateway)}
ALL = [endpoint for endpoints in ENDPOINTS.values() for endpoint in endpoints]


def served_by(service):
    """The handlers of a service's documented routes, by method and path."""
    settings = import_module(f"cotext_{service}.service").SERVICE.settings.load()
    app = import_module(f"cotext_{service}.app").create_app(settings)
    dependencies = {name: Provide(lambda: None, sync_to_thread=False) for name in ["settings", *app.resources]}
    return {
        (method, route.path_format): handler
        for route in Litestar(app.routes, dependencies=dependencies, openapi_config=None, logging_config=None).routes
        for handler in route.route_handlers
        for method in handler.http_methods
        if handler.resolve_include_in_schema()
    }


def body_type(annotation):
    return get_args(annotation)[0] if get_origin(annotation) is Response else get_origin(annotation) or annotation


@pytest.mark.parametrize("service", DECLARED)
def test_a_service_serves_exactly_its_declared_endpoints_with_their_types(service):
    handlers = served_by(service)
    assert sorted(handlers) == sorted((endpoint.method, endpoint.path) for endpoint in DECLARED[service])
    for endpoint in DECLARED[service]:
        signature = handlers[endpoint.method, endpoint.path].parsed_fn_signature
        data = signature.parameters.get("data")
        assert endpoint.request in ([data.annotation] if data else [bytes, NoneType])
        assert endpoint.response is (body_type(signature.return_type.annotation) or NoneType)


def test_no_endpoint_hides_another():
    for endpoint in ALL:
        assert (
            find_endpoint(endpoint.method, endpoint.path.format(name="a", document="b", passage="c", id="d"))
            is endpoint
        )


def test_replacing_and_erasing_need_an_admin_key_and_are_never_repeated():
    writes = {(each.role, each.is_repeatable) for each in ALL if each.method in ("PUT", "DELETE")}
    assert writes == {(Role.ADMIN, False)}
