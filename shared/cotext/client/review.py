"""The endpoints of passage review."""

from collections.abc import Iterable

from cotext.api import review as api
from cotext.client.group import Group, blocking


class AsyncReviewClient(Group):
    async def collections(self) -> api.CollectionList:
        """Give every collection, with its counts."""
        return await self._connection.call(api.COLLECTIONS)

    async def collection(self, name: str, *, reviewer: str | None = None) -> api.Collection:
        """Give a collection's topics, each reviewer's counts, and what is left for `reviewer`."""
        return await self._connection.call(api.COLLECTION, name=name, reviewer=reviewer)

    async def add(
        self, name: str, documents: Iterable[api.NewDocument] = (), topics: Iterable[api.ReviewTopic] = ()
    ) -> api.AddReport:
        """Add documents and topics, and extract their passages. Call it again while any are `unsearched`."""
        return await self._connection.call(api.ADD, api.AddRequest(tuple(documents), tuple(topics)), name=name)

    async def delete(self, name: str) -> None:
        """Erase a collection with all its reviews."""
        await self._connection.call(api.DELETE, name=name)

    async def documents(self, name: str, *, offset: int = 0, limit: int | None = None) -> api.DocumentPage:
        """Give a page of the documents."""
        return await self._connection.call(api.DOCUMENTS, name=name, offset=offset, limit=limit)

    async def update_document(
        self, name: str, document_id: str, *, title: str | None = None, source: str | None = None
    ) -> api.SourceDocument:
        """Change a document's title or source link."""
        change = api.DocumentChange(title, source)
        return await self._connection.call(api.UPDATE_DOCUMENT, change, name=name, document=document_id)

    async def delete_document(self, name: str, document_id: str) -> None:
        """Erase a document with its passages."""
        await self._connection.call(api.DELETE_DOCUMENT, name=name, document=document_id)

    async def delete_topic(self, name: str, topic: str) -> None:
        """Stop searching for a topic. Its passages that nobody has worked on are erased."""
        await self._connection.call(api.DELETE_TOPIC, name=name, topic=topic)

    async def next(
        self, name: str, reviewer: str, stage: api.Stage = "review", *, ignored: bool = False
    ) -> api.NextResponse:
        """Take a passage to review. The reviewer gets the same one until it is decided."""
        return await self._connection.call(api.NEXT, api.NextRequest(reviewer, stage, ignored), name=name)

    async def act(
        self,
        name: str,
        passage: api.ReviewPassage | api.PassageEntry,
        reviewer: str,
        action: api.Action,
        *,
        first: int | None = None,
        last: int | None = None,
        note: str | None = None,
        stage: api.Stage | None = None,
    ) -> api.ReviewPassage:
        """Adjust or decide a passage. If it has changed since it was fetched, this is a `ConflictError`."""
        request = api.ActionRequest(reviewer, passage.revision, action, first, last, note, stage)
        return await self._connection.call(api.ACT, request, name=name, passage=passage.id)

    async def passages(
        self,
        name: str,
        *,
        status: api.PassageStatus | None = None,
        reviewer: str | None = None,
        undone: bool = False,
        offset: int = 0,
        limit: int | None = None,
    ) -> api.PassagePage:
        """Give a page of the passages. With `undone`, those with a review that was undone."""
        return await self._connection.call(
            api.PASSAGES, name=name, status=status, reviewer=reviewer, undone=undone or None, offset=offset, limit=limit
        )

    async def passage(self, name: str, passage_id: str) -> api.ReviewPassage:
        """Give a passage with its sentences and reviews."""
        return await self._connection.call(api.PASSAGE, name=name, passage=passage_id)

    async def links(self, name: str, passage_id: str) -> api.PassageLinks:
        """Judge the gaps in and around a passage."""
        return await self._connection.call(api.LINKS, name=name, passage=passage_id)

    async def export(
        self,
        name: str,
        content: api.ExportContent = "passages",
        *,
        split: api.Split | None = None,
        format: api.ExportFormat = "jsonl",  # noqa: A002 (the query's own name)
        confirmed: bool = False,
    ) -> bytes:
        """Give the accepted passages, or their sentence pairs, as a file's content."""
        return await self._connection.call(
            api.EXPORT, name=name, content=content, split=split, format=format, confirmed=confirmed
        )

    async def export_summary(self, name: str, *, confirmed: bool = False) -> api.ExportSummary:
        """Count the pairs that an export has in each split, and those that it leaves out."""
        return await self._connection.call(api.EXPORT_SUMMARY, name=name, confirmed=confirmed)


class ReviewClient(Group):
    collections = blocking(AsyncReviewClient.collections)
    collection = blocking(AsyncReviewClient.collection)
    add = blocking(AsyncReviewClient.add)
    delete = blocking(AsyncReviewClient.delete)
    documents = blocking(AsyncReviewClient.documents)
    update_document = blocking(AsyncReviewClient.update_document)
    delete_document = blocking(AsyncReviewClient.delete_document)
    delete_topic = blocking(AsyncReviewClient.delete_topic)
    next = blocking(AsyncReviewClient.next)
    act = blocking(AsyncReviewClient.act)
    passages = blocking(AsyncReviewClient.passages)
    passage = blocking(AsyncReviewClient.passage)
    links = blocking(AsyncReviewClient.links)
    export = blocking(AsyncReviewClient.export)
    export_summary = blocking(AsyncReviewClient.export_summary)
