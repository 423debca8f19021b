"""The endpoints of all services, and which of them a request is for."""

import re
from functools import cache
from types import ModuleType
from typing import Any

from cotext.api import boundary, concreteness, corpus, languagetool, review, termbases, terminology, wsi
from cotext.api.envelope import Endpoint


def declared_in(*modules: ModuleType) -> list[Endpoint[Any, Any]]:
    return [value for module in modules for value in vars(module).values() if isinstance(value, Endpoint)]


ENDPOINTS = {
    "boundary": declared_in(boundary, review),
    "concreteness": declared_in(concreteness),
    "corpus": declared_in(corpus),
    "terminology": [*declared_in(terminology, termbases), *languagetool.ENDPOINTS],
    "wsi": declared_in(wsi),
}


def find_endpoint(method: str, path: str) -> Endpoint[Any, Any] | None:
    declared = (endpoint for endpoints in ENDPOINTS.values() for endpoint in endpoints)
    return next((each for each in declared if each.method == method and has_path(each, path)), None)


def is_localised(path: str) -> bool:
    """Only the terminology service has all its messages in German and Italian. The others would mix two languages."""
    return path.startswith("/v1/terminology/") or languagetool.is_languagetool(path)


def has_path(endpoint: Endpoint[Any, Any], path: str) -> bool:
    return _pattern(endpoint.path).fullmatch(path) is not None


@cache
def _pattern(template: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{\w+\}", "[^/]+", template) + "/?")
