"""One OpenAPI document for all services."""

import json
import re
from collections.abc import Mapping
from typing import Any

import msgspec

from cotext.api.errors import PROBLEM_JSON, Problem

_SCHEMAS = "#/components/schemas/"
_ERROR = {
    "description": "An RFC 9457 problem, whose `detail` names the cause and the remedy.",
    "content": {PROBLEM_JSON: {"schema": {"$ref": f"{_SCHEMAS}Problem"}}},
}


def merge(documents: Mapping[str, Any]) -> dict[str, Any]:
    """Merge documents by service name. The first gives the title."""
    _, schemas = msgspec.json.schema_components([Problem])
    paths: dict[str, Any] = {}
    for service, original in documents.items():
        document = _with_prefixed_schemas(original, f"{service}.")
        schemas |= document["components"]["schemas"]
        paths |= document["paths"]
        for operation in (operation for item in document["paths"].values() for operation in item.values()):
            successes = {status: answer for status, answer in operation["responses"].items() if status < "400"}
            operation |= {"tags": [service], "responses": successes | {"4XX": _ERROR, "5XX": _ERROR}}
    first = next(iter(documents.values()))
    return {"openapi": first["openapi"], "info": first["info"], "paths": paths, "components": {"schemas": schemas}}


def _with_prefixed_schemas(document: Any, prefix: str) -> Any:
    """Two services may each have a type of the same name."""
    renamed = json.loads(re.sub(f'"{_SCHEMAS}', f'"{_SCHEMAS}{prefix}', json.dumps(document)))
    schemas = renamed["components"].get("schemas", {})
    return renamed | {"components": {"schemas": {prefix + name: schema for name, schema in schemas.items()}}}
