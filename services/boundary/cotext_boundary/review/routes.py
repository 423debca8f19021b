"""The review endpoints."""

from itertools import pairwise
from typing import Annotated

from litestar import Response, Router, delete, get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.status_codes import HTTP_200_OK

from cotext.api import review as api
from cotext.runtime.stopping import in_thread
from cotext.serving.queries import check_query
from cotext_boundary.detector import Detector
from cotext_boundary.formats.export import export, summarise
from cotext_boundary.review import importing
from cotext_boundary.review.lazy_store import ReviewStore
from cotext_boundary.transcript import Excerpt

Store = NamedDependency[ReviewStore]
Models = NamedDependency[Detector]
Offset = Annotated[int, QueryParameter(ge=0, lt=2**31)]
Limit = Annotated[int, QueryParameter(ge=1, le=1000)]
Confirmed = Annotated[bool, QueryParameter(description="Only passages that passed a second check")]

_MEDIA_TYPES = {"jsonl": "application/jsonl", "csv": "text/csv"}


@get("/", summary="List the collections")
async def list_collections(reviews: Store) -> api.CollectionList:
    return await reviews.run(lambda database: database.collections.summaries())


@get("/{name:str}", summary="Give a collection's topics and counts")
async def describe_collection(
    reviews: Store,
    name: FromPath[str],
    reviewer: Annotated[str | None, QueryParameter(description="Also count what is left for this reviewer")] = None,
) -> api.Collection:
    return await reviews.run(lambda database: database.collections.describe(name, reviewer))


@delete("/{name:str}", summary="Erase a collection with its reviews")
async def delete_collection(reviews: Store, name: FromPath[str]) -> None:
    await reviews.run(lambda database: database.collections.delete(name))


@post("/{name:str}/add", status_code=HTTP_200_OK, summary="Add documents and topics, and extract candidates")
async def add(reviews: Store, detector: Models, name: FromPath[str], data: api.AddRequest) -> api.AddReport:
    """Sending a document again adds no passage a second time, and brings back none that was rejected."""
    return await importing.add(name, data, reviews, detector)


@delete("/{name:str}/topics", summary="Stop searching for a topic")
async def drop_topic(reviews: Store, name: FromPath[str], topic: FromQuery[str]) -> None:
    """Its passages that nobody has worked on are erased. Reviewed ones stay."""
    await reviews.run(lambda database: database.collections.drop_topic(name, topic))


@get("/{name:str}/documents", summary="List a collection's documents")
async def list_documents(
    reviews: Store, name: FromPath[str], offset: Offset = 0, limit: Limit = 100
) -> api.DocumentPage:
    return await reviews.run(lambda database: database.documents.page(name, offset, limit))


@put("/{name:str}/documents/{document:str}", summary="Change a document's title or source link")
async def update_document(
    reviews: Store, name: FromPath[str], document: FromPath[str], data: api.DocumentChange
) -> api.SourceDocument:
    return await reviews.run(lambda database: database.documents.update(name, document, data))


@delete("/{name:str}/documents/{document:str}", summary="Erase a document with its passages and reviews")
async def delete_document(reviews: Store, name: FromPath[str], document: FromPath[str]) -> None:
    await reviews.run(lambda database: database.documents.delete(name, document))


@post("/{name:str}/next", status_code=HTTP_200_OK, summary="Take the next passage to review or to check")
async def next_passage(reviews: Store, name: FromPath[str], data: api.NextRequest) -> api.NextResponse:
    return await reviews.run(lambda database: database.assignments.assign(name, data))


@get("/{name:str}/passages", summary="List a collection's passages")
async def list_passages(
    reviews: Store,
    name: FromPath[str],
    status: FromQuery[api.PassageStatus | None] = None,
    reviewer: Annotated[str | None, QueryParameter(description="Only this reviewer's, the latest first")] = None,
    undone: Annotated[bool, QueryParameter(description="Only those with an undone review, the latest first")] = False,
    offset: Offset = 0,
    limit: Limit = 100,
) -> api.PassagePage:
    return await reviews.run(lambda database: database.passages.page(name, status, reviewer, offset, limit, undone))


@get("/{name:str}/passages/{passage:str}", summary="Look at a passage without taking it")
async def get_passage(reviews: Store, name: FromPath[str], passage: FromPath[str]) -> api.ReviewPassage:
    return await reviews.run(lambda database: database.passages.get(name, passage))


@post("/{name:str}/passages/{passage:str}", status_code=HTTP_200_OK, summary="Adjust, decide on or undo a passage")
async def act(
    reviews: Store, name: FromPath[str], passage: FromPath[str], data: api.ActionRequest
) -> api.ReviewPassage:
    """The action is committed before it is answered. On a passage that has changed or is another's, it gets 409."""
    return await reviews.run(lambda database: database.assignments.act(name, passage, data))


@get("/{name:str}/passages/{passage:str}/links", summary="Judge every gap that a passage can reach")
async def judge_gaps(reviews: Store, detector: Models, name: FromPath[str], passage: FromPath[str]) -> api.PassageLinks:
    found = await reviews.run(lambda database: database.passages.get(name, passage))
    sentences = [sentence for sentence in found.sentences if abs(sentence.number - found.root) <= api.MOST_INSIDE]
    excerpts = await in_thread(Excerpt.of_sentences, [sentence.text for sentence in sentences])
    return api.PassageLinks(sentences[0].number, await detector.judge(list(pairwise(excerpts))), detector.analyser.info)


@get("/{name:str}/export", summary="Export the accepted passages, or their sentence pairs")
async def export_collection(
    reviews: Store,
    name: FromPath[str],
    content: FromQuery[api.ExportContent] = "passages",
    split: FromQuery[api.Split | None] = None,
    file_format: Annotated[api.ExportFormat, QueryParameter(name="format")] = "jsonl",
    confirmed: Confirmed = False,
) -> Response[bytes]:
    async with reviews.exporting:
        accepted = await reviews.run(lambda database: database.passages.accepted(name, confirmed))
        body = await in_thread(export, accepted, content, split, file_format)
    disposition = f'attachment; filename="{"_".join(filter(None, [name, content, split]))}.{file_format}"'
    return Response(body, media_type=_MEDIA_TYPES[file_format], headers={"content-disposition": disposition})


@get("/{name:str}/export/summary", summary="Count the pairs that an export has, and those that it leaves out")
async def summarise_export(reviews: Store, name: FromPath[str], confirmed: Confirmed = False) -> api.ExportSummary:
    async with reviews.exporting:
        accepted = await reviews.run(lambda database: database.passages.accepted(name, confirmed))
        return await in_thread(summarise, accepted)


ROUTES = [
    Router(
        api.COLLECTIONS_PATH,
        route_handlers=[
            list_collections,
            describe_collection,
            delete_collection,
            add,
            drop_topic,
            list_documents,
            update_document,
            delete_document,
            next_passage,
            list_passages,
            get_passage,
            act,
            judge_gaps,
            export_collection,
            summarise_export,
        ],
        before_request=check_query,
        tags=["review"],
    )
]
