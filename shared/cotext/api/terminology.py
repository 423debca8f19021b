"""Checking and scoring the terminology of German legal text."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from cotext.api.envelope import LEFT_OUT, Endpoint, Failure, Input, ListRequest, ModelInfo, Result, Span
from cotext.api.termbases import Skipped, System

DEFAULT_TERMBASE = "starter"

GermanText = Annotated[str, Meta(examples=["Der Gemeindevorstand genehmigt den Haushaltsvoranschlag."])]
Source = Annotated[str | None, Meta(examples=["La giunta comunale approva il bilancio di previsione."])]
Domain = Annotated[
    str | None, Meta(description="A domain of the termbase. It settles the sense of homonyms."), LEFT_OUT
]
SegmentId = str | Annotated[int, Meta(ge=-(2**53), le=2**53)]
DocumentFormat = Literal["txt", "markdown", "docx", "xliff", "tmx", "table"]
DocumentOutput = Literal["findings", "corrected", "html", "xlsx"]


class Verdict(StrEnum):
    STANDARDISED = "standardised"
    ACCEPTED = "accepted"
    FOREIGN = "foreign"
    OBSOLETE = "obsolete"
    DEPRECATED = "deprecated"
    WRONG_SENSE = "wrong_sense"
    UNTRANSLATED = "untranslated"
    MISSING = "missing"
    AMBIGUOUS = "ambiguous"
    SWAPPED = "swapped"
    NUMBER = "number"
    NEGATION = "negation"
    MODALITY = "modality"
    ADDED = "added"


class Severity(StrEnum):
    OK = "ok"
    WARNING = "warning"
    ERROR = "error"


class Segment(Input):
    """German `text`, the Italian `source` that it translates, and the ids of the `concepts` meant, if known."""

    text: GermanText
    source: Source = None
    id: Annotated[SegmentId | None, LEFT_OUT] = None
    concepts: Annotated[list[str] | None, LEFT_OUT] = None


class CheckRequest(ListRequest):
    ITEMS = "segments"
    segments: list[Segment]
    termbase: str = DEFAULT_TERMBASE
    domain: Domain = None


class SourceSpan(Struct, frozen=True, gc=False):
    """The Italian words that a finding is about, by offsets into `source`."""

    start: int
    end: int
    text: str


class Edit(Struct, frozen=True, gc=False):
    """Put `text` in place of the characters from `start` to `end` of the segment's text."""

    start: int
    end: int
    text: str


class Finding(Struct, gc=False, omit_defaults=True):
    """One occurrence of a term, a concept that has none, or another fault of a translation, which has no `concept`.

    `term` is the termbase's spelling of what was found. `edits` are all the changes that apply the first replacement
    grammatically. Where that cannot be done surely, a fault has none, and `needs_rewording`.
    """

    start: int | None
    end: int | None
    text: str | None
    term: str | None
    concept: str | None
    verdict: Verdict
    severity: Severity
    scored: bool
    systems: tuple[System, ...]
    replacements: list[str]
    edits: list[Edit]
    needs_rewording: bool
    message: str
    source_span: SourceSpan | None = None
    candidates: list[str] | None = None
    changes_gender: bool = False


class SentencePair(Struct, frozen=True, gc=False):
    """Sentences that translate each other. One side is null for a sentence that has no counterpart."""

    source: Span | None
    text: Span | None


class SegmentResult(Result):
    """`score` is the share of the scored findings that are ok. Without a source, nothing is aligned."""

    id: SegmentId | None
    score: float | None
    findings: list[Finding]
    alignment: list[SentencePair]
    is_translation: Annotated[bool | None, Meta(description="False if the text does not translate its source.")]


class Rendering(Struct):
    """`segments` are positions in the request's list."""

    term: str
    segments: list[int]


class Inconsistency(Struct):
    """A concept that the segments render in several ways, the most used first."""

    concept: str
    terms: list[Rendering]


class Summary(Struct):
    """`counts` has every verdict, and `severities` every severity."""

    score: float | None
    counts: dict[Verdict, int]
    severities: dict[Severity, int]
    consistency: list[Inconsistency]


class TermbaseUsed(Struct):
    name: str
    version: int


class CheckResponse(Struct):
    results: list[SegmentResult | Failure]
    summary: Summary
    termbase: TermbaseUsed
    model: ModelInfo


class DocumentFinding(Finding, kw_only=True):
    """`segment` is a position in the response's `segments`. All offsets are into that segment's texts."""

    place: str
    segment: int


class DocumentSegment(Struct):
    """A paragraph, a row or a unit, or sentences that translate each other. `place` is as the user's tool counts."""

    place: str
    text: str
    source: str | None


class DocumentResponse(Struct):
    """`skipped` lists the text that was not checked."""

    file: str
    findings: list[DocumentFinding]
    segments: list[DocumentSegment]
    skipped: list[Skipped]
    summary: Summary
    termbase: TermbaseUsed
    model: ModelInfo


class LookupRequest(ListRequest):
    ITEMS = "sources"
    sources: Annotated[list[str], Meta(examples=[["La giunta comunale applica il contratto collettivo."]])]
    termbase: str = DEFAULT_TERMBASE
    domain: Domain = None


class ConceptTerms(Struct):
    """The German terms to `use`, the best first. An ambiguous concept is one of several senses that may be meant."""

    concept: str
    occurrences: list[SourceSpan]
    use: list[str]
    avoid: list[str]
    domains: list[str]
    is_ambiguous: bool


class SourceTerms(Result):
    """`prompt` asks a language model to translate the source with these terms."""

    concepts: list[ConceptTerms]
    prompt: str


class LookupResponse(Struct):
    results: list[SourceTerms | Failure]
    termbase: TermbaseUsed
    model: ModelInfo


class MetricSegment(Input):
    """German `text`, with its Italian `source` or a German `reference`, or both."""

    text: GermanText
    source: Source = None
    reference: Annotated[str | None, LEFT_OUT] = None


class MetricRequest(ListRequest):
    ITEMS = "segments"
    segments: list[MetricSegment]
    termbase: str = DEFAULT_TERMBASE


class Parts(Struct):
    """Each is from 0 to 1, or null where there is nothing to compute it from."""

    terms: Annotated[float | None, Meta(description="The share of the scored terms that are right.")]
    similarity: Annotated[float | None, Meta(description="Likeness to the reference, or else to the source.")]
    contrastive: Annotated[float | None, Meta(description="Needs a trained model.")] = None
    regression: Annotated[float | None, Meta(description="Needs a trained model, and a source.")] = None


class Adequacy(Result):
    """`score` is the mean of the other parts, of which wrong `terms` take away up to half."""

    score: float | None
    parts: Parts


class MetricResponse(Struct):
    results: list[Adequacy | Failure]
    termbase: TermbaseUsed
    model: ModelInfo


CHECK = Endpoint("/v1/terminology/check", CheckRequest, CheckResponse, is_repeatable=True)
METRIC = Endpoint("/v1/terminology/metric", MetricRequest, MetricResponse, is_repeatable=True)
LOOKUP = Endpoint("/v1/terminology/lookup", LookupRequest, LookupResponse, is_repeatable=True)
DOCUMENTS = Endpoint(
    "/v1/terminology/documents", bytes, DocumentResponse, is_streamed=True, body_limit="max_document_bytes"
)
