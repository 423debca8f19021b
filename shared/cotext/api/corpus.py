"""Spanish context corpora."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cotext.api.envelope import LEFT_OUT, Endpoint, Failure, Input, ListRequest, ModelInfo, Result

MIN_SENTENCE_WORDS, MAX_SENTENCE_WORDS, MAX_CONTEXT_WORDS = 8, 9, 45

_SAMPLE = "Mi hermana compró un libro en la estación."

Sentence = Annotated[str, Meta(examples=[_SAMPLE])]
Sentences = Annotated[list[str], Meta(examples=[[_SAMPLE]])]
Word = Annotated[str, Meta(min_length=1, max_length=100)]
WordCount = Annotated[int, Meta(ge=1, le=1000)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Seed = Annotated[int, Meta(description="The same seed gives a sentence the same keywords, in any request.")]
Confidence = Annotated[float, Meta(gt=0, lt=1, description="0.95, unless `k` is sent.")]
Factor = Annotated[float, Meta(gt=0, le=100, description="Stands in the place of the confidence's z-score.")]
Gender = Literal["female", "male"]
RatersIn = Literal["columns", "rows"]
HasHeader = Literal["yes", "no"]
TextsPart = Literal["all", "sentence"]
ProblemCode = Literal[
    "forbidden_keyword",
    "too_long",
    "repeats_sentence",
    "paraphrases_sentence",
    "placeholder",
    "wrong_language",
    "too_short",
    "unrelated",
    "refusal",
    "cut_off",
    "repeats_prompt",
]


class KeywordsRequest(ListRequest):
    ITEMS = "sentences"
    sentences: Sentences
    seed: Seed = 0
    min_words: WordCount = MIN_SENTENCE_WORDS
    max_words: WordCount = MAX_SENTENCE_WORDS


class Keywords(Result):
    """The keywords are spelt and ordered as in the sentence, with a universal part of speech each in `tags`.

    A sentence that is not eligible has none.
    """

    eligible: bool
    keywords: list[str]
    tags: list[str]
    words: int


class KeywordsResponse(Struct):
    results: list[Keywords | Failure]
    model: ModelInfo


class Item(Input):
    """A row of a corpus. `context` may be a chat model's whole reply."""

    sentence: Sentence
    keywords: Annotated[list[Word], Meta(max_length=50, examples=[["hermana", "compró", "libro"]])]
    context: Annotated[str, Meta(examples=["Faltaba una hora para el tren y Ana no tenía nada que leer en el viaje."])]


class CheckRequest(ListRequest):
    ITEMS = "items"
    items: list[Item]
    max_words: WordCount = MAX_CONTEXT_WORDS


class ContextProblem(Struct):
    """`start` and `end` count in the cleaned context, and are null where the problem is with all of it."""

    code: ProblemCode
    message: str
    start: int | None = None
    end: int | None = None


class Checked(Result):
    """`cleaned` is the best of the `offered` contexts, and `relatedness` its cosine with the sentence."""

    valid: bool
    cleaned: str
    problems: list[ContextProblem]
    relatedness: float
    words: int
    offered: int


class CheckResponse(Struct):
    results: list[Checked | Failure]
    model: ModelInfo


class GenderCounts(Input, omit_defaults=False):
    """Rows that speak mostly of women, and mostly of men."""

    female: Count = 0
    male: Count = 0


class GenerateRequest(ListRequest):
    ITEMS = "sentences"
    sentences: Sentences
    seed: Seed = 0
    max_words: WordCount = MAX_CONTEXT_WORDS
    max_attempts: Annotated[int, Meta(ge=1, le=10, description="The most replies asked for one sentence.")] = 3
    candidates: Annotated[int, Meta(ge=1, le=5, description="The contexts asked for in each reply.")] = 2
    genders: Annotated[GenderCounts, Meta(description="Of the corpus so far, as the last response gave it.")] | None = (
        None
    )


class Generated(Result):
    """Where no attempt passed, `context` is the best that failed, and `valid` is false."""

    sentence: str
    keywords: list[str]
    context: str
    valid: bool
    problems: list[ContextProblem]
    attempts: int
    relatedness: float
    gender: Gender | None


class GenerateResponse(Struct):
    results: list[Generated | Failure]
    genders: GenderCounts
    model: ModelInfo


