import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from cotext.api import terminology as api
from cotext.runtime.threads import off_loop
from cotext.serving.app import App, serves
from cotext.serving.items import answer_each
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck, segment_check
from cotext_terminology.checking.summary import summarise
from cotext_terminology.documents import routes as document_routes
from cotext_terminology.languagetool import routes as languagetool_routes
from cotext_terminology.lookup import italian_source, terms_for
from cotext_terminology.metric.adequacy import Metric
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store import routes as termbase_routes
from cotext_terminology.store.store import Indexer, TermbaseStore


@serves(api.CHECK, "Check the terms of German text")
async def check(data: api.CheckRequest, store: TermbaseStore, checker: Checker) -> api.CheckResponse:
    """Each term gets a verdict and, where it is wrong, replacements. With a `source`, the Italian term decides."""

    async def judge(checks: list[SegmentCheck]) -> list[api.SegmentResult]:
        await checker.check(index, checks, data.domain)
        return await off_loop(each.result() for each in checks)

    async with checker.admit(store.using(data.termbase)) as index:
        results = await answer_each(data, partial(segment_check, index=index), judge)
    findings = [result.findings if isinstance(result, api.SegmentResult) else [] for result in results]
    summary = await asyncio.to_thread(summarise, findings)
    return api.CheckResponse(results, summary, api.TermbaseUsed(index.name, index.version), checker.model)


@serves(api.LOOKUP, "Look up the terms for Italian text")
async def look_up(data: api.LookupRequest, store: TermbaseStore, checker: Checker) -> api.LookupResponse:
    """The concepts of each source, with the German terms to use and to avoid, and a prompt for a language model."""

    async def answer(sources: list[str]) -> list[api.SourceTerms]:
        return await off_loop(map(terms_for, sources, await checker.mentions(index, sources, data.domain)))

    async with checker.admit(store.using(data.termbase)) as index:
        results = await answer_each(data, italian_source, answer)
    return api.LookupResponse(results, api.TermbaseUsed(index.name, index.version), checker.model)


@serves(api.METRIC, "Score the adequacy of German text")
async def score_adequacy(
    data: api.MetricRequest, store: TermbaseStore, checker: Checker, metric: Metric
) -> api.MetricResponse:
    """Are the terms right, and does the text say what its `source` or `reference` says?"""
    async with checker.admit(store.using(data.termbase)) as index:
        results = await answer_each(data, lambda segment: segment, partial(metric.adequacy, checker, index))
    return api.MetricResponse(results, api.TermbaseUsed(index.name, index.version), metric.model(checker))


@asynccontextmanager
async def _open_checker(settings: TerminologySettings, indexers: list[Indexer]) -> AsyncIterator[Checker]:
    async with Checker.open(settings) as checker:
        indexers.append(checker.index)
        yield checker


def create_app(settings: TerminologySettings) -> App:
    indexers: list[Indexer] = []
    return App(
        [
            check,
            look_up,
            score_adequacy,
            document_routes.router(settings),
            termbase_routes.router(settings),
            *languagetool_routes.ROUTES,
        ],
        {
            "store": TermbaseStore.open(settings, indexers),
            "checker": _open_checker(settings, indexers),
            "metric": Metric.open(settings),
        },
    )
