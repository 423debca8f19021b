"""Each process's OpenAPI document, which the gateway merges."""

from importlib.metadata import version

from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin

SCHEMA_PATH = "/schema/openapi.json"


def openapi_config() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="cotext",
        version=version("cotext"),
        description="Judge words and sentences in their context.",
        use_handler_docstrings=True,
        render_plugins=[JsonRenderPlugin()],
    )