class BiasRequest(Input):
    """Without lists, the built-in paired ones are used. Send both gender lists or neither."""

    texts: Annotated[list[str], Meta(examples=[["Ella cocinaba.", "Ella cocinó.", "Él duerme."]])]
    female_words: Annotated[list[str] | None, LEFT_OUT] = None
    male_words: Annotated[list[str] | None, LEFT_OUT] = None
    stop_words: Annotated[list[str] | None, LEFT_OUT] = None
    lemmatize: bool = True
    window: Annotated[int, Meta(ge=1, le=100, description="Words on each side, after dropping stop words.")] = 30
    top: Annotated[int, Meta(ge=0, description="The most entries in `words`.")] = 50


class BiasedWord(Struct):
    """`bias` is ln(p(word|male) / p(word|female)). `female` and `male` are the weighted counts behind it."""

    word: str
    bias: float
    female: float
    male: float


class CorpusSize(Struct):
    texts: int
    tokens: int
    female_words: int
    male_words: int
    scored_words: int


class BiasResponse(Struct):
    """GenBit's score, which grows with `size`. `chance_score` is what this corpus scores with its genders shuffled.

    The shares are null without gender words, and the scores where no word occurs near one often enough.
    """

    score: float | None
    chance_score: float | None
    female_share: float | None
    male_share: float | None
    words: list[BiasedWord]
    size: CorpusSize
    model: ModelInfo = ModelInfo((), ())


class RatingsRequest(Input):
    """Each rater's scores, on a scale of their own. An item that is left out or null was not rated."""

    ratings: Annotated[
        dict[str, dict[str, Annotated[float, Meta(ge=-1e100, le=1e100)] | None]],
        Meta(min_length=1, max_length=1000, examples=[{"a": {"1": 10, "2": 40}, "b": {"1": 2, "2": 5}}]),
    ]


class Rater(Struct):
    """`correlation` is Pearson's, with the other raters' mean. A `constant` rater counts in no mean or agreement."""

    items: int
    mean: float | None
    deviation: float | None
    constant: bool
    correlation: float | None


class RatingsResponse(Struct):
    """`agreement` is Krippendorff's interval alpha of the z-scores, and null where no item has two ratings."""

    z_scores: dict[str, dict[str, float]]
    item_means: dict[str, float]
    agreement: float | None
    raters: dict[str, Rater]
    model: ModelInfo = ModelInfo((), ())


class SheetOptions(Struct):
    """Answers to what a sheet leaves open. A column or a row is named by its name, or as `column 3` or `line 9`."""

    raters_in: RatersIn | None = None
    header: HasHeader | None = None
    keep: list[str] = []
    leave_out: list[str] = []


class LeftOut(Struct):
    place: str
    name: str
    reason: str


class SheetReading(Struct):
    """How a sheet was read. `raters_in` is null where each score comes with its rater's name."""

    raters_in: RatersIn | None
    raters: list[str]
    left_out: list[LeftOut]


class RatingSheetResponse(RatingsResponse, kw_only=True):
    reading: SheetReading


class TextsResponse(Struct):
    """A row of a `corpus` gives its context and then its sentence, as one text."""

    texts: list[str]
    read_as: Literal["corpus", "sentences"]
    model: ModelInfo = ModelInfo((), ())


class SampleSizeRequest(Input):
    population: Annotated[int, Meta(ge=1, le=2**53, examples=[4845])]
    confidence: Annotated[Confidence | None, LEFT_OUT] = None
    k: Annotated[Factor | None, LEFT_OUT] = None
    error: Annotated[float, Meta(gt=0, lt=1)] = 0.05


class SampleSizeResponse(Struct):
    size: int
    k: float
    model: ModelInfo = ModelInfo((), ())


KEYWORDS = Endpoint("/v1/corpus/keywords", KeywordsRequest, KeywordsResponse, is_repeatable=True)
CHECK = Endpoint("/v1/corpus/check", CheckRequest, CheckResponse, is_repeatable=True)
GENERATE = Endpoint("/v1/corpus/generate", GenerateRequest, GenerateResponse)
BIAS = Endpoint("/v1/corpus/bias", BiasRequest, BiasResponse, is_repeatable=True)
RATINGS = Endpoint("/v1/corpus/ratings", RatingsRequest, RatingsResponse, is_repeatable=True)
RATING_SHEET = Endpoint("/v1/corpus/rating-sheet", bytes, RatingSheetResponse, is_repeatable=True)
TEXTS = Endpoint("/v1/corpus/texts", bytes, TextsResponse, is_repeatable=True)
SAMPLE_SIZE = Endpoint("/v1/corpus/sample-size", SampleSizeRequest, SampleSizeResponse, is_repeatable=True)
