"""Passage review: collections of documents, whose candidate passages reviewers accept or reject."""

from dataclasses import replace
from datetime import datetime
from types import NoneType
from typing import Annotated, Literal

from msgspec import Meta, Struct

from cotext.api.boundary import Judgement
from cotext.api.envelope import LEFT_OUT, Endpoint, Input, ModelInfo, Role, Span

COLLECTIONS_PATH = "/v1/boundary/collections"
MOST_INSIDE = 6

Stage = Literal["review", "check"]
PassageStatus = Literal["pending", "accepted", "confirmed", "rejected"]
Verdict = Literal["accepted", "rejected", "ignored"]
Outcome = Literal["undone", "replaced"]
Action = Literal["adjust", "accept", "reject", "ignore", "undo", "release"]
SentenceRole = Literal["context", "outside", "inside", "root"]
Split = Literal["train", "dev", "test"]
ExportContent = Literal["passages", "pairs"]
ExportFormat = Literal["jsonl", "csv"]

Reviewer = Annotated[
    str, Meta(min_length=1, max_length=64, description="A name. Case and spacing don't count.", examples=["Ada"])
]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Title = Annotated[str, Meta(max_length=500)]
SourceLink = Annotated[str, Meta(max_length=2000, description="An http(s) link. It is never fetched.")]

_SAMPLE = (
    "Good evening, and thank you for coming. The harbour festival drew a record crowd. "
    "Our hospital has been short of nurses for two years. So we will hire forty more. The new garage is on schedule."
)


class ReviewTopic(Input):
    name: Annotated[str, Meta(max_length=200, examples=["health care"])]
    aliases: tuple[Annotated[str, Meta(max_length=200)], ...] = ()
    wikidata: Annotated[str, Meta(description="An entity's id or link.", examples=["Q31207"])] | None = None


class NewDocument(Input):
    text: str
    title: Title = ""
    source: SourceLink | None = None
    split: Split | None = None


class DocumentChange(Input):
    """A field that is left out stays as it is. An empty `source` removes the link."""

    title: Annotated[Title | None, Meta(examples=["Town meeting"])] = None
    source: Annotated[SourceLink | None, LEFT_OUT] = None


class AddRequest(Input):
    """Makes the collection if it is new. One that gets documents before any topic gets the political issues."""

    documents: Annotated[tuple[NewDocument, ...], Meta(examples=[[{"text": _SAMPLE, "title": "Speech"}]])] = ()
    topics: Annotated[tuple[ReviewTopic, ...], Meta(examples=[[{"name": "health care", "aliases": ["hospital"]}]])] = ()


class AddedDocument(Struct):
    """`passages` counts the new candidates. `at_edge` counts those left out for lack of an outside sentence."""

    id: str
    title: str
    new: bool
    passages: int
    at_edge: int


class AddReport(Struct):
    """While `unsearched` earlier documents wait to be searched for new topics, add again, even nothing.

    `notes` names each link that was sent in place of a stored one, which stays.
    """

    name: str
    documents: list[AddedDocument]
    topics: int
    passages: int
    unsearched: int
    notes: list[str] = []


class StatusCounts(Struct):
    """`accepted` passages wait for a second check, and `confirmed` ones have passed it. Both are exported."""

    pending: int = 0
    accepted: int = 0
    confirmed: int = 0
    rejected: int = 0


class ReviewerCounts(Struct):
    """`checked` counts second checks made. `overruled` counts this reviewer's `accepted` that a check rejected."""

    reviewer: str
    accepted: int = 0
    rejected: int = 0
    ignored: int = 0
    checked: int = 0
    overruled: int = 0


class CollectionSummary(Struct):
    name: str
    created: datetime
    documents: int
    passages: StatusCounts


class CollectionList(Struct):
    collections: list[CollectionSummary]


class QueueCounts(Struct):
    """The passages that are left for a reviewer at one stage. `waiting` has none that they accepted or `ignored`."""

    waiting: int
    ignored: int


class Collection(CollectionSummary):
    """It has `queues` where a `reviewer` was named."""

    unsearched: int
    topics: list[ReviewTopic]
    reviewers: list[ReviewerCounts]
    queues: dict[Stage, QueueCounts] = {}


class SourceDocument(Struct):
    id: str
    title: str
    source: str | None
    split: Split


class DocumentEntry(SourceDocument):
    sentences: int
    passages: int


class DocumentPage(Struct):
    total: int
    documents: list[DocumentEntry]


class ReviewSentence(Struct):
    """`number` counts from 0 in the document. `before` holds the speaker's label and the notes that precede it."""

    number: int
    text: str
    role: SentenceRole
    before: str


class Review(Struct):
    """One reviewer's work on a passage. It has no `verdict` while it is a draft."""

    reviewer: str
    stage: Stage
    verdict: Verdict | None
    first: int
    last: int
    note: str
    time: datetime


class FormerReview(Review):
    """A review that counted `until` it was undone or replaced."""

    outcome: Outcome
    until: datetime


class NearbyPassage(Struct):
    """Another passage of the document, which is accepted and runs from sentence `first` to `last`."""

    id: str
    topic: str
    first: int
    last: int


class Lease(Struct):
    reviewer: str
    until: datetime


