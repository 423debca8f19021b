"""Checking segments against a termbase: match, settle senses, judge."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

from cotext.api.envelope import ModelInfo
from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Finding, Segment
from cotext.inference.encoder import Encoder
from cotext.runtime.threads import off_loop
from cotext_terminology.checking.drafts import judge_draft
from cotext_terminology.checking.mentions import Mention, mentions_in
from cotext_terminology.checking.senses import SenseChooser
from cotext_terminology.checking.translations import Translation
from cotext_terminology.grammar import lexicon
from cotext_terminology.matching.index import Indexes, Matcher, TermIndex
from cotext_terminology.matching.matches import Match
from cotext_terminology.service import TerminologySettings, encoder_spec
from cotext_terminology.termbase import Concept, Termbase


@dataclass(slots=True)
class SegmentCheck:
    """One segment on its way to its findings. A blank source is no source."""

    text: str
    source: str | None = None
    named: Sequence[Concept] = ()
    id: str | int | None = None
    matches: list[Match] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.source is not None and not self.source.strip():
            self.source = None


def review_of(segment: Segment, index: TermIndex) -> SegmentCheck:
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


class Checker:
    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self._indexes = Indexes()
        self._senses = SenseChooser(encoder)

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: TerminologySettings) -> AsyncIterator[Self]:
        lexicon.load()
        async with Encoder(encoder_spec(settings), settings) as encoder:
            yield cls(encoder)

    @property
    def model(self) -> ModelInfo:
        return self.encoder.info

    async def index(self, termbase: Termbase) -> TermIndex:
        return await self._indexes.of(termbase)

    async def check(self, index: TermIndex, reviews: Sequence[SegmentCheck], domain: str | None = None) -> None:
        """Fill in each review's findings."""
        matcher = Matcher(index)
        await off_loop(step for review in reviews for step in _match(review, matcher, domain))
        mentions = ((review.source, mention) for review in reviews if review.source for mention in review.mentions)
        await self._senses.settle(index, mentions)
        await off_loop(step for review in reviews for step in _judge(review, domain))


def check_by_words(matcher: Matcher, review: SegmentCheck) -> SegmentCheck:
    """Fill in the findings with no encoder, so that they are the same on every machine. Homonyms stay unsettled."""
    for _ in chain(_match(review, matcher, None), _judge(review, None)):
        pass
    return review


def _match(review: SegmentCheck, matcher: Matcher, domain: str | None) -> Iterator[None]:
    """Yields between short steps, at which a cancelled request stops."""
    for matches in matcher.in_text(review.text):
        review.matches += matches
        yield
    if review.source is None:
        return
    italian: list[Match] = []
    for matches in matcher.in_source(review.source):
        italian += matches
        yield
    for mention in mentions_in(review.source, italian, review.named, domain):
        review.mentions.append(mention)
        yield


def _judge(review: SegmentCheck, domain: str | None) -> Iterator[None]:
    findings: Iterator[Finding | None]
    if review.source is None:
        findings = judge_draft(review.text, review.matches, review.named, domain)
    else:
        findings = Translation(review.text, review.source, review.mentions).judge(review.matches)
    for finding in findings:
        if finding:
            review.findings.append(finding)
        yield
