"""`/v2/…` uses the default termbase, and `/termbases/{name}/v2/…` another."""

from dataclasses import dataclass
from typing import Any

from litestar import HttpMethod, MediaType, Request, route
from litestar.di import NamedDependency
from litestar.handlers import HTTPRouteHandler
from litestar.openapi.spec import OpenAPIType, Operation, Parameter, Schema
from litestar.status_codes import HTTP_200_OK

from cotext.api import languagetool as api
from cotext.api.envelope import Endpoint
from cotext.api.terminology import Segment
from cotext.runtime.stopping import in_thread
from cotext.runtime.threads import off_loop
from cotext.serving.bodies import check_limits
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.languagetool.forms import count_in, fields_of, words_in
from cotext_terminology.languagetool.matches import matches_of
from cotext_terminology.languagetool.protocol import SOFTWARE, Json, answer, configuration, languages
from cotext_terminology.languagetool.query import query_of
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.store import TermbaseStore

AnyRequest = Request[Any, Any, Any]
Settings = NamedDependency[TerminologySettings]
Store = NamedDependency[TermbaseStore]

_SAMPLE_WORD = "Finanzamt Innsbruck"


def _serves(endpoint: Endpoint[Any, Any], summary: str, **sample: str) -> HTTPRouteHandler:
    """Route each path and method of the endpoint. /docs offers the fields of the `sample`, which a handler reads."""

    @dataclass
    class WithSample(Operation):
        def __post_init__(self) -> None:
            text = Schema(type=OpenAPIType.STRING)
            fields = [Parameter(name, "query", schema=text, example=value) for name, value in sample.items()]
            self.parameters = [*(self.parameters or ()), *fields]

    declared = [each for each in api.ENDPOINTS if each.path.endswith(endpoint.path)]
    return route(
        sorted({each.path.replace("{name}", "{name:str}") for each in declared}),
        http_method=sorted({HttpMethod(each.method) for each in declared}),
        status_code=HTTP_200_OK,
        media_type=MediaType.TEXT if endpoint.response is str else MediaType.JSON,
        summary=f"LanguageTool: {summary}",
        operation_class=WithSample,
    )


@_serves(api.LANGUAGES, "the languages of texts and sources")
async def languagetool_languages() -> list[Json]:
    return languages()


@_serves(api.INFO, "the server's name and version")
async def languagetool_info() -> Json:
    return {"software": SOFTWARE}


@_serves(api.CONFIG_INFO, "the rules")
async def languagetool_config_info(settings: Settings) -> Json:
    return configuration(settings.max_characters)


@_serves(api.MAX_TEXT_LENGTH, "the most characters in a check")
async def languagetool_max_text_length(settings: Settings) -> str:
    return str(settings.max_characters)


@_serves(api.CHECK, "check a text", text="Der Gemeindevorstand tagt.", language="de")
async def languagetool_check(
    request: AnyRequest, settings: Settings, store: Store, checker: NamedDependency[Checker]
) -> Json:
    """Send `text` or annotated `data`, as form fields or in the query. `srctext` is the Italian that it translates."""
    fields = await fields_of(request)
    # Before its tags are read. Of `data`, only the text counts.
    check_limits(Segment(fields.get("text", ""), fields.get("srctext")), settings)
    query = await in_thread(query_of, fields)
    check_limits(Segment(query.text.plain, query.source), settings)
    check = SegmentCheck(query.text.plain, query.source) if query.rules else SegmentCheck("")
    async with checker.admit(store.using(_termbase_name(request, settings))) as index:
        await checker.check(index, [check])
        return answer(query.language, await off_loop(matches_of(query, check, index.concepts)))


@_serves(api.WORDS, "the words that are never flagged", offset="0", limit="100")
async def languagetool_words(request: AnyRequest, settings: Settings, store: Store) -> Json:
    fields, ignored = await fields_of(request), (await store.get(_termbase_name(request, settings))).ignored
    return {"words": ignored[count_in(fields, "offset") :][: count_in(fields, "limit")]}


@_serves(api.ADD_WORD, "never flag a word", word=_SAMPLE_WORD)
async def languagetool_add_word(request: AnyRequest, settings: Settings, store: Store) -> Json:
    saved = await store.change_ignored(_termbase_name(request, settings), add=await _words(request, settings))
    return {"added": saved.changed}


@_serves(api.DELETE_WORD, "flag a word again", word=_SAMPLE_WORD)
async def languagetool_delete_word(request: AnyRequest, settings: Settings, store: Store) -> Json:
    saved = await store.change_ignored(_termbase_name(request, settings), remove=await _words(request, settings))
    return {"deleted": saved.changed}


async def _words(request: AnyRequest, settings: Settings) -> list[str]:
    fields = await fields_of(request)
    check_limits(Segment(fields.get("words", "")), settings)
    return words_in(fields)


def _termbase_name(request: AnyRequest, settings: Settings) -> str:
    return str(request.path_params.get("name", settings.languagetool_termbase))


ROUTES = [
    languagetool_languages,
    languagetool_info,
    languagetool_config_info,
    languagetool_max_text_length,
    languagetool_check,
    languagetool_words,
    languagetool_add_word,
    languagetool_delete_word,
]