class ReviewPassage(Struct):
    """`first` and `last` number the inside sentences at its ends: as its holder has them, or else as last accepted.

    `match` counts in the root sentence's text. `sentences` reach as far as the passage can, and a little further.
    """

    id: str
    revision: int
    status: PassageStatus
    lease: Lease | None
    document: SourceDocument
    topic: str
    wikidata: str | None
    match: Span
    root: int
    first: int
    last: int
    sentences: list[ReviewSentence]
    reviews: list[Review]
    history: list[FormerReview] = []
    accepted_nearby: list[NearbyPassage] = []


class NextRequest(Input):
    """A reviewer holds one passage at a time, and gets it again until it is decided."""

    reviewer: Reviewer
    stage: Annotated[Stage, Meta(description="`check` gives passages that someone else accepted.")] = "review"
    ignored: Annotated[bool, Meta(description="When no other is left, give those this reviewer ignored.")] = False


class NextResponse(Struct):
    """With no `passage` left, `held` counts those that others hold, and `ignored` those this reviewer ignored."""

    passage: ReviewPassage | None
    held: int = 0
    ignored: int = 0


class ActionRequest(Input):
    """`revision` is the passage's, as last seen. `first`, `last` and `note` stay as they are where left out.

    A reviewer's last action on a passage may be sent again. It is answered with the passage, and changes nothing.
    """

    reviewer: Reviewer
    revision: Annotated[Count, Meta(examples=[1])]
    action: Annotated[Action, Meta(examples=["accept"])]
    first: Annotated[Count | None, LEFT_OUT] = None
    last: Annotated[Count | None, LEFT_OUT] = None
    note: Annotated[Annotated[str, Meta(max_length=2000)] | None, LEFT_OUT] = None
    stage: Annotated[Stage | None, LEFT_OUT, Meta(description="Undo only a review of this stage.")] = None


class PassageEntry(Struct):
    """`text` is the root sentence."""

    id: str
    revision: int
    status: PassageStatus
    document: SourceDocument
    topic: str
    text: str
    reviews: list[Review]
    history: list[FormerReview] = []


class PassagePage(Struct):
    total: int
    passages: list[PassageEntry]


class PassageLinks(Struct):
    """`links[i]` judges the gap after sentence `first + i`. Evidence counts in each sentence's own text."""

    first: int
    links: list[Judgement]
    model: ModelInfo


class ExportedPassage(Struct):
    """The first and last of `sentences` are outside, and `root` is an index among them."""

    id: str
    document: SourceDocument
    topic: str
    wikidata: str | None
    status: PassageStatus
    sentences: list[str]
    boundaries: list[int]
    root: int
    reviews: list[Review]


class ExportedPair(Struct):
    first: str
    second: str
    label: Literal["continue", "not_continue"]
    passage: str
    document: str
    split: Split


class Conflict(Struct):
    """A pair that is inside one of these `passages`, and across an edge of another."""

    first: str
    second: str
    passages: list[str]


class ExportSummary(Struct):
    """`duplicates` counts further copies of exported pairs. `notes` explains what was left out, and empty splits."""

    passages: int
    pairs: dict[Split, int]
    duplicates: int
    conflicts: list[Conflict]
    notes: list[str]


_COLLECTION = f"{COLLECTIONS_PATH}/{{name}}"
_DOCUMENT = f"{_COLLECTION}/documents/{{document}}"
_PASSAGE = f"{_COLLECTION}/passages/{{passage}}"

COLLECTIONS = Endpoint(COLLECTIONS_PATH, NoneType, CollectionList, method="GET", is_repeatable=True)
COLLECTION = Endpoint(_COLLECTION, NoneType, Collection, method="GET", is_repeatable=True)
DOCUMENTS = Endpoint(f"{_COLLECTION}/documents", NoneType, DocumentPage, method="GET", is_repeatable=True)
PASSAGES = Endpoint(f"{_COLLECTION}/passages", NoneType, PassagePage, method="GET", is_repeatable=True)
PASSAGE = Endpoint(_PASSAGE, NoneType, ReviewPassage, method="GET", is_repeatable=True)
LINKS = Endpoint(f"{_PASSAGE}/links", NoneType, PassageLinks, method="GET", is_repeatable=True)
EXPORT = Endpoint(f"{_COLLECTION}/export", NoneType, bytes, method="GET", is_repeatable=True)
EXPORT_SUMMARY = Endpoint(f"{EXPORT.path}/summary", NoneType, ExportSummary, method="GET", is_repeatable=True)
ADD = Endpoint(f"{_COLLECTION}/add", AddRequest, AddReport)
NEXT = Endpoint(f"{_COLLECTION}/next", NextRequest, NextResponse, is_repeatable=True)
ACT = Endpoint(_PASSAGE, ActionRequest, ReviewPassage, is_repeatable=True)
UPDATE_DOCUMENT = Endpoint(_DOCUMENT, DocumentChange, SourceDocument, method="PUT", role=Role.ADMIN)
DELETE = Endpoint(_COLLECTION, NoneType, NoneType, method="DELETE", role=Role.ADMIN)
DELETE_TOPIC = replace(DELETE, path=f"{_COLLECTION}/topics")
DELETE_DOCUMENT = replace(DELETE, path=_DOCUMENT)
