"""`/v2/…` checks against the default termbase, and `/termbases/{name}/v2/…` against another."""

import asyncio
from typing import Any
from urllib.parse import parse_qsl

from litestar import HttpMethod, Request, get, route
from litestar.enums import RequestEncodingType
from litestar.status_codes import HTTP_200_OK

from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Segment
from cotext.runtime.threads import off_loop
from cotext.serving.bodies import check_limits
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.languagetool.matches import matches_of
from cotext_terminology.languagetool.protocol import Json, answer, languages, query_of
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.store import TermbaseStore

_MAX_FIELDS = 1_000


@get(["/v2/languages", "/termbases/{name:str}/v2/languages"], summary="LanguageTool: the languages checked")
async def languagetool_languages() -> list[Json]:
    return languages()


@route(
    ["/v2/check", "/termbases/{name:str}/v2/check"],
    http_method=[HttpMethod.GET, HttpMethod.POST],
    status_code=HTTP_200_OK,
    summary="LanguageTool: check a text",
)
async def languagetool_check(
    request: Request[Any, Any, Any], settings: TerminologySettings, store: TermbaseStore, checker: Checker
) -> Json:
    """Send `text` or annotated `data`, and `language`, as form fields or in the query."""
    query = await asyncio.to_thread(query_of, await _fields(request))
    check_limits(Segment(query.text.plain), settings)
    termbase = await store.get(request.path_params.get("name", settings.languagetool_termbase))
    check = SegmentCheck(query.text.plain if query.verdicts else "")
    await checker.check(await checker.index(termbase), [check])
    return answer(query, await off_loop(matches_of(query, check)))


async def _fields(request: Request[Any, Any, Any]) -> dict[str, str]:
    try:
        fields = _decoded(request.scope["query_string"])
        if request.content_type[0] == RequestEncodingType.MULTI_PART:
            return fields | {name: value for name, value in (await request.form()).items() if isinstance(value, str)}
        # Litestar would cache the last thousand URL-encoded drafts, whatever their size, and replace invalid bytes.
        return fields | await asyncio.to_thread(_decoded, await request.body())
    except (ValueError, LookupError):
        raise InvalidInputError(
            f"The form must be in UTF-8, with at most {_MAX_FIELDS:,} fields.", code="invalid_form"
        ) from None


def _decoded(form: bytes) -> dict[str, str]:
    return dict(parse_qsl(form.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MAX_FIELDS))


ROUTES = [languagetool_languages, languagetool_check]
