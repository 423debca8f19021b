"""LanguageTool's protocol, which the terminology service speaks. A request's body is a form."""

from dataclasses import replace
from types import NoneType

from cotext.api.envelope import Endpoint, Role

LANGUAGES = Endpoint("/v2/languages", NoneType, list, method="GET", role=Role.ANYONE, is_repeatable=True)
CHECK = Endpoint("/v2/check", bytes, dict, is_repeatable=True)
CHECK_BY_QUERY = Endpoint(CHECK.path, NoneType, dict, method="GET", is_repeatable=True)

# LanguageTool's clients let users set only a base URL, so that is where a termbase is named.
_TERMBASE = "/termbases/{name}"
TERMBASE_LANGUAGES = replace(LANGUAGES, path=_TERMBASE + LANGUAGES.path)
TERMBASE_CHECK = replace(CHECK, path=_TERMBASE + CHECK.path)
TERMBASE_CHECK_BY_QUERY = replace(CHECK_BY_QUERY, path=_TERMBASE + CHECK.path)
