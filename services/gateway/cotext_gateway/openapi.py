"""One OpenAPI document for all services."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec
from litestar import Litestar

from cotext.api.envelope import Role
from cotext.api.errors import PROBLEM_JSON, Problem
from cotext.api.languagetool import is_languagetool
from cotext.services import GATEWAY
from cotext_gateway.routes import route_of
from cotext_gateway.samples import add_sample

_SCHEMAS = "#/components/schemas/"
_ERROR = {
    "description": "An RFC 9457 problem, whose `detail` names the cause and the remedy.",
    "content": {PROBLEM_JSON: {"schema": {"$ref": f"{_SCHEMAS}Problem"}}},
}
_TEXT_ERROR = {
    "description": "`Error:`, the cause and the remedy.",
    "content": {"text/plain": {"schema": {"type": "string"}}},
}
# Litestar describes a handler that answers with bytes as one that answers with a JSON string.
_BYTES = {"application/json": {"schema": {"type": "string"}}}
_FILE = {"*/*": {"schema": {"type": "string", "format": "binary"}}}
_KEY = {"type": "http", "scheme": "bearer", "description": "One of COTEXT_API_KEYS or COTEXT_ADMIN_KEYS."}


@lru_cache(maxsize=1)
def merged_document(gateway: Litestar, services: tuple[tuple[str, bytes], ...], needs_key: bool) -> bytes:
    documents = {GATEWAY: gateway.openapi_schema.to_schema()} | {name: json.loads(text) for name, text in services}
    document = _merge(documents)
    document["components"]["securitySchemes"] = {"key": _KEY}
    document["security"] = [{"key": []}] if needs_key else [{}, {"key": []}]
    for path, item in document["paths"].items():
        for method, operation in item.items():
            add_sample(path, method.upper(), operation)
            route = route_of(method.upper(), path)
            if route and route.role == Role.ANYONE:
                operation["security"] = []
            elif route and route.role == Role.ADMIN:
                note = "Where keys are set, this needs an admin key."
                operation["description"] = f"{operation.get('description', '')}\n\n{note}".lstrip()
    return json.dumps(document).encode()


def _merge(documents: Mapping[str, Any]) -> dict[str, Any]:
    """Merge documents by service name. The first gives the title."""
    _, schemas = msgspec.json.schema_components([Problem])
    paths: dict[str, Any] = {}
    for service, original in documents.items():
        document = _with_prefixed_schemas(original, f"{service}.")
        schemas |= document["components"]["schemas"]
        paths |= document["paths"]
        for path, operation in ((path, each) for path, item in document["paths"].items() for each in item.values()):
            error = _TEXT_ERROR if is_languagetool(path) else _ERROR
            successes = {status: answer for status, answer in operation["responses"].items() if status < "400"}
            for answer in successes.values():
                if answer.get("content") == _BYTES:
                    answer["content"] = _FILE
            operation |= {"tags": [service], "responses": successes | {"4XX": error, "5XX": error}}
    first = next(iter(documents.values()))
    return {"openapi": first["openapi"], "info": first["info"], "paths": paths, "components": {"schemas": schemas}}


def _with_prefixed_schemas(document: Any, prefix: str) -> Any:
    """Two services may each have a type of the same name."""
    renamed = json.loads(re.sub(f'"{_SCHEMAS}', f'"{_SCHEMAS}{prefix}', json.dumps(document)))
    schemas = renamed["components"].get("schemas", {})
    return renamed | {"components": {"schemas": {prefix + name: schema for name, schema in schemas.items()}}}
