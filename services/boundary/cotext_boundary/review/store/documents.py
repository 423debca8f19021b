"""A collection's documents, and the candidates that they bring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Delete, Row, func, select

from cotext.api.envelope import Span
from cotext.api.errors import ConflictError
from cotext.api.review import DocumentChange, DocumentEntry, DocumentPage, SourceDocument, Split
from cotext.storage.database import Database
from cotext_boundary.review.candidates import CandidatePassage, ReviewDocument
from cotext_boundary.review.fields import one_line, source_link
from cotext_boundary.review.store.tables import OF_PASSAGES, documents, passages, sentences
from cotext_boundary.review.store.transactions import CollectionScope, erase, reading, writing

# Assigned in rotation, once: a small collection has all three, and no document ever moves from test to train.
_SPLITS: tuple[Split, ...] = ("train", "train", "test", "train", "dev", "train", "train", "train", "train", "train")
_LONGEST_LABEL = 200
_IDS_A_QUERY = 5000
_NO_TOPICS = "none"  # Not empty, which stands for a document that is not stored yet.
_DETAILS = [column for column in documents.c if column.name != "text"]


@dataclass(frozen=True)
class Documents:
    database: Database

    def stored(self, name: str, document: str) -> ReviewDocument | None:
        with reading(self.database, name) as scope:
            row = scope.connection.execute(select(documents).where(scope.within(documents, id=document))).first()
            if row is None:
                return None
            query = select(sentences.c.start, sentences.c.end).where(scope.within(sentences, document=document))
            spans = [Span(*span) for span in scope.connection.execute(query.order_by(sentences.c.number))]
            return ReviewDocument(row.id, row.title, row.source, row.split, row.text, spans, row.topics_digest)

    def unsearched(self, name: str) -> list[str]:
        with reading(self.database, name) as scope:
            is_behind = documents.c.topics_digest != scope.collection.topics_digest
            query = select(documents.c.id).where(scope.within(documents), is_behind).order_by(documents.c.position)
            return list(scope.connection.scalars(query))

    def save(
        self, name: str, document: ReviewDocument, candidates: Sequence[CandidatePassage], digest: str
    ) -> tuple[bool, int]:
        """Store what is new, all or nothing. Say whether the document was, and how many candidates were."""
        with writing(self.database, name) as scope:
            this = scope.within(documents, id=document.id)
            known = scope.connection.execute(select(*_DETAILS).where(this)).first()
            _check_unchanged(document, known)
            document = replace(document, topics_digest=digest)
            stored = _stored_roots(scope, [root.id for candidate in candidates for root in candidate.roots])
            if known is None:
                position = _insert(scope, document, next((passage.split for passage in stored.values()), None))
            else:
                position = known.position
                # Any key may add, so adding only fills in what is missing.
                details = {"title": known.title or document.title, "source": known.source or document.source}
                scope.connection.execute(documents.update().where(this).values(details | {"topics_digest": digest}))
            elsewhere = {root for root, passage in stored.items() if passage.document != document.id}
            fresh = [each for each in candidates if elsewhere.isdisjoint(root.id for root in each.roots)]
            rows = _passage_rows(fresh, _taken(scope, document.id), set(stored))
            scope.insert(passages, [{"document": document.id, "position": position, **row} for row in rows])
            return known is None, len(rows)

    def page(self, name: str, offset: int, limit: int) -> DocumentPage:
        with reading(self.database, name) as scope:
            found = select(func.count()).where(scope.within(passages, document=documents.c.id)).scalar_subquery()
            query = select(*_DETAILS, found.label("found")).where(scope.within(documents))
            rows = scope.connection.execute(query.order_by(documents.c.position).offset(offset).limit(limit))
            entries = [DocumentEntry(r.id, r.title, r.source, r.split, r.sentence_count, r.found) for r in rows]
            return DocumentPage(scope.count(documents), entries)

    def update(self, name: str, document: str, change: DocumentChange) -> SourceDocument:
        with writing(self.database, name) as scope:
            known = scope.find(documents, "document", document)
            title = known.title if change.title is None else one_line(change.title)
            source = known.source if change.source is None else source_link(change.source, "source")
            this = scope.within(documents, id=document)
            scope.connection.execute(documents.update().where(this).values(title=title, source=source))
            return SourceDocument(document, title, source, known.split)

    def delete(self, name: str, document: str) -> None:
        def deletions(scope: CollectionScope) -> list[Delete]:
            scope.find(documents, "document", document)
            _search_copies_again(scope, document)
            its_passages = select(passages.c.id).where(scope.within(passages, document=document))
            conditions = (
                *((table, table.c.passage.in_(its_passages)) for table in OF_PASSAGES),
                (passages, passages.c.document == document),
                (sentences, sentences.c.document == document),
                (documents, documents.c.id == document),
            )
            return [table.delete().where(scope.within(table), condition) for table, condition in conditions]

        erase(self.database, name, deletions, vacuum=False)


def _stored_roots(scope: CollectionScope, roots: Sequence[str]) -> dict[str, Row[Any]]:
    """The documents in which the collection already has passages with these roots."""
    query = (
        select(passages.c.id, passages.c.document, documents.c.split)
        .join_from(passages, documents, scope.within(documents, id=passages.c.document))
        .where(scope.within(passages))
    )
    batches = (roots[start : start + _IDS_A_QUERY] for start in range(0, len(roots), _IDS_A_QUERY))
    return {row.id: row for ids in batches for row in scope.connection.execute(query.where(passages.c.id.in_(ids)))}


def _search_copies_again(scope: CollectionScope, document: str) -> None:
    """A copy has no passages where the original has them, and needs its own once that is gone."""
    own = sentences.alias()
    near_a_root = scope.within(passages, document=document) & own.c.number.between(
        passages.c.root - 1, passages.c.root + 1
    )
    texts = select(own.c.text).join_from(own, passages, near_a_root)
    texts = texts.where(own.c.collection == scope.collection.name, own.c.document == document)
    copies = select(sentences.c.document).where(scope.within(sentences), sentences.c.text.in_(texts))
    behind = documents.update().where(scope.within(documents), documents.c.id.in_(copies), documents.c.id != document)
    scope.connection.execute(behind.values(topics_digest=_NO_TOPICS))


def _insert(scope: CollectionScope, document: ReviewDocument, split_of_original: Split | None) -> int:
    position: int = scope.collection.documents_added
    scope.change_collection(documents_added=position + 1)
    row = {name: getattr(document, name) for name in ("id", "title", "source", "text", "topics_digest")}
    split = document.split or split_of_original or _SPLITS[position % len(_SPLITS)]
    scope.insert(documents, [row | {"position": position, "split": split, "sentence_count": len(document.sentences)}])
    ends = [0, *(span.end for span in document.sentences)]
    rows = [
        {
            "document": document.id,
            "number": number,
            "start": span.start,
            "end": span.end,
            "before": one_line(document.text[ends[number] : span.start])[-_LONGEST_LABEL:],
            "text": one_line(document.text[span.start : span.end]),
        }
        for number, span in enumerate(document.sentences)
    ]
    scope.insert(sentences, rows)
    return position


def _check_unchanged(document: ReviewDocument, known: Row[Any] | None) -> None:
    """While the models ran, the document may have been deleted, or stored with its lines broken differently."""
    if known.sentence_count != len(document.sentences) if known else document.topics_digest:
        detail = "A document was deleted or added by someone else while it was searched. Send the request again."
        raise ConflictError(detail, code="document_changed")


def _taken(scope: CollectionScope, document: str) -> set[int]:
    """The sentences that are or were in a passage, whatever became of it."""
    rows = scope.connection.execute(select(passages).where(scope.within(passages, document=document)))
    return {n for row in rows for n in range(min(row.first, row.proposed_first), max(row.last, row.proposed_last) + 1)}


def _passage_rows(candidates: Sequence[CandidatePassage], taken: set[int], ids: set[str]) -> list[dict[str, Any]]:
    rows = []
    for candidate in filter(None, (candidate.beside(taken) for candidate in candidates)):
        [root] = candidate.roots
        if root.id not in ids:
            ids.add(root.id)
            rows.append(
                {"id": root.id, "topic": root.topic, "root": root.number}
                | {"match_start": root.match.start, "match_end": root.match.end}
                | {"proposed_first": candidate.first, "proposed_last": candidate.last}
                | {"first": candidate.first, "last": candidate.last}
                | {"status": "pending", "revision": 0, "held_until": 0}
            )
    return rows
