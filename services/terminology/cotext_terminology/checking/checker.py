"""Checking segments against a termbase: find the terms, disambiguate them, give verdicts."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Self
from weakref import WeakKeyDictionary

from cotext.api.envelope import ModelInfo
from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Finding, Segment
from cotext.inference.encoder import Encoder
from cotext.inference.loading import Loadable, ModelLoader
from cotext.language import lexicon
from cotext.runtime.threads import off_loop
from cotext_terminology.checking.drafts import judge_draft
from cotext_terminology.checking.mentions import SourceTerm, mentions_in
from cotext_terminology.checking.senses import SenseChooser
from cotext_terminology.checking.translations import Translation
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.matching.index import Matcher, TermIndex
from cotext_terminology.matching.matches import Match
from cotext_terminology.service import TerminologySettings, encoder_spec
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Termbase


@dataclass(slots=True)
class SegmentCheck:
    """A segment, and what each step of the check has found in it. A blank source is no source."""

    text: str
    source: str | None = None
    named: Sequence[Concept] = ()
    id: str | int | None = None
    matches: list[Match] = field(default_factory=list)
    mentions: list[SourceTerm] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.source is not None and not self.source.strip():
            self.source = None


def segment_check(segment: Segment, index: TermIndex) -> SegmentCheck:
    named = []
    for name in dict.fromkeys(segment.concepts or ()):
        if name not in index.concepts:
            raise InvalidInputError(
                f'concepts: the termbase {index.name} has no concept "{name[:80]}". Send the ids that '
                f"/v1/terminology/termbases/{index.name}/concepts lists.",
                code="unknown_concept",
            )
        named.append(index.concepts[name])
    return SegmentCheck(segment.text, segment.source, named, segment.id)


class Checker(Loadable[TerminologySettings]):
    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self._indexes: WeakKeyDictionary[Termbase, asyncio.Future[TermIndex]] = WeakKeyDictionary()
        self._senses = SenseChooser(encoder)

    @classmethod
    async def load(cls, models: ModelLoader, settings: TerminologySettings) -> Self:
        _read_dictionaries()
        return cls(await models.load(Encoder, encoder_spec(settings)))

    @property
    def model(self) -> ModelInfo:
        return self.encoder.info

    async def index(self, termbase: Termbase) -> TermIndex:
        """Each termbase version's index is built once, and goes with that version."""
        if termbase not in self._indexes:
            self._indexes[termbase] = asyncio.ensure_future(asyncio.to_thread(TermIndex, termbase))
        # Other requests wait for the same build, so one that is cancelled leaves it running.
        return await asyncio.shield(self._indexes[termbase])

    async def check(self, index: TermIndex, checks: Sequence[SegmentCheck], domain: str | None = None) -> None:
        """Fill in the findings of each."""
        matcher = Matcher(index)
        await off_loop(step for check in checks for step in _match(check, matcher, domain))
        mentions = ((check.source, mention) for check in checks if check.source for mention in check.mentions)
        await self._senses.disambiguate(index, mentions)
        await off_loop(step for check in checks for step in _judge(check, domain))


def _read_dictionaries() -> None:
    """Before the first request, which would otherwise wait for them."""
    for language in (GERMAN, ITALIAN):
        lexicon.lemma("a", language)
    lexicon.frequencies(ITALIAN)
    language_of("a")


def check_by_words(matcher: Matcher, check: SegmentCheck) -> SegmentCheck:
    """Fill in the findings with no encoder, so that they are the same on every machine. Homonyms stay ambiguous."""
    for _ in chain(_match(check, matcher, None), _judge(check, None)):
        pass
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


def _judge(check: SegmentCheck, domain: str | None) -> Iterator[None]:
    findings: Iterator[Finding | None]
    if check.source is None:
        findings = judge_draft(check.text, check.matches, check.named, domain)
    else:
        findings = Translation(check.text, check.source, check.mentions).judge(check.matches)
    for finding in findings:
        if finding:
            check.findings.append(finding)
        yield
