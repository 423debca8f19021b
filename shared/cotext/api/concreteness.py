"""Concreteness of words in context."""

from typing import Annotated

from msgspec import Meta, Struct

from cotext.api.envelope import LEFT_OUT, Endpoint, Failure, Input, ListRequest, ModelInfo, Result

Language = Annotated[str, Meta(description="`en` or `it`. A region, as in `en-GB`, is ignored.", examples=["en"])]
Offset = Annotated[int, Meta(ge=0, le=2**31)]
Score = Annotated[float, Meta(description="From 1 (abstract) to 7 (concrete).")]
Occurrence = Annotated[int, Meta(ge=1, le=2**31, description="Which occurrence of `target` is meant. 1 is the first.")]


class TargetItem(Input):
    """A text, and in it one word: given by `start` and `end`, or found as `target` or one of its inflected forms."""

    text: Annotated[str, Meta(examples=["In summer, wheat fields are coloured in yellow."])]
    start: Annotated[Offset | None, LEFT_OUT] = None
    end: Annotated[Offset | None, LEFT_OUT] = None
    target: Annotated[str | None, Meta(examples=["field"])] = None
    occurrence: Annotated[Occurrence | None, LEFT_OUT] = None


class TargetsRequest(ListRequest):
    ITEMS = "items"
    language: Language
    items: list[TargetItem]


class TargetScore(Result):
    score: Score
    start: int
    end: int


class TargetsResponse(Struct):
    results: list[TargetScore | Failure]
    model: ModelInfo


class TextsRequest(ListRequest):
    ITEMS = "texts"
    language: Language
    texts: list[Annotated[str, Meta(examples=["She locked the door on her past."])]]


class WordScore(Struct):
    start: int
    end: int
    score: Score


class TextScore(Result):
    mean: Annotated[float | None, Meta(description="The mean of the words' scores. Null without content words.")]
    words: list[WordScore]


class TextsResponse(Struct):
    results: list[TextScore | Failure]
    model: ModelInfo


TARGETS = Endpoint("/v1/concreteness/targets", TargetsRequest, TargetsResponse, is_repeatable=True)
TEXTS = Endpoint("/v1/concreteness/texts", TextsRequest, TextsResponse, is_repeatable=True)
