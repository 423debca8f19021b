"""Word senses."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cotext.api.envelope import LEFT_OUT, Endpoint, Failure, Input, ListRequest, ModelInfo, Result, required

MAX_SENSES = 100
MAX_GROUPS, LONGEST_GROUP_NAME = 200, 200
DEFAULT_SAMPLE, MAX_SAMPLE = 500, 5000

InstanceId = str | int
Label = Annotated[str, Meta(min_length=1)]
Word = Annotated[str, Meta(min_length=1, max_length=200, examples=["bank"])]
Language = Annotated[str, Meta(max_length=35, description="A code such as zh, zh-TW, en or ru.", examples=["en"])]
GroupName = Annotated[str, Meta(min_length=1, max_length=LONGEST_GROUP_NAME, description="Such as a corpus.")]
PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]
Offset = Annotated[int, Meta(ge=0)]
SenseCount = Annotated[int, Meta(ge=1, le=MAX_SENSES)]
Weight = Annotated[float, Meta(ge=0)]
Answer = Label | int | Annotated[dict[Label, Weight], Meta(min_length=1)]


class Instance(Input):
    """A use of the word. Without offsets, the target is in `<head>` or quotation marks, or is found as the word."""

    id: Annotated[InstanceId, Meta(examples=["1"])]
    text: Annotated[str, Meta(examples=["We sat on the bank of the river."])]
    start: Annotated[Offset | None, LEFT_OUT] = None
    end: Annotated[Offset | None, LEFT_OUT] = None
    group: Annotated[GroupName | None, LEFT_OUT] = None


class EncoderIdentity(Input):
    name: str
    fingerprint: Annotated[str, Meta(description="A hash of the encoder's weights, the same under any name.")]
    layers: list[int]


class Prototype(Input):
    label: Annotated[Label, Meta(max_length=200, description="The one field of an inventory that may be edited.")]
    vector: bytes


class Inventory(Input):
    """All that `assign` needs. It holds no text but the word. Vectors are little-endian float16."""

    format_version: int
    word: Word
    language: Language
    encoder: EncoderIdentity
    centre: bytes
    senses: Annotated[list[Prototype], Meta(min_length=1, max_length=MAX_SENSES)]
    checksum: str


class InduceRequest(ListRequest):
    ITEMS = "instances"
    word: Word
    language: Language | None = None
    instances: list[Instance] = required("instances")
    senses: Annotated[SenseCount | None, Meta(description="Their number. Without it, it is found."), LEFT_OUT] = None
    positions: Annotated[bool, Meta(description="Adds a point for each instance, for a scatter plot.")] = False


class Assignment(Result):
    """An instance's sense, which has the highest of its weights. `start` and `end` show the target that was read."""

    id: InstanceId
    sense: str
    weights: dict[str, float]
    start: int
    end: int


class Example(Struct):
    """A typical use. `text` is an excerpt of the instance without its marks, and the offsets count in the excerpt."""

    id: InstanceId
    text: str
    start: int
    end: int


class Share(Struct):
    """A part of the instances, from 0 to 1, with its 95% interval."""

    value: float
    low: float
    high: float


class SenseShare(Struct):
    label: str
    size: int
    share: Share


class GroupShare(SenseShare):
    contrast: Literal["more", "less"] | None
    """Whether the interval lies wholly above or below that of the other groups together."""


class GroupShares(Struct):
    """`name` is null for the instances that have no group, where others have one."""

    name: str | None
    size: int
    senses: list[GroupShare]


class Sense(SenseShare):
    name: str
    examples: list[Example]
    keywords: list[str]


class InduceResponse(Struct, omit_defaults=True):
    instances: list[Assignment | Failure]
    senses: list[Sense]
    inventory: Inventory
    model: ModelInfo
    positions: list[tuple[float, float] | None] | None = None
    groups: list[GroupShares] | None = None


class AssignRequest(ListRequest):
    """Send the `inventory` exactly as `induce` returned it."""

    ITEMS = "instances"
    inventory: Inventory
    instances: list[Instance]


class AssignResponse(Struct, omit_defaults=True):
    instances: list[Assignment | Failure]
    model: ModelInfo
    senses: list[SenseShare] = []
    groups: list[GroupShares] | None = None


class Place(Struct):
    """In a table, `line` is the row, and in a JSON array the item. Of a workbook, `file` also names the sheet."""

    file: str
    line: int


class SearchedFile(Struct):
    name: str
    found: int
    sampled: int
    left_out: Annotated[int, Meta(description="Occurrences as another part of speech, or inside an address or a word.")]


class UsesResponse(Struct):
    """`word`, `language` and `instances` are ready for `induce`. `places` has one entry for each instance."""

    word: str
    language: str
    found: int
    forms: dict[str, int]
    files: list[SearchedFile]
    instances: list[Instance]
    places: list[Place]
    warnings: list[str]


class EvaluateRequest(Input):
    gold: Annotated[dict[str, Label | int], Meta(min_length=1, examples=[{"1": "river", "2": "money"}])]
    system: Annotated[dict[str, Answer], Meta(examples=[{"1": "c0", "2": {"c0": 0.2, "c1": 0.8}}])]


class Scores(Struct):
    fscore: float
    one_cluster_fscore: float
    ari: float
    v_measure: float


class EvaluateResponse(Scores):
    model: ModelInfo = ModelInfo((), ())


INDUCE = Endpoint("/v1/wsi/induce", InduceRequest, InduceResponse, is_repeatable=True)
ASSIGN = Endpoint("/v1/wsi/assign", AssignRequest, AssignResponse, is_repeatable=True)
USES = Endpoint("/v1/wsi/uses", bytes, UsesResponse, is_streamed=True, body_limit="max_document_bytes")
EVALUATE = Endpoint("/v1/wsi/evaluate", EvaluateRequest, EvaluateResponse, is_repeatable=True)
