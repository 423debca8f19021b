"""Query strings are as strict as bodies."""

from enum import StrEnum
from typing import Any, Literal, get_args, get_origin
from urllib.parse import parse_qs

from litestar import Request
from litestar.params import QueryParameter

from cotext.api.errors import InvalidInputError
from cotext.locale import tr


async def check_query(request: Request[Any, Any, Any]) -> None:
    """Run it before a handler. Litestar would pass over a misspelt `dry_run`, and so replace a termbase."""
    choices = {
        field.kwarg_definition.name or name: _choices(field.annotation)
        for name, field in request.route_handler.parsed_fn_signature.parameters.items()
        if isinstance(field.kwarg_definition, QueryParameter)
    }
    # Not `request.query_params`: Litestar caches what it parses, and a refused query may hold a draft or a key.
    for name, values in parse_qs(request.scope["query_string"].decode("latin-1"), keep_blank_values=True).items():
        if name not in choices:
            raise InvalidInputError(
                tr(
                    "{name} is not one of this query's parameters ({names}).",
                    name=repr(name[:60]),
                    names=", ".join(choices),
                )
            )
        if len(values) > 1:
            raise InvalidInputError(tr("{name}: send it once.", name=name))
        if choices[name] and values[0] not in choices[name]:
            raise InvalidInputError(
                tr(
                    "{name}: {value} is unknown. Send one of: {choices}.",
                    name=name,
                    value=repr(values[0][:60]),
                    choices=", ".join(choices[name]),
                )
            )


def _choices(annotation: Any) -> list[str]:
    for kind in (annotation, *get_args(annotation)):
        if get_origin(kind) is Literal:
            return list(get_args(kind))
        if isinstance(kind, type) and issubclass(kind, StrEnum):
            return list(kind)
    return []
