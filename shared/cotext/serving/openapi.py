"""Each process's OpenAPI document, which the gateway merges."""

from copy import copy
from importlib.metadata import version
from typing import Any

from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Schema
from litestar.plugins import OpenAPISchemaPlugin
from litestar.typing import FieldDefinition
from msgspec.structs import fields

from cotext.api.envelope import Input, Missing

SCHEMA_PATH = "/schema/openapi.json"


def openapi_config() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="cotext",
        version=version("cotext"),
        description="Judge words and sentences in their context.",
        use_handler_docstrings=True,
        render_plugins=[JsonRenderPlugin()],
    )


class RequiredFieldsPlugin(OpenAPISchemaPlugin):
    """Litestar takes a field that is declared with `envelope.required` for optional, since it has a default factory."""

    def is_plugin_supported_field(self, field_definition: FieldDefinition) -> bool:
        is_input = not field_definition.is_union and field_definition.is_subclass_of(Input)
        return is_input and bool(_required_fields(field_definition.annotation))

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> Schema:
        others = copy(schema_creator)
        others.plugins = [plugin for plugin in schema_creator.plugins if plugin is not self]
        schema: Schema = others.get_plugin_for(field_definition).to_openapi_schema(field_definition, schema_creator)
        schema.required = sorted(_required_fields(field_definition.annotation).union(schema.required or ()))
        return schema


def _required_fields(kind: type[Input]) -> set[str]:
    return {each.encode_name for each in fields(kind) if isinstance(each.default_factory, Missing)}
