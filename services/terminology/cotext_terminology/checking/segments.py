"""A segment on its way through the check."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Finding, Segment, SegmentResult, SentencePair
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.checking.summary import score
from cotext_terminology.locale import tr
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import Concept, Term


class Use(Enum):
    """What a German word that would be a fault is, judged by the German alone."""

    LEGAL = auto()
    """It can only be the legal term."""
    DOUBTFUL = auto()
    EVERYDAY = auto()
    """It has an everyday sense here."""
    FOREIGN_NAME = auto()
    """It names a foreign body or law."""


class Omission(NamedTuple):
    """A `mention` for which its `sentence` has none of the `terms` that would be right, for each likely sense."""

    mention: SourceTerm
    terms: list[list[Term]]
    sentence: PairedSentence


@dataclass(slots=True)
class SegmentCheck:
    """A segment, and what each step of the check has found in it. A blank source is no source."""

    text: str
    source: str | None = None
    named: Sequence[Concept] = ()
    id: str | int | None = None
    matches: list[Match] = field(default_factory=list)
    mentions: list[SourceTerm] = field(default_factory=list)
    alignment: list[SentencePair] = field(default_factory=list)
    is_translation: bool | None = None
    uses: dict[Match, Use] = field(default_factory=dict)
    """A match that is not listed is the legal term."""
    sentences: list[PairedSentence] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.source is not None and not self.source.strip():
            self.source = None

    def result(self) -> SegmentResult:
        return SegmentResult(self.id, score(self.findings), self.findings, self.alignment, self.is_translation)


def segment_check(segment: Segment, index: TermIndex) -> SegmentCheck:
    named = []
    for name in dict.fromkeys(segment.concepts or ()):
        if name not in index.concepts:
            raise InvalidInputError(
                tr(
                    'concepts: the termbase {termbase} has no concept "{id}". Send the ids that '
                    "/v1/terminology/termbases/{termbase}/concepts lists.",
                    termbase=index.name,
                    id=name[:80],
                ),
                code="unknown_concept",
            )
        named.append(index.concepts[name])
    return SegmentCheck(segment.text, segment.source, named, segment.id)
