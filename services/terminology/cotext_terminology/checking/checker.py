"""Checking segments against a termbase: the steps of the check, in their order."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from itertools import chain
from typing import Self
from weakref import WeakKeyDictionary

from cotext.api.envelope import ModelInfo
from cotext.api.errors import TooLargeError
from cotext.inference.encoder import Encoder, remembering_vectors
from cotext.inference.loading import Loadable, ModelLoader
from cotext.language import lexicon
from cotext.runtime.capacity import Capacity, shielded
from cotext.runtime.context import this_request
from cotext.runtime.threads import off_loop
from cotext_terminology.alignment import dictionary
from cotext_terminology.alignment.aligner import Aligner, align_as_one
from cotext_terminology.checking.drafts import KnownTerms, judge_draft
from cotext_terminology.checking.examples import ExampleEncoder
from cotext_terminology.checking.ignoring import drop_ignored
from cotext_terminology.checking.omissions.judge import OmissionJudge, judge_omissions_by_words
from cotext_terminology.checking.overlaps import drop_overlapping_edits
from cotext_terminology.checking.pairing.pairer import TermPairer, pair_by_words
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.source.mentions import SourceTerm, mentions_in
from cotext_terminology.checking.source.senses import SenseChooser
from cotext_terminology.checking.translations import judge_translation
from cotext_terminology.checking.uses.classifier import UseClassifier
from cotext_terminology.fidelity.judge import FidelityJudge
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.locale import tr
from cotext_terminology.matching.index import Matcher, TermIndex
from cotext_terminology.matching.matches import Match
from cotext_terminology.service import TerminologySettings, encoder_spec
from cotext_terminology.termbase import GERMAN, ITALIAN, Lineage, Termbase

# No real text has a term in every ten characters, though a made-up one can have one in every three.
_CHARACTERS_A_TERM, _FEWEST_CHARACTERS_A_TERM = 10, 3
# The largest request leaves room for others.
_CAPACITY_SHARE = 1.5


class Checker(Loadable[TerminologySettings]):
    def __init__(self, encoder: Encoder, aligner: Aligner | None = None, most_terms: int = sys.maxsize) -> None:
        self.encoder = encoder
        self._most_terms, self._capacity = most_terms, Capacity(_CAPACITY_SHARE * most_terms)
        self._indexes: WeakKeyDictionary[Termbase, asyncio.Future[TermIndex]] = WeakKeyDictionary()
        self._latest: WeakKeyDictionary[Lineage, asyncio.Future[TermIndex]] = WeakKeyDictionary()
        self._aligner = aligner or Aligner(encoder)
        examples = ExampleEncoder(encoder)
        self._senses = SenseChooser(examples)
        self._uses = UseClassifier(examples)
        self._pairer = TermPairer(encoder)
        self._omissions = OmissionJudge(encoder, examples)
        self._fidelity = FidelityJudge(encoder)

    @classmethod
    async def load(cls, models: ModelLoader, settings: TerminologySettings) -> Self:
        _read_dictionaries()
        most_terms = settings.max_characters // _CHARACTERS_A_TERM
        return cls(await models.load(Encoder, encoder_spec(settings)), most_terms=most_terms)

    @property
    def model(self) -> ModelInfo:
        return self.encoder.info

    @asynccontextmanager
    async def admit(self, use: AbstractAsyncContextManager[Termbase]) -> AsyncIterator[TermIndex]:
        """Give a termbase's index once there is memory for all the findings that this request may have."""
        async with AsyncExitStack() as stack:
            index = await shielded(self.index(await stack.enter_async_context(use)), stack)
            request = this_request()
            terms = min(request.characters // _FEWEST_CHARACTERS_A_TERM, self._most_terms)
            with request.workload.waiting(request):
                await stack.enter_async_context(self._capacity.hold(terms))
            yield index

    def index(self, termbase: Termbase) -> asyncio.Future[TermIndex]:
        """Each termbase version's index is made once, from the last one of its lineage, and goes with that version.

        All callers share the future, so one that may be cancelled must shield it.
        """
        if termbase not in self._indexes:
            made = asyncio.ensure_future(_make_index(termbase, self._latest.get(termbase.lineage)))
            self._indexes[termbase] = self._latest[termbase.lineage] = made
        return self._indexes[termbase]

    async def check(self, index: TermIndex, checks: Sequence[SegmentCheck], domain: str | None = None) -> None:
        """Fill in the findings of each."""
        matcher = Matcher(index)
        await off_loop(self._match_all(checks, matcher, domain))
        translations = [check for check in checks if check.source]
        known: KnownTerms = {}
        with remembering_vectors():
            await self._aligner.align(translations)
            await self._senses.disambiguate(index, translations)
            await self._uses.classify(index, checks)
            await self._pairer.pair(translations)
            await off_loop(step for check in checks for step in _judge(check, domain, known))
            await self._omissions.judge(index, translations)
            await self._fidelity.judge(translations)
        await off_loop(step for check in checks for step in _tidy(check, matcher))

    async def mentions(self, index: TermIndex, sources: Sequence[str], domain: str | None) -> list[list[SourceTerm]]:
        """The terms of each Italian text, in the senses that a check of its translation would require."""
        matcher, checks = Matcher(index), [SegmentCheck("", source) for source in sources]
        await off_loop(self._match_all(checks, matcher, domain))
        await self._senses.disambiguate(index, checks)
        return [check.mentions for check in checks]

    def _match_all(self, checks: Sequence[SegmentCheck], matcher: Matcher, domain: str | None) -> Iterator[None]:
        room = self._most_terms
        for check in checks:
            for _ in _match(check, matcher, domain):
                if len(check.matches) + len(check.mentions) > room:
                    detail = tr(
                        "A request may have {limit:,} occurrences of terms, and this one has more. "
                        "Send less at a time, or raise COTEXT_MAX_CHARACTERS.",
                        limit=self._most_terms,
                    )
                    raise TooLargeError(detail, code="too_many_characters")
                yield
            room -= len(check.matches) + len(check.mentions)


async def _make_index(termbase: Termbase, earlier: asyncio.Future[TermIndex] | None) -> TermIndex:
    if earlier:
        await asyncio.wait([earlier])
    is_usable = earlier and not earlier.cancelled() and not earlier.exception()
    return await asyncio.to_thread(TermIndex, termbase, earlier.result() if earlier and is_usable else None)


def _read_dictionaries() -> None:
    """Before the first request, which would otherwise wait for them."""
    for language in (GERMAN, ITALIAN):
        lexicon.lemma("a", language)
        lexicon.frequencies(language)
    lexicon.filter_unknown_words(GERMAN)
    dictionary.translations()
    language_of("a")


def check_by_words(matcher: Matcher, check: SegmentCheck) -> SegmentCheck:
    """Fill in the findings with no encoder, so that they are the same on every machine. Homonyms stay ambiguous."""
    align_as_one(check)
    for _ in chain(_match(check, matcher, None), pair_by_words(check), _judge(check, None, {})):
        pass
    judge_omissions_by_words(check)
    list(_tidy(check, matcher))
    return check


def _match(check: SegmentCheck, matcher: Matcher, domain: str | None) -> Iterator[None]:
    """Yields between short steps, at which a cancelled request stops."""
    for matches in matcher.in_text(check.text):
        check.matches += matches
        yield
    if check.source is None:
        return
    italian: list[Match] = []
    for matches in matcher.in_source(check.source):
        italian += matches
        yield
    for mention in mentions_in(check.source, italian, check.named, domain):
        check.mentions.append(mention)
        yield


def _judge(check: SegmentCheck, domain: str | None, known: KnownTerms) -> Iterator[None]:
    findings = judge_translation(check, domain) if check.source else judge_draft(check, check.matches, domain)
    for finding in findings:
        if finding:
            check.findings.append(finding)
        yield


def _tidy(check: SegmentCheck, matcher: Matcher) -> Iterator[None]:
    """Put the findings in the order of the text, with those that have no place in it last."""
    yield from drop_ignored(check, matcher.ignored)
    check.findings.sort(key=lambda finding: len(check.text) if finding.start is None else finding.start)
    drop_overlapping_edits(check.findings)
    yield
