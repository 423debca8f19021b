"""Passage boundaries."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cotext.api.envelope import LEFT_OUT, Endpoint, Failure, Input, ListRequest, ModelInfo, Result, Span

Positive = Annotated[int, Meta(ge=1, le=2**31)]
Decision = Literal["learned", "rules"]
Granularity = Literal["topic", "subtopic", "paragraph"]
TextFormat = Literal["text", "markdown", "transcript", "vtt", "srt"]
Size = Annotated[Positive | None, LEFT_OUT]
Overlap = Annotated[Annotated[int, Meta(ge=0, le=2**31)] | None, LEFT_OUT]
Side = Literal["first", "second"]

_SAMPLE = (
    "Good evening. Congress passed a tax reform. It cuts taxes for families. However, it widens the deficit. "
    "Jupiter has dozens of moons. The largest of them is Ganymede. It is bigger than Mercury."
)


class Pair(Input):
    first: Annotated[str, Meta(examples=["The Senate passed the bill on Monday."])]
    second: Annotated[str, Meta(examples=["However, it still faces a veto."])]


class NextSentenceRequest(ListRequest):
    ITEMS = "pairs"
    pairs: list[Pair]


class NextSentence(Result):
    probability: float
    windowed: Annotated[bool, Meta(description="The pair was too long, and was read around its gap.")] = False


class NextSentenceResponse(Struct):
    results: list[NextSentence | Failure]
    model: ModelInfo


class PairsRequest(ListRequest):
    ITEMS = "pairs"
    pairs: list[Pair]
    decision: Decision = "learned"


class Evidence(Struct, frozen=True):
    """Words behind a rule's finding. Offsets count in `text` where one was sent, and else in the named sentence."""

    sentence: Side
    start: int
    end: int
    text: str
    role: str


class Link(Struct, frozen=True):
    linked: bool
    score: float
    evidence: tuple[Evidence, ...] = ()


class Rules(Struct, frozen=True):
    coreference: Link
    semantic_chain: Link
    parallelism: Link
    transition_marker: Link
    logical_continuity: Link
    tense_aspect: Link


class Judgement(Result):
    continues: bool
    probability: float
    rules: Rules
    windowed: Annotated[bool, Meta(description="A sentence was too long, and was read next to the gap.")] = False


class PairsResponse(Struct):
    results: list[Judgement | Failure]
    model: ModelInfo


class Heading(Input):
    """A heading's place in the text. It stands under the last one with a lower level."""

    start: Annotated[int, Meta(ge=0)]
    end: Positive
    level: Annotated[int, Meta(ge=1, le=20)] = 1


class SegmentsRequest(Input):
    """Send `text` or `sentences`, not both."""

    text: Annotated[str | None, Meta(examples=[_SAMPLE])] = None
    sentences: Annotated[list[str] | None, LEFT_OUT] = None
    granularity: Granularity = "topic"
    min_sentences: Positive = 1
    max_sentences: Annotated[Positive | None, Meta(examples=[4])] = None
    max_chars: Size = None
    explain: bool = False
    language: Annotated[str | None, LEFT_OUT] = None
    format: Literal["auto", TextFormat] = "auto"
    max_tokens: Size = None
    min_chars: Size = None
    overlap_chars: Overlap = None
    headings: Annotated[list[Heading] | None, LEFT_OUT] = None


class Segment(Struct, omit_defaults=True):
    """Both sentences are part of the segment. It has offsets and headings where `text` was sent."""

    first_sentence: int
    last_sentence: int
    start: int | None = None
    end: int | None = None
    headings: list[str] | None = None
    context_start: Annotated[int | None, Meta(description="Where the overlap with the segment before starts.")] = None


class SegmentsResponse(Struct, omit_defaults=True):
    boundaries: list[int]
    segments: list[Segment]
    model: ModelInfo
    sentences: list[Span] | None = None
    links: list[Judgement] | None = None
    language: str | None = None
    format: TextFormat | None = None
    tokenizer: str | None = None


class DocumentsRequest(ListRequest):
    """The options are those of `segments`. Each text's language and format are detected on their own."""

    ITEMS = "texts"
    texts: Annotated[list[str], Meta(examples=[[_SAMPLE]])]
    granularity: Granularity = "topic"
    min_sentences: Positive = 1
    max_sentences: Annotated[Positive | None, Meta(examples=[4])] = None
    max_chars: Size = None
    explain: bool = False
    language: Annotated[str | None, LEFT_OUT] = None
    format: Literal["auto", TextFormat] = "auto"
    max_tokens: Size = None
    min_chars: Size = None
    overlap_chars: Overlap = None


class Segmentation(Result, omit_defaults=True):
    boundaries: list[int]
    segments: list[Segment]
    sentences: list[Span]
    language: str
    format: TextFormat
    links: list[Judgement] | None = None


class DocumentsResponse(Struct, omit_defaults=True):
    results: list[Segmentation | Failure]
    model: ModelInfo
    tokenizer: str | None = None


class Topic(Input):
    name: Annotated[str, Meta(examples=["taxes"])]
    aliases: Annotated[tuple[str, ...], Meta(examples=[["tax reform"]])] = ()


class PassagesRequest(Input):
    text: Annotated[str, Meta(examples=[_SAMPLE])]
    topics: list[Topic] | None = None
    max_sentences: Size = None
    decision: Decision = "learned"
    explain: bool = True


class PassageSentence(Struct):
    start: int
    end: int
    role: Literal["outside", "root", "inside"]


class Mention(Struct):
    topic: str
    start: int
    end: int


class Passage(Struct, omit_defaults=True):
    """`topic` is the one with most `mentions`, and `match` its first. `links` judges each gap between `sentences`."""

    topic: str
    match: Span
    mentions: list[Mention]
    sentences: list[PassageSentence]
    links: list[Judgement] | None = None


class PassagesResponse(Struct):
    passages: list[Passage]
    model: ModelInfo


NEXT_SENTENCE = Endpoint("/v1/boundary/next-sentence", NextSentenceRequest, NextSentenceResponse, is_repeatable=True)
PAIRS = Endpoint("/v1/boundary/pairs", PairsRequest, PairsResponse, is_repeatable=True)
SEGMENTS = Endpoint("/v1/boundary/segments", SegmentsRequest, SegmentsResponse, is_repeatable=True)
DOCUMENTS = Endpoint("/v1/boundary/documents", DocumentsRequest, DocumentsResponse, is_repeatable=True)
PASSAGES = Endpoint("/v1/boundary/passages", PassagesRequest, PassagesResponse, is_repeatable=True)
