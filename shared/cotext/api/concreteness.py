"""Concreteness of words, in context or alone."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct, field

from cotext.api.envelope import LEFT_OUT, Endpoint, Failure, Input, ListRequest, ModelInfo, Result, Span, required

Language = Annotated[
    str | None,
    Meta(description="`en` or `it`. A region, as in `en-GB`, is ignored. Default: detected.", examples=["en"]),
]
RatedLanguage = Annotated[
    str | None, Meta(description="As named or detected. Null if there was no word to tell it by.")
]
MainLanguage = Annotated[str | None, Meta(description="The language of most results.")]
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
    language: Language = None
    items: list[TargetItem] = required("items")


class TargetScore(Result):
    score: Score
    start: int
    end: int
    language: RatedLanguage = None


class TargetsResponse(Struct):
    results: list[TargetScore | Failure]
    model: ModelInfo
    language: MainLanguage = None

    def __post_init__(self) -> None:
        self.language = _commonest_language(self.results) or self.language


class TextsRequest(ListRequest):
    ITEMS = "texts"
    language: Language = None
    texts: Annotated[list[str], Meta(examples=[["She locked the door on her past."]])] = required("texts")


class WordScore(Struct):
    start: int
    end: int
    score: Score


class TextScore(Result):
    mean: Annotated[float | None, Meta(description="The mean of the words' scores. Null without content words.")]
    words: list[WordScore]
    language: RatedLanguage = None
    sentences: Annotated[list[Span], Meta(description="Those of the words. A very long one comes in parts.")] = field(
        default_factory=list
    )


class TextsResponse(Struct):
    results: list[TextScore | Failure]
    model: ModelInfo
    language: MainLanguage = None

    def __post_init__(self) -> None:
        self.language = _commonest_language(self.results) or self.language


class WordsRequest(ListRequest):
    """Words or short phrases of one language. Brackets may name a sense, as in `bank (river)`."""

    ITEMS = "words"
    language: Language = None
    words: Annotated[list[str], Meta(examples=[["hammer", "justice", "flirp"]])] = required("words")


class WordRating(Result):
    word: str
    score: Annotated[
        float | None, Meta(description="From 1 (abstract) to 7 (concrete). Null without a letter or a language.")
    ]
    known: Annotated[
        bool | None,
        Meta(description="False for a non-word, whose score means nothing. Null if the language has no dictionary."),
    ]


class WordsResponse(Struct):
    results: list[WordRating | Failure]
    model: ModelInfo
    language: RatedLanguage = None


def _commonest_language(results: Iterable[TargetScore | TextScore | Failure]) -> str | None:
    counts = Counter(result.language for result in results if not isinstance(result, Failure) and result.language)
    return max(counts, key=counts.__getitem__, default=None)


TARGETS = Endpoint("/v1/concreteness/targets", TargetsRequest, TargetsResponse, is_repeatable=True)
TEXTS = Endpoint("/v1/concreteness/texts", TextsRequest, TextsResponse, is_repeatable=True)
WORDS = Endpoint("/v1/concreteness/words", WordsRequest, WordsResponse, is_repeatable=True)
