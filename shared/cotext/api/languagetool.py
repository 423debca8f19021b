"""LanguageTool's protocol, which the terminology service speaks. A request's body is a form."""

import re
from dataclasses import replace
from types import NoneType
from typing import Any

from cotext.api.envelope import Endpoint, Role

LANGUAGES = Endpoint("/v2/languages", NoneType, list, method="GET", role=Role.ANYONE, is_repeatable=True)
INFO = Endpoint("/v2/info", NoneType, dict, method="GET", role=Role.ANYONE, is_repeatable=True)
# LanguageTool's Java client sends no key with these two.
CONFIG_INFO = Endpoint("/v2/configinfo", bytes, dict, role=Role.ANYONE, is_repeatable=True)
MAX_TEXT_LENGTH = Endpoint("/v2/maxtextlength", bytes, str, role=Role.ANYONE, is_repeatable=True)
CHECK = Endpoint("/v2/check", bytes, dict, is_repeatable=True)
WORDS = Endpoint("/v2/words", NoneType, dict, method="GET", is_repeatable=True)
ADD_WORD = Endpoint("/v2/words/add", bytes, dict, role=Role.ADMIN)
DELETE_WORD = Endpoint("/v2/words/delete", bytes, dict, role=Role.ADMIN)

_POST_OR_GET: list[Endpoint[Any, Any]] = [CONFIG_INFO, MAX_TEXT_LENGTH, CHECK]
_BY_QUERY = [replace(endpoint, method="GET", request=NoneType) for endpoint in _POST_OR_GET]
_AT_THE_ROOT: list[Endpoint[Any, Any]] = [LANGUAGES, INFO, WORDS, ADD_WORD, DELETE_WORD, *_POST_OR_GET, *_BY_QUERY]
# LanguageTool's clients let users set only a base URL, so that is where a termbase is named.
ENDPOINTS = [replace(each, path=base + each.path) for base in ("", "/termbases/{name}") for each in _AT_THE_ROOT]

_EDITORS_PATH = re.compile(r"/+(?:v2|termbases|key|check|languages)(?:/|$)")


def is_languagetool(path: str) -> bool:
    """Whether an editor asks, also by a URL that is wrong, or that the gateway has yet to rewrite."""
    return _EDITORS_PATH.match(path) is not None
