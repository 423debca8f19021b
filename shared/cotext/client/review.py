"""The endpoints of passage review."""

from collections.abc import Iterable

from cotext.api import review as api
from cotext.api.envelope import Endpoint
from cotext.client.connection import Plan, given
from cotext.client.methods import Group, Method, Runner, path_part


class Review(Group[Runner]):
    @Method
    def collections(self) -> Plan[api.CollectionList]:
        """Give every collection, with its counts."""
        return self._connection.fetch("GET", api.COLLECTIONS_PATH, api.CollectionList)

    @Method
    def collection(self, name: str) -> Plan[api.Collection]:
        """Give a collection's topics, and each reviewer's counts."""
        return self._connection.fetch("GET", _path(name), api.Collection)

    @Method
    def add(
        self, name: str, documents: Iterable[api.NewDocument] = (), topics: Iterable[api.ReviewTopic] = ()
    ) -> Plan[api.AddReport]:
        """Add documents and topics, and extract their passages. Call it again while any are `unsearched`."""
        endpoint = Endpoint(_path(name, "add"), api.AddRequest, api.AddReport)
        return self._connection.call(endpoint, api.AddRequest(tuple(documents), tuple(topics)))

    @Method
    def delete(self, name: str) -> Plan[None]:
        """Erase a collection with all its reviews."""
        yield from self._connection.send("DELETE", _path(name))

    @Method
    def drop_topic(self, name: str, topic: str) -> Plan[None]:
        """Stop searching for a topic, and erase its passages that nobody has worked on."""
        yield from self._connection.send("DELETE", _path(name, "topics"), params={"topic": topic})

    @Method
    def documents(self, name: str, *, offset: int = 0, limit: int | None = None) -> Plan[api.DocumentPage]:
        """Give a page of the documents."""
        return self._connection.fetch("GET", _path(name, "documents"), api.DocumentPage, offset=offset, limit=limit)

    @Method
    def delete_document(self, name: str, document_id: str) -> Plan[None]:
        """Erase a document with its passages."""
        yield from self._connection.send("DELETE", _path(name, "documents", document_id))

    @Method
    def delete_topic(self, name: str, topic: str) -> Plan[None]:
        """Stop searching for a topic. Its reviewed passages stay, and the others are erased."""
        yield from self._connection.send("DELETE", _path(name, "topics"), params={"topic": topic})

    @Method
    def next(
        self, name: str, reviewer: str, stage: api.Stage = "review", *, ignored: bool = False
    ) -> Plan[api.NextResponse]:
        """Take a passage to review. The reviewer gets the same one until it is decided."""
        endpoint = Endpoint(_path(name, "next"), api.NextRequest, api.NextResponse)
        return self._connection.call(endpoint, api.NextRequest(reviewer, stage, ignored))

    @Method
    def act(
        self,
        name: str,
        passage: api.ReviewPassage | api.PassageEntry,
        reviewer: str,
        action: api.Action,
        *,
        first: int | None = None,
        last: int | None = None,
        note: str | None = None,
    ) -> Plan[api.ReviewPassage]:
        """Adjust or decide a passage. If it has changed since it was fetched, this is a `ConflictError`."""
        endpoint = Endpoint(_path(name, "passages", passage.id), api.ActionRequest, api.ReviewPassage)
        return self._connection.call(endpoint, api.ActionRequest(reviewer, passage.revision, action, first, last, note))

    @Method
    def passages(
        self,
        name: str,
        *,
        status: api.PassageStatus | None = None,
        reviewer: str | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> Plan[api.PassagePage]:
        """Give a page of the passages."""
        return self._connection.fetch(
            "GET",
            _path(name, "passages"),
            api.PassagePage,
            status=status,
            reviewer=reviewer,
            offset=offset,
            limit=limit,
        )

    @Method
    def passage(self, name: str, passage_id: str) -> Plan[api.ReviewPassage]:
        """Give a passage with its sentences and reviews."""
        return self._connection.fetch("GET", _path(name, "passages", passage_id), api.ReviewPassage)

    @Method
    def links(self, name: str, passage_id: str) -> Plan[api.PassageLinks]:
        """Judge the gaps in and around a passage."""
        return self._connection.fetch("GET", _path(name, "passages", passage_id, "links"), api.PassageLinks)

    @Method
    def export(
        self,
        name: str,
        content: api.ExportContent = "passages",
        *,
        split: api.Split | None = None,
        format: api.ExportFormat = "jsonl",  # noqa: A002 (the query's own name)
        confirmed: bool = False,
    ) -> Plan[bytes]:
        """Give the accepted passages, or their sentence pairs, as a file's content."""
        query = given({"content": content, "split": split, "format": format, "confirmed": confirmed})
        response = yield from self._connection.send("GET", _path(name, "export"), params=query)
        return response.content


def _path(*parts: str) -> str:
    return "/".join([api.COLLECTIONS_PATH, *map(path_part, parts)])
